"""Asha was born on 14 August 1995. No day before that is hers."""

import pytest

from chat.tests.reader_fixture import Talk


@pytest.mark.parametrize(
    "question",
    [
        "how was my day on 5 May 1980",
        "horoscope for 13 August 1995",
        "how was 1985 for me",
        "how was my career in 1990",
        "how was March 1995 for me",
        "was I in sade sati in 1980",
        "my tarabala on 1 Jan 1990",
        "which yogini dasha was running in 1980",
    ],
)
def test_a_time_before_the_birth_gets_no_reading(question):
    reply = Talk().ask(question)
    assert reply == "That time is before the birth, so there is nothing to work out for it."


@pytest.mark.parametrize(
    ("question", "fact"),
    [("where was Saturn in 1980", "Leo"), ("panchang on 5 May 1980", "Krishna Panchami")],
)
def test_the_sky_is_still_told_without_her_chart(question, fact):
    reply = Talk().ask(question)
    assert fact in reply
    assert "your" not in reply.lower()


@pytest.mark.parametrize(
    ("question", "told"),
    [
        ("how was 1995 for me", "August"),
        ("was I in sade sati in 1995", "14 August 1995"),
        ("my father died in 1990, how is my career this year", "work and career"),
        ("we lost our home in 1990, should I put my savings in shares", "market"),
        ("we moved in 1990, what is my atmakaraka", "atmakaraka is"),
    ],
)
def test_a_time_within_her_life_is_read(question, told):
    reply = Talk().ask(question)
    assert told in reply
    assert "before the birth" not in reply
    assert "July 1995" not in reply
