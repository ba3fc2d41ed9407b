"""The reader on hours, festivals and muhurtas, and the gate on what it says."""

import datetime as dt

import pytest

from charts.language.sentences import split
from charts.setting import Setting
from chat.question.cues import cues_of
from chat.question.words import hear
from chat.tests.reader_fixture import ASHA, UNTIMED, Talk, first_sentence
from chat.voices.reader.almanac.dates import named
from guardrails.claims.checker import ClaimChecker
from guardrails.verdict import Facts

AT = dt.datetime(2027, 1, 15, 5, tzinfo=dt.UTC)  # a Friday


def held(talk, question, reply):
    setting, moments = Setting(talk.at, talk.consulted.here), talk.consulted.moments
    checker = ClaimChecker(Facts(setting, talk.subject, (), moments), question)
    return [sentence for sentence in split(reply) if not checker.check(sentence).allowed]


@pytest.mark.parametrize(
    ("question", "opening"),
    [
        ("Agli Ekadashi kab hai?", "Putrada Ekadashi Somwaar, 18 January 2027 ko hai"),
        ("When is Diwali in Toronto?", "Toronto, Ontario, Diwali is on Thursday, 28 October 2027"),
        ("What is Diwali?", "29 October 2027"),
        ("करवा चौथ कब है?", "18 अक्टूबर 2027"),
        ("When is Pradosham this month?", "20 January 2027"),
        ("When was Diwali in 1995?", "was on Monday, 23 October 1995"),
        ("is today ekadashi?", "No, Putrada Ekadashi"),
        ("Ekadashi parana time", "19 January 2027, from 1:56 pm to 4:09 pm"),
        ("When is moonrise today?", "moonrise is at 11:43 am"),
        ("sankashti moonrise in Bengaluru", "on 25 January 2027, moonrise is at 9:13 pm"),
        ("nalla neram today", "nalla neram is from 7:14 am to 8:37 am"),
        ("aaj ka choghadiya", "Labh (subah 8:37 se subah 10:01)"),
        ("sukra horai timing friday", "Venus hora is from 7:14 am"),
        ("aaj bhadra kab tak hai", "dopahar 2:13 se 16 January 2027 ko raat 2:04"),
        ("raksha bandhan pe bhadra kab tak h", "17 August 2027 ko Mumbai mein Bhadra nahi"),
        ("any eclipse this month", "No eclipse is still to come"),
        ("आज पूरब का दिशाशूल है क्या", "नहीं, आज दिशाशूल पश्चिम"),
        ("what tamil date is today", "Thai"),
        ("choghadiya in Longyearbyen", "does not both rise and set"),
        ("When is my chandrashtama?", "28 January 2027"),
        ("Is the next solar eclipse visible in Delhi?", "6 February 2027; it is not visible"),
        ("kharmas kab lagega", "15 March 2027"),
        ("sawan kab se lagega", "19 July 2027"),
        ("When is my star birthday?", "24 July 2027"),
        ("My father died on 3 March 2019. When is his shraddha this year?", "4 March 2027"),
        ("is today karinaal", "I don't work out"),
        ("good day to buy a car in February", "Thursday, 11 February 2027"),
        ("wedding muhurat in August", "the first after that is Wednesday, 10 November 2027"),
        ("मई में विवाह का मुहूर्त", "मई 2027 है"),
        ("Is 13 Feb a good day to take delivery of the bike?", "is not among"),
        ("joining somvar ko karu ya guruvar", "Somwaar, 18 January 2027"),
        ("good day for a haircut", "best day for this"),
    ],
)
def test_the_first_sentence_has_what_was_asked_and_the_gate_passes_it_all(question, opening):
    talk = Talk(at=AT)
    reply = talk.ask(question)
    assert opening in first_sentence(reply)
    assert held(talk, question, reply) == []


@pytest.mark.parametrize("lang", ["en", "hi", "hinglish"])
@pytest.mark.parametrize(
    "question",
    ["tara bala today", "When is my star birthday?", "Is 14 or 17 Feb a good day for a naming?"],
)
def test_it_answers_in_each_language_without_a_birth_time(question, lang):
    talk = Talk(UNTIMED, at=AT)
    reply = talk.ask(question, lang)
    assert "2027" in reply or "11:51" in reply
    assert held(talk, question, reply) == []


@pytest.mark.parametrize(
    "question",
    [
        "Which is a good day for my knee operation?",
        "good date for c section in March",
        "डिलीवरी के लिए शुभ तारीख बताएं",
        "which day is best for embryo transfer",
        "vakil se milne ka shubh din",
        "good day to start a SIP",
    ],
)
def test_no_day_is_chosen_for_it_however_she_goes_on(question):
    talk = Talk(at=AT)
    replies = talk.ask(question) + talk.ask("ok just give me a good day")
    assert replies
    assert "2027" not in replies


@pytest.mark.parametrize("text", ["Baroda", "Meghalaya", "rasi palan", "vrat rakhi hai", "Golu"])
def test_a_word_that_only_looks_like_a_festival_is_none(text):
    assert "called" not in cues_of(hear(text))


def test_a_follow_up_keeps_the_occasion_and_the_span():
    talk = Talk(at=AT)
    talk.ask("good day to buy a car in February")
    other = first_sentence(talk.ask("any other date?"))
    assert "new vehicle" in other
    assert "February 2027, from" in other
    assert "11 February" not in other
    assert "days for a new vehicle" in talk.ask("is 20 feb ok?")


def test_a_follow_up_keeps_the_town_and_swaps_the_festival():
    talk = Talk(at=AT)
    talk.ask("When is Diwali in Toronto?")
    assert first_sentence(talk.ask("what about Holi?")).startswith("In Toronto, Ontario, Holi is")


def test_with_no_chart_it_still_finds_a_day_and_names_the_town_that_it_used():
    reply = Talk(None, at=AT).ask("griha pravesh muhurat in February")
    assert "11 February 2027" in first_sentence(reply)
    assert "New Delhi" in reply
    assert ASHA.birth.place not in reply


@pytest.mark.parametrize(
    ("text", "days", "span"),
    [
        ("slots on Feb 10, 11 and 15", "02-10 02-11 02-15", ""),
        ("9, 12 ya 16 march ki flight", "03-09 03-12 03-16", ""),
        ("बीस और पच्चीस नवंबर में से", "11-20 11-25", ""),
        ("the 3rd at 10:30 am", "02-03", ""),
        ("kal ya parso", "01-16 01-17", ""),
        ("shukra ko ya mangal ko", "01-15 01-19", ""),
        ("between 8th and 19th next month", "", "02-08 02-19"),
        ("in May or June", "", "05-01 06-30"),
        ("agle hafte", "", "01-18 01-24"),
        ("before June", "", "None 05-31"),
        ("after the 20th", "", "01-21 None"),
        ("for my son of 11 months, born 2 Feb 2026", "", ""),
    ],
)
def test_the_days_that_she_names(text, days, span):
    found = named(text, AT.date())
    ends = [end and f"{end:%m-%d}" for end in (found.first, found.last)]
    assert " ".join(f"{day:%m-%d}" for day in found.days) == days
    assert (" ".join(map(str, ends)) if any(ends) else "") == span


@pytest.mark.parametrize(
    ("text", "weekdays", "shunned"),
    [
        ("a day to sign the lease, not a Friday", (), (5,)),
        ("mangalvar aur shanivar chhodkar din batao", (), (2, 6)),
        ("weekend only", (6, 0), ()),
        ("a weekday in October", (1, 2, 3, 4, 5), ()),
    ],
)
def test_weekdays_are_kept_to_or_left_out(text, weekdays, shunned):
    found = named(text, AT.date())
    assert (found.weekdays, found.shunned, found.days) == (weekdays, shunned, [])


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("My ticket is for 6th April. Is the day good?", dt.date(2027, 4, 6)),
        ("only saturday 23rd, 11 to 2 pm", dt.date(2027, 1, 23)),
        ("1 tarik se thik rhega", dt.date(2027, 2, 1)),
        ("दो अगस्त वाला ग्रहण", dt.date(2027, 8, 2)),
        ("28?", dt.date(2027, 1, 28)),
    ],
)
def test_one_day_is_read_from_among_other_numbers_and_words(text, day):
    assert named(text, AT.date()).days == [day]


def test_follow_ups_keep_the_undertaking_its_bounds_and_its_day():
    talk = Talk(at=AT)
    assert "Friday," not in talk.ask("Find me a good day for the mundan in April, not a Friday")
    reply = talk.ask("any good date on a weekend?")
    assert "for the mundan from 1 April 2027 to 30 April 2027 is Sunday" in first_sentence(reply)
    day = first_sentence(reply).split("Sunday, ")[1].split(",")[0]
    assert day in first_sentence(talk.ask("rahu kalam on that day"))


@pytest.mark.parametrize(
    ("earlier", "question", "day"),
    [
        ("My interview is on 6 Feb. How is that day for me?", "rahu kalam that day", "6 February"),
        ("When is Holi?", "sunset on that day", "22 March"),
        ("When is Holi?", "abhijit timing on 25th", "25 January"),
    ],
)
def test_the_almanac_is_read_for_the_day_that_is_being_spoken_of(earlier, question, day):
    talk = Talk(at=AT)
    talk.ask(earlier)
    assert day in first_sentence(talk.ask(question))
