"""Ashtakoota: the 36 points of a bride and a groom."""

from dataclasses import replace
from functools import lru_cache

from charts.jyotish import matching
from charts.jyotish.matching import MAXIMUM, Koota, Match
from charts.jyotish.position import Position
from charts.jyotish.rule import Rule
from charts.subjects import mangal
from charts.subjects.sheet import Given, Value
from charts.subjects.subject import Subject, working

SUBJECT = Subject("matching", order=80, people=2)

# With two unknown times there are some hundred pairs of Moons, and each value reads them all.
_match = lru_cache(maxsize=1024)(matching.match)


@SUBJECT.value(shape="range", kind="g")
def total(given: Given) -> float:
    return match.compute(given).total


@SUBJECT.value(MAXIMUM, shape="range", kind="g")
def points(given: Given, koota: str) -> float:
    return compared.compute(given, koota).points


def of_moons(bride: Position, groom: Position) -> Value[Match]:
    """For two Moons that come with no births."""
    return Value((_match(bride, groom),))


@working
def match(given: Given) -> Match:
    bride, groom = given.charts
    return _match(bride.moon, groom.moon)


@working
def compared(given: Given, koota: str) -> Koota:
    return next(each for each in match.compute(given).kootas if each.key == koota)


@working
def exceptions(given: Given) -> tuple[Rule, ...]:
    return match.compute(given).exceptions


@working
def both_manglik(given: Given) -> bool:
    """From the lagna, which tradition says cancels the dosha."""
    hers, his = (mangal.test.compute(replace(given, charts=(c,)), "lagna") for c in given.charts)
    return hers.present and his.present


@working
def own_class(given: Given, koota: str) -> str | int:
    """One person's gana, nadi, yoni, varna or vashya: what a match would compare."""
    return compared.compute(replace(given, charts=(given.chart, given.chart)), koota).bride
