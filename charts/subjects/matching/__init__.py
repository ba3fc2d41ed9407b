"""Ashtakoota: the 36 points of a bride and a groom."""

from dataclasses import replace
from functools import lru_cache

from charts.jyotish import matching
from charts.jyotish.matching import MAXIMUM, Koota, Match
from charts.jyotish.moons import Moons, ToldMoon
from charts.jyotish.rule import Rule
from charts.person import Person
from charts.setting import Setting
from charts.subjects import mangal
from charts.subjects.sheet import Given, Missing, Sheet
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


def sheet_for(setting: Setting, *sides: Person | ToldMoon) -> Sheet:
    """Of the whole charts if each side has one, and otherwise of the Moons alone."""
    people = [each for each in sides if isinstance(each, Person)]
    if len(people) == len(sides):
        return Sheet(setting, *people)
    return Sheet.of_moons(setting, *map(moons_of, sides))


def moons_of(side: Person | ToldMoon) -> Moons:
    return side.moons if isinstance(side, Person) else side.positions


@working
def match(given: Given) -> Match:
    return _match(*given.moons)


@working
def compared(given: Given, koota: str) -> Koota:
    return next(each for each in match.compute(given).kootas if each.key == koota)


@working
def exceptions(given: Given) -> tuple[Rule, ...]:
    return match.compute(given).exceptions


@working
def both_manglik(given: Given) -> bool:
    """From the lagna, which tradition says cancels the dosha."""
    if not given.charts:
        raise Missing("chart")
    hers, his = (mangal.test.compute(replace(given, charts=(c,)), "lagna") for c in given.charts)
    return hers.present and his.present


@working
def own_class(given: Given, koota: str) -> str | int:
    """One person's gana, nadi, yoni, varna or vashya: what a match would compare."""
    return compared.compute(replace(given, charts=(given.chart, given.chart)), koota).bride
