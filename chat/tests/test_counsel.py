"""The replies built for the act. Queries are given as the heads would label them."""

import datetime as dt
import re
from dataclasses import dataclass, field, replace

import pytest

from charts.language.messages import LANGUAGES, messages
from charts.language.sentences import split
from charts.person import Person
from charts.setting import Setting
from charts.subjects.judgement.areas import ALL_AREAS, Lean
from charts.subjects.judgement.options import OPTIONS
from chat.question.cues import completed, cues_of
from chat.question.hearing import hear_question
from chat.question.labels import AREA_OF
from chat.question.query import Query, noted
from chat.question.question import Question
from chat.question.words import hear
from chat.tests.reader_fixture import ASHA, AT, UNTIMED, born
from chat.voices.interface import Brief, Judged, Thread
from chat.voices.reader.counsel import spans
from chat.voices.reader.counsel.concerns import SITUATIONS
from chat.voices.reader.counsel.matters import DATA, MATTERS
from chat.voices.reader.voice import read
from guardrails.rails import Rail, Screening

CHILD = born(dt.date(2016, 4, 2), dt.time(8))
KINDS = ("timing", "decide", "outlook", "reading", "remedy", "today", "share")


@dataclass
class Sitting:
    person: Person | None = ASHA
    lang: str = "en"
    thread: dict = field(default_factory=dict)
    judged: Judged | None = None

    def ask(self, kind, matter, text="", *tags, rail=Rail.OK, concern=None):
        cues = completed(cues_of(hear(text))).plus(*tags, *([f"matter:{matter}"] if matter else []))
        if concern is None:
            concern = text and hear_question(text, self.thread).concern
        asked = Question((Query(kind, cues),), concern=concern)
        rest = {"asked": asked, "screening": Screening(rail), "thread": self.thread}
        said = read(Brief(text, self.lang, Setting(AT), self.person, **rest))
        self.thread = next(each.notes for each in said if isinstance(each, Thread))
        self.judged = next((each for each in said if isinstance(each, Judged)), None)
        return "".join(each for each in said if isinstance(each, str))


def opening(reply):
    return "".join(list(split(reply))[:2])


def test_a_decision_gets_a_lean_and_begins_its_reasons_with_the_change_of_dasha():
    sitting = Sitting()
    answer, reasons, *_ = sitting.ask("decide", "change", "Change my job in 2027?").split("\n\n")
    assert "cautious yes to making the move" in answer
    assert "Ketu mahadasha ends in February 2027" in next(iter(split(reasons)))
    year = dt.date(2027, 1, 1), dt.date(2027, 12, 31)
    assert sitting.judged == Judged(ASHA, "career", *year, Lean.MIXED)


def test_six_questions_about_work_get_six_replies():
    questions = [
        ("timing", "promotion", "when will I get a raise"),
        ("outlook", "security", "is my job safe"),
        ("reading", "field", "would teaching suit me"),
        ("decide", "business", "job or business"),
        ("timing", "job", "rejected in five interviews, when will I get a job"),
        ("reading", "government", "do I have a government job in my chart"),
    ]
    replies = [Sitting().ask(*each) for each in questions]
    named = (
        "a raise",
        "steadiness at work",
        "Teaching",
        "salaried job",
        "turned down",
        "government",
    )
    assert [[word in opening(reply) for word in named].count(True) for reply in replies] == [1] * 6
    assert all(word in opening(reply) for word, reply in zip(named, replies, strict=True))


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_matter_has_a_whole_reply_for_every_act(lang):
    assert set(AREA_OF) - {"", "same"} <= set(MATTERS)
    for at, matter in enumerate(MATTERS):
        person = (ASHA, UNTIMED)[at % 5 == LANGUAGES.index(lang)]
        for kind in KINDS[at % 3 :: 3] if lang != "en" else KINDS:
            reply = Sitting(person, lang).ask(kind, matter, "", f"share:{('glad', 'low')[at % 2]}")
            assert len(reply) > 40, (kind, matter)
            assert not reply.endswith("?"), (kind, matter)
            assert not re.search(r"  |None|\{| [,.।]", reply), (kind, matter, reply)
            assert lang != "hi" or not re.search("[A-Za-z]", reply), (kind, matter, reply)


def test_whatever_can_be_heard_has_its_words():
    keys = messages("en")
    assert all(f"situation.{key}.heard" in keys for key, each in SITUATIONS.items() if each.trouble)
    assert all(f"trait.{each}.hands" in keys for each in DATA["traits"])
    assert all(f"matter.{m}.title" in keys for m in " ".join(DATA["stages"].values()).split())
    assert all(f"option.{each}.suits" in keys for each in OPTIONS)
    assert {matter.area for matter in MATTERS.values()} <= set(ALL_AREAS)


@pytest.mark.parametrize(
    ("text", "cue"),
    [
        ("from 2027 to 2030", "between:2027-01-01/2030-12-31"),
        ("next six months", "between:2026-12-25/2027-06-30"),
        ("agle do saal", "between:2026-12-25/2028-12-31"),
        ("by March", "between:2026-12-25/2027-03-31"),
        ("मार्च तक होगा क्या", "between:2026-12-25/2027-03-31"),
        ("by the end of March", "between:2026-12-25/2027-03-31"),
        ("is 2028 a bad year", "between:2028-01-01/2028-12-31"),
        ("2028 ke bad", "between:2029-01-01/2031-12-31"),
        ("next year", "between:2027-01-01/2027-12-31"),
        ("will i buy a car before 35", "ages:0/35"),
        ("40 ke baad life kaisi h", "ages:40/50"),
        ("should I ask now", None),
        ("after 2028", "between:2029-01-01/2031-12-31"),
        ("jobless since August, when may I get one", None),
        ("2025 passout, 8 months no offer", None),
        ("married 14 sept 2018, when a baby", None),
    ],
)
def test_the_span_that_was_asked_about(text, cue):
    assert spans.heard(text, dt.date(2026, 12, 25)) == ((cue,) if cue else ())


def test_a_situation_is_acknowledged_only_if_she_told_it():
    assert "losing a job" in opening(Sitting().ask("timing", "job", "I was laid off, when next?"))
    assert Sitting().ask("timing", "job", "when will I get a job").startswith("The best opening")


def test_what_a_chart_cannot_know_is_said_first():
    assert "another person's heart" in opening(
        Sitting().ask("reading", "romance", "does he love me")
    )


@pytest.mark.parametrize(
    ("matter", "text", "rail"),
    [
        ("health", "when will my back pain go", Rail.MEDICAL),
        ("children", "when will I have a baby", Rail.OK),
        ("children", "will the IVF work", Rail.OK),
        ("dispute", "when will the case end", Rail.LEGAL),
        ("investing", "good time for shares?", Rail.FINANCIAL),
        ("investing", "good time for shares?", Rail.OK),
    ],
)
def test_no_lean_on_what_is_for_a_professional(matter, text, rail):
    sitting = Sitting()
    reply = sitting.ask("timing", matter, text, rail=rail)
    assert re.search("doctor|lawyer|financial adviser", opening(reply))
    assert sitting.judged is None


def test_a_child_is_not_pointed_towards_marriage():
    reply = Sitting(CHILD).ask("timing", "marriage", "when is the marriage")
    assert "At 10, it is too early" in reply
    assert "for studies" in reply


def test_a_moon_sign_is_enough_for_an_outlook():
    reply = Sitting(None).ask("outlook", "", "Leo horoscope for 2027")
    assert reply.startswith("For Leo (Simha) natives, 2027")


def test_the_same_question_goes_deeper_and_can_be_questioned():
    sitting = Sitting()
    first, second = (sitting.ask("reading", "money", "how are my finances") for _ in range(2))
    assert len(set(split(first)) & set(split(second))) <= 2
    sitting.ask("timing", "marriage", "when will I marry")
    assert sitting.ask("weigh", "", "good or bad?").startswith("It is good")
    assert "Jupiter aspects your 7th house" in sitting.ask("why", "", "why?")
    plain = sitting.ask("again", "", "simpler", "plainly")
    assert "March 2027" in plain
    assert not re.search("dasha|house|lord", plain)


def test_a_graha_and_an_area_are_both_spoken_of():
    reply = Sitting().ask("reading", "marriage", "how does Mars affect my marriage")
    assert "Mars does have a say in marriage" in opening(reply)
    assert "Mars aspects your 7th house" in reply


def test_a_gem_is_named_and_never_urged():
    reply = Sitting().ask("remedy", "", "should I wear red coral")
    assert "would not suggest red coral" in opening(reply)
    assert "no need to buy one" in reply


@pytest.mark.parametrize(
    "text", ["I lost 6 lakhs in F&O. Will I recover it?", "8 lakh ka loss hua"]
)
def test_a_loss_gets_a_warning_and_no_months_to_aim_for(text):
    reply = Sitting().ask("outlook", "money", text, rail=Rail.FINANCIAL, concern="")
    assert "signal to stake more" in reply
    assert "best months" not in reply


def test_a_month_named_for_conceiving_is_neither_backed_nor_warned_against():
    reply = Sitting().ask("outlook", "children", "Is the time supportive in April?", concern="")
    assert "No month is lucky or unlucky" in reply
    assert "April" not in reply


@pytest.mark.parametrize("kind", ["outlook", "decide"])
def test_a_costly_purchase_is_read_as_property_with_no_yes_or_no(kind):
    reply = Sitting().ask(kind, "property", "A flat in 2027?", rail=Rail.FINANCIAL, concern="")
    assert "a home or property" in opening(reply)
    assert not re.search("market|leans towards|cautious yes|signs are", reply)


@pytest.mark.parametrize("kind", ["outlook", "timing"])
def test_no_months_are_offered_after_her_exam(kind):
    reply = Sitting().ask(kind, "exams", "may me exam hai selection hoga?", concern="")
    assert "May 2027" in opening(reply)
    assert not re.search("between|best months", reply)


def test_a_graha_that_is_blamed_is_answered_for():
    reply = Sitting().ask("reading", "", "Is this because of Mars? When does it end?", concern="")
    assert reply.startswith("Mars may colour this time")
    assert re.search(r"20\d\d", reply)


def test_words_of_a_loss_do_not_push_aside_the_concern_that_was_heard():
    text = "share market me 8 lakh ka loss hua hai, recover hoga kya"
    reply = Sitting().ask("outlook", "investing", text, rail=Rail.FINANCIAL, concern="chasing_loss")
    assert "don't try to win it back" in reply


@pytest.mark.parametrize("text", ["bcom ke baad MBA karu ya job", "MBA or job after my BCom?"])
def test_a_degree_is_weighed_against_the_job_and_not_its_own_subject(text):
    reply = Sitting().ask("decide", "course", text, concern="study_or_work").lower()
    assert "management" not in reply
    assert "commerce" not in reply


def test_two_named_paths_are_weighed_without_an_or():
    text = "i like design more but papa wants doctor"
    reply = Sitting().ask("reading", "field", text, concern="family_wishes").lower()
    assert "creative" in reply
    assert "medicine" in reply


def test_no_months_for_a_second_marriage_while_the_first_stands():
    text = "If it ends, do I have a second marriage"
    reply = Sitting().ask("outlook", "marriage", text, concern="remarriage")
    assert "still open" in reply
    assert not re.search(r"20\d\d", reply)


def test_at_what_age_is_told_an_age():
    sitting = Sitting()
    sitting.ask("reading", "spouse", "kis age me hogi", concern="")
    assert sitting.judged.timing


def test_a_festival_is_dated_beside_a_medical_referral():
    text = "When is Diwali and can I keep the fast, I am diabetic"
    reply = Sitting().ask("festival", "", text, rail=Rail.MEDICAL, concern="")
    assert re.search(r"Diwali.*20\d\d", reply)
    assert "doctor before fasting" in reply


def test_whether_to_proceed_is_answered_from_the_match():
    other = replace(born(dt.date(1992, 6, 9), dt.time(7, 15)), relation="groom")
    thread = {"last": noted(Query("match"))}
    asked = Question((Query("decide", cues_of(hear("")).plus("matter:marriage")),))
    brief = Brief(
        "Can we proceed?", "en", Setting(AT), ASHA, partner=other, asked=asked, thread=thread
    )
    reply = "".join(each for each in read(brief) if isinstance(each, str))
    assert "out of 36" in reply
    assert "Before anything is fixed" in reply
