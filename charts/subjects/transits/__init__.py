"""The moving sky, counted from a birth chart where there is one."""

import datetime as dt
from collections.abc import Iterator
from functools import lru_cache

from charts.jyotish import ephemeris, gochar
from charts.jyotish.position import Position
from charts.jyotish.search import next_change
from charts.jyotish.terms import GRAHAS, THE_FIVE, Graha, Sign
from charts.jyotish.transits import LONGEST_STAY, Change, Transit, transits
from charts.subjects.sheet import Given, Sheet
from charts.subjects.subject import Subject, working

# Ketu always changes sign with Rahu.
SLOW = (Graha.JUPITER, Graha.SATURN, Graha.RAHU)
_QUICK = (Graha.SUN, Graha.MARS, Graha.MERCURY, Graha.VENUS)
_SOON = dt.timedelta(days=45)
_MOST_SOON = 5
_MOON_STAY = dt.timedelta(days=3)

SUBJECT = Subject("transits", order=90, people=0, tab="transits", is_daily=True)

_position = lru_cache(maxsize=8192)(ephemeris.position)


def _variant(change: Transit, sheet: Sheet) -> str:
    return change.change + ("_past" if change.instant < sheet.setting.now else "")


@SUBJECT.value(GRAHAS)
def sign(given: Given, graha: Graha) -> Sign:
    return given.setting.sky.sign(graha)


@SUBJECT.value(GRAHAS, kind="star")
def nakshatra(given: Given, graha: Graha) -> int:
    return given.setting.sky.grahas[graha].nakshatra


@SUBJECT.value(THE_FIVE)
def retrograde(given: Given, graha: Graha) -> bool:
    return given.setting.sky.grahas[graha].retrograde


@SUBJECT.value(GRAHAS, kind="counted")
def from_moon(given: Given, graha: Graha) -> int:
    return sign.compute(given, graha).counted_from(given.chart.moon.sign)


@SUBJECT.value(GRAHAS, kind="counted")
def from_lagna(given: Given, graha: Graha) -> int:
    return sign.compute(given, graha).counted_from(given.lagna.sign)


@SUBJECT.value(shape="list", variant=_variant)
def coming(given: Given) -> tuple[Transit, ...]:
    """The next few changes, and the next sign of the Moon and of each slow graha."""
    return tuple(sorted(set(_coming(given)), key=lambda change: change.instant))


@working
def position(given: Given, graha: Graha) -> Position:
    return given.setting.sky.grahas[graha]


@working
def position_at(given: Given, graha: Graha, moment: dt.datetime) -> Position:
    """For following one graha through time, without casting the whole sky at each step."""
    return _position(graha, moment, given.setting.options)


@working
def judged(given: Given, graha: Graha) -> gochar.Gochar:
    return gochar.gochar(given.chart.moon.sign, given.setting.sky)[graha]


@working
def changes(
    given: Given, grahas: tuple[Graha, ...], start: dt.datetime, end: dt.datetime
) -> tuple[Transit, ...]:
    return tuple(transits(start, end, grahas, given.setting.options))


def _coming(given: Given) -> Iterator[Transit]:
    at, options = given.setting.at, given.setting.options

    def moon_sign(moment: dt.datetime) -> Sign:
        return ephemeris.position(Graha.MOON, moment, options).sign

    # Asking `transits` would work out a whole year of the Moon for this one change.
    if leaves := next_change(moon_sign, at, at + _MOON_STAY, _MOON_STAY / 3):
        yield Transit(leaves, Graha.MOON, Change.INGRESS, moon_sign(leaves))
    yield from changes.compute(given, (*_QUICK, *SLOW), at, at + _SOON)[:_MOST_SOON]
    for graha in SLOW:
        ahead = changes.compute(given, (graha,), at, at + LONGEST_STAY)
        yield next(each for each in ahead if each.change is Change.INGRESS)
