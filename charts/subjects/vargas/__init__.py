"""The divisional charts."""

from charts.jyotish.terms import GRAHAS, Graha, Sign
from charts.jyotish.vargas import DIVISIONS, Varga, varga, varga_sign
from charts.subjects.placements import POINTS, Point, position
from charts.subjects.sheet import Given
from charts.subjects.subject import Subject, working

SUBJECT = Subject("vargas", order=20, tab="vargas")


@SUBJECT.value(DIVISIONS[1:], POINTS)
def sign(given: Given, division: int, point: Point) -> Sign:
    return varga_sign(position.compute(given, point), division)


@SUBJECT.value(DIVISIONS[1:], GRAHAS, kind="nth", detail=True)
def house(given: Given, division: int, graha: Graha) -> int:
    return sign.compute(given, division, graha).counted_from(sign.compute(given, division, "lagna"))


@working
def whole(given: Given, division: int) -> Varga:
    """Every sign at once, for a drawing. Only the rasi means anything without a time."""
    return varga(given.chart if division == 1 else given.timed, division)
