"""KP: the cusps, and the star, sub and sub-sub lords of each cusp and graha."""

from collections.abc import Sequence

from charts.jyotish import kp
from charts.jyotish.bhavas import house_among
from charts.jyotish.position import Position
from charts.jyotish.terms import GRAHAS, HOUSES, Graha
from charts.subjects.sheet import Given, Missing
from charts.subjects.subject import Entry, Subject, working

POINTS = (*HOUSES, *GRAHAS)  # a house stands for its cusp

SUBJECT = Subject("kp", order=82, tab="kp")


def _of_which(entry: Entry) -> dict[str, object]:
    return {"variant": "of_graha" if isinstance(entry.args[0], Graha) else "clause"}


_LORD = {"kind": "the", "shares": "kp.lord", "context": _of_which}


@SUBJECT.value(POINTS, **_LORD)
def sub(given: Given, point: Graha | int) -> Graha:
    return kp.lords(position.compute(given, point))[1]


@SUBJECT.value(POINTS, detail=True, **_LORD)
def star(given: Given, point: Graha | int) -> Graha:
    return kp.lords(position.compute(given, point))[0]


@SUBJECT.value(POINTS, detail=True, **_LORD)
def sub_sub(given: Given, point: Graha | int) -> Graha:
    return kp.lords(position.compute(given, point))[2]


@SUBJECT.value(HOUSES, shape="range", detail=True)
def cusp(given: Given, house: int) -> Position:
    return _cusps(given)[house - 1]


@SUBJECT.value(GRAHAS, kind="nth", under="kp", detail=True)
def house(given: Given, graha: Graha) -> int:
    return house_among(_cusps(given), position.compute(given, graha))


@SUBJECT.value(GRAHAS, kind="nth", detail=True)
def signifies(given: Given, graha: Graha) -> tuple[int, ...]:
    return kp.signified(graha, given.timed.grahas, _cusps(given))


@working
def position(given: Given, point: Graha | int) -> Position:
    return given.timed.grahas[point] if isinstance(point, Graha) else cusp.compute(given, point)


def _cusps(given: Given) -> Sequence[Position]:
    if (cusps := kp.cusps(given.timed)) is None:
        raise Missing("latitude")
    return cusps
