import datetime as dt
import tomllib
from pathlib import Path

import pytest

from charts.births.place import Place
from charts.births.reader import read_birth
from charts.births.text import entries

TOWNS = tomllib.loads((Path(__file__).parent / "data" / "indian_towns.toml").read_text("utf-8"))


def offered(result):
    return [result] if isinstance(result, Place) else list(result.choices)


@pytest.mark.parametrize("state", TOWNS["by_state"])
def test_district_towns_are_found_in_their_state(places, state):
    for town in entries(TOWNS["by_state"][state]):
        found = offered(places.resolve(f"{town}, {state}"))
        assert any(state in (place.state, place.country) for place in found), town
        assert isinstance(places.resolve(f"{town}, {state}"), Place) or len(found) > 1, town


def test_a_town_in_devanagari_is_the_town_in_roman_letters(places):
    for pair in entries(TOWNS["hindi"]["names"]):
        hindi, roman = pair.split("=")
        assert offered(places.resolve(roman))[0] in offered(places.resolve(hindi)), pair


@pytest.mark.parametrize(
    ("text", "lat", "lon"),
    [
        ("Ballia, UP", 25.76, 84.15),
        ("Dharwad", 15.46, 75.01),
        ("Neemuch, MP", 24.46, 74.87),
        ("Mira Road", 19.28, 72.87),
        ("बांसवाड़ा", 23.54, 74.44),
        ("Kharagpur", 22.34, 87.33),
        ("Kharagpur, Bihar", 25.12, 86.56),
    ],
)
def test_towns_that_the_data_omits_or_confuses(places, text, lat, lon):
    place = places.resolve(text)
    assert (place.lat, place.lon) == pytest.approx((lat, lon), abs=0.05)
    assert places.get(place.id) == place


@pytest.mark.parametrize("town", ["छिंदवाड़ा", "Kharagpur"])
def test_a_match_by_sound_or_over_a_namesake_is_read_back(places, town):
    outcome = read_birth(f"14 Aug 1995 9 am {town}", places, today=dt.date(2026, 12, 25))
    assert any(outcome.birth.place in note for note in outcome.notes)


def test_a_hospital_does_not_stand_in_for_an_unknown_town(places):
    assert not isinstance(places.resolve("Bombay Hospital, Xyzabadpuram"), Place)
