"""The calendar and muhurta pages, the export, and the three commands."""

import datetime as dt
import json
from dataclasses import replace
from io import StringIO

import icalendar
import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

pytestmark = pytest.mark.django_db
PLACE = {"lat": 18.52, "lon": 73.86, "zone": "Asia/Kolkata"}
BIRTH = {"date": "1995-08-14", "time": "09:30", "lat": 19.08, "lon": 72.88, "utc_offset": "+05:30"}


@pytest.fixture
def get(user_client):
    return lambda name, **query: user_client.get(reverse(name), query)


def live_in(user, name, lat, lon, zone):
    user.home_place, user.home_lat, user.home_lon, user.home_zone = name, lat, lon, zone
    user.save()


def test_the_month_is_dated_for_her_town_and_says_why(get, user, profile):
    live_in(user, "Toronto", 43.7, -79.42, "America/Toronto")
    response = get("charts:calendar", year=2027, month=10)
    diwali = next(event for event, _ in response.context["events"] if event.key == "diwali")
    assert diwali.date == dt.date(2027, 10, 28)
    assert "24 minutes past sunset" in diwali.why
    assert "Tamil Nadu" in diwali.why
    assert "Star birthday" in response.text


def test_with_no_town_the_month_says_which_it_used(get):
    assert "Shown for New Delhi" in get("charts:calendar").text


@pytest.mark.parametrize(
    "query", [{"month": 13}, {"year": 1700}, {"year": "9" * 30}, {"year": "x"}]
)
def test_a_month_that_cannot_be_shown_is_said_to_be_none(get, query):
    assert "That is not a month from 1800 to 2200" in get("charts:calendar", **query).text
    assert get("charts:calendar_export", **query).status_code == 400


@pytest.mark.parametrize(("year", "month"), [(1800, 1), (2200, 12)])
def test_the_first_and_last_months_open(get, profile, year, month):
    assert get("charts:calendar", year=year, month=month).context["events"]


def test_a_month_with_no_sunrise_says_so(get, user):
    live_in(user, "Longyearbyen", 78.22, 15.65, "Arctic/Longyearbyen")
    assert "does not both rise and set" in get("charts:calendar", year=2027, month=1).text
    assert get("chat:today", date="2027-01-15").context["band"] is None


def test_an_anniversary_with_no_time_gives_both_tithis_of_its_date(get):
    asked = {"year": 2027, "since": "2019-03-03"}
    both = get("charts:calendar", **asked).context["anniversary"].facts
    assert [fact.value for fact in both] == ["Thursday, 4 March 2027", "Friday, 5 March 2027"]
    [one] = get("charts:calendar", **asked, at="18:00").context["anniversary"].facts
    assert one.value == both[1].value


def test_the_export_holds_her_dashas_only_if_she_asks(get, profile):
    profile.name = "Asha; \r\nBEGIN:VEVENT"
    profile.save()

    def events(**query):
        response = get("charts:calendar_export", year=2027, month=1, **query)
        found = icalendar.Calendar.from_ical(response.content).walk("VEVENT")
        assert len({str(each["uid"]) for each in found}) == len(found)
        return {str(each["summary"]): each["dtstart"].dt for each in found}

    plain, whole = events(), events(fasts="on", dashas="on")
    assert plain["Diwali"] == dt.date(2027, 10, 29)
    assert not any("Ekadashi" in name or "dasha" in name for name in plain)
    assert whole["Nirjala Ekadashi"] == dt.date(2027, 6, 14)
    [change] = (name for name in whole if "mahadasha" in name)
    assert (change[:5], whole[change]) == ("Asha;", dt.date(2027, 2, 27))


def test_nobody_else_s_chart_is_reached(get, outsider, mumbai_birth):
    other = outsider.profiles.create(name="Ravi", birth=mumbai_birth).pk
    assert get("charts:calendar", profile=other).status_code == 404
    assert get("charts:calendar_export", profile=other, dashas="on").status_code == 404
    assert get("charts:muhurta", second=other).status_code == 404


def test_today_marks_now_on_its_band_and_another_day_does_not(get, user, profile):
    live_in(user, "Pune", *PLACE.values())
    assert 0 < float(get("chat:today").context["band"].now) < 100
    other = get("chat:today", date="2026-11-08")
    assert other.context["band"].now == ""
    assert "Diwali" in other.context["kept"]


def test_days_are_ranked_for_her_and_proposed_ones_are_judged(get, user, profile):
    untimed = user.profiles.create(name="Ravi", birth=replace(profile.birth, time=None))
    asked = {"occasion": "vehicle", "first": "2027-02-01", "last": "2027-02-28"}
    found = get("charts:muhurta", **asked, date1="2027-02-13", second=untimed.pk).context
    assert found["best"][0].date == "Thursday, 11 February 2027"
    assert "A good tara for Asha (Sampat)" in found["best"][0].reasons
    assert (found["judged"][0].grade, found["untimed"]) == ("barred", ["Ravi"])
    assert "Asha" not in str(get("charts:muhurta", **asked, person="").context["best"])


def test_a_span_with_no_day_says_what_stands_in_the_way(get):
    response = get("charts:muhurta", occasion="marriage", first="2027-08-01", last="2027-08-31")
    assert "It falls in Chaturmas" in response.text


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ({"first": "2027-01-01", "last": "2030-01-01"}, "at most two years"),
        ({"first": "2027-01-02", "last": "2027-01-01"}, "before the first date"),
        ({"date1": "1500-01-01"}, "Give a date from 1800 to 2200"),
        ({"occasion": "surgery"}, "Select a valid choice"),
    ],
)
def test_a_search_that_cannot_be_made_is_refused(get, query, said):
    response = get("charts:muhurta", **{"occasion": "work"} | query)
    assert said in response.text
    assert "best" not in response.context


def run(*arguments):
    out = StringIO()
    call_command(*arguments, stdout=out)
    return out.getvalue()


@pytest.fixture
def batch(tmp_path):
    def answer(command, *rows):
        (path := tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
        return [json.loads(line) for line in run(command, "--batch", str(path)).splitlines()]

    return answer


def test_the_commands_take_typed_words():
    assert "Chithirai 1" in run("panchang", "14", "April", "2027", "Chennai")
    assert "Holika Dahan" in run("calendar", "March", "2027", "in", "Toronto")
    judged = json.loads(run("muhurta", "marriage", "Pune", "--on", "2027-08-07", "--json"))
    assert (judged["days"], judged["ranked"][0]["grade"]) == ([], "barred")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (("panchang", "30", "Feb", "2027"), "Give a real date"),
        (("calendar", "Xqzzyk"), "No such town"),
        (("muhurta", "surgery"), "No day is chosen for surgery"),
        (("muhurta", "work", "--from", "2027-01-01", "--to", "2030-01-01"), "at most 731 days"),
    ],
)
def test_a_command_refuses_in_one_line(arguments, said):
    with pytest.raises(CommandError, match=said):
        run(*arguments)


def test_a_bad_row_is_named_and_the_batch_goes_on(batch):
    good = PLACE | {"year": 2027, "occasion": "vehicle"}
    faults = {"place": {"lat": 91}, "zone": {"zone": None}, "year": {"year": 1e30}}
    faults |= {"occasion": {"occasion": []}, "births": {"births": [1]}, "towards": {"towards": []}}
    *bad, anyone, hers = batch(
        "muhurta", *(good | each for each in faults.values()), good, good | {"births": [BIRTH]}
    )
    assert [line["about"] for line in bad] == list(faults)
    assert set(hers["days"]) < set(anyone["days"])
    [year] = batch("calendar", good)
    assert {"key": "holi", "date": "2027-03-22"}.items() <= next(
        each for each in year["observances"] if each["key"] == "holi"
    ).items()


def test_a_day_with_no_sunrise_says_so(batch):
    polar = {"date": "2027-01-15", "lat": 78.22, "lon": 15.65, "zone": "Arctic/Longyearbyen"}
    [line] = batch("panchang", {"input": polar})
    assert (line["day"]["sunrise"], line["day"]["choghadiya_day"]) == (None, [])
    assert "does not both rise and set" in line["message"]
