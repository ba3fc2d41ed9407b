"""A subject that the reader has never heard of is answered from its own words."""

import datetime as dt

import pytest

from charts.jyotish.terms import Graha
from charts.language.messages import messages, written_in
from charts.subjects.subject import Subject, subjects
from chat.tests.reader_fixture import HUSBAND, UNTIMED, Talk, born, first_sentence
from chat.voices.reader import words

ON_A_CUSP = born(dt.date(1995, 8, 15), None)
WORDS = {
    "en": {
        "hosts.title": "Hosts",
        "hosts.about": "A sign's lord is its host.",
        "hosts.called": "innkeepers",
        "hosts.host.clause": "{your} {label} is {value}",
        "hosts.host.sun.label": "dayhost",
        "hosts.host.sun.called": "dayhost",
        "hosts.host.moon.label": "nighthost",
        "hosts.host.moon.meaning": "the mind's lodging",
        "hosts.host.moon.called": "nighthost, night host",
        "hosts.room.clause": "{your} {graha} lodges in the {value} house",
        "hosts.room.called": "guestroom",
        "lamps.title": "Lamps",
        "lamps.called": "lamplight",
        "lamps.lit.clause": "the lamps are lit in {value}",
    },
    "hi": {
        "hosts.host.clause": "{ka} {label} {value} है",
        "hosts.host.moon.label": "निशापाल",
        "hosts.host.moon.called": "निशापाल",
    },
    "hinglish": {
        "hosts.host.clause": "{ka} {label} {value} hai",
        "hosts.host.moon.label": "nishapal",
        "hosts.host.moon.called": "nishapal",
    },
}


@pytest.fixture(scope="module", autouse=True)
def made_up_subjects():
    hosts, lamps = Subject("hosts", order=98), Subject("lamps", order=99, people=0)

    @hosts.value((Graha.SUN, Graha.MOON), kind="the")
    def host(given, graha):
        return given.chart.sign(graha).lord

    @hosts.value((Graha.MARS, Graha.VENUS), kind="nth")
    def room(given, graha):
        return given.timed.house(graha)

    @lamps.value()
    def lit(given):
        return f"{given.place.name} on {given.setting.date}"

    with pytest.MonkeyPatch.context() as patch:
        for subject in (hosts, lamps):
            patch.setitem(subjects(), subject.key, subject)
        for lang, own in WORDS.items():
            for table, added in ((messages(lang), WORDS["en"] | own), (written_in(lang), own)):
                for key, text in added.items():
                    patch.setitem(table, key, text)
        forget_words()
        yield
    forget_words()


def forget_words():
    for each in vars(words).values():
        if getattr(each, "__module__", "") == words.__name__ and hasattr(each, "cache_clear"):
            each.cache_clear()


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
    assert "It stands for the mind's lodging. A sign's lord is its host." in talk.ask(
        "my nighthost"
    )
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
    assert (talk.ask("What is my nighthost?"), talk.needs) == ("", "subject")


def test_an_unknown_time_is_not_guessed():
    reply = Talk(ON_A_CUSP).ask("is my nighthost Mars?")
    assert reply.startswith("Your nighthost is Jupiter or Mars, depending on the birth time.")
    assert "without a birth time" in first_sentence(Talk(UNTIMED).ask("my guestroom"))


def test_an_assumed_place_is_named():
    assert "I have used New Delhi" in Talk(None).ask("lamplight today")
