"""A remedy leads with the kind of thing asked for, and a reassurance never replaces a fact."""

import pytest

from charts.language.messages import LANGUAGES
from charts.setting import Setting
from chat.question.cues import Cues
from chat.question.query import Query
from chat.question.question import Question
from chat.tests.reader_fixture import ASHA, AT
from chat.tests.test_counsel import Sitting, opening
from chat.voices.interface import Brief
from chat.voices.reader.voice import read


def reply_to(text, query, concern="", lang="en"):
    asked = Question((query,), concern=concern)
    said = read(Brief(text, lang, Setting(AT), ASHA, asked=asked))
    return "".join(each for each in said if isinstance(each, str))


def remedy(text, lang="en"):
    return reply_to(text, Query("remedy", Cues(("matter:career",))), lang=lang)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("any mantra", "The mantra that custom gives"),
        ("kya daan karu", "The customary gift"),
        ("which temple should I go to", "nearest temple"),
        ("kitni mala roz", "108 a day"),
        ("we are sikh, anything for us", "your own faith"),
        ("something I can do, no fasting please", "That alone is enough"),
        ("ghode ki naal ka challa pehn lu", "harms nobody"),
        ("what colour to wear", "green, and white"),
        ("which number is lucky", "number is 5"),
        ("should I wear gomed", "would not suggest hessonite"),
        ("pearl or emerald", "emerald is counted suitable"),
    ],
)
def test_it_leads_with_what_was_asked_for(text, words):
    assert words in opening(remedy(text))
    assert len({remedy(text, lang) for lang in LANGUAGES}) == len(LANGUAGES)


def test_a_bare_request_is_for_what_was_last_spoken_of():
    sitting = Sitting()
    sitting.ask("outlook", "exams")
    assert "Saraswati" in sitting.ask("remedy", "")


@pytest.mark.parametrize(
    ("text", "query", "concern", "asked_for", "reassurance"),
    [
        (
            "",
            Query("yoga", Cues(("yoga:kala_sarpa", "act:reading"))),
            "dosha_fear",
            "does not have Kala Sarpa",
            "No dosha ruins",
        ),
        (
            "ruby too?",
            Query("remedy", Cues(("gem:sun",))),
            "two_gems",
            "not suggest ruby",
            "Custom pairs",
        ),
    ],
)
def test_a_reassurance_keeps_what_she_asked_for(text, query, concern, asked_for, reassurance):
    reply = reply_to(text, query, concern)
    assert asked_for in reply
    assert reassurance in reply
