import datetime as dt
from dataclasses import replace

import pytest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation

from charts.births.draft import Draft
from charts.births.reader import read_birth
from charts.jyotish.birth import format_offset
from charts.profiles.birth_form import BirthForm, PlaceForm

TODAY = dt.date(2026, 6, 1)
TYPED = {"name": "Asha", "date": "14 Aug 1995", "time": "9:30 am", "place": "Mumbai"}


def sent(**changes):
    form = BirthForm(TYPED | changes, today=TODAY)
    form.is_valid()
    return form


def shown(form):
    """What a browser would send back for the form as it is rendered."""
    return {field.html_name: field.value() for field in form if field.value()}


def click(form, words):
    answer = next(answer for answer in form.question.answers if words in answer.label)
    again = BirthForm(shown(form) | {"answer": answer.value}, today=TODAY)
    again.is_valid()
    return again


def edited(birth, **changes):
    blank = BirthForm(today=TODAY, draft=Draft.from_birth(birth, "Asha"))
    form = BirthForm(shown(blank) | changes, today=TODAY)
    form.is_valid()
    return form


@pytest.mark.parametrize(
    "date", ["14 Aug 1995", "1995-08-14", "14/08/1995", "8/14/1995", "१४ अगस्त १९९५"]
)
@pytest.mark.parametrize("time", ["9:30 am", "09:30", "9.30AM"])
def test_details_as_people_type_them_give_one_birth(date, time):
    form = sent(date=date, time=time)
    assert form.is_valid()
    assert (form.birth.date, form.birth.time) == (dt.date(1995, 8, 14), dt.time(9, 30))
    assert form.birth.place == "Mumbai, Maharashtra, India"
    assert format_offset(form.birth.utc_offset) == "+05:30"
    assert form.draft.name == form.cleaned_data["name"] == "Asha"


def test_midnight_is_a_time_and_unknown_is_none():
    assert sent(time="00:00").birth.time == dt.time()
    assert sent(time="", time_unknown="on").birth.time is None
    assert sent(time="").birth.time is None


@pytest.mark.parametrize(
    ("field", "changes"),
    [
        ("name", {"name": " "}),
        ("date", {"date": "30 Feb 1995"}),
        ("date", {"date": "August 1995"}),
        ("date", {"date": "14 Aug 2095"}),
        ("date", {"date": "14 Aug 1700"}),
        ("time", {"time": "25:61"}),
        ("time", {"time_unknown": "on"}),
        ("time", {"date": "2 Apr 1995", "time": "2:30 am", "place": "Chicago"}),
        ("place", {"place": "Xqzzyvw"}),
        ("place", {"place": "95.5, 72.1"}),
        ("place", {"place": "Rajasthan"}),
        ("place", {"place": "x" * 201}),
        ("offset", {"offset": "+25:00"}),
    ],
)
def test_a_bad_value_is_named_and_the_rest_stays_filled(field, changes):
    form = sent(**changes)
    assert list(form.errors) == [field]
    assert all(
        form[name].value() in (value, value == "on") for name, value in (TYPED | changes).items()
    )


def test_the_name_can_be_optional():
    assert BirthForm(TYPED | {"name": ""}, today=TODAY, name_required=False).is_valid()


def test_towns_of_one_name_are_offered():
    form = click(sent(place="Springfield"), "Illinois")
    assert form.birth.zone == "America/Chicago"


def test_a_misspelling_is_offered_and_never_assumed():
    form = sent(place="Ahemdabad")
    assert not form.is_valid()
    assert click(form, "Ahmedabad").birth.place.startswith("Ahmedabad")


def test_a_repeated_hour_offers_both_instants():
    form = sent(date="29 Oct 1995", time="1:30 am", place="Chicago")
    offsets = [format_offset(click(form, which).birth.utc_offset) for which in ("first", "second")]
    assert offsets == ["-05:00", "-06:00"]


def test_each_answer_is_kept_while_the_next_is_asked():
    form = click(sent(date="14 Aug 1950", time="9:30"), "pm")
    birth = click(form, "Bombay Time").birth
    assert (birth.time, format_offset(birth.utc_offset)) == (dt.time(21, 30), "+04:51")


def test_day_and_month_are_read_back_in_india_and_asked_elsewhere():
    form = sent(date="03/04/1995")
    assert form.birth.date == dt.date(1995, 4, 3)
    assert "3 April 1995" in form.notes[0]
    assert click(sent(date="03/04/1995", place="Chicago"), "March").birth.date.month == 3


def test_typed_coordinates_are_kept_exactly():
    birth = sent(place="26.9124, 75.7873").birth
    assert (birth.lat, birth.lon, birth.zone) == (26.9124, 75.7873, "Asia/Kolkata")
    assert "(Jaipur)" in birth.place


@pytest.mark.parametrize(
    ("typed", "used"), [("+05:30", "+05:30"), ("0", "+00:00"), ("lmt", "+04:51:32")]
)
def test_an_offset_given_by_hand_wins(typed, used):
    assert format_offset(sent(offset=typed).birth.utc_offset) == used


def test_a_suggestion_holds_until_she_types_over_it(user_client):
    found = user_client.get(reverse("charts:places"), {"q": "salem, or"}).json()["places"][0]
    assert sent(place=found["place"], picked=found["picked"]).birth.lat == found["lat"]
    assert sent(place="Pune", picked=found["picked"]).birth.place.startswith("Pune")
    assert sent(picked="nonsense").birth.place.startswith("Mumbai")


@pytest.mark.parametrize("text", ["", "%", "\x00", "a" * 5000, "99.9, 999.9"])
def test_type_ahead_answers_any_text(user_client, text):
    assert user_client.get(reverse("charts:places"), {"q": text}).json() == {"places": []}


@pytest.mark.parametrize("language", ["en", "hi"])
def test_a_prefilled_form_gives_its_birth_back(mumbai_birth, language):
    odd = replace(
        mumbai_birth, time=dt.time(0, 5, 7), utc_offset=dt.timedelta(0), place="", zone=""
    )
    with translation.override(language):
        for birth in (mumbai_birth, odd, replace(mumbai_birth, time=None)):
            assert edited(birth).birth == birth


def test_an_old_offset_is_not_carried_to_a_new_birth_unasked(mumbai_birth):
    bombay = dt.timedelta(hours=4, minutes=51)
    birth = replace(mumbai_birth, date=dt.date(1950, 8, 14), utc_offset=bombay)
    form = edited(birth, date="14 Aug 1990")
    assert not form.is_valid()
    assert click(form, "Keep").birth.utc_offset == bombay
    assert click(form, "in force").birth.utc_offset == mumbai_birth.utc_offset


def test_an_offset_that_the_place_never_kept_is_used_once_she_confirms_it():
    form = sent(offset="-04:00")
    assert not form.is_valid()
    assert format_offset(click(form, "you named").birth.utc_offset) == "-04:00"
    assert format_offset(click(form, "Official").birth.utc_offset) == "+05:30"


def test_a_pinned_village_keeps_its_name_and_its_exact_point():
    pinned = sent(place="Kothapalli, 16.5234, 80.1167").birth
    assert (pinned.place, pinned.lat) == ("Kothapalli", 16.5234)
    assert click(edited(pinned, place="Kottapalli Agraharam"), "same point").birth.lat == 16.5234
    unnamed = replace(pinned, place="16.52°N 80.12°E")
    renamed = edited(unnamed, place="Kothapalli 16.52°N 80.12°E").birth
    assert (renamed.place, renamed.lat, renamed.lon) == ("Kothapalli", 16.5234, 80.1167)


def test_coordinates_that_are_not_in_the_town_are_asked_about():
    assert click(sent(place="Pune, 73.85, 18.52"), "Pune").birth.lat == 18.52


def test_a_half_read_sentence_prefills_the_form(places):
    draft = read_birth("14 Aug 1995, 9:30, Springfield", places, today=TODAY).draft
    form = BirthForm(today=TODAY, draft=replace(draft, name="Asha"))
    assert (form["date"].value(), form["time"].value()) == ("14 August 1995", "9:30")
    assert click(click(form, "Illinois"), "am").birth.time == dt.time(9, 30)


def test_the_fields_render_their_choices_under_a_prefix_and_escape_her_text():
    data = {f"b-{key}": value for key, value in (TYPED | {"name": '"><b>', "time": "9:30"}).items()}
    form = BirthForm(data, today=TODAY, prefix="b")
    html = render_to_string("charts/_birth_fields.html", {"form": form})
    assert html.count('name="b-answer"') == 2
    assert "<b>" not in html
    assert "<form" not in html
    answer = {"b-answer": form.question.answers[0].value}
    assert BirthForm(data | answer, today=TODAY, prefix="b").is_valid()


def test_the_place_form_gives_a_place():
    form = PlaceForm({"place": "Pune"})
    assert form.is_valid()
    assert form.chosen.zone == "Asia/Kolkata"
    html = render_to_string("charts/_place_fields.html", {"form": PlaceForm(place=form.chosen)})
    assert 'value="Pune, Maharashtra, India"' in html


@pytest.mark.parametrize("hour", [0, 3, 9, 12, 13, 17, 22])
def test_a_time_filled_in_hindi_is_read_back_the_same(hour):
    time, today = dt.time(hour, 37), dt.date(2026, 1, 1)
    with translation.override("hi"):
        filled = BirthForm(None, today=today, draft=Draft(time=time))["time"].value()
        typed = {"name": "Asha", "date": "14 Aug 1995", "time": filled, "place": "Mumbai"}
        form = BirthForm(typed, today=today)
        assert form.is_valid()
    assert form.birth.time == time


def test_a_time_with_no_half_of_the_day_is_filled_in_as_figures():
    draft = Draft(time_options=(dt.time(9, 30), dt.time(21, 30)))
    with translation.override("hi"):
        assert BirthForm(None, today=dt.date(2026, 1, 1), draft=draft)["time"].value() == "9:30"
