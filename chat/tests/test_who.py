"""Whom a question is about, given the people and where the talk stands."""

import datetime as dt
from dataclasses import replace

import pytest

from charts.births.persons import spoken_of
from charts.person import Someone
from chat.question.cues import Cues
from chat.question.query import Query
from chat.question.question import Question
from chat.question.who import whom
from chat.tests.reader_fixture import born
from chat.turn.state import State
from evaluation.training import people as training

PEOPLE = {
    key: born(dt.date(year, 3, 4), dt.time(9), relation=relation, name=name)
    for key, year, relation, name in [
        ("me", 1980, "", ""),
        ("husband", 1978, "husband", "Gurpreet"),
        ("son", 2005, "son", "Surya"),
        ("daughter", 2002, "daughter", ""),
        ("niece", 2001, "niece", ""),
        ("groom", 2000, "groom", ""),
        ("mother", 1955, "mother", ""),
    ]
}


def meant(text, held, focus, kind="outlook", area="", spoken_of=None):
    keys = held.split()
    state = State.of(*(PEOPLE[key] for key in keys))
    state = state.turned_to(*(state.people[keys.index(key)] for key in focus.split()))
    asked = Question((Query(kind, Cues((f"area:{area}",) if area else ())),))
    found = whom(text, asked, replace(state, spoken_of=spoken_of).company)
    if found.wanted:
        return f"?{found.wanted.relation or 'me'}"
    return " ".join(keys[person.id - 1] for person in found.people)


@pytest.mark.parametrize(
    ("text", "held", "focus", "kind", "area", "expected"),
    [
        ("and money?", "me husband son", "son", "outlook", "money", "son"),
        ("Will I be able to manage his fees", "me son", "son", "outlook", "money", "me"),
        ("kaal sarp dosh hai kya mujhe", "me son", "son", "yoga", "", "me"),
        ("tension chal raha hai", "me husband son", "me husband", "share", "wellbeing", "me"),
        ("how is my career", "me husband son", "son", "outlook", "career", "me"),
        ("main naukri badal lu kya", "me son", "son", "decide", "career", "me"),
        ("मेरी सेहत कैसी रहेगी", "me son", "son", "outlook", "wellbeing", "me"),
        ("how is my mother's health", "me son mother", "son", "outlook", "wellbeing", "mother"),
        ("will she go abroad", "me son daughter", "son", "outlook", "abroad", "daughter"),
        ("inhone loan lagaya hai, pass hoga?", "me husband", "me", "outlook", "money", "husband"),
        ("guri ko gussa kyu aata hai", "me husband", "me", "reading", "self", "husband"),
        ("is surya good at studies", "me husband son", "me", "reading", "study", "son"),
        ("gudiya ki shaadi kab hogi", "niece", "niece", "timing", "love", "niece"),
        ("hum dono ka ghar kab banega", "me husband son", "me", "timing", "home", "me husband"),
        ("dadi puch rahi hain mool to nahi", "daughter", "daughter", "yoga", "", "daughter"),
        ("slot 19 ka mil raha hai ya 22 ka", "me", "me", "muhurta", "career", "me"),
        ("when will my son marry", "me daughter", "daughter", "timing", "love", "?son"),
        ("how is my mother's health", "me son", "son", "outlook", "wellbeing", "?mother"),
        ("what is my lagna", "son", "son", "lagna", "", "?me"),
        ("how is my career this year", "son daughter", "son", "outlook", "career", "?me"),
        ("and my husband?", "me husband son", "son", "reading", "love", "husband"),
        ("Will Kavya clear NEET?", "me son", "son", "outlook", "study", "?someone"),
        ("tell me about my son", "daughter groom", "groom", "overview", "", "?son"),
        ("where is Surya in my chart", "me son", "son", "placement", "", "me"),
        ("is she manglik", "me son daughter", "son", "manglik", "", "daughter"),
        ("", "me son", "son", "overview", "", "son"),
        ("why do we two fight", "me daughter", "daughter", "match", "children", "me daughter"),
        ("nadi hai, bacche honge?", "me groom", "me groom", "match", "love", "me groom"),
    ],
)
def test_the_right_chart_is_read(text, held, focus, kind, area, expected):
    assert meant(text, held, focus, kind, area) == expected


@pytest.mark.parametrize("focus", ["me", "daughter", "me daughter"])
@pytest.mark.parametrize("key", ["husband", "son", "mother"])
@pytest.mark.parametrize(
    ("words", "kind", "area"),
    [
        ("what is my {}'s nakshatra?", "placement", ""),
        ("which dasha is my {} running", "dasha", ""),
        ("how is this year for my {}", "outlook", ""),
        ("should my {} change jobs?", "decide", "career"),
        ("when will my {} get a job", "timing", "career"),
        ("will my {} go abroad", "outlook", "abroad"),
        ("any remedy for my {}'s health", "remedy", "wellbeing"),
        ("mere {} ka career kaisa rahega", "outlook", "career"),
    ],
)
def test_a_plain_question_about_a_relative_is_theirs(words, kind, area, key, focus):
    text = words.format(key)
    assert meant(text, f"me daughter {key}", focus, kind, area) == key
    assert meant(text, "me daughter", focus, kind, area) == f"?{key}"


def test_a_birth_that_has_come_is_not_asked_for_again():
    assert meant("uska kaam chalega?", "me son", "son", spoken_of=Someone("son")) == "son"


@pytest.mark.parametrize(
    ("text", "relations"),
    [
        ("my mamiyar is unwell", ["mother_in_law"]),
        ("meri devrani ka chart", ["sister_in_law"]),
        ("पुत्रवधू की राशि", ["daughter_in_law"]),
        ("my MIL is unwell", ["mother_in_law"]),
        ("naukri mil jayegi", []),
        ("dil nahi lagta", []),
    ],
)
def test_kinship_words_and_their_look_alikes(text, relations):
    assert [each.relation for each in spoken_of(text).references if each.relation] == relations


def test_fitting_weighs_a_sign_by_how_often_it_is_right():
    cases = [training.Case("", [{"good"}, {"bad"}], [at > 0, at == 0], 1) for at in range(10)]
    weights = training.fit(cases)
    assert weights["good"] > 0 > weights["bad"]
