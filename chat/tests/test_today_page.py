import datetime as dt
import re
from dataclasses import replace

import pytest
from django.urls import reverse

from charts.models import home_of
from charts.tests.page_helpers import client_of, link, stop_clock, tags, text
from chat.lore.library import passage

PUNE = ("Pune", 18.52, 73.86, "Asia/Kolkata")
TORONTO = ("Toronto", 43.7, -79.4, "America/Toronto")
TROMSO = ("Tromsø", 69.65, 18.96, "Europe/Oslo")
APIA = ("Apia", -13.83, -171.77, "Pacific/Apia")


@pytest.fixture(autouse=True)
def _clock(monkeypatch):
    stop_clock(monkeypatch)


@pytest.fixture
def today(user, user_client):
    def visit(home=PUNE, **query):
        user.home_place, user.home_lat, user.home_lon, user.home_zone = home
        user.save()
        return user_client.get("/today/", query)

    return visit


def test_the_day_is_read_over_her_chart(today, profile):
    page = today()
    assert "Tuesday, 10 June 2025" in text(page)
    assert "The Moon is in Scorpio, 9th from the birth Moon" in text(page, "reflection")
    assert passage("gochar.moon.9").text in text(page, "reflection")
    assert re.search(r"Saturn Pisces \S+ 1st from the Moon, 7th from the lagna", text(page))
    assert re.search(r"period Ketu until 27 Feb 2027 .* Saturn .* Ketu", text(page, "dashas"))
    assert re.search(r"Chaturdashi until 11:3\d am Purnima now until", text(page, "panchang"))


def test_what_changes_next_is_in_order_and_reaches_the_slow_grahas(today, profile):
    coming = text(today(), "coming")
    dates = [
        dt.datetime.strptime(f"{d} +0530", "%d %b %Y %z")
        for d in re.findall(r"\d+ \w{3} \d{4}", coming)
    ]
    assert dates == sorted(dates)
    assert re.search(r"11 Jun 2025 8:\d\d pm Moon enters Sagittarius", coming)
    assert re.search(r"3 Jun 2027 \S+ am Saturn enters Aries", coming)
    assert "2 Mar 2026 Mercury antardasha begins" in coming


def test_the_birthplace_is_never_taken_for_where_she_lives(user_client, profile):
    page = user_client.get("/today/")
    assert "where you live now" in text(page, "panchang")
    assert "Rahu kalam" not in text(page)
    assert "Time zone: Asia/Kolkata" in text(page)


def test_the_date_and_the_hours_are_those_of_her_own_place(monkeypatch, today, profile):
    stop_clock(monkeypatch, dt.datetime(2025, 6, 10, 2, tzinfo=dt.UTC))
    page = today(TORONTO)
    assert "Monday, 9 June 2025" in text(page)
    assert re.search(r"Sunrise 5:3\d am Sunset 8:5\d pm", text(page, "hours"))


def test_before_sunrise_it_says_that_yesterday_still_runs(monkeypatch, today):
    assert "yesterday's panchang" not in text(today())
    stop_clock(monkeypatch, dt.datetime(2025, 6, 9, 22, tzinfo=dt.UTC))
    assert "yesterday's panchang" in text(today())


def test_she_sets_her_place_by_name_and_can_have_it_forgotten(user, user_client):
    url = reverse("charts:home")
    assert user_client.post(url, {"place": "Qqqqzz"}).status_code == 200
    assert "Rahu kalam" in text(user_client.post(url, {"place": "toronto"}, follow=True))
    user.refresh_from_db()
    assert home_of(user).zone == "America/Toronto"
    user_client.post(url, {"forget": ""})
    user.refresh_from_db()
    assert home_of(user) is None


@pytest.mark.parametrize("date", ["2025-06-21", "2025-12-21"])
def test_polar_days_and_nights_say_so(today, date):
    page = today(TROMSO, date=date)
    assert "polar day or the polar night" in text(page, "panchang")
    assert "Tithi" in text(page, "panchang")
    assert "The hours" not in text(page)


def test_abhijit_is_not_given_on_a_wednesday(today):
    assert "a favoured time Not used on Wednesdays" in text(today(date="2025-06-11"), "hours")


def test_stepping_keeps_the_chart(today, user, user_client, profile):
    other = user.profiles.create(name="Rohan", birth=profile.birth)
    picked = user_client.get(link(user_client.get(link(today(), "Another chart")), "Rohan"))
    after = user_client.get(link(picked, "›"))
    assert "Wednesday, 11 June 2025" in text(after)
    assert after.context["profile"] == other
    assert "Tuesday, 10 June" in text(user_client.get(link(after, "Back to today")))


def test_it_opens_on_her_own_chart_or_else_her_first(today, user, profile):
    other = user.profiles.create(name="Aai", birth=profile.birth)
    assert today().context["profile"] == profile
    user.profiles.filter(pk=other.pk).update(is_self=True)
    assert today().context["profile"] == other


@pytest.mark.parametrize(("date", "step"), [("1800-01-01", "next"), ("2200-12-31", "prev")])
def test_the_steps_stop_at_the_limits(today, profile, date, step):
    steps = [a["rel"] for a in tags(today(date=date), "a") if a.get("rel") in ("prev", "next")]
    assert steps == [step]


@pytest.mark.parametrize("date", ["1799-12-31", "2201-01-01", "2025-02-30", "soon", "9" * 5000])
def test_a_bad_date_is_named_and_today_is_shown(today, date):
    words = text(today(date=date))
    assert "not a date from 1800 to 2200" in words
    assert "10 June 2025" in words


@pytest.mark.parametrize(("home", "date"), [(APIA, "2011-12-30"), (TORONTO, "2025-03-09")])
def test_days_on_which_the_clock_jumped_have_a_page(today, profile, home, date):
    assert "from the lagna" in text(today(home, date=date), "transits")


def test_before_the_birth_there_is_only_the_sky(today, profile):
    page = today(date="1990-01-01")
    assert "before the birth" in text(page, "reflection")
    assert "Mahadasha" not in text(page)
    assert "from the Moon" not in text(page, "transits")


def test_with_no_chart_the_sky_is_shown_with_a_way_to_add_her_own(today, user_client):
    page = today()
    assert user_client.get(link(page, "Add your birth")).context["details"]["is_self"].value()
    assert "Saturn Pisces" in text(page, "transits")


def test_an_open_moon_sign_gives_both_counts_and_no_reading(today, user, mumbai_birth):
    user.profiles.create(
        name="Nani", birth=replace(mumbai_birth, date=dt.date(1995, 8, 15), time=None)
    )
    page = today()
    assert "either could be right" in text(page, "reflection")
    assert "1st or 12th from the Moon" in text(page, "transits")
    assert "from the lagna" not in text(page)
    assert "ntardasha" not in text(page)


def test_in_hindi_the_names_dates_and_reflection_are_hindi(today, user, profile):
    user.language = "hi"
    page = today()
    assert "मंगलवार, 10 जून 2025" in text(page)
    assert "वृश्चिक" in text(page, "transits")
    found = passage("gochar.moon.9", "hi")
    assert found.text in text(page, "reflection")
    assert {"class": "reading", "lang": found.lang} in tags(page, "p")


def test_each_item_asks_about_the_day_shown_with_the_chart_shown(today, profile):
    page = today(date="2027-03-05")
    questions = [b["value"] for b in tags(page, "button") if b.get("form") == "ask"]
    assert len(questions) == len([b for b in tags(page, "button") if b.get("name") == "question"])
    assert "When is Rahu kalam on 5 March 2027?" in questions
    assert "Where is Saturn transiting on 5 March 2027?" in questions
    assert {"id": "ask", "method": "post", "action": reverse("chat:start")} in tags(page, "form")
    assert {"type": "hidden", "name": "profile", "value": str(profile.pk)} in tags(page, "input")


def test_a_chat_about_a_shared_chart_loses_it_when_it_is_taken_back(user_client, profile, outsider):
    profile.shared_with.add(outsider)
    client_of(outsider).post(reverse("chat:start"), {"profile": profile.pk})
    conversation = outsider.conversations.get()
    assert conversation.load_state().herself.profile_id == profile.pk
    user_client.post(reverse("charts:profile_take_back", args=[profile.pk, outsider.pk]))
    assert conversation.load_state().herself is None
