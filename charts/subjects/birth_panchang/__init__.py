"""The almanac at birth."""

import datetime as dt

from charts.jyotish import panchang
from charts.jyotish.chart import Chart
from charts.jyotish.terms import Graha
from charts.subjects.sheet import Given
from charts.subjects.subject import Subject, working

SUBJECT = Subject("birth_panchang", order=35)


@SUBJECT.value(kind="tithi", steady=True)
def tithi(given: Given) -> int:
    return _limbs(given.chart).tithi


@SUBJECT.value(kind="nitya_yoga", steady=True)
def yoga(given: Given) -> int:
    return _limbs(given.chart).yoga


@SUBJECT.value(kind="karana", steady=True)
def karana(given: Given) -> int:
    return _limbs(given.chart).karana


@working
def weekday(given: Given) -> int:
    """By the calendar; 0 is Sunday."""
    return panchang.weekday(given.birth.date)


@working
def vara(given: Given) -> int:
    """From sunrise to sunrise."""
    return panchang.birth_panchang(given.birth, given.chart).vara


@working
def sunrise(given: Given) -> dt.datetime | None:
    birth = given.birth
    return panchang.sunrise_on(birth.date, birth.lat, birth.lon, birth.clock)


@working
def month(given: Given) -> panchang.LunarMonth:
    # It changes only with the fortnight, so the day's first chart in this one spares a search.
    waning = _limbs(given.chart).tithi > 15
    first = next(each for each in given.kundlis[0].charts if (_limbs(each).tithi > 15) == waning)
    return panchang.lunar_month(first.instant, first.options)


def _limbs(chart: Chart) -> panchang.Limbs:
    return panchang.limbs(chart.grahas[Graha.SUN], chart.moon)
