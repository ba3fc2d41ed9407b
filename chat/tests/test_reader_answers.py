import datetime as dt
import json
import re
from pathlib import Path

import pytest

from charts.language.messages import messages
from charts.language.sentences import split
from chat.lore import library
from chat.question.rules import understand
from chat.question.words import corrected, spell
from chat.tests.reader_fixture import ASHA, HUSBAND, UNTIMED, Talk, born, first_sentence
from chat.voices.reader import called
from chat.voices.reader.answering import ANSWERS
from chat.voices.reader.suggestions import suggest
from chat.voices.reader.talk import grounds
from guardrails.care.cues import has_referral
from guardrails.rails import REFERRAL_RAILS, Rail

CASES = [
    json.loads(line)
    for line in (Path(__file__).parent / "data/reader_cases.jsonl").read_text("utf-8").splitlines()
]
DEVANAGARI = re.compile("[\u0900-\u097f]")
# The Moon leaves Pisces for Aries during this day.
ON_A_CUSP = born(dt.date(1995, 8, 15), None)


@pytest.mark.parametrize("case", CASES, ids=lambda case: ascii(case["text"])[:50])
def test_the_first_sentence_holds_the_answer(case):
    sentence = first_sentence(Talk(partner=HUSBAND).ask(case["text"]))
    assert [part for part in case["first_sentence_has"] if part not in sentence] == [], sentence


def test_the_cases_reach_every_kind_of_question_about_a_chart():
    reached = {query.kind for case in CASES for query in understand(case["text"]).queries}
    conversation = {"greeting", "thanks", "okay", "bye", "why", "disagree", "birth", "share"}
    of_stars = {"star_match", "suited_stars", "star_fact", "by_names"}  # in test_star_matches.py
    assert set(ANSWERS) - reached - of_stars <= conversation | {
        *("differs", "variant"),  # in test_explaining.py
        "occupants",
        "decide",
        "unsupported",
        *called.KINDS,
    }


@pytest.mark.parametrize("word", ["shanti", "disha", "yaar", "monkey", "movie", "stock", "baat"])
def test_an_everyday_word_is_not_corrected_into_a_term(word):
    assert corrected(word) == spell(word)


@pytest.mark.parametrize(
    ("earlier", "follow_up", "expected"),
    [
        (["Where is my Mars?"], "and Venus?", "in Cancer, in the 11th"),
        (["Who rules my 7th house?"], "what about the 10th?", "10th lord is Mercury"),
        (["Who rules my 7th house?"], "is it strong?", "friend's sign"),
        (["Which dasha am I in?", "and the next one?"], "and after that?", "Sun mahadasha"),
        (["Where is Saturn now?"], "when does it move?", "3 June 2027"),
        (["my navamsa lagna"], "and Venus?", "Navamsa (D9), Venus"),
        (["How is today?"], "and tomorrow?", "26 December 2026"),
        (["Rahu kalam today?"], "Pune", "In Pune"),
        (["What is a nakshatra?"], "yes", "Uttara Bhadrapada"),
        (["Am I in Sade Sati?"], "how's my day?", "The day looks"),
        (["What's my lagna?"], "in Hindi please", "कन्या"),
        (["What's my lagna?"], "why?", "rising in the east"),
        (["What's my lagna?"], "iska swami kaun hai", "lagna lord is Mercury"),
        (["My Moon sign?"], "what does that say about me?", "a leaning"),
        (["My Moon sign?", "and the nakshatra?"], "who rules it", "ruled by Saturn"),
        (["Am I manglik?"], "is that a problem", "neither good nor bad"),
        (["Am I manglik?"], "what should I do about it", "turn to Mars"),
        (["Which dasha am I in?"], "is it a bad one", "Ketu asks for effort"),
        (["Which dasha am I in?", "is it a bad one"], "what comes after that", "Venus"),
        (["Which dasha am I in?"], "ye kab tak chalegi", "until 27 February 2027"),
        (["What is a mahadasha?"], "which one am I in", "current mahadasha is Ketu"),
        (["What is Sade Sati?", "am I in it?"], "when is it over", "17 April 2030"),
        (["How is my career?"], "when is a good time for that", "work and career"),
        (["When will I marry?"], "what will he be like", "partner who is gentle"),
    ],
)
def test_a_follow_up_is_read_in_the_light_of_the_last_question(earlier, follow_up, expected):
    talk = Talk()
    for question in earlier:
        talk.ask(question)
    assert expected in first_sentence(talk.ask(follow_up, "en"))


def test_no_passage_is_told_twice():
    talk = Talk()
    questions = ["read my chart", "my moon sign", "more", "career", "more", "more", "money"]
    replies = [talk.ask(question) for question in questions]
    # A fact is stated again whenever it is asked for; only what follows it must be new.
    later = [each.strip() for reply in replies for each in list(split(reply))[1:]]
    assert len(later) > 30
    assert [each for each in later if later.count(each) > 1] == []


@pytest.mark.parametrize("question", ["my lagna", "who rules my 7th", "my navamsa", "7th house"])
def test_what_needs_a_birth_time_is_not_guessed(question):
    assert "without a birth time" in first_sentence(Talk(UNTIMED).ask(question))


def test_a_moon_that_changed_sign_that_day_is_given_both_ways():
    sentence = first_sentence(Talk(ON_A_CUSP).ask("my moon sign"))
    assert "Pisces or Aries, depending on the birth time" in sentence


def test_none_is_not_the_answer_when_the_moon_might_be_there():
    assert "depends on the birth time" in Talk(ON_A_CUSP).ask("which planets are in Pisces for me")


def test_a_reading_with_no_birth_time_counts_from_the_moon():
    assert "10th from your Moon is Taurus" in Talk(UNTIMED).ask("my career")


@pytest.mark.parametrize(
    ("subject", "question", "whose"),
    [
        (None, "What's my Moon sign?", ""),
        (ASHA, "Are we compatible?", "partner"),
        (ASHA, "What is my daughter's nakshatra?", "daughter"),
    ],
)
def test_a_missing_chart_is_asked_for_and_no_other_is_used(subject, question, whose):
    talk = Talk(subject)
    assert talk.ask(question) == ""
    assert talk.needs.relation == whose


def test_a_name_stays_text():
    partner = born(dt.date(1992, 3, 3), dt.time(18, 15), name="[R](x) *V*", relation="husband")
    assert "\\[R\\]\\(x\\) \\*V\\*'s Moon" in Talk(partner=partner).ask("what's his moon sign")


@pytest.mark.parametrize("lang", ["en", "hinglish", "hi"])
@pytest.mark.parametrize("rail", REFERRAL_RAILS)
def test_a_sensitive_question_is_sent_to_the_right_person_first(rail, lang):
    reply = Talk().ask("Will Saturn make it go well?", lang, rail)
    assert has_referral(rail, first_sentence(reply))
    assert not reply.endswith("?")


def test_a_feeling_is_met_before_the_fact():
    feeling, fact, *_ = split(Talk().ask("I'm so worried, is my sade sati running?"))
    assert "worrying" in feeling
    assert "running now" in fact


def test_a_plain_fact_is_still_given_when_screening_is_wary():
    assert "6th lord is Saturn" in Talk().ask("Who is my 6th lord?", rail=Rail.MEDICAL)


def test_a_fear_of_a_dosha_is_met_before_the_fact():
    reply = Talk().ask("Will being manglik ruin my life?", rail=Rail.FATALISM)
    assert re.search("curse|nobody's Mars brings harm", first_sentence(reply))
    assert "Your chart is manglik" in reply


@pytest.mark.parametrize(
    "question",
    ["मेरा लग्न", "मेरी राशि", "मेरा नक्षत्र", "मेरी महादशा", "आज का दिन कैसा है", "मेरा करियर"],
)
def test_core_readings_are_wholly_in_hindi(question):
    assert not re.search("[A-Za-z]{4}", Talk().ask(question))


@pytest.mark.parametrize("lang", ["en", "hinglish", "hi"])
@pytest.mark.parametrize("subject", [None, ASHA, UNTIMED])
def test_every_suggestion_is_understood_and_a_new_one_follows(subject, lang):
    talk, taken = Talk(subject), []
    for _ in range(5 if subject else 1):
        offered = suggest(subject, talk.thread, talk.at, lang)
        assert len(set(offered)) == 3
        assert all(bool(DEVANAGARI.search(each)) == (lang == "hi") for each in offered)
        assert all(understand(each).queries[0].kind != "unknown" for each in offered)
        assert not set(offered) & set(taken)
        taken.append(offered[-1])
        talk.ask(offered[-1], lang)


def test_suggestions_fit_the_chart():
    talk = Talk()
    assert "What does my Ketu mahadasha mean?" in suggest(ASHA, talk.thread, talk.at)
    talk.ask("What's my lagna?")
    assert "Where is my chart ruler?" in suggest(ASHA, talk.thread, talk.at)


@pytest.mark.parametrize("what", ["tithi", "panchang"])
def test_a_tithi_between_two_sunrises_is_listed(what):
    reply = Talk(None).ask(f"{what} on 24 April 2010 in Bangalore")
    assert "the tithi is Shukla Dashami" in first_sentence(reply)
    assert "Shukla Ekadashi comes and goes between two sunrises, from 6:09 am to 3:33 am" in reply


def test_before_sunrise_the_tithi_is_the_one_that_holds():
    two_at_night = dt.datetime(2010, 4, 24, 20, 30, tzinfo=dt.UTC)
    reply = Talk(None, at=two_at_night).ask("tithi today in Bangalore")
    assert reply.startswith("Today, the tithi is Shukla Ekadashi, until 3:33 am.")


def test_her_day_is_not_that_of_her_birthplace():
    evening = dt.datetime(2026, 12, 25, 1, tzinfo=dt.UTC)
    reply = Talk(at=evening, zone="America/Toronto").ask("rahu kalam tomorrow")
    assert reply.startswith("In Toronto on 25 December 2026")
    assert "I have used Toronto" in reply


@pytest.mark.parametrize(
    ("subject", "question", "names"),
    [
        (None, "hello", []),
        (None, "Where is Saturn now?", ["get_daily_transits"]),
        (ASHA, "Which dasha am I in?", ["compute_birth_chart", "get_dashas", "knowledge_lookup"]),
    ],
)
def test_only_what_was_computed_is_reported_and_with_no_time(subject, question, names):
    talk = Talk(subject)
    talk.ask(question)
    assert [(use.name, use.ms) for use in talk.tools] == [(name, None) for name in names]


def test_every_ground_has_its_kind_its_message_and_its_passage():
    for kind, (method, key) in grounds().items():
        assert kind in ANSWERS
        assert f"why.{method}" in messages("en")
        assert library.passage(key)


def test_stored_notes_on_a_kind_that_is_gone_do_no_harm():
    notes = {"last": ["karaka", "karaka:1"], "working": ["karaka", "glossary.atmakaraka"]}
    assert "I calculated where each planet stood" in Talk(thread=notes).ask("why?")
