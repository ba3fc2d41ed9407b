import datetime as dt

import pytest

from charts.births.reader import find_date, find_mentions, read_birth

TODAY = dt.date(2026, 12, 25)  # a Friday
DETAILS = "3 March 1993, 4pm, Delhi"


def owner(mention):
    return mention.owner.who.relation if mention.owner else ""


@pytest.mark.parametrize(
    "text",
    [
        "what about 3 March 2027?",
        "Actually, what about 3 March 2027?",
        "I got married on 5 May 2019 at 7 pm in Jaipur",
        "5 May 2019 ko Jaipur me shaadi hui thi",
        "panchang for 1 Jan 2026 in Delhi",
        "Where was the moon on 14 Aug 2020 at 9 pm in Delhi?",
        "My father died on 3 March 2020 in Delhi",
        "My baby is due on 3 March 2027",
        "What was my dasha on 5 May 2019?",
        "What does my birth chart say about my 7th house?",
        "Was I born lucky?",
        "I live in Pune now",
        "sorry I was away till 5 pm",
        "I'm not sleeping, I wake at 3 am",
    ],
)
def test_other_dates_times_and_places_are_no_mention(places, text):
    assert not find_mentions(text, places, today=TODAY)


@pytest.mark.parametrize(
    ("text", "relation"),
    [
        ("{}", ""),
        ("My mother says I was born {}", ""),
        ("Will my husband love me? I was born {}", ""),
        ("what is the lagna for {}?", ""),
        ("{}, when will I get married?", ""),
        ("My husband was born {}", "husband"),
        ("mere pati ka janam {}", "husband"),
        ("मेरी बेटी का जन्म {}", "daughter"),
        ("Is my boyfriend right for me? He was born {}", "boyfriend"),
        ("When will my son marry? {}", "son"),
        ("{}. That's my son.", "son"),
        ("I gave birth on {}", "child"),
        ("Anand was born {}", "Anand"),
        ("check for my neighbour, born {}", "someone"),
    ],
)
def test_tells_whose_birth_it_is(places, text, relation):
    (mention,) = find_mentions(text.format(DETAILS), places, today=TODAY)
    assert (mention.name or owner(mention)) == relation
    birth = read_birth(mention.text, places, today=TODAY).birth
    assert (birth.date, birth.place) == (dt.date(1993, 3, 3), "Delhi, India")


@pytest.mark.parametrize(
    "rest",
    ["", "What's my moon sign?", "Life is pointless.", "I feel hopeless and want to give up."],
)
def test_what_else_was_said_is_kept(places, rest):
    assert find_mentions(f"Born {DETAILS}. {rest}", places, today=TODAY)[0].rest == rest


def test_finds_two_births_in_one_message(places):
    text = f"I was born 14 Aug 1995 9:30am Mumbai and my partner on {DETAILS}. Do we match?"
    mentions = find_mentions(text, places, today=TODAY)
    assert [(owner(m), m.rest) for m in mentions] == [
        ("", "Do we match?"),
        ("partner", "Do we match?"),
    ]
    assert [read_birth(m.text, places, today=TODAY).birth.date.year for m in mentions] == [
        1995,
        1993,
    ]


def test_a_correction_is_marked(places):
    assert find_mentions("actually it was 4:30 pm", places, today=TODAY)[0].correction
    assert not find_mentions(f"Born {DETAILS}", places, today=TODAY)[0].correction


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("what about 3 March 2027?", "2027-03-03"),
        ("panchang for 03/04/27", "2027-04-03"),
        ("is 28th December good?", "2026-12-28"),
        ("how is today?", "2026-12-25"),
        ("kal ka din kaisa rahega", "2026-12-26"),
        ("kal ka din kaisa tha", "2026-12-24"),
        ("परसों का पंचांग", "2026-12-27"),
        ("rahu kalam on Monday", "2026-12-28"),
        ("next Friday", "2027-01-01"),
        ("last Friday", "2026-12-18"),
        ("may I ask about my 7th house?", "None"),
        ("do I have kal sarp dosh?", "None"),
        ("30 February 2027", "None"),
    ],
)
def test_finds_the_day_that_a_question_is_about(text, expected):
    assert str(find_date(text, today=TODAY)) == expected
