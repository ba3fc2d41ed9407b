"""Papasamyam: whether the malefics weigh alike in a bride's chart and a groom's."""

from dataclasses import replace

from charts.jyotish.poruthams import PAPA_WEIGHTS, papas_from
from charts.jyotish.terms import Graha
from charts.subjects import placements
from charts.subjects.sheet import Given, Missing
from charts.subjects.subject import Subject, working

SIDES = ("bride", "groom")

SUBJECT = Subject("papasamyam", order=82, people=2)


@SUBJECT.value()
def balanced(given: Given) -> bool:
    return points.compute(given, "bride") <= points.compute(given, "groom")


@SUBJECT.value(SIDES, kind="g")
def points(given: Given, side: str) -> float:
    return sum(
        weight * len(counted.compute(given, side, origin))
        for origin, weight in PAPA_WEIGHTS.items()
    )


@working
def counted(given: Given, side: str, origin: str) -> tuple[Graha, ...]:
    if not given.charts:
        raise Missing("chart")
    alone = replace(given, charts=(given.charts[SIDES.index(side)],))
    sign = placements.sign.compute(alone, "lagna" if origin == "lagna" else Graha(origin))
    return papas_from(alone.chart, sign)
