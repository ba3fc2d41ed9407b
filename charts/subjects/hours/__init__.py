"""The favoured and avoided hours of one day, where she is. The day runs to the next sunrise."""

import datetime as dt
from collections.abc import Callable, Sequence
from typing import Any

from charts.jyotish.almanac import hours
from charts.jyotish.almanac.days import Day
from charts.jyotish.almanac.hours import CHOGHADIYAS, Direction
from charts.jyotish.panchang import Interval, weekday
from charts.jyotish.search import Span
from charts.jyotish.terms import PLANETS, Graha
from charts.subjects.sheet import Given
from charts.subjects.subject import Subject, working

_SYSTEMS: dict[str, Callable[[Day], Sequence[Span[Any]]]] = {
    "choghadiya": hours.choghadiya,
    "gowri": hours.gowri,
    "hora": hours.hora,
}

SUBJECT = Subject("hours", order=101, people=0)


@working
def day(given: Given) -> Day:
    return given.site.day(given.setting.date)


@working
def cut_into(given: Given, system: str) -> tuple[Span[str], ...]:
    """Every choghadiya, Gowri part or hora, in order. None where the Sun does not rise and set."""
    return tuple(_SYSTEMS[system](day.compute(given)))


@SUBJECT.value(CHOGHADIYAS, shape="list")
def choghadiya(given: Given, name: str) -> tuple[Span[str], ...]:
    return tuple(each for each in cut_into.compute(given, "choghadiya") if each.value == name)


@SUBJECT.value(PLANETS, shape="list")
def hora(given: Given, graha: Graha) -> tuple[Span[str], ...]:
    return tuple(each for each in cut_into.compute(given, "hora") if each.value == graha)


@SUBJECT.value(shape="list")
def nalla_neram(given: Given) -> tuple[Interval, ...]:
    return tuple(hours.nalla_neram(day.compute(given)))


@working
def good(given: Given) -> tuple[Interval, ...]:
    return tuple(hours.good_hours(day.compute(given)))


@working
def avoided(given: Given) -> tuple[Interval, ...]:
    return tuple(hours.avoided_hours(day.compute(given)))


@SUBJECT.value()
def brahma_muhurta(given: Given) -> Interval | None:
    return hours.brahma_muhurta(given.site, day.compute(given))


@SUBJECT.value(shape="list")
def durmuhurta(given: Given) -> tuple[Interval, ...]:
    return tuple(hours.durmuhurta(day.compute(given)))


@SUBJECT.value(shape="list")
def varjyam(given: Given) -> tuple[Interval, ...]:
    return tuple(hours.varjyam(given.site, day.compute(given)))


@SUBJECT.value(kind="time")
def moonrise(given: Given) -> dt.datetime | None:
    return given.site.moonrise(day.compute(given))


@SUBJECT.value(kind="time")
def moonset(given: Given) -> dt.datetime | None:
    return given.site.moonset(day.compute(given))


@SUBJECT.value(kind="direction")
def disha_shool(given: Given) -> Direction:
    return hours.disha_shool(weekday(given.setting.date))


@SUBJECT.value(shape="list")
def bhadra(given: Given) -> tuple[Interval, ...]:
    today = day.compute(given)
    return tuple(hours.bhadra(given.site, today.sunrise, today.end))


@SUBJECT.value()
def panchak(given: Given) -> Interval:
    """The one that touches this day, or else the next."""
    site = given.calendar_site
    return hours.next_panchak(site, site.day(given.setting.date).sunrise)
