"""An astrologer's questions, and the gate on what a model might answer."""

import pytest

from charts.setting import Setting
from chat.tests.reader_fixture import ASHA, AT, UNTIMED, Talk, first_sentence
from guardrails.claims.checker import ClaimChecker
from guardrails.verdict import Facts


def passes(sentence, person=ASHA):
    return ClaimChecker(Facts(Setting(AT), person), "").check(sentence).allowed


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("7th cusp sub lord", "The KP sub lord of your 7th cusp is the Sun."),
        ("star lord of 5th cusp", "The KP star lord of your 5th cusp is the Moon."),
        ("which yogini dasha is running", "Your Bhramari yogini dasha is running now"),
        (
            "when does my Sankata yogini start",
            "Your Sankata yogini dasha will run from 8 August 2046",
        ),
        ("does Saturn change house in chalit", "Your Saturn shifts to the 7th house"),
        ("muntha for 2028", "Your muntha for 2028 is in Gemini"),
        ("weakest graha by shadbala", "Your weakest planet by shadbala is Mars."),
        ("where's gulika placed", "Your Gulika is at 17°10′ Scorpio."),
        ("upapada sign and its lord", "Your upapada is in Gemini."),
        ("KP se 10th cusp ka sublord nikal do", "Aapke dasve bhav ka KP sub lord Shani hai."),
        ("मेरे चंद्रमा का षड्बल कितना है", "आपके चंद्रमा का षड्बल 8.25 रूप है"),
        ("marriage timing by KP", "The KP sub lord of your 7th cusp is the Sun"),
        ("what is my A7", "Your darapada is in Cancer."),
        ("muntha for 1990", "That time is before the birth"),
    ],
)
def test_the_reader_answers(question, answer):
    assert first_sentence(Talk().ask(question)).startswith(answer)


def test_the_next_period_follows():
    talk = Talk()
    talk.ask("which yogini dasha is running")
    assert talk.ask("and the next one?").startswith("Your Bhadrika yogini dasha will run from")


@pytest.mark.parametrize("question", ["gulika today", "amavas kab ki h mandi band rahegi"])
def test_the_same_words_keep_their_other_meanings(question):
    assert "Scorpio" not in Talk().ask(question, "en")


@pytest.mark.parametrize(
    ("sentence", "true", "false"),
    [
        ("Your Moon has a shadbala of {} rupas.", "8.25", "6.1"),
        ("Your Moon's shadbala is {} virupas.", "495", "412"),
        ("Your Mars's drik bala is {}.", "-25.1", "25.1"),
        ("In the bhava chalit, your Sun moves to the {} house.", "12th", "11th"),
        ("Chalit mein aapka Shani {} bhav mein hai.", "saatve", "chhathe"),
        ("Your Gulika is in {}.", "Scorpio", "Leo"),
        ("Your Gulika is at {}.", "17°10′ Scorpio", "25°31′ Cancer"),
        ("Your Mandi falls in the {} house.", "3rd", "4th"),
        ("The lord of your upapada is {}.", "Mercury", "Venus"),
        ("You are now in the {} yogini dasha.", "Bhramari", "Mangala"),
        ("Your next yogini dasha is {}.", "Bhadrika", "Ulka"),
        ("Your current yogini dasha ends in {}.", "August 2028", "August 2033"),
        ("आपकी {} योगिनी दशा चल रही है।", "भ्रामरी", "संकटा"),
        ("Your current chara dasha is {}.", "Capricorn", "Leo"),
        ("In 2028 your muntha is in {}.", "Gemini", "Taurus"),
        ("In your varshaphal for 2029, Jupiter is in {}.", "Virgo", "Scorpio"),
        ("Your year lord for 2027 is {}.", "Mars", "Venus"),
        ("Your 7th cusp's sub lord is {}.", "the Sun", "Venus"),
        ("{} is the sub lord of your 10th cusp.", "Saturn", "Mercury"),
        ("In KP, your Venus's sub lord is {}.", "Rahu", "Ketu"),
    ],
)
def test_the_gate_checks_each_value_and_holds_it_without_a_birth_time(sentence, true, false):
    assert passes(sentence.format(true))
    assert not passes(sentence.format(false))
    assert not passes(sentence.format(true), UNTIMED)
