"""The points that each house earns, for each planet and in all."""

from charts.jyotish.ashtakavarga import Ashtakavarga, ashtakavarga
from charts.jyotish.terms import HOUSES, PLANETS, Graha
from charts.subjects.sheet import Given, Missing
from charts.subjects.subject import Subject, working

AVERAGE = 28

SUBJECT = Subject("ashtakavarga", order=70)


@SUBJECT.value(HOUSES)
def total(given: Given, house: int) -> int:
    return table.compute(given).sarva[given.lagna.sign.nth(house) - 1]


@SUBJECT.value(PLANETS, HOUSES, detail=True)
def points(given: Given, planet: Graha, house: int) -> int:
    return table.compute(given).planets[planet][given.lagna.sign.nth(house) - 1]


@working
def table(given: Given) -> Ashtakavarga:
    if (found := ashtakavarga(given.chart)) is None:
        raise Missing("time")
    return found
