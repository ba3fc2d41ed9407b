"""The annual chart. A year is named by the calendar year of the birthday that opens it."""

import datetime as dt
from functools import lru_cache

from charts.jyotish import varshaphal
from charts.jyotish.birth import Birth
from charts.jyotish.search import Span
from charts.jyotish.terms import GRAHAS, Graha, Sign
from charts.person import Person
from charts.subjects.periods import PERIODS
from charts.subjects.sheet import Given, Missing, Sheet
from charts.subjects.subject import Subject, Years, working

# The return drifts from the birthday by a day in sixty years.
_WELL_BEGUN = dt.timedelta(days=10)
_GOOD_FOR_MUNTHA = (1, 2, 3, 5, 9, 10, 11)


def _day_in(birth: Birth, year: int) -> dt.date:
    return birth.date + dt.timedelta(days=365.25 * (year - birth.date.year)) + _WELL_BEGUN


def _year(sheet: Sheet) -> int:
    return year_running(sheet).known or sheet.setting.date.year


def _welcome(house: int, sheet: Sheet) -> str:
    return "" if house in _GOOD_FOR_MUNTHA else "hard"


def _running(sheet: Sheet) -> list[int]:
    return [_year(sheet)]


SUBJECT = Subject("varshaphal", order=80, tab="varshaphal", years=Years(_year, _day_in))


@SUBJECT.value(_running, shape="range", under="varshaphal")
def begins(given: Given, year: int) -> dt.datetime:
    return whole.compute(given, year).chart.instant


@SUBJECT.value(_running, shape="range", kind="time", under="varshaphal")
def hour(given: Given, year: int) -> dt.datetime:
    return begins.compute(given, year)


@SUBJECT.value(_running)
def lagna(given: Given, year: int) -> Sign:
    rising = whole.compute(given, year).chart.lagna
    assert rising is not None
    return rising.sign


@SUBJECT.value(_running)
def muntha(given: Given, year: int) -> Sign:
    return whole.compute(given, year).muntha


@SUBJECT.value(_running, kind="nth", under="varshaphal.muntha", variant=_welcome)
def muntha_house(given: Given, year: int) -> int:
    return muntha.compute(given, year).counted_from(lagna.compute(given, year))


@SUBJECT.value(_running, kind="the", detail=True)
def muntha_lord(given: Given, year: int) -> Graha:
    return muntha.compute(given, year).lord


@SUBJECT.value(_running, kind="the")
def lord(given: Given, year: int) -> Graha:
    return whole.compute(given, year).lord


@SUBJECT.value(_running, GRAHAS, under="varshaphal", detail=True)
def sign(given: Given, year: int, graha: Graha) -> Sign:
    return whole.compute(given, year).chart.sign(graha)


@SUBJECT.value(_running, GRAHAS, kind="nth", under="varshaphal", detail=True)
def house(given: Given, year: int, graha: Graha) -> int:
    return sign.compute(given, year, graha).counted_from(lagna.compute(given, year))


@SUBJECT.value(detail=True, **PERIODS)
def mudda(given: Given) -> tuple[Span[Graha], ...]:
    return varshaphal.mudda(given.timed, year_running.compute(given) - given.birth.date.year)


@working
def year_running(given: Given) -> int:
    if given.setting.at < given.timed.instant:
        raise Missing("birth")
    return varshaphal.age_at(given.timed, given.setting.at) + given.birth.date.year


@working
def whole(given: Given, year: int) -> varshaphal.Varsha:
    year_running.compute(given)
    return _of(Person(given.birth, given.chart.options), year - given.birth.date.year)


@lru_cache(maxsize=64)
def _of(person: Person, age: int) -> varshaphal.Varsha:
    return varshaphal.varsha(person.kundli.charts[0], age)
