"""Panchang, transits and Sade Sati."""

import datetime as dt
from dataclasses import replace
from itertools import pairwise

import pytest

from charts.births.clocks import zone
from charts.jyotish.birth import Birth
from charts.jyotish.chart import sky_at
from charts.jyotish.kundli import cast
from charts.jyotish.options import Node, Options
from charts.jyotish.panchang import birth_panchang, limbs_at, lunar_month, panchang
from charts.jyotish.sade_sati import Phase
from charts.jyotish.terms import Graha, Sign
from charts.jyotish.transits import Change, stays, transits
from charts.language.wording import Wording
from charts.subjects import placements, saturn
from charts.tests.page_helpers import sheet_of

DELHI = (28.6139, 77.209, zone("Asia/Kolkata"))
TROMSO = (69.65, 18.96, zone("Europe/Oslo"))
DAY, MINUTE, SECOND = dt.timedelta(days=1), dt.timedelta(minutes=1), dt.timedelta(seconds=1)
SUNDAY = dt.date(2024, 3, 3)


def utc(*parts):
    return dt.datetime(*parts, tzinfo=dt.UTC)


def vara_of(date, time, lat, lon, offset_hours):
    birth = Birth(date, time, lat, lon, dt.timedelta(hours=offset_hours))
    return Wording().vara(birth_panchang(birth, cast(birth).charts[0]).vara)


@pytest.mark.parametrize(
    ("date", "tithi", "ends"),
    [  # The new and the full moon of two eclipses.
        (dt.date(2024, 4, 8), "Amavasya", utc(2024, 4, 8, 18, 21)),
        (dt.date(2024, 3, 25), "Purnima", utc(2024, 3, 25, 7, 0)),
    ],
)
def test_a_fortnight_ends_with_the_moon_s_phase(date, tithi, ends):
    at_sunrise = panchang(date, *DELHI).limbs["tithi"][0]
    assert Wording().tithi(at_sunrise.value) == tithi
    assert abs(at_sunrise.end - ends) < MINUTE


def test_each_limb_covers_sunrise_to_sunrise_and_ends_on_time():
    days = [panchang(dt.date(2024, 1, 1) + DAY * count, *DELHI) for count in range(32)]
    for day, following in pairwise(days):
        for limb in ("tithi", "nakshatra", "yoga", "karana"):
            spans = day.limbs[limb]
            assert spans[0].holds_at(day.sunrise)
            assert spans[-1].holds_at(following.sunrise)
            for span in spans:
                before, after = (getattr(limbs_at(span.end + s), limb) for s in (-SECOND, SECOND))
                assert before == span.value != after
    counts = {len(day.limbs["tithi"]) for day in days}
    assert counts == {1, 2, 3}, "one tithi spans two sunrises that month, and one misses them all"


@pytest.mark.parametrize(
    ("weekday", "eighths"),
    list(enumerate([(8, 5, 7), (2, 4, 6), (7, 3, 5), (5, 2, 4), (6, 1, 3), (4, 7, 2), (3, 6, 1)])),
)
def test_the_periods_of_each_weekday(weekday, eighths):
    day = panchang(SUNDAY + DAY * weekday, *DELHI)
    daylight = day.sunset - day.sunrise
    ends = [
        (p.end - day.sunrise) / daylight * 8 for p in (day.rahu_kalam, day.yamaganda, day.gulika)
    ]
    assert ends == pytest.approx(eighths)
    if Wording().vara(day.vara) == "Wednesday":
        assert day.abhijit is None
    else:
        assert (day.abhijit.start - day.sunrise) / daylight == pytest.approx(7 / 15)
        assert (day.abhijit.end - day.sunrise) / daylight == pytest.approx(8 / 15)


@pytest.mark.parametrize("date", [dt.date(2024, 6, 21), dt.date(2024, 12, 21)])
def test_a_polar_day_or_night_has_limbs_but_no_sunrise_or_periods(date):
    day = panchang(date, *TROMSO)
    assert {day.sunrise, day.sunset, day.rahu_kalam, day.yamaganda, day.abhijit} == {None}
    assert day.limbs["tithi"][0].holds_at(dt.datetime.combine(date, dt.time(), TROMSO[2]))
    assert vara_of(date, dt.time(0, 30), *TROMSO[:2], 1) == f"{date:%A}"


@pytest.mark.parametrize("first", [(2024, 5, 14), (2024, 7, 22), (2024, 11, 23), (2025, 1, 11)])
def test_daylight_is_less_than_a_day_at_the_edges_of_polar_day_and_night(first):
    days = [panchang(dt.date(*first) + DAY * count, *TROMSO) for count in range(8)]
    lit = [day for day in days if day.rahu_kalam]
    assert 0 < len(lit) < len(days)
    assert all(day.sunrise.date() == day.date and day.sunset - day.sunrise < DAY for day in lit)


def test_the_day_on_which_clocks_change_is_given_on_the_new_clock():
    day = panchang(dt.date(2024, 3, 31), 51.5, -0.13, zone("Europe/London"))
    assert (day.sunrise.hour, day.sunrise.tzname()) == (6, "BST")


def test_the_vara_turns_at_sunrise():
    assert vara_of(SUNDAY + DAY, dt.time(3), *DELHI[:2], 5.5) == "Sunday"
    assert vara_of(SUNDAY + DAY, dt.time(15), *DELHI[:2], 5.5) == "Monday"


def test_a_sunrise_before_midnight_opens_the_next_day():
    tokyo_on_utc = (35.68, 139.69, 0)
    assert vara_of(SUNDAY, dt.time(3), *tokyo_on_utc) == "Sunday"
    assert vara_of(SUNDAY, dt.time(23), *tokyo_on_utc) == "Monday"


@pytest.mark.parametrize(
    ("day", "amanta", "purnimanta", "adhika"),
    [
        ((2024, 4, 17), "Chaitra", "Chaitra", False),  # Rama Navami
        ((2024, 8, 26), "Shravana", "Bhadrapada", False),  # Janmashtami
        ((2024, 4, 1), "Phalguna", "Chaitra", False),
        ((2023, 7, 25), "Shravana", "Shravana", True),
        ((2023, 8, 10), "Shravana", "Shravana", True),
        ((2023, 8, 25), "Shravana", "Shravana", False),
    ],
)
def test_both_names_of_the_month(day, amanta, purnimanta, adhika):
    month = lunar_month(utc(*day))
    found = [Wording().lunar_month(number) for number in (month.amanta, month.purnimanta)]
    assert (*found, month.adhika) == (amanta, purnimanta, adhika)


@pytest.mark.parametrize("options", [Options(), Options(node=Node.TRUE)])
def test_the_search_misses_nothing_that_a_daily_look_at_the_sky_sees(options):
    skies = [sky_at(utc(2024, 1, 1) + DAY * count, options) for count in range(731)]
    for before, after in pairwise(skies):
        found = transits(before.instant, after.instant, Graha, options)
        entered = {each.graha: each.sign for each in found if each.change is Change.INGRESS}
        turned = {each.graha for each in found if each.change is not Change.INGRESS}
        assert entered == {g: after.sign(g) for g in Graha if after.sign(g) != before.sign(g)}
        assert turned == {
            graha
            for graha in set(Graha) - {Graha.RAHU, Graha.KETU}
            if before.grahas[graha].retrograde != after.grahas[graha].retrograde
        }


def test_even_saturn_s_longest_stays_are_found_from_their_first_day():
    whole = list(stays(Graha.SATURN, utc(1950, 1, 1), utc(2050, 1, 1)))
    assert all(one.end == other.start for one, other in pairwise(whole))
    for stay in whole:
        assert list(stays(Graha.SATURN, stay.start, stay.start)) == [stay]


def passages(name, moon, birth):
    """Those under way as 2026 begins, for a birth that month with the Moon in this sign."""
    births = (replace(birth, date=birth.date + dt.timedelta(days)) for days in range(30))
    sheet = next(s for s in map(sheet_of, births) if placements.sign(s, Graha.MOON).one is moon)
    return saturn.phases(sheet, name, utc(2026, 1, 1), utc(2026, 1, 1)).one


def test_sade_sati_lists_each_time_that_saturn_backs_out_and_returns(mumbai_birth):
    (passage,) = passages("sade_sati", Sign.PISCES, mumbai_birth)
    assert [(span.value, f"{span.start:%Y-%m}") for span in passage.value] == [
        (Phase.RISING, "2022-04"),
        (Phase.RISING, "2023-01"),
        (Phase.PEAK, "2025-03"),
        (Phase.SETTING, "2027-06"),
        (Phase.PEAK, "2027-10"),
        (Phase.SETTING, "2028-02"),
        (Phase.SETTING, "2029-10"),
    ]
    assert f"{passage.end:%Y-%m}" == "2030-04"


@pytest.mark.parametrize(
    ("moon", "expected"),
    [
        (Sign.SAGITTARIUS, [Phase.DHAIYA_FOURTH]),
        (Sign.LEO, [Phase.DHAIYA_EIGHTH]),
        (Sign.LIBRA, []),
    ],
)
def test_dhaiya_while_saturn_is_in_pisces(mumbai_birth, moon, expected):
    stays = [stay for each in passages("dhaiya", moon, mumbai_birth) for stay in each.value]
    assert [stay.value for stay in stays if stay.holds_at(utc(2026, 1, 1))] == expected
    assert passages("sade_sati", moon, mumbai_birth) == ()
