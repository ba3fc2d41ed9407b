"""The almanac at birth."""

import datetime as dt

from charts.jyotish import panchang
from charts.jyotish.terms import Graha
from charts.subjects.sheet import Given
from charts.subjects.subject import Subject, working

SUBJECT = Subject("birth_panchang", order=35)


@SUBJECT.value(kind="tithi")
def tithi(given: Given) -> int:
    return _limbs(given).tithi


@SUBJECT.value(kind="nitya_yoga")
def yoga(given: Given) -> int:
    return _limbs(given).yoga


@SUBJECT.value(kind="karana")
def karana(given: Given) -> int:
    return _limbs(given).karana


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
    return panchang.lunar_month(given.chart.instant, given.chart.options)


def _limbs(given: Given) -> panchang.Limbs:
    return panchang.limbs(given.chart.grahas[Graha.SUN], given.chart.moon)
