"""Where the lagna and each graha stand in the birth chart, and how."""

import datetime as dt
from typing import Literal

from charts.jyotish import dignity as standing
from charts.jyotish import drishti, ephemeris
from charts.jyotish.dashas import nakshatra_lord
from charts.jyotish.position import Position
from charts.jyotish.terms import GRAHAS, PLANETS, THE_FIVE, Graha, Sign
from charts.jyotish.vargas import is_vargottama
from charts.subjects.sheet import Given
from charts.subjects.subject import Subject, working

Point = Graha | Literal["lagna"]
POINTS: tuple[Point, ...] = ("lagna", *Graha)

SUBJECT = Subject("placements", order=10)


@SUBJECT.value(POINTS, steady=True)
def sign(given: Given, point: Point) -> Sign:
    return position.compute(given, point).sign


@SUBJECT.value(POINTS, shape="range")
def position(given: Given, point: Point) -> Position:
    return given.lagna if point == "lagna" else given.chart.grahas[point]


@SUBJECT.value(POINTS, kind="star", steady=True)
def nakshatra(given: Given, point: Point) -> int:
    return position.compute(given, point).nakshatra


@SUBJECT.value(POINTS, steady=True)
def pada(given: Given, point: Point) -> int:
    return position.compute(given, point).pada


@SUBJECT.value(GRAHAS, kind="nth")
def house(given: Given, graha: Graha) -> int:
    return given.chart.sign(graha).counted_from(given.lagna.sign)


@SUBJECT.value([graha for graha in Graha if graha is not Graha.MOON], kind="counted")
def from_moon(given: Given, graha: Graha) -> int:
    return given.chart.house_from(Graha.MOON, graha)


@SUBJECT.value(PLANETS, steady=True)
def dignity(given: Given, graha: Graha) -> standing.Dignity | None:
    return standing.dignity(graha, given.chart.grahas[graha])


@SUBJECT.value(THE_FIVE)
def retrograde(given: Given, graha: Graha) -> bool:
    return given.chart.grahas[graha].retrograde


@SUBJECT.value(PLANETS[1:])
def combust(given: Given, graha: Graha) -> bool:
    return standing.is_combust(given.chart, graha)


@SUBJECT.value(POINTS)
def vargottama(given: Given, point: Point) -> bool:
    return is_vargottama(position.compute(given, point))


@SUBJECT.value(PLANETS, kind="nth")
def rules(given: Given, graha: Graha) -> tuple[int, ...]:
    return given.timed.houses_ruled(graha)


@SUBJECT.value(PLANETS, kind="nth")
def aspected_houses(given: Given, graha: Graha) -> tuple[int, ...]:
    return drishti.aspected_houses(given.timed, graha)


@working
def aspected_signs(given: Given, graha: Graha) -> tuple[Sign, ...]:
    return drishti.aspected_signs(given.chart, graha)


@working
def aspected_grahas(given: Given, graha: Graha) -> tuple[Graha, ...]:
    return tuple(other for other in Graha if drishti.aspects(given.chart, graha, other))


@working
def conjunct(given: Given, graha: Graha) -> tuple[Graha, ...]:
    return given.chart.conjunct(graha)


@working
def star_lord(given: Given, point: Point) -> Graha:
    return nakshatra_lord(nakshatra.compute(given, point))


@working
def friendship(given: Given, planet: Graha, other: Graha) -> int:
    return standing.compound_regard(given.chart, planet, other)


@working
def born(given: Given) -> dt.datetime:
    return given.chart.instant


@working
def ayanamsa(given: Given) -> float:
    """In degrees. It moves by less than a second of arc in a day, so any one chart gives it."""
    return ephemeris.ayanamsa_deg(given.kundlis[0].charts[0].instant, given.chart.options)


@working
def tropical(given: Given, point: Point) -> Sign:
    """Its sign in the Western zodiac, which starts from the equinox."""
    return Position((position.compute(given, point).longitude + ayanamsa.compute(given)) % 360).sign


@working
def retrogrades(given: Given) -> tuple[Graha, ...]:
    return tuple(graha for graha in Graha if retrograde.compute(given, graha))
