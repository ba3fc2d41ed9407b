"""A subject that the gate has never heard of is checked from its declaration and its words."""

import datetime as dt

import pytest

from charts.jyotish.birth import Birth
from charts.jyotish.terms import HOUSES, PLANETS, Graha, Sign
from charts.language.messages import messages, written_in
from charts.person import Person
from charts.subjects.subject import Subject, subjects
from guardrails.claims.parsing.words import lexicon
from guardrails.tests.test_claims_checker import ALONE, COUPLE, IST, NOW, findings, rules
from guardrails.verdict import Facts

MADE_UP = Subject("made_up", order=999)
# The Moon passes from Pisces to Aries.
UNSURE = Facts(NOW, Person(Birth(dt.date(1995, 8, 15), None, 19.076, 72.8777, IST)))


@MADE_UP.value(("host", "guest"), kind="the")
def patron(given, role: str) -> Graha:
    return given.chart.sign(Graha.MOON if role == "host" else Graha.SUN).lord


@MADE_UP.value()
def seat(given) -> Sign:
    return given.lagna.sign.nth(3)


@MADE_UP.value(HOUSES)
def mirror(given, house: int) -> Sign:
    return given.lagna.sign.nth(house).nth(7)


@MADE_UP.value(PLANETS, shape="range", kind=".1f")
def vigour(given, graha: Graha) -> float:
    return given.chart.grahas[graha].longitude


@MADE_UP.value(kind="star")
def lodestar(given) -> int:
    return given.chart.moon.nakshatra % 27 + 1


@MADE_UP.value()
def jubilee(given) -> dt.date:
    return given.birth.date + dt.timedelta(days=20_000)


@MADE_UP.value(kind="time")
def vesper(given) -> dt.datetime:
    setting = given.setting
    return dt.datetime.combine(setting.date, dt.time(setting.date.day % 12, 15), setting.clock)


CALLED = {
    "patron.host": "griheshwar, गृहेश्वर",
    "patron.guest": "atithinath",
    "seat": "asana lagna, आसन लग्न",
    "mirror": "darpana",
    "vigour": "ojobala, ओजोबल",
    "lodestar": "dhruva nakshatra",
    "jubilee": "jayanti",
    "vesper": "sandhya bela",
}


@pytest.fixture(autouse=True, scope="module")
def made_up():
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(subjects(), MADE_UP.key, MADE_UP)
        for name, called in CALLED.items():
            words = {"called": called, "label": called.split(",")[0]}
            words["clause"] = "{your} {label} is {value}"
            for table in (written_in("en"), messages("en")):
                for part, text in words.items():
                    patch.setitem(table, f"made_up.{name}.{part}", text)
        lexicon.cache_clear()
        yield
    lexicon.cache_clear()


@pytest.mark.parametrize(
    ("wording", "true", "false", "told"),
    [
        ("Your griheshwar is {}.", "Jupiter", "Saturn", "griheshwar is Jupiter"),
        ("{} is your griheshwar.", "Jupiter", "Saturn", "griheshwar is Jupiter"),
        ("Griheshwar: {}", "Jupiter", "Saturn", "griheshwar is Jupiter"),
        ("{}, your griheshwar, is a guide.", "Jupiter", "Mars", "griheshwar is Jupiter"),
        ("Jupiter, your griheshwar, sits in the {}.", "5th", "6th", "5th house"),
        ("Your atithinath is in {}.", "Capricorn", "Pisces", "Saturn is in Capricorn"),
        ("Your atithinath is Saturn. It sits in {}.", "Capricorn", "Leo", "Capricorn"),
        ("In the navamsa your griheshwar is in {}.", "Libra", "Aries", "Jupiter is in Libra"),
        ("Your griheshwar is conjunct {}.", "Ketu", "Rahu", "Ketu is in Cancer"),
        ("Your griheshwar is not {}.", "Saturn", "Jupiter", "is Jupiter"),
        ("{} is not your griheshwar.", "Saturn", "Jupiter", "is Jupiter"),
        ("Your griheshwar is {}, not Venus.", "Jupiter", "Mars", "is Jupiter"),
        ("Your griheshwar is Jupiter and your atithinath is {}.", "Saturn", "Mars", "is Saturn"),
        ("आपका गृहेश्वर {} है।", "गुरु", "शनि", "is Jupiter"),
        ("{} आपका गृहेश्वर है।", "गुरु", "शनि", "is Jupiter"),
        ("आपका गृहेश्वर {} नहीं है।", "शनि", "गुरु", "is Jupiter"),
        ("Aapka griheshwar {} rashi mein hai.", "Kark", "Mesh", "Jupiter is in Cancer"),
        ("Your asana lagna is {}.", "Taurus", "Pisces", "asana lagna is Taurus"),
        ("आपका आसन लग्न {} है।", "वृषभ", "मीन", "asana lagna is Taurus"),
        ("Your asana lagna falls in the {} house.", "3rd", "1st", "asana lagna is Taurus"),
        ("{} sits in your asana lagna.", "Mars", "Venus", "Venus is in Pisces"),
        ("The lord of your asana lagna is {}.", "Venus", "Jupiter", "is Venus"),
        ("The darpana of your 2nd house is {}.", "Libra", "Aries", "darpana is Libra"),
        ("Your Moon's ojobala is {}.", "241.2", "241.7", "is 241.2"),
        ("Your Moon has an ojobala of {} units.", "241", "354", "is 241.2"),
        ("Your Moon's ojobala is about {}.", "250", "354", "is 241.2"),
        ("Your Moon's ojobala is between {}.", "240 and 245", "250 and 260", "is 241.2"),
        ("Look at your Moon. Its ojobala is {}.", "241", "354", "is 241.2"),
        ("आपके चंद्रमा का ओजोबल {} है।", "241", "354", "is 241.2"),
        ("Your dhruva nakshatra is {}.", "Purva Ashadha", "Mula", "is Purva Ashadha"),
        ("Your jayanti falls on {}.", "10 December 2045", "20 December 2045", "10 December 2045"),
        ("Your jayanti is in {}.", "2045", "2046", "10 December 2045"),
        ("Today's sandhya bela is at {}.", "1:15", "2:15", "1:15"),
        ("Sandhya bela tomorrow is at {}.", "2:15", "1:15", "On 26 December 2026"),
    ],
)
def test_a_named_value_is_checked(wording, true, false, told):
    assert findings(wording.format(true)) == []
    assert told in " ".join(finding.message for finding in findings(wording.format(false)))


@pytest.mark.parametrize(
    "text",
    [
        "The griheshwar is the planet that rules the Moon's sign.",
        "People with Saturn as griheshwar are patient.",
        "When Saturn is the griheshwar, life teaches patience.",
        "If your griheshwar were Mars, you would hurry.",
        "Is your griheshwar Mars?",
        "An ojobala above 300 is strong.",
        "An ojobala of 300 is thought strong.",
        "Your ojobala rests on 6 sources.",
    ],
)
def test_teaching_and_asking_pass(text):
    assert findings(text) == []


def test_it_is_held_to_the_right_persons_chart():
    assert findings("Your wife's griheshwar is Venus.", COUPLE) == []
    assert "Rohini's griheshwar is Venus" in findings("Her griheshwar is Mars.", COUPLE)[0].message
    assert rules("Your mother's griheshwar is Jupiter.", ALONE) == {"no_chart"}
    assert rules("Her Moon's ojobala is 241.", COUPLE) == {"made_up"}


@pytest.mark.parametrize(
    "wording",
    [
        "Your griheshwar is {} or {}, depending on the birth time.",
        "{} or {} is your griheshwar, depending on the birth time.",
        "जन्म के समय के अनुसार आपका गृहेश्वर {} या {} है।",
    ],
)
def test_with_no_birth_time_the_choice_must_be_the_true_one(wording):
    assert findings(wording.format("Jupiter", "Mars"), UNSURE) == []
    assert findings(wording.format("Jupiter", "Venus"), UNSURE)
    assert findings(wording.format("Venus", "Mars"), UNSURE)


def test_with_no_birth_time_nothing_open_is_certain():
    (finding,) = findings("Your griheshwar is Mars.", UNSURE)
    assert "Jupiter or Mars, depending on the birth time" in finding.message
    assert findings("Your griheshwar could be Mars.", UNSURE) == []
    assert rules("Your asana lagna is Leo.", UNSURE) == {"no_time"}
