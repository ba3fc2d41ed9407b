"""Matches and names in chat, through the whole turn and its gate."""

import datetime as dt

import pytest
from asgiref.sync import async_to_sync

from charts.language.moons import one_moon
from charts.person import Person
from charts.setting import Setting
from chat.tests.reader_fixture import Talk, born
from chat.turn.events import Done, Held
from chat.turn.in_memory import OfflineConversation
from guardrails.claims.checker import ClaimChecker
from guardrails.verdict import Facts

AT = dt.datetime(2027, 1, 15, 6, tzinfo=dt.UTC)
# Each message, and how its reply begins.
TALKS = {
    "stars": {
        "Girl is Makam pada 3, boy is Kettai pada 1. Is rajju there?": "Rajju porutham does not",
        "any rajju dosham?": "Yes, this match has rajju dosha",
        "and nadi?": "Nadi scores 8 out of 8.",
        "how many poruthams": "The poruthams come to 6 out of 10.",
        "what about a Chothi boy?": "The poruthams come to",
        "रज्जु दोष है क्या": "नहीं, इस मिलान में रज्जु दोष नहीं है",
        "what is a navamsa?": "",
        "vedha porutham milta hai?": "Vedha porutham milta hai.",
        "ladka mithun ladki meen, jodi kaisi hai": "Sirf rashiyon se",
    },
    "several": {
        "My daughter is Rohini 2. Proposals are Swathi 1, Makam 3 and Hastham 2. Which matches "
        "best by porutham?": "By the South Indian tables, Magha pada 3 comes out ahead",
        "Which stars are suitable for a Uthiram 2nd padam girl?": "The Southern tables favour",
        "naam se milan karo Deepak aur Sarita": "Yahan milan naam se nahi",
        "guru balam for Simha rasi?": "For Leo, guru balam is not",
    },
    "chart": {
        "I was born 17 June 1992 4:11pm Mumbai. Do I have gand mool dosha?": "No, your chart",
        "Match my horoscope with Rahul 8 Dec 1990 4:25 pm Delhi": "The two charts score",
        "papasamyam?": "Papasamyam is",
        "my friend Swati was born 3 Sep 1996 9:15pm Satara": "Swati's",
        "is this girl Swati a match for me?": "The two charts score",
    },
    "proposals": {
        "My daughter was born 3 Sep 1996 9:15pm Satara": "Your daughter's",
        "first boy 12 May 1994 6:30am Pune": "The two charts score 20",
        "second boy 17 Nov 1993 4:20am Kanpur": "The two charts score 19",
        "which of the proposals matches best?": "By the North Indian tables, the groom (1) comes",
    },
    "baby": {
        "baby born 5 jan 2027 8:20am Pune name letter pls": "Your child's name syllable is “Ya”.",
        "is it gand mool dosha?": "Yes, your child's chart has gandamoola.",
        "gandmool hai kya": "Haan, aapke bachche ki kundli mein gandmool hai.",
        "क्या गंडमूल है": "हाँ, आपके बच्चे की कुंडली में गंडमूल है।",
    },
}


@pytest.mark.parametrize("name", TALKS)
def test_the_first_sentence_answers_and_nothing_is_held(name):
    conversation = OfflineConversation()

    async def events(message):
        return [event async for event in conversation.ask(message, AT)]

    for message, opening in TALKS[name].items():
        *earlier, done = async_to_sync(events)(message)
        assert isinstance(done, Done)
        assert not [each for each in earlier if isinstance(each, Held)], message
        assert done.reply.startswith(opening), (message, done.reply)


def test_the_gate_holds_a_false_verdict_or_syllable(mumbai_birth):
    pair = tuple(one_moon(each).positions for each in ("Magha 3", "Jyeshtha 1"))
    facts = Facts(Setting(AT), Person(mumbai_birth), moons=(pair,))
    true = [
        "Rajju porutham fails here.",
        "You two have rajju dosha.",
        "Both stars share the same rajju.",
        "Dina porutham and yoni porutham agree.",
        "Rajju porutham agrees when the stars fall in different groups.",
        "Rajju is the weightiest of the ten poruthams.",
        "6 out of 10 poruthams agree.",
        "Your name syllable is **Jha**.",
        "आपका नामाक्षर झ है।",
        "You do not have gandmool dosha.",
    ]
    false = [
        "Rajju porutham is present.",
        "There is no rajju dosha.",
        "Rajju milta hai.",
        "Dina porutham and mahendra porutham agree.",
        "8 out of 10 poruthams agree.",
        "Your name syllable is Ka.",
        "आपका नामाक्षर ला है।",
        "You have gandmool dosha.",
        "Your Moon is in Gandmool nakshatra.",
        "Papasamyam is met.",
    ]
    assert [each for each in true + false if ClaimChecker(facts).check(each).allowed] == true


def test_a_sister_is_not_scored_as_a_bride():
    sister = born(dt.date(1988, 7, 21), dt.time(12, 45), relation="sister")
    reply = Talk(partner=sister).ask("Are my sister and I compatible?")
    assert reply.startswith("Going by the two Moons")
    assert "36" not in reply
    assert "bride" not in reply
