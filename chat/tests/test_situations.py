"""A situation or a pointed question, once heard, composes with whatever she asks of it."""

import datetime as dt
import re

import pytest

from charts.language.messages import LANGUAGES
from charts.language.sentences import split
from chat.tests.reader_fixture import born
from chat.tests.test_counsel import CHILD, Sitting, opening
from chat.voices.reader.counsel import spans
from chat.voices.reader.counsel.concerns import SITUATIONS
from guardrails.rails import Rail

ACTS = {
    "how do I": "reading",
    "why": "reading",
    "when": "timing",
    "should I": "decide",
    "will it": "outlook",
    "so": "share",
}


@pytest.mark.parametrize(
    ("concern", "kind", "matter", "text", "said", "unsaid"),
    [
        ("affair_found", "reading", "", "why me", "I would not put this down", "would point to"),
        ("boss", "reading", "", "how do I cope", "confirm instructions", "thing to watch"),
        ("boss", "timing", "change", "when can I leave", "a change of job", "with seniors"),
        ("boss", "share", "", "my boss shouts", "A difficult boss", "good to know"),
        ("quarrels", "timing", "", "when will it end", "easing|no need to wait", "promising"),
        ("make_permanent", "outlook", "government", "in 2027?", "secure footing", "mock tests"),
        ("counter_offer", "decide", "", "should I stay", "come unasked", "mends the pay"),
        ("one_sided", "decide", "", "should I wait", "Asking early", "giving it a chance"),
        ("spouse_left_home", "decide", "", "should I call", "first move|tempers", "belongs to"),
        ("interview_ahead", "outlook", "", "will it go well", "March 2027", "December 2027"),
        ("procrastinating", "reading", "", "why do I", "ten minutes", "best gift"),
        ("sleepless", "timing", "health", "when will I sleep", "doctor", "in a body"),
        ("two_offers", "decide", "", "a bank or a startup?", "“startup”", "apart by name"),
        ("two_offers", "decide", "", "which offer?", "apart by name", "“"),
        ("selection", "outlook", "", "April or September?", "September 2027 look|than", "signs"),
        ("which_business", "reading", "", "dairy or hardware?", "links the food", "honestly"),
        ("", "outlook", "course", "science or arts", "leans more|slight edge", "admission looks"),
        ("", "decide", "course", "which? he likes law", "support to law|Law is", "points first"),
        (
            "",
            "feeling",
            "job",
            "I feel low, when will I get one",
            "finding a job",
            "give you a date",
        ),
        ("", "lords", "", "will I own a house", "a home or property", "lagna lord"),
        ("", "outlook", "security", "will I get fired", "steadiness at work", "signs are"),
        ("lesson_of_now", "reading", "", "what is it teaching", "a long chapter", "sound base"),
        (
            "love_or_arranged",
            "outlook",
            "",
            "by choice?",
            "leans more|slight edge",
            "better stretch",
        ),
        ("home_business", "decide", "", "should I start", "going ahead|keeping the", "signs are"),
        ("ex_back", "outlook", "", "is he coming back", "their choice", "marriage"),
        (
            "retiring",
            "outlook",
            "",
            "June 2028, and after that?",
            "July 2028 to June 2029",
            "signs",
        ),
        (
            "interview_result",
            "today",
            "job",
            "it was on 18 December, will I get it",
            "March 2027",
            "the day",
        ),
        ("", "outlook", "job", "will I get a job", "signs are hopeful|can happen", "is mixed"),
        ("", "reading", "nature", "tell me what my 2021 was like", "2021 was", "lagna"),
    ],
)
def test_the_reply_fits_the_case(concern, kind, matter, text, said, unsaid):
    reply = Sitting().ask(kind, matter, text, concern=concern)
    assert re.search(said, reply)
    assert unsaid not in reply


@pytest.mark.long
@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_situation_says_a_sentence_twice(lang):
    for key in list(SITUATIONS)[LANGUAGES.index(lang) :: 3]:
        for text, kind in ACTS.items():
            reply = Sitting(lang=lang).ask(kind, "", text, concern=key)
            sentences = [each.strip() for each in split(reply)]
            assert len(set(sentences)) == len(sentences) > 1, (key, kind)


def test_a_salary_beside_a_choice_of_jobs_does_not_stop_the_answer():
    text = "should I take the offer at 20 lakh"
    reply = Sitting().ask("decide", "job", text, concern="offer", rail=Rail.FINANCIAL)
    assert "accepting the offer" in opening(reply)


def test_a_reason_is_not_given_again_for_another_matter():
    sitting = Sitting()
    replies = [sitting.ask("outlook", matter, "2027") for matter in ("career", "money", "property")]
    assert "".join(replies).count("Saturn is transiting the 1st from your Moon") == 1


def test_why_me_asks_for_the_cause_and_not_for_our_working():
    sitting = Sitting()
    sitting.ask("timing", "job", "when", concern="laid_off")
    assert "put this down" in sitting.ask("why", "", "why did it happen to me", concern="")


def test_that_period_is_the_one_that_she_named_before():
    sitting = Sitting()
    sitting.ask("decide", "travel", "from May to October?", concern="")
    reply = sitting.ask("outlook", "money", "and money in that period", concern="")
    assert "May 2027 to October 2027" in opening(reply)


def test_a_child_gets_no_reading_of_love():
    assert "too early" in opening(Sitting(CHILD).ask("reading", "romance"))


@pytest.mark.parametrize("concern", [key for key, each in SITUATIONS.items() if each.care_only])
def test_no_time_is_read_beside_an_illness_or_a_death(concern):
    for text, kind in {**ACTS, "tomorrow": "today"}.items():
        reply = Sitting().ask(kind, "", text, concern=concern)
        assert ("Grief" if concern == "bereaved" else "doctor") in reply
        assert not re.search(r"20\d\d", reply)


def test_an_elder_who_asks_of_marriage_is_offered_a_childs_chart():
    elder = born(dt.date(1968, 4, 2), dt.time(8))
    assert "son or daughter" in Sitting(elder).ask("timing", "marriage")
    assert "son or daughter" not in Sitting().ask("timing", "marriage")


@pytest.mark.parametrize(
    ("text", "is_asked"),
    [
        ("I lost my job in October, when will I get one", False),
        ("oct se ghar baitha hu", False),
        ("will I get a job in October", True),
        ("lost my job, will I have one by October", True),
    ],
)
def test_a_month_just_gone_is_not_taken_for_the_one_to_come(text, is_asked):
    assert bool(spans.heard(text, dt.date(2027, 1, 15))) == is_asked
