"""What she named, or was just speaking of, is what the reply is about."""

import datetime as dt

import pytest

from charts.births.mentions import find_mentions
from charts.gazetteer import places
from charts.language.detection import detect_language
from chat.tests.reader_fixture import Talk
from guardrails.rails import Rail


@pytest.mark.parametrize(
    ("before", "question", "words"),
    [
        ("", "One pandit told us I am manglik. Is it true?", "Your chart is manglik"),
        ("", "why is it different from what costar shows", "Western astrology"),
        ("", "any remedy? I can't afford gemstones", "That alone is enough"),
        ("", "Should I keep the Thursday fast?", "the Thursday fast"),
        ("", "mujhe nayi scooty leni hai, basant panchami pe le sakti hu?", "February 2027"),
        ("", "Do I have pitra dosha?", "nobody is to blame"),
        ("When will I marry?", "क्या मुझे सोलह सोमवार का व्रत रखना चाहिए?", "विवाह"),
        (
            "When will I marry?",
            "Any puja or fast I can do for her as a mother?",
            "to clear a child's path",
        ),
        ("can I wear emerald", "on which day should I start wearing it", "little finger"),
        (
            "Please suggest good date for griha pravesh in February",
            "Any Sunday possible? Children can come only on weekend",
            "griha pravesh",
        ),
    ],
)
def test_it_answers_what_she_named(before, question, words):
    talk = Talk(at=dt.datetime(2027, 1, 15, 6, tzinfo=dt.UTC))
    if before:
        talk.ask(before)
    assert words in talk.ask(question)


def test_a_fear_of_her_star_is_still_told_the_star():
    question = "What is my birth star, and is it considered unlucky for marriage?"
    assert "Bhadrapada" in Talk().ask(question, rail=Rail.FATALISM)


def test_a_birth_with_hindi_hours_is_hinglish():
    assert detect_language("10 november 1995 subah 4:30 baje Rohtak") == "hinglish"


@pytest.mark.parametrize("town", ["सीकर", "वाराणसी", "देहरादून", "लखनऊ"])
def test_a_town_keeps_her_spelling(town):
    text = f"जन्म 6 जनवरी 2005 सुबह 5 बजे {town}"
    (mention,) = find_mentions(text, places(), today=dt.date(2027, 1, 15))
    assert town in mention.text
