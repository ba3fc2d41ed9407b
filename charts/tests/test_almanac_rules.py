import datetime as dt
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest

from charts.jyotish import angles
from charts.jyotish.almanac import hours, muhurta, observances, personal, seasons, years
from charts.jyotish.almanac.days import DAY, Site
from charts.jyotish.almanac.hours import Direction
from charts.jyotish.almanac.muhurta import Undertaking
from charts.jyotish.almanac.personal import Native
from charts.jyotish.options import DEFAULTS
from charts.jyotish.panchang import limbs_at
from charts.jyotish.terms import Sign

PUNE = Site(18.52, 73.86, ZoneInfo("Asia/Kolkata"))
TORONTO = Site(43.7, -79.42, ZoneInfo("America/Toronto"))
SVALBARD = Site(78.22, 15.65, ZoneInfo("Arctic/Longyearbyen"))
FEBRUARY = dt.date(2027, 2, 1), dt.date(2027, 2, 28)


@pytest.mark.parametrize("year", [1800, 2027, 2200])
@pytest.mark.parametrize(
    ("angle", "limb"),
    [(angles.KARANA, "karana"), (angles.STAR, "nakshatra"), (angles.YOGA, "yoga")],
)
def test_an_arc_holds_from_its_start_to_a_moment_before_its_end(angle, limb, year):
    start = dt.datetime(year, 6, 1, tzinfo=dt.UTC)
    for span in angle.between(start, start + 10 * DAY, DEFAULTS):
        inside = (span.start, span.end - dt.timedelta(seconds=1))
        assert {getattr(limbs_at(at), limb) for at in inside} == {span.value}


@pytest.mark.parametrize("cut", [hours.choghadiya, hours.gowri, hours.hora])
def test_the_parts_of_a_day_cover_it_when_the_clocks_change(cut):
    day = TORONTO.day(dt.date(2027, 3, 13))
    parts = cut(day)
    assert (parts[0].start, parts[len(parts) // 2].start) == (day.sunrise, day.sunset)
    assert all(first.end == second.start for first, second in pairwise(parts))
    assert abs(parts[-1].end - day.sunrise - DAY) < dt.timedelta(minutes=5)


def test_the_horas_run_on_into_the_next_day():
    saturday, sunday = (hours.hora(PUNE.day(dt.date(2027, 1, day))) for day in (2, 3))
    assert [each.value for each in (saturday[0], saturday[-1], sunday[0])] == [
        "saturn",
        "mars",
        "sun",
    ]


def test_night_choghadiyas_step_back_by_two():
    night = hours.choghadiya(PUNE.day(dt.date(2027, 1, 3)))[8:12]
    assert [each.value for each in night] == ["shubh", "amrit", "char", "rog"]


def test_no_good_hour_lies_in_a_pause():
    for day in PUNE.days(dt.date(2027, 1, 3), dt.date(2027, 1, 9)):
        good, avoided = hours.good_hours(day), hours.avoided_hours(day)
        assert good
        assert not any(one.shared_with(other) for one in good for other in avoided)


def test_the_polar_night_has_festivals_but_no_hours_and_no_muhurta():
    day = SVALBARD.day(dt.date(2027, 1, 15))
    assert (hours.choghadiya(day), hours.brahma_muhurta(SVALBARD, day)) == ([], None)
    verdict = muhurta.judge(SVALBARD, Undertaking("general"), day.date)
    assert (verdict.windows, verdict.reasons[0].key) == ((), "no_sunrise")
    found = observances.observances(SVALBARD, dt.date(2027, 1, 1), dt.date(2027, 12, 31))
    assert {each.key for each in found} == set(observances.CUSTOMS)


def test_a_festival_follows_the_place():
    start = dt.date(2027, 1, 1)
    dates = [observances.coming(site, "diwali", start).date for site in (PUNE, TORONTO)]
    assert dates == [dt.date(2027, 10, 29), dt.date(2027, 10, 28)]


@pytest.mark.parametrize("year", [1963, 1983, 2023, 2029])
def test_each_festival_comes_once_in_a_year_with_an_extra_or_a_lost_month(year):
    yearly = [key for key, custom in observances.CUSTOMS.items() if not custom.is_monthly]
    found = observances.observances(PUNE, dt.date(year, 1, 1), dt.date(year, 12, 31), yearly)
    # Those of Pausha lie near New Year.
    assert sorted(it.key for it in found if it.month != 10) == sorted(
        key for key in yearly if observances.CUSTOMS[key].month != 10
    )


def test_the_fasts_of_an_extra_month_have_names_of_their_own():
    extra = seasons.coming("adhika", PUNE, dt.date(2026, 1, 1))
    assert (extra.start, extra.end) == (dt.date(2026, 5, 17), dt.date(2026, 6, 15))
    fasts = observances.observances(PUNE, extra.start, extra.end, ["ekadashi"])
    assert [each.ekadashi for each in fasts] == [25, 26]


def test_the_years_turn_at_ugadi_and_the_tamil_year_at_puthandu():
    before, after = (years.dates(PUNE, dt.date(2027, 4, day)) for day in (6, 7))
    assert (before.vikram_year, after.vikram_year, after.shaka_year) == (2083, 2084, 1949)
    assert after.tamil_year == before.samvatsara == after.samvatsara - 1


def test_a_shraddha_goes_by_the_afternoon_and_a_birthday_by_sunrise():
    # Chaitra's Shukla Navami of 2026 began on the 26th of March, just before noon.
    rite, glad = (
        personal.anniversaries(PUNE, 1, 9, 2026, ancestral=is_rite) for is_rite in (True, False)
    )
    assert (rite, glad) == ([dt.date(2026, 3, 26)], [dt.date(2026, 3, 27)])


def test_a_star_that_comes_twice_in_its_month_is_kept_on_the_later_day():
    assert personal.star_birthdays(PUNE, 22, Sign.LEO, 2024) == [dt.date(2024, 9, 15)]


def test_people_change_the_order_of_days_and_not_which_they_are():
    anyone = muhurta.search(PUNE, Undertaking("vehicle"), *FEBRUARY)
    hers = muhurta.search(PUNE, Undertaking("vehicle", (Native(26, Sign.PISCES),)), *FEBRUARY)
    assert [each.date for each in hers] == [each.date for each in anyone]
    best, *_, worst = muhurta.ranked(hers)
    assert "good_tara" in [reason.key for reason in best.reasons]
    assert not worst.suits_everyone


def test_the_hours_offered_are_clear_of_rahu_kalam():
    for verdict in muhurta.search(PUNE, Undertaking("general"), *FEBRUARY):
        rahu = hours.pauses(PUNE.day(verdict.date))["rahu_kalam"]
        assert not verdict.is_handy or not any(map(rahu.shared_with, verdict.hours))


def test_no_journey_sets_out_towards_the_shool():
    found = muhurta.search(PUNE, Undertaking("travel", towards=Direction.WEST), *FEBRUARY)
    assert found
    assert {"Sun", "Fri"}.isdisjoint(f"{each.date:%a}" for each in found)


def test_a_search_has_a_longest_span():
    with pytest.raises(ValueError, match="731 days"):
        muhurta.search(PUNE, Undertaking("work"), FEBRUARY[0], dt.date(2030, 1, 1))
