"""Villages, and the districts, coordinates and clocks that an address is checked against."""

import datetime as dt

import pytest

from charts.births.reader import read_birth

TODAY = dt.date(2026, 12, 25)


def born_in(places, place, when="14 July 1985, 2:30 pm"):
    return read_birth(f"{when}, {place}", places, today=TODAY)


@pytest.mark.parametrize(
    ("typed", "label", "lat", "lon"),
    [
        ("Velur, Distt. Perambalur (Tamil Nadu)", "Velur, Perambalur", 11.2, 78.8),
        ("Akole, Distt. Ahmedanagar, Maharashtra", "Akole, Ahilyanagar", 19.54, 74.01),
        ("Akole tal. Akole dist Ahmednagar", "Akole, Ahilyanagar", 19.54, 74.01),
        ("Niphad, Maharashtra", "Niphad, Nashik", 20.08, 74.11),
        ("North Paravoor, Kerala", "Paravur, Ernakulam", 10.15, 76.23),
        ("Odalbakra, Kamrup Metro", "Odalbakra", 26.14, 91.74),
        ("Chechi, Chittorgarh, Rajasthan", "Chechi", 24.96, 75.1),
        ("Akole 422601", "Akole, Ahilyanagar", 19.54, 74.01),
        ("गांव अकोले, जिला अहमदनगर", "अकोले (Akole)", 19.54, 74.01),
        ("Trimbakeshwar, Maharashtra", "Trimbak", 19.93, 73.53),
        ("Kothapalli village, 16.52, 80.11", "Kothapalli", 16.52, 80.11),
        ("Xyzzypur, Distt Perambalur", "Perambalur", 11.23, 78.88),
        ("Andheri, Mumbai", "Mumbai", 19.07, 72.88),
        ("Jaipur, Rajasthan", "Jaipur, Rajasthan", 26.92, 75.79),
    ],
)
def test_an_address_is_read_as_a_whole(places, typed, label, lat, lon):
    birth = born_in(places, typed).birth
    assert birth.place.startswith(label)
    assert (birth.lat, birth.lon) == pytest.approx((lat, lon), abs=0.1)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("Behrampur, India", "Brahmapur, Odisha"),
        ("Badrinath", "Badrinath, Chamoli"),
        ("Pune, Nagpur", "Pune"),
        ("Ram Nagar, Jaipur", "Jaipur, Rajasthan"),
        ("Chicago, 41.85, 87.65", "Chicago (41.85°N 87.65°W)"),
        ("Pune UTC-4", "Official time (UTC+05:30)"),
    ],
)
def test_what_disagrees_or_is_unsure_is_a_question(places, typed, offered):
    assert any(choice.label.startswith(offered) for choice in born_in(places, typed).choices)


def test_a_piece_of_an_unlisted_name_is_no_town(places):
    assert born_in(places, "Veuxhaulles-sur-Aube, France").status == "invalid"


@pytest.mark.parametrize("word", ["Kali", "Bhalu", "Chanda", "Shanti"])
def test_a_word_that_some_village_has_is_never_taken_unasked(places, word):
    birth = born_in(places, word).birth
    assert birth is None or not places.resolve(word).district
    assert born_in(places, f"{word}, born in Pune").birth.place.startswith("Pune")


def test_a_village_is_found_again_by_its_id(places):
    village = places.resolve("Akole 422601")
    assert places.get(village.id) == village


@pytest.mark.parametrize(
    ("time", "said"), [("2:30 pm", "same sign either way"), ("3:30 pm", "changes the lagna")]
)
def test_a_question_about_the_clock_says_whether_it_moves_the_lagna(places, time, said):
    assert said in born_in(places, "Dallas", f"14 July 1960, {time}").message
