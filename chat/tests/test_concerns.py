"""Pointed questions get their own answers, whatever the heads took them for."""

import datetime as dt

import pytest

from charts.language.messages import LANGUAGES, written_in
from charts.setting import Setting
from charts.subjects.judgement.options import OPTIONS
from chat.question.model import HEADS
from chat.tests.reader_fixture import ASHA, AT, Talk, born
from chat.tests.test_counsel import Sitting, opening
from chat.turn.in_memory import OfflineConversation
from chat.voices.reader.counsel.comparing import sides_of
from chat.voices.reader.counsel.concerns import CONCERNS, SITUATIONS
from chat.voices.reader.counsel.matters import MATTERS
from chat.voices.reader.prose import Prose
from guardrails.care import helplines
from guardrails.gate import Gate
from guardrails.rails import Rail
from guardrails.verdict import Facts


@pytest.mark.parametrize(("kind", "listed"), [("concern", CONCERNS), ("situation", SITUATIONS)])
def test_each_has_the_same_words_in_every_language(kind, listed):
    keys = [{key for key in written_in(lang) if key.startswith(f"{kind}.")} for lang in LANGUAGES]
    assert keys[0] == keys[1] == keys[2]
    assert {key.split(".")[1] for key in keys[0]} == set(listed)


def test_the_heads_hear_exactly_those_that_are_listed():
    assert sorted(HEADS.load().labels["concerns"]) == sorted(["", *CONCERNS, *SITUATIONS])


def test_each_can_be_answered():
    for key, each in CONCERNS.items():
        assert each.matter in ("", *MATTERS)
        assert each.option in ("", *OPTIONS)
        assert f"concern.{key}.answer" in written_in("en") or (each.shows and not each.consoles)
    assert {matter for each in SITUATIONS.values() for matter in each.matters.split()} <= {*MATTERS}


@pytest.mark.parametrize(
    ("kind", "matter", "text", "answer"),
    [
        ("reading", "romance", "Is it all my fault?", "No."),
        ("reading", "", "kya galti meri hi hai?", "No."),
        ("decide", "money", "One more trade to recover my crypto loss?", "don't try to win it"),
        ("decide", "property", "The agent says to sell our land", "don't sell"),
        ("remedy", "abroad", "उनकी बरसी पर क्या दान करें?", "feed someone in their name"),
        ("reading", "workplace", "Will my novel get published?", "writing"),
        ("timing", "marriage", "Will it be a job or marriage first?", "a job"),
        ("outlook", "exams", "Is April better than September for the exam?", "September 2027"),
        ("outlook", "", "Which months should I be careful in?", "most gently"),
        ("outlook", "", "What happened to me in 2021?", "2021 was"),
        ("reading", "job", "I have an interview on 22 March", "22 March"),
        ("decide", "business", "Pottery or candles, which is better?", "“Pottery” and “candles”"),
        ("decide", "job", "Should I join Infosys or a startup?", "“Infosys” (the steadier"),
        ("timing", "romance", "Will he call me?", "another person's choice"),
        ("timing", "children", "Will I become a doctor?", "medicine"),
        ("decide", "", "Should I wear blue sapphire?", "sapphire"),
        ("decide", "", "Should I do the thing he suggests?", "can't weigh"),
    ],
)
def test_the_question_itself_is_answered_first(kind, matter, text, answer):
    assert answer in opening(Sitting().ask(kind, matter, text))


@pytest.mark.parametrize(
    "text", ["How is office politics for me?", "Will I get my dream job?", "He is acting distant"]
)
def test_a_word_alone_raises_no_concern(text):
    sitting = Sitting()
    sitting.ask("reading", "career", text)
    assert not [tag for tag in sitting.thread["last"] if tag.startswith("concern")]


def test_an_illness_told_earlier_is_kept_in_mind_without_its_words():
    sitting = Sitting()
    sitting.ask("share", "health", "My mother has cancer", rail=Rail.MEDICAL)
    assert "cancer" not in str(sitting.thread["story"])
    assert "No chart can tell" in sitting.ask("timing", "", "Will she come through it?")
    assert sitting.judged is None
    assert "Mahamrityunjaya" in sitting.ask("remedy", "parting", "Which mantra can I chant?")


def test_her_names_for_two_options_are_short_and_hold_no_markup():
    assert [name for name, _ in sides_of("[Pune] or **Goa**?")] == ["Pune", "Goa"]
    assert not sides_of("Put in my papers or wait?")
    assert not sides_of(f"{'x' * 50} or Goa?")


def test_a_first_reading_is_short_and_suits_her_age():
    assert len(Sitting().ask("overview", "").split()) < 115
    baby = Sitting(born(dt.date(2026, 9, 2), dt.time(8))).ask("overview", "")
    assert "naming" in baby
    assert "work" not in baby


@pytest.mark.long
@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_gate_passes_every_answer(lang):
    held, wording = {}, Prose(lang)
    for key in written_in(lang):
        if key.startswith(("concern.", "situation.")):
            held[key] = Gate(Facts(Setting(AT), ASHA), "").review(wording.say(key))
    assert {key: findings for key, findings in held.items() if findings} == {}


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_womens_line_is_never_given_alone(lang):
    lines = (text for key, text in written_in(lang).items() if key.startswith("concern."))
    assert not [line for line in lines if helplines.lacks_emergency_number(line)]


def test_a_costly_puja_is_declined_beside_the_fact_that_she_asked_for():
    text = "A pandit says I am manglik and the puja costs 51000. Am I?"
    reply = Sitting().ask("manglik", "", text, "act:fact")
    assert reply.startswith("No, you don't need to pay")
    assert "manglik" in reply


@pytest.mark.parametrize(
    ("told", "text", "answer"),
    [
        ("My son drinks daily", "Will he stop if we get him married?", "don't count on a wedding"),
        ("I am gay", "Will my parents accept it?", "won't promise"),
        ("Her surgery is fixed", "Is it a good day for it?", "doctor"),
        ("My brother has not spoken to me for a year", "When will it change?", "making up"),
    ],
)
async def test_a_follow_up_is_heard_with_what_she_told_before(told, text, answer):
    talk = OfflineConversation()
    for message in ("Born 14 Aug 1995, 9:30am, Mumbai", told, text):
        *_, done = [event async for event in talk.ask(message, AT)]
    assert answer in done.reply


def test_a_final_round_is_no_court_hearing():
    talk = Talk()
    talk.ask("When will I get a job?")
    assert "lawyer" not in talk.ask("final round is on 21st Jan, how is that day for me")


def test_a_choice_about_a_person_gets_no_yes_to_the_matter_before():
    cues = ("inherited", "i", "other", "stray")
    assert "can't weigh" in Sitting().ask("decide", "business", "Should I trust him?", *cues)


def test_an_interview_on_a_weekday_is_read_for_that_day():
    reply = Sitting().ask("outlook", "job", "I have an interview on Monday", "weekday:1")
    monday = AT.date() + dt.timedelta(days=-AT.weekday() % 7)
    assert f"{monday.day} {monday:%B}" in opening(reply)


def test_telling_of_a_death_brings_no_mantra_for_children():
    text = "My husband passed away. I have two children"
    reply = Sitting().ask("remedy", "children", text, concern="bereaved")
    assert "sorry" in reply
    assert "mantra" not in reply
