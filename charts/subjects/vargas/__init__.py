"""The divisional charts."""

from charts.jyotish.terms import GRAHAS, Graha, Sign
from charts.jyotish.vargas import DIVISIONS, varga_sign
from charts.subjects.placements import POINTS, Point, position
from charts.subjects.sheet import Given
from charts.subjects.subject import Subject

SUBJECT = Subject("vargas", order=20)


@SUBJECT.value(DIVISIONS[1:], POINTS)
def sign(given: Given, division: int, point: Point) -> Sign:
    return varga_sign(position.compute(given, point), division)


@SUBJECT.value(DIVISIONS[1:], GRAHAS, kind="nth")
def house(given: Given, division: int, graha: Graha) -> int:
    return sign.compute(given, division, graha).counted_from(sign.compute(given, division, "lagna"))
