"""Stretches of days: those in which weddings wait, and the lunar and solar months."""

import datetime as dt
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby, takewhile

from charts.jyotish import ephemeris
from charts.jyotish.almanac.days import DAY, Day, Site
from charts.jyotish.angles import SUN_SIGN, TITHI
from charts.jyotish.panchang import lunar_month
from charts.jyotish.terms import Graha, Sign

SEASONS = (
    "adhika", "kharmas", "chaturmas", "pitru_paksha", "holashtak", "jupiter_set", "venus_set",
)  # fmt: skip
# From a month and tithi up to, but without, another.
_LUNAR = {
    "chaturmas": ((4, 11), (8, 11)),
    "pitru_paksha": ((6, 16), (7, 1)),
    "holashtak": ((12, 8), (12, 16)),
}
# Degrees from the Sun, direct and retrograde. Venus's usual 10 loses days that almanacs list.
_SET = {"jupiter_set": (Graha.JUPITER, 11, 11), "venus_set": (Graha.VENUS, 6, 8)}
_LONGEST_WAIT = 1200 * DAY  # for an adhika month


@dataclass(frozen=True, slots=True)
class Days:
    """Both included."""

    start: dt.date
    end: dt.date


def holds(season: str, site: Site, day: Day) -> bool:
    """At its sunrise; but a solar month goes by sunset."""
    at, options = day.sunrise, site.options
    if season == "kharmas":
        return SUN_SIGN.at(day.sunset, options).value in (Sign.SAGITTARIUS, Sign.PISCES)
    if season in _SET:
        graha, direct, retrograde = _SET[season]
        it, sun = (ephemeris.position(each, at, options) for each in (graha, Graha.SUN))
        return it.arc_to(sun) < (retrograde if it.retrograde else direct)
    month = lunar_month(at, options)
    if season == "adhika":
        return month.adhika
    opens, closes = _LUNAR[season]
    # An adhika month comes before the whole of the one that it is named after.
    return opens <= (month.amanta, 0 if month.adhika else TITHI.at(at, options).value) < closes


def coming(season: str, site: Site, date: dt.date) -> Days:
    """The one that holds on `date`, or else the next."""
    return _stretch(lambda day: holds(season, site, day), site, date)


def coming_month(month: int, reckoning: str, site: Site, date: dt.date) -> Days:
    """By the "amanta", "purnimanta" or "solar" reckoning. An adhika month is not it."""

    def is_in_it(day: Day) -> bool:
        if reckoning == "solar":
            return SUN_SIGN.at(day.sunset, site.options).value == month
        found = lunar_month(day.sunrise, site.options)
        return getattr(found, reckoning) == month and not found.adhika

    return _stretch(is_in_it, site, date)


def _stretch(test: Callable[[Day], bool], site: Site, date: dt.date) -> Days:
    def backwards() -> Iterator[Day]:
        return (site.day(date - DAY * step) for step in range(_LONGEST_WAIT.days))

    runs = groupby(site.days(date, date + _LONGEST_WAIT), test)
    days = [*takewhile(test, backwards()), *next(run for is_in, run in runs if is_in)]
    return Days(min(day.date for day in days), days[-1].date)
