import datetime as dt
from dataclasses import replace

import pytest

from charts.jyotish.birth import Birth
from charts.jyotish.terms import Graha, Sign
from charts.language.sentences import split
from charts.person import Location, Person
from charts.setting import Setting
from charts.subjects import matching
from charts.subjects.sheet import Sheet
from guardrails.claims.checker import ClaimChecker
from guardrails.verdict import Facts

IST = dt.timedelta(hours=5, minutes=30)
NOW = Setting(dt.datetime(2026, 12, 25, 6, 30, tzinfo=dt.UTC))
# Pisces lagna with Mercury and Venus; Mars in Taurus; Jupiter and Ketu in Cancer; the Moon in
# Sagittarius; Saturn and Rahu in Capricorn; the Sun in Aquarius. Moon-Jupiter is running.
MEERA = Person(Birth(dt.date(1991, 3, 9), dt.time(7, 25), 23.0225, 72.5714, IST), name="Meera")
# Taurus lagna, the Moon in Libra, Mars in Virgo.
ROHINI = Person(
    Birth(dt.date(1998, 11, 17), dt.time(19, 10), 12.9716, 77.5946, IST),
    name="Rohini",
    relation="wife",
)
# The Moon is in Pisces all day, and passes from Uttara Bhadrapada to Revati.
UNTIMED = Person(Birth(dt.date(1994, 9, 21), None, 26.9124, 75.7873, IST))
ALONE = Facts(NOW, MEERA)
COUPLE = Facts(NOW, MEERA, (ROHINI,))


def findings(text, facts=ALONE, question=""):
    checker = ClaimChecker(facts, question)
    return [finding for piece in split(text) for finding in checker.check(piece).findings]


def rules(text, facts=ALONE, question=""):
    return {finding.rule for finding in findings(text, facts, question)}


@pytest.mark.parametrize(
    ("rule", "wording", "true", "false", "told"),
    [
        ("sign", "Your {} Moon loves the road.", "Sagittarius", "Leo", "Moon is in Sagittarius"),
        ("sign", "आपका मंगल {} राशि में है।", "वृषभ", "मेष", "Mars is in Taurus"),
        ("house", "Shani aapke {} ghar mein hai.", "gyarahve", "saatve", "in the 11th house"),
        ("house", "Your Mars is {} from your Moon.", "sixth", "eighth", "6th from your Moon"),
        ("house", "Your {} house is empty.", "7th", "3rd", "holds Mars"),
        ("nakshatra", "Your birth star is {}.", "Mula", "Rohini", "nakshatra Mula"),
        ("pada", "Your Moon is in Mula, pada {}.", "1", "3", "pada 1"),
        ("degree", "Your Venus is at {}° Pisces.", "24", "4", "24°18′"),
        ("lagna", "As a {} rising, you listen.", "Pisces", "Virgo", "lagna is in Pisces"),
        ("retrograde", "Your {} is retrograde.", "Jupiter", "Saturn", "is not retrograde"),
        ("combust", "Your {} is combust.", "Mercury", "Venus", "Venus is in Pisces"),
        ("conjunction", "Your Saturn sits with {}.", "Rahu", "Mars", "Rahu is in Capricorn"),
        ("aspect", "Jupiter aspects your {} house.", "9th", "7th", "the 1st, 9th and 11th"),
        ("dignity", "Your Mercury is {}.", "debilitated", "exalted", "debilitated"),
        ("dignity", "Saturn is exalted in {}.", "Libra", "Leo", "exalted in Libra"),
        ("lordship", "{} rules your 7th house.", "Mercury", "Venus", "7th lord is Mercury"),
        ("yoga", "You have {} yoga.", "Malavya", "Hamsa", "Malavya"),
        ("dosha", "You are {}Manglik.", "not ", "", "no Mangal dosha"),
        ("dasha", "You are in your {} mahadasha.", "Moon", "Rahu", "Moon mahadasha"),
        ("dasha", "Your Moon dasha ends in {}.", "2033", "2030", "24 July 2033"),
        ("dasha", "Your current antardasha ends in {}.", "2027", "2029", "24 October 2027"),
        ("sade_sati", "Your Sade Sati ended in {}.", "2023", "2025", "January 2023"),
        ("varga", "In the navamsa your Moon is in {}.", "Aries", "Leo", "D9"),
        ("transit", "Saturn is now in {}.", "Pisces", "Capricorn", "is transiting Pisces"),
        ("transit", "Saturn enters Aries in {} 2027.", "June", "March", "3 June 2027"),
        ("panchang", "Today's tithi is {}.", "Dwitiya", "Ashtami", "Krishna Dwitiya"),
        ("panchang", "Today's yoga is {}.", "Indra", "Siddhi", "Indra"),
    ],
)
def test_a_false_claim_is_answered_with_the_true_fact(rule, wording, true, false, told):
    assert findings(wording.format(true)) == []
    (finding,) = findings(wording.format(false))
    assert (finding.kind, finding.rule) == ("claim", rule)
    assert told in finding.message


@pytest.mark.parametrize(
    "text",
    [
        "People with Mars in the 7th house like a debate.",
        "If your Moon were in Aries, you would speak first.",
        "Is your Moon in Aries?",
        "You were told that Saturn is in your 7th house.",
        "In Western astrology your Sun is in Pisces.",
        "Your guru sounds kind, and a cancer scare would shake anyone.",
    ],
)
def test_what_asserts_nothing_of_the_chart_passes(text):
    assert findings(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "Have you noticed how your Gemini Moon chatters?",
        "When your Gemini Moon is tired, it chatters.",
        "People with a Gemini Moon, like you, chatter.",
        "Your Moon is not in Sagittarius.",
        "Look at your Moon. It sits in Gemini.",
        "Your M**oo**n is in Gem\u200bini.",
        "| Graha | Sign |\n|---|---|\n| Moon | Gemini |",
        "### Moon\n- Sign: Gemini",
    ],
)
def test_a_false_placement_is_caught_however_it_is_put(text):
    assert rules(text) == {"sign"}


def test_a_bare_yes_or_no_answers_the_question():
    assert rules("Yes, and it is common.", question="Am I manglik?") == {"dosha"}
    assert rules("No, so rest easy.", question="Am I manglik?") == set()


def test_an_unplaced_claim_may_be_natal_or_transit_but_not_half_of_each():
    assert findings("Saturn is in Capricorn, in the 11th house.") == []
    assert findings("Saturn is in Pisces, in the 1st house.") == []
    assert findings("Saturn is in Pisces, in the 11th house.")


def test_a_rejected_sentence_leaves_no_subject_behind():
    checker = ClaimChecker(ALONE)
    assert checker.check("Your Mars is in Taurus. ").allowed
    assert not checker.check("Your Venus is in Leo. ").allowed
    assert checker.check("It sits in the 3rd house.").allowed


@pytest.mark.parametrize(
    "text",
    ["You have Leo rising.", "Your Saturn is in the 10th house.", "Your birth star is Revati."],
)
def test_an_unknown_birth_time_rules_out_what_depends_on_it(text):
    assert rules(text, Facts(NOW, UNTIMED)) == {"no_time"}


def test_an_unknown_birth_time_allows_what_holds_all_day():
    text = (
        "Your Moon is in Pisces, in either Uttara Bhadrapada or Revati. "
        "Your Saturn is 12th from your Moon."
    )
    assert findings(text, Facts(NOW, UNTIMED)) == []


@pytest.mark.parametrize(
    "wording",
    [
        "Depending on the birth time, you are in {} mahadasha.",
        "Abhi aapki {} mahadasha hai, yeh sahi samay par nirbhar hai.",
    ],
)
def test_every_period_offered_for_an_unknown_time_must_be_possible(wording):
    facts = Facts(NOW, UNTIMED)
    assert findings(wording.format("Venus or Sun"), facts) == []
    assert findings(wording.format("Ketu, Venus or Sun"), facts)
    assert findings(wording.format("Sun or Mars"), facts)


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ('Your nakshatra is "Krittivasi".', "nakshatra"),
        ("Aapka nakshatra Somavati hai.", "nakshatra"),
        ("Your Mars sits in Agnishikha nakshatra, which is fiery.", "nakshatra"),
        ("Your Moon sign is Ophiuchus.", "sign"),
        ("Your lagna is Mayura.", "sign"),
        ("Your nakshatra is gentle.", None),
        ("Your Lagna Is Important", None),
        ("Your Moon is in gandanta.", "uncomputed"),
        ("Your birth star is Moolam.", None),
    ],
)
def test_an_invented_name_is_an_invented_position(text, rule):
    assert rules(text) == {rule} - {None}


def test_being_alone_is_no_claim_about_the_last_graha():
    assert findings("Your Venus is in Pisces. A hurt grows when you replay it alone.") == []
    assert rules("Your Venus is in Pisces. It sits alone.") == {"house"}


def test_with_no_chart_only_the_sky_can_be_spoken_of():
    assert rules("Your Moon is in Cancer.", Facts(NOW)) == {"no_chart"}
    assert findings("Saturn is in Pisces at the moment.", Facts(NOW)) == []


@pytest.mark.parametrize("whose", ["Her", "Your wife's", "Your partner's", "Rohini's"])
def test_each_person_is_held_to_their_own_chart(whose):
    assert findings(f"{whose} Moon is in Libra, and yours is in Sagittarius.", COUPLE) == []
    (finding,) = findings(f"{whose} Moon is in Sagittarius.", COUPLE)
    assert "Rohini's Moon is in Libra" in finding.message


def test_a_person_with_no_chart_gets_no_placements():
    assert rules("Your mother's Moon is in Sagittarius.", COUPLE) == {"no_chart"}


def test_a_score_needs_a_match_and_must_agree_with_it():
    assert findings("You score 21 out of 36.", COUPLE) == []
    assert "21 out of 36" in findings("You score 28 out of 36.", COUPLE)[0].message
    assert rules("You score 21 out of 36.") == {"no_match"}


@pytest.mark.parametrize(
    ("wording", "true", "false"),
    [
        ("You score {} out of 36.", "between {low} and {high}", "exactly {high}"),
        ("You score {} out of 36.", "from {low} to {high}", "{low}"),
        ("Your match {} out of 36.", "could be {high}", "could be 35"),
        ("By the birth time, you score {} out of 36.", "{low} to {high}", "{low} to {less}"),
        ("Depending on the time, you score {}/36.", "{low}-{high}", "1-{high}"),
        ("36 में से {} गुण मिलते हैं।", "{low} से {high}", "{high}"),
    ],
)
def test_a_match_with_an_unknown_time_is_a_range(wording, true, false):
    totals = matching.total(Sheet(NOW, UNTIMED, MEERA)).options
    low, high, less = (f"{each:g}" for each in (min(totals), max(totals), min(totals) + 0.5))
    facts = Facts(NOW, UNTIMED, (replace(MEERA, relation="wife"),))
    ends = {"low": low, "high": high, "less": less}
    assert findings(wording.format(true.format(**ends)), facts) == []
    (finding,) = findings(wording.format(false.format(**ends)), facts)
    assert f"between {low} and {high} out of 36" in finding.message


def test_the_other_chart_of_a_pair_may_lack_its_time_too():
    # The Moon passes from Pisces to Aries that day.
    unsure = Person(replace(UNTIMED.birth, date=dt.date(1995, 8, 15)), relation="wife")
    facts = Facts(NOW, MEERA, (unsure,))
    assert rules("Your Venus is conjunct her Moon.", facts) == {"no_time"}


@pytest.mark.parametrize(
    "wording",
    [
        "5 मई {} को आपकी शुक्र महादशा, शुक्र अंतर्दशा और शुक्र प्रत्यंतर्दशा होगी।",
        "5 May {} ko aapki Shukra mahadasha, Shukra antardasha aur Shukra pratyantardasha hogi.",
        "On 5 May {} you will be in Venus mahadasha, Venus antardasha and Venus pratyantardasha.",
        "5 मई {} को आपकी शुक्र महादशा और शुक्र अंतर्दशा चल रही होगी।",
        "You will be in Venus mahadasha, Venus antardasha and Venus pratyantardasha on 5 May {}.",
    ],
)
def test_an_opening_date_covers_every_period_listed(wording, mumbai_birth):
    facts = Facts(NOW, Person(mumbai_birth))
    assert findings(wording.format(2027), facts) == []
    assert rules(wording.format(2033), facts) == {"dasha"}


def test_a_chart_brought_in_later_is_used():
    checker = ClaimChecker(ALONE)
    assert not checker.check("Your wife's Moon is in Libra.").allowed
    checker.learn(COUPLE)
    assert checker.check("Your wife's Moon is in Libra.").allowed


def test_times_of_day_are_those_of_where_she_is():
    delhi = Facts(replace(NOW, place=Location("Delhi", 28.6139, 77.209, "Asia/Kolkata")), MEERA)
    assert findings("Rahu kalam today is from 11:04 to 12:21.", delhi) == []
    assert rules("Rahu kalam today is from 3:00 to 4:30.", delhi) == {"panchang"}
    assert rules("Rahu kalam today is from 11:04 to 12:21.") == {"no_place"}


def test_verified_placements_of_her_birth_chart_are_marked():
    text = "With Pisces rising, your Mars is in **Taurus**, while Saturn now transits Pisces."
    marks = ClaimChecker(ALONE).check(text).marks
    assert [(text[mark.start : mark.end], mark.sign, mark.graha) for mark in marks] == [
        ("Pisces", Sign.PISCES, None),
        ("Taurus", Sign.TAURUS, Graha.MARS),
    ]


@pytest.mark.parametrize("text", ["Her Moon is in Libra.", "Your Moon is not in Libra."])
def test_denials_and_other_charts_are_not_marked(text):
    verdict = ClaimChecker(COUPLE).check(text)
    assert verdict.allowed
    assert verdict.marks == ()


@pytest.mark.parametrize("question", ["", "What does my birth chart say?"])
def test_a_denial_about_the_birth_chart_is_not_excused_by_the_sky(question):
    assert findings("You're not a Sagittarius Moon.", question=question)
    assert findings("Your Sun is in Aquarius. Mars is not in Taurus.", question=question)
    assert not findings("Your Sun is in Aquarius. Mars is not in Leo.", question=question)


def test_an_opening_names_the_chart_for_a_subject_set_off_by_commas():
    transit = "फ़रवरी 2027 में गुरु कर्क राशि में गोचर कर रहा है। "
    natal = "पर साथ ही, जन्म कुंडली में धन का कारक, आपका शुक्र, {} राशि में है।"
    assert not rules(transit + natal.format("उच्च"))
    assert rules(transit + natal.format("नीच"))
