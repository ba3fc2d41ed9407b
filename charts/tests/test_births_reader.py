import datetime as dt
import json
from pathlib import Path

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from charts.births.draft import Draft, settle
from charts.births.reader import find_mentions, parse_date, parse_time, read_birth
from charts.jyotish.birth import InvalidBirth, format_offset

TODAY = dt.date(2026, 12, 25)
ROWS = [
    json.loads(line)
    for path in sorted((Path(__file__).parent / "data").glob("births*.jsonl"))
    for line in path.read_text(encoding="utf-8").splitlines()
]


def converse(places, *messages):
    draft = None
    for message in messages:
        outcome = read_birth(message, places, today=TODAY, draft=draft)
        draft = Draft.from_json(json.loads(json.dumps(outcome.draft.to_json())))
        assert draft == outcome.draft
    return outcome


def summary(birth):
    time = "unknown" if birth.time is None else f"{birth.time:%H:%M}"
    return f"{birth.date} {time} {format_offset(birth.utc_offset)} {birth.place}"


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["id"])
def test_reads_births_as_people_type_them(places, row):
    expect = row["expect"]
    outcome = read_birth(row["text"], places, today=TODAY)
    assert (outcome.status, outcome.about) == (expect["status"], expect.get("about"))
    assert bool(outcome.choices) or outcome.status != "ambiguous"
    if birth := outcome.birth:
        assert str(birth.date) == expect["date"]
        assert (birth.time and f"{birth.time:%H:%M}") == expect["time"]
        assert (birth.lat, birth.lon) == pytest.approx((expect["lat"], expect["lon"]), abs=0.15)
        assert format_offset(birth.utc_offset)[:6] == expect["utc_offset"]


@pytest.mark.parametrize(
    ("messages", "expected"),
    [
        (["14 Aug 1995 9:30", "Pune", "pm"], "1995-08-14 21:30 +05:30 Pune"),
        (["14 Aug 1995 9am Pune", "actually it was 4:30 pm"], "1995-08-14 16:30 +05:30 Pune"),
        (["14 Aug 1995 4pm Pune", "sorry, 4:30"], "1995-08-14 16:30 +05:30 Pune"),
        (["14 August 9:30 am Pune", "1995"], "1995-08-14 09:30 +05:30 Pune"),
        (["14 August 9:30 am Pune", "95"], "1995-08-14 09:30 +05:30 Pune"),
        (["March 1990 Pune", "14", "don't know"], "1990-03-14 unknown +05:30 Pune"),
        (["14 Aug 1995 Pune", "7", "shaam"], "1995-08-14 19:00 +05:30 Pune"),
        (["14 Aug 1995 Pune", "0930"], "1995-08-14 09:30 +05:30 Pune"),
        (["14 Aug 1995 9am Cambridge", "UK"], "1995-08-14 09:00 +01:00 Cambridge, England"),
        (["14 Aug 1995 9am Oregon", "Salem"], "1995-08-14 09:00 -07:00 Salem, Oregon"),
        (["14 Aug 1995 9am Lucknoww", "yes"], "1995-08-14 09:00 +05:30 Lucknow"),
        (["03/04/1995 9am", "Pune"], "1995-04-03 09:00 +05:30 Pune"),
        (["03/04/1995 9am Dubai", "March"], "1995-03-04 09:00 +04:00 Dubai"),
        (["31 April 1990 9am Pune", "30 April 1990"], "1990-04-30 09:00 +05:30 Pune"),
        (["15 Jan 1950 2pm Bombay", "Bombay time"], "1950-01-15 14:00 +04:51 Mumbai"),
        (["15 Jan 1950 2pm Bombay", "Bombay time", "Delhi"], "1950-01-15 14:00 +05:30 Delhi"),
        (["27 Oct 2002 01:20 London", "the second one"], "2002-10-27 01:20 +00:00 London"),
    ],
)
def test_later_messages_complete_or_correct_a_draft(places, messages, expected):
    assert summary(converse(places, *messages).birth).startswith(expected)


def test_yes_is_no_answer_to_what_time(places):
    assert converse(places, "14 Aug 1995 Pune", "yes").status == "incomplete"


def test_a_missing_time_can_be_answered_with_dont_know(places):
    (choice,) = converse(places, "14 Aug 1995 Pune").choices
    assert choice.label == "I don't know the time"
    assert settle(choice.draft, today=TODAY).birth.time is None


def test_assumptions_are_read_back(places):
    outcome = converse(places, "03/04/1995 around 9 am Hyderabad")
    assert outcome.notes == (
        "I read “03/04/1995” as 3 April 1995.",
        "Several places are called Hyderabad, and I took Hyderabad, Telangana, India.",
        "The time is approximate, so the lagna and houses may be too.",
    )
    assert converse(places, "14 Aug 1995 9:30", "Pune", "pm").notes == ()


def test_correcting_a_saved_birth_works_out_its_offset_afresh(places):
    winter = converse(places, "15 Jan 1990 9am Chicago").birth
    summer = read_birth("15 July", places, today=TODAY, draft=Draft.from_birth(winter)).birth
    assert summary(summer).startswith("1990-07-15 09:00 -05:00 Chicago")


def test_a_saved_birth_keeps_an_offset_given_by_hand(places):
    birth = converse(places, "15 Jan 1990 9am UTC+5 Pune", "the second one").birth
    assert settle(Draft.from_birth(birth), today=TODAY).birth == birth


def test_a_future_birth_is_allowed_only_without_today(places):
    draft = Draft(dt.date(2100, 1, 1), dt.time(), place=places.resolve("Pune"))
    assert settle(draft, today=TODAY).status == "invalid"
    assert settle(draft, today=None).status == "ok"


def test_asks_in_hindi(places):
    outcome = read_birth("14 अगस्त, दिल्ली", places, today=TODAY, lang="hi")
    assert outcome.message == "14 अगस्त मैंने लिख लिया। साल कौन-सा था?"


def test_a_birth_is_read_back_on_a_hindi_clock(places):
    outcome = read_birth("14 Aug 1995, 1:37 pm, Delhi", places, today=TODAY, lang="hi")
    assert "14 अगस्त 1995 को दोपहर 1:37" in outcome.message


def test_single_values():
    assert parse_date("03/04/1995", day_first=False) == dt.date(1995, 3, 4)
    assert parse_date("14 Aug 95", today=TODAY) == dt.date(1995, 8, 14)
    assert parse_time("9.30 PM") == dt.time(21, 30)
    assert parse_time("0615") == dt.time(6, 15)
    assert parse_time("10:15", assume_24_hour=True) == dt.time(10, 15)


@pytest.mark.parametrize(
    ("parse", "text", "cause"),
    [
        (parse_date, "03/04/1995", "more than one date"),
        (parse_date, "31/04/1995", "not a date"),
        (parse_date, "14 Aug 95", "four digits"),
        (parse_date, "Aug 1995", "needs a day"),
        (parse_time, "9:30", "am or pm"),
        (parse_time, "25:00", "not a time"),
        (parse_time, "", "Write the time"),
    ],
)
def test_single_values_are_refused_with_the_cause(parse, text, cause):
    with pytest.raises(InvalidBirth, match=cause):
        parse(text)


FRAGMENTS = (
    "14|0|1995|0000|9999|95|Aug|9:30|24:00|4.20|am|pm|raat|paune|dedh|baje|बजे|१५|or|to|-|/|,|.|\n"
    "|born|not|sorry|my son|what|Pune|Salem|OR|Goa|hospital|UTC+4|EST|LMT|26.91|N|E|28N39|twenty"
    "|first|noon|midnight|don't know|time|Monday|14 Aug 1995|1 Jan 1800|03/04/95|🙏|\0|İ|²"
)
TEXTS = st.text(max_size=60) | st.lists(st.sampled_from(FRAGMENTS.split("|")), max_size=12).map(
    " ".join
)


@pytest.mark.long
@seed(1995)
@settings(max_examples=300, deadline=None, database=None)
@given(first=TEXTS, second=TEXTS)
def test_any_text_parses_or_is_refused(places, first, second):
    outcome = converse(places, first, second)
    assert (outcome.status == "ok") == (outcome.birth is not None) == (outcome.about is None)
    assert outcome.message
    assert all(settle(choice.draft, today=TODAY).message for choice in outcome.choices)
    assert all(mention.text for mention in find_mentions(first, places, today=TODAY))


@pytest.mark.parametrize("unit", ["1 ", "1,", "1.1", "a.", "9:30 ", "my son 1 May 1990, ", "सुबह "])
def test_the_longest_message_of_noise_is_not_a_birth(places, unit):
    assert read_birth((unit * 4000)[:4000], places, today=TODAY).status != "ok"


def test_a_longer_message_is_refused(places):
    outcome = read_birth("14 Aug 1995 9am Pune".ljust(4001), places, today=TODAY)
    assert (outcome.status, outcome.birth) == ("invalid", None)


def test_a_town_that_stands_in_for_a_village_is_read_back(places):
    outcome = converse(places, "17 Sep 1999 8:20 pm, Vill Rampura, Teh Bassi, Distt Jaipur")
    assert "Rampura" in outcome.notes[0]


def test_namesakes_in_one_state_can_be_told_apart(places):
    labels = [c.label for c in converse(places, "17 Sep 1999 8 pm Nawabganj, UP").choices]
    assert len(set(labels)) == len(labels) > 1
