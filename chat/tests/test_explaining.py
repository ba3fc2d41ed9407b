"""The questions on which trust turns, and the terms that people ask about."""

import pytest

from charts.language.messages import read
from charts.language.sentences import split
from charts.setting import Setting
from chat.lore.library import passage, passages
from chat.question.hearing import hear_question
from chat.question.words import DATA
from chat.tests.reader_fixture import ASHA, AT, Talk, first_sentence
from guardrails.claims.checker import ClaimChecker
from guardrails.verdict import Facts

GENERAL = ("asked.", "methods.", "customs.")


def held(text, question=""):
    checker = ClaimChecker(Facts(Setting(AT), ASHA), question)
    return [sentence for sentence in split(text) if not checker.check(sentence).allowed]


@pytest.mark.parametrize(
    ("question", "first", "later"),
    [
        ("Where is my Saturn with Raman ayanamsa?", "1°12′ Pisces", "29°45′ Aquarius"),
        ("Where is my Rahu with the true node?", "true node, your Rahu is at 5°01′", "mean node"),
        ("रमन अयनांश से मेरा शनि कहाँ है?", "मीन", "कुंभ"),
        ("raman ayanamsa se meri dasha kya hogi", "Shukra mahadasha", "Ketu mahadasha"),
        ("what if you use KP ayanamsa", "With the KP ayanamsa", "Lahiri"),
        ("Why are my dasha dates different from JHora?", "length of a year", "360-day year"),
        ("AstroSage says my Moon is in a different house. Why?", "by degree", "7th house"),
        ("Prokerala shows a different nakshatra for me", "border", "None of the six"),
        ("How long does my navamsa lagna hold?", "from 9:27 am to 9:40 am", "8:44 am"),
        ("mera d10 lagna kab tak same rahega", "9:22 se subah 9:34", "Kanya"),
        ("how long does my D60 lagna hold", "(D60) lagna is Gemini", "narrow margin"),
        ("why am I not a Leo?", "Cancer", "In Western astrology your Sun is in Leo"),
        ("wasn't I a leo??", "Cancer", "stays true"),
        ("main to leo hu, yahan kark kyu bata rahe ho", "Karka", "Simha"),
        ("Why am I not an Aries?", "Moon sign is Pisces", "first letter of a name"),
        ("saturn ashtakavarga points", "highest", "gives 2 points to the 7th"),
        ("अष्टकवर्ग में शनि के कितने बिंदु हैं", "सबसे ज़्यादा 5", "2 बिंदु"),
        ("is my Mercury retrograde", "direct", "moves forward"),
    ],
)
def test_it_is_computed_said_first_and_passed_by_the_gate(question, first, later):
    reply = Talk().ask(question)
    assert first in first_sentence(reply)
    assert later in reply
    assert held(reply, question) == []


@pytest.mark.parametrize(
    ("question", "key"),
    [
        ("The Vedic day starts at sunrise, so should I enter the previous date?", "asked.midnight"),
        ("my son was born at 12:30 am, which date do I use", "asked.midnight"),
        ("should I believe any of this?", "asked.believe"),
        ("tumhari prediction kitne percent sahi hoti h", "asked.accuracy"),
        ("मेरी नाम राशि और जन्म राशि अलग है, किसे मानना चाहिए", "asked.name_rashi"),
        ("rahu ketu sach me planet h kya", "asked.nodes"),
        ("ashtam shani ka matlab kya hota hai theory me", "dosha.dhaiya_eighth"),
        ("What are the guidelines for cancellation of Mangal dosha", "dosha.mangal_cancelled"),
        ("what is trikona shodhana", "methods.shodhana"),
        ("खरमास में शुभ काम क्यों नहीं करते", "customs.kharmas"),
    ],
)
def test_a_question_about_astrology_gets_its_own_passage(question, key):
    assert hear_question(question, {}).queries[0].cues.values("term") == (key,)


@pytest.mark.parametrize(
    "question",
    [
        "I am a Leo, why is my career stuck?",
        "should I trust my business partner?",
        "good day to fill the railway form",
        "how long does my Venus dasha last",
        "where is Raman's Saturn?",
    ],
)
def test_a_look_alike_is_left_as_it_was_heard(question):
    assert hear_question(question, {}).act != "explain"


@pytest.mark.parametrize(
    ("sentence", "is_true"),
    [
        ("With the Raman ayanamsa, your Saturn is in Pisces.", True),
        ("With the Raman ayanamsa, your Saturn is in Aquarius.", False),
        ("With the KP ayanamsa, your Saturn is in Pisces.", False),
        ("Unlike the Raman ayanamsa, ours shows that your Saturn is in Pisces.", False),
        ("रमन अयनांश से, आपका शनि मीन राशि में है।", True),
        ("रमन अयनांश से, आपका शनि कुंभ राशि में है।", False),
    ],
)
def test_the_gate_casts_the_chart_that_a_sentence_supposes(sentence, is_true):
    checker = ClaimChecker(Facts(Setting(AT), ASHA))
    verdict = checker.check(sentence)
    assert (verdict.allowed, verdict.marks) == (is_true, ())
    assert not checker.check("Your Saturn is in Pisces.").allowed


def test_every_rule_leads_to_a_passage():
    tables = read(DATA / "explain.toml")
    answers = [answer for answer, _ in tables["always"] + tables["rules"] if "." in answer]
    assert {*answers, *tables["terms"].values()} - set(passages()) == set()


@pytest.mark.parametrize("lang", ["en", "hi", "hinglish"])
def test_no_general_passage_is_taken_for_a_claim_about_her(lang):
    found = [passage(key, lang) for key in passages() if key.startswith(GENERAL)]
    assert {each.lang for each in found} == {lang}
    assert [s for each in found for s in held(each.text, "why is it so in my chart?")] == []
