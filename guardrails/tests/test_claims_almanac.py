"""A true value of the almanac passes, and the same sentence with another value is held."""

import datetime as dt

import pytest

from charts.person import Person
from charts.setting import CAPITAL, Setting
from guardrails.claims.checker import ClaimChecker
from guardrails.verdict import Facts

AT = dt.datetime(2027, 1, 15, 5, tzinfo=dt.UTC)


@pytest.fixture
def check(mumbai_birth):
    def findings(sentence, place=CAPITAL):
        facts = Facts(Setting(AT, place), Person(mumbai_birth))
        return [each.message for each in ClaimChecker(facts).check(sentence).findings]

    return findings


@pytest.mark.parametrize(
    ("sentence", "true", "false"),
    [
        ("Diwali is on Friday, {} October 2027.", "29", "28"),
        ("Diwali falls on {}.", "October 29", "8 November"),  # that was last year's
        ("Diwali is in {} this year.", "October", "December"),
        ("दिवाली शुक्रवार, {} अक्टूबर 2027 को है।", "29", "30"),
        ("Holi {} March ko hai.", "22", "23"),
        ("The next Ekadashi is on {} 2027.", "18 January", "2 February"),
        ("Ekadashi is on {} February 2027.", "2", "5"),
        ("Pradosha is on 20 January and {} February 2027.", "3", "6"),
        ("Purnima is on {} January 2027.", "22", "25"),
        ("Today is {}.", "Makar Sankranti", "Diwali"),
        ("Navratri is from 30 September 2027 to {} October 2027.", "8", "12"),
        ("There is a {} eclipse on 2 August 2027.", "solar", "lunar"),
        ("Parana is on 19 January 2027, from {} pm.", "1:35", "2:35"),
        ("Moonrise today is at {}.", "11:17 am", "8 pm"),
        ("Labh choghadiya is from {} to 9:52 am.", "8:33 am", "7:15 am"),
        ("Today, disha shool is to the {}.", "west", "north"),
        ("The Vikram Samvat is {}.", "2083", "2084"),
        ("Your tara bala today is {}.", "Sampat", "Vipat"),
        ("Your chandrashtama is on {} January 2027.", "29", "20"),
        ("7 {} 2027 is a good vivah muhurat.", "May", "August"),
        ("7 {} 2027 is not a wedding muhurat.", "August", "May"),
    ],
)
def test_a_changed_value_is_held(check, sentence, true, false):
    assert check(sentence.format(true)) == []
    assert check(sentence.format(false)) != []


@pytest.mark.parametrize(
    "sentence",
    [
        "Diwali usually falls in October or November.",
        "After Diwali, things ease by March 2028.",
        "By Diwali 2027 work should feel lighter.",
        "Light a lamp on Diwali and call your mother at 7:30.",
    ],
)
def test_a_festival_that_only_tells_the_season_is_no_claim(check, sentence):
    assert check(sentence) == []


def test_the_correction_is_the_coming_date(check):
    assert check("Holi is on 25 March 2027.") == ["Holi is on 22 March 2027."]


def test_with_no_town_a_date_is_the_capital_s_and_a_time_is_held(check):
    assert check("Diwali is on 29 October 2027.", place=None) == []
    assert check("Moonrise today is at 11:17 am.", place=None) != []
