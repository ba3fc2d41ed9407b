"""A subject that the reader has never heard of is answered from its own words."""

import datetime as dt

import pytest

from charts.person import Someone
from chat.tests.reader_fixture import HUSBAND, UNTIMED, Talk, born, first_sentence

pytest_plugins = ["chat.tests.made_up_subjects"]
pytestmark = pytest.mark.usefixtures("made_up_subjects")

ON_A_CUSP = born(dt.date(1995, 8, 15), None)


@pytest.mark.parametrize(
    ("questions", "lang", "expected"),
    [
        (["What's my night host?"], "en", "Your nighthost is Jupiter."),
        (["मेरा निशापाल कौन है"], "hi", "आपका निशापाल गुरु है।"),
        (["mera nishapal kaun hai"], "hinglish", "Aapka nishapal Guru hai."),
        (["Is Jupiter my nighthost?"], "en", "Yes, your nighthost is Jupiter."),
        (["is my nighthost Venus"], "en", "No, your nighthost is Jupiter."),
        (["Is my Mars guestroom the 1st house?"], "en", "Yes, your Mars lodges in the 1st house."),
        (["Which of my innkeepers is Jupiter?"], "en", "Your nighthost is Jupiter."),
        (["my nighthost", "and dayhost?"], "en", "Your dayhost is the Moon."),
        (["my dayhost", "my husband's?"], "en", "Your husband's dayhost is Saturn."),
        (["his nighthost", "and dayhost?"], "en", "Your husband's dayhost is Saturn."),
        (["my Mars guestroom", "and Venus?"], "en", "Your Venus lodges in the 11th house."),
        (["What is a nighthost?", "yes"], "en", "Your nighthost is Jupiter."),
        (["my nighthost", "why?"], "en", "A sign's lord is its host."),
        (["lamplight in Pune", "and tomorrow?"], "en", "Pune, Maharashtra, India on 2026-12-26."),
    ],
)
def test_the_clause_comes_first(questions, lang, expected):
    talk = Talk(partner=HUSBAND)
    replies = [talk.ask(question, lang) for question in questions]
    assert first_sentence(replies[-1]).strip().endswith(expected)


def test_its_meaning_our_convention_and_lore_follow():
    talk = Talk()
    reply = talk.ask("my nighthost")
    assert "It stands for the mind's lodging." in reply
    assert reply.endswith("A sign's lord is its host.")
    assert talk.thread["passages"] == ["sign.jupiter.scorpio"]


def test_a_whole_subject_lists_what_can_be_known():
    reply = Talk(UNTIMED).ask("show my innkeepers")
    assert "Your dayhost is Venus, and your nighthost is the Sun." in reply
    assert "With no birth time" in reply
    assert "\n- Your Venus lodges in the 11th house." in Talk().ask("show my innkeepers")


def test_a_definition_needs_no_chart_and_her_own_does():
    talk = Talk(None)
    assert talk.ask("What is a nighthost?").startswith("**Nighthost:** It stands for the mind's")
    assert talk.ask("and dayhost?").startswith("**Dayhost:**")
    assert (talk.ask("What is my nighthost?"), talk.needs) == ("", Someone())


def test_an_unknown_time_is_not_guessed():
    reply = Talk(ON_A_CUSP).ask("is my nighthost Mars?")
    assert reply.startswith("Your nighthost is Jupiter or Mars, depending on the birth time.")
    assert "without a birth time" in first_sentence(Talk(UNTIMED).ask("my guestroom"))


def test_an_assumed_place_is_named():
    assert "I have used New Delhi" in Talk(None).ask("lamplight today")
