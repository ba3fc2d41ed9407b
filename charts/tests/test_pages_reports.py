import datetime as dt
import re
from dataclasses import replace

import pytest
from django.urls import reverse

from charts.jyotish.kundli import cast
from charts.jyotish.matching import match
from charts.jyotish.options import Ayanamsa, Node, Options
from charts.jyotish.vargas import DIVISIONS
from charts.jyotish.yogas import yogas
from charts.language.messages import written_in
from charts.language.wording import Wording
from charts.subjects.dashas import show as dashas
from charts.tests.page_helpers import link, sheet_of, stop_clock, tags, text

# The Moon left Pisces for Aries in the evening.
MOON_MOVES = dt.date(1995, 8, 15)


@pytest.fixture(autouse=True)
def _clock(monkeypatch):
    stop_clock(monkeypatch)


@pytest.fixture
def saved(user, mumbai_birth):
    return lambda name="Meera", **changes: user.profiles.create(
        name=name, birth=replace(mumbai_birth, **changes)
    )


@pytest.fixture
def groom(saved):
    return saved("Rohan", date=dt.date(1992, 3, 3), time=dt.time(22, 10))


def drawings(response):
    return [svg["aria-label"] for svg in tags(response, "svg") if svg.get("class") == "kundli"]


def matched(client, bride, groom):
    return client.get("/match/", {"bride": bride.pk, "groom": groom.pk})


def test_the_chart_page_gives_each_part_with_its_working(user_client, profile):
    page = user_client.get(profile.get_absolute_url())
    assert "rising sign Virgo Rashi Moon sign Pisces" in text(page)
    assert "Lahiri ayanamsa, mean node, whole-sign houses" in text(page, "chart")
    assert "Lagna: Virgo 8:44 am to 10:50 am Navamsa" in text(page, "certainty")
    assert "9:27 am to 9:40 am Close to a change" in text(page, "certainty")
    assert "lunar day Krishna Chaturthi" in text(page, "birth_panchang")
    assert "Ketu mahadasha, Saturn antardasha, Ketu pratyantardasha" in text(page, "dashas")
    assert "Anapha composure The 12th from the Moon holds Saturn." in text(page, "yogas")
    assert "From the lagna Mars in the 1st Present From" in text(page, "mangal")
    assert "Sade Sati, peak, 29 Mar 2025 to 3 Jun 2027" in text(page, "saturn")
    assert "Aries 8 4 3 3 5 6 5 4 30" in text(page, "ashtakavarga")


def test_periods_are_dated_on_her_clock_and_the_birth_on_its_own(user_client, saved):
    url = saved(time=dt.time(3)).get_absolute_url()
    user_client.cookies["zone"] = "America/Toronto"
    page = user_client.get(url)
    assert "Sade Sati, peak, 29 Mar 2025 to 2 Jun 2027" in text(page, "saturn")
    assert "Saturn 14 Aug 1995 to" in text(page, "dashas")
    assert "Sunrise 6:19 am" in text(page, "birth_panchang")


def test_a_birth_before_sunrise_has_the_vara_of_the_day_before(user_client, saved):
    almanac = text(user_client.get(saved(time=dt.time(3)).get_absolute_url()), "birth_panchang")
    assert "by the calendar Monday Vara the day from sunrise Sunday" in almanac


@pytest.mark.parametrize("division", DIVISIONS[1:])
def test_any_varga_is_drawn_beside_the_rasi(user_client, profile, division):
    url = reverse("charts:profile_drawings", args=[profile.pk])
    rasi, varga = drawings(user_client.get(url, {"varga": division}))
    assert "(D1)" in rasi
    assert f"(D{division})" in varga


def test_the_style_is_her_own_unless_the_address_names_one(user, user_client, profile):
    user.chart_style = "south"
    user.save()
    url = profile.get_absolute_url()
    assert "Numbers are houses" in text(user_client.get(url, {"style": "east", "varga": "5"}))
    assert "Numbers are signs" in text(user_client.get(url, {"style": "north"}))


def test_the_timeline_starts_at_birth_and_has_no_gaps_at_any_level(mumbai_birth):
    drawn, _, listed = dashas.parts(sheet_of(mumbai_birth), Wording())
    level = listed.periods
    for _ in range(3):
        dates = [(each.dates.split(" to ")) for each in level]
        assert dates[0][0] == "14 Aug 1995"
        assert [last for _, last in dates[:-1]] == [first for first, _ in dates[1:]]
        assert sum(each.current for each in level) == 1
        level = [part for each in level for part in each.parts]
    assert level == []
    (band,) = (band for band in drawn.data["bands"] if band["current"])
    assert band["left"] < drawn.data["today"] < band["left"] + band["width"]


@pytest.mark.parametrize(("years_on", "marked"), [(-1, False), (112, True), (150, False)])
def test_today_is_marked_only_within_a_lifetime(mumbai_birth, years_on, marked):
    now = mumbai_birth.instant + dt.timedelta(days=365 * years_on)
    drawn, *running, _ = dashas.parts(sheet_of(mumbai_birth, now), Wording())
    assert (drawn.data["today"] is not None, bool(running)) == (marked, marked)


def test_with_no_time_nothing_that_needs_one_is_shown(user_client, saved):
    page = user_client.get(saved(date=MOON_MOVES, time=None).get_absolute_url(), {"varga": 10})
    (drawing,) = drawings(page)
    assert "house" not in drawing
    assert "Moon sign Pisces or Aries" in text(page)
    assert re.search(r"Pisces 12:00 am to (.{7,8}) Moon sign: Aries \1 to", text(page, "certainty"))
    assert "From the lagna Needs the birth time" in text(page, "mangal")
    assert "ends between" in text(page, "dashas")
    assert text(page, "saturn").count("If the Moon is in") == 2
    for withheld in ("antardasha", "Ashtakavarga", "Vara ", "pada (quarter)", "lord of the"):
        assert withheld not in text(page)


def test_a_dasha_that_may_be_running_is_not_said_to_have_ended(mumbai_birth):
    sheet = sheet_of(replace(mumbai_birth, date=dt.date(1995, 8, 16), time=None))
    _, listed = dashas.parts(sheet, Wording())
    ends = {fact.term: fact.value for fact in listed.facts}
    assert ends["Sun"] == "ends between 2025 and 2027"


def test_a_mangal_test_that_the_time_would_settle_is_left_open(user_client, saved):
    page = user_client.get(saved(date=MOON_MOVES, time=None).get_absolute_url())
    assert "Mars in the 7th or 6th Depends on the birth time" in text(page, "mangal")


@pytest.mark.parametrize(
    "odd",
    [
        {"date": dt.date(1800, 1, 1), "time": dt.time()},
        {"date": dt.date(2200, 12, 31), "time": None},
        {"date": dt.date(1995, 6, 21), "lat": 78.2},
        {"date": dt.date(1995, 12, 21), "lat": -89.9, "time": None},
    ],
)
def test_births_at_the_limits_have_a_page(user_client, saved, odd):
    page = user_client.get(saved(**odd).get_absolute_url())
    assert ("Sunrise None that day" in text(page, "birth_panchang")) == ("lat" in odd)


def test_the_page_follows_the_profile_s_conventions(user_client, profile):
    profile.options = Options(Ayanamsa.RAMAN, Node.MEAN)
    profile.save()
    page = user_client.get(profile.get_absolute_url())
    assert "Raman ayanamsa" in text(page, "chart")
    assert "Saturn Pisces 1°" in text(page, "placements")


def test_names_and_dates_follow_the_language(user, user_client, profile, groom):
    user.language = "hi"
    user.save()
    chart = text(user_client.get(profile.get_absolute_url()))
    both = text(matched(user_client, profile, groom))
    for words in (chart, both):
        assert "14 अगस्त 1995, सुबह 9:30" in words
        assert "उत्तरा भाद्रपद" in words
        assert not re.search(r"Pisces|Jupiter|Aug|\d [ap]m", words)


def test_every_yoga_has_a_plain_meaning_in_both_languages(mumbai_birth):
    births = (
        replace(mumbai_birth, date=dt.date(1900, 1, 1) + dt.timedelta(n))
        for n in range(0, 40_000, 37)
    )
    found = {yoga.key for birth in births for yoga in yogas(cast(birth).charts[0])}
    assert len(found) > 30
    for lang in ("en", "hi"):
        assert {f"meaning.{key}" for key in found} <= written_in(lang).keys()


def test_two_clicks_pick_a_pair(user_client, profile, groom):
    second = user_client.get(link(user_client.get("/match/"), "Asha"))
    assert list(second.context["page"]) == [groom]
    assert "Asha and Rohan" in text(user_client.get(link(second, "Rohan")))


def test_a_profile_is_not_matched_with_itself(user_client, profile):
    assert "two different profiles" in text(matched(user_client, profile, profile))


def test_a_match_shows_its_working_and_both_charts(user_client, profile, groom):
    page = matched(user_client, profile, groom)
    assert "14 of 36 points" in text(page, "score")
    assert "no verdict on either person" in text(page, "score")
    assert "Gana temperament Manushya (practical) Rakshasa (strong-willed) 0 /6" in text(page)
    assert "the two then cancel each other" in text(page, "mangal")
    assert "Present, and cancelled Mars is strong in Capricorn." in text(page, "mangal")
    assert len(drawings(page)) == 2
    sent = {each["name"]: each["value"] for each in tags(page, "input")}
    assert (sent["profile"], sent["partner"]) == (str(profile.pk), str(groom.pk))
    assert "15 of 36 points" in text(user_client.get(link(page, "Swap the two")))


def test_an_unknown_time_gives_the_range_of_every_hour_of_that_day(user_client, saved, groom):
    bride, his = saved(date=MOON_MOVES, time=None), groom.person.kundli.charts[0].moon
    hers = (cast(replace(bride.birth, time=dt.time(hour))).charts[0].moon for hour in range(24))
    totals = [match(moon, his).total for moon in hers]
    page = matched(user_client, bride, groom)
    assert f"{min(totals):g}–{max(totals):g} of 36 points" in text(page, "score")
    assert "What the unknown time leaves open" in text(page)
    assert "cannot be fully compared" in text(page, "mangal")


def test_an_exception_is_certain_only_if_it_holds_all_day(user_client, saved, profile):
    sure = text(matched(user_client, profile, saved(time=dt.time(18))), "exceptions")
    assert "different padas" in sure
    assert "Depends" not in sure
    unsure = text(matched(user_client, profile, saved(time=None)), "exceptions")
    assert "Depends on the birth time Nadi is commonly excused" in unsure


def test_a_match_across_ayanamsas_says_so(user_client, profile, groom):
    groom.options = Options(Ayanamsa.KP)
    groom.save()
    assert "different ayanamsas" in text(matched(user_client, profile, groom))
