"""The twelve whole-sign houses: each one's sign, lord and occupants."""

from charts.jyotish.terms import HOUSES, Graha, Sign
from charts.subjects import placements
from charts.subjects.sheet import Given
from charts.subjects.subject import Subject, working

SUBJECT = Subject("houses", order=15)


@SUBJECT.value(HOUSES)
def sign(given: Given, house: int) -> Sign:
    return given.lagna.sign.nth(house)


@SUBJECT.value(HOUSES, kind="the")
def lord(given: Given, house: int) -> Graha:
    return sign.compute(given, house).lord


@SUBJECT.value(HOUSES, kind="nth")
def lord_sits(given: Given, house: int) -> int:
    return placements.house.compute(given, lord.compute(given, house))


@SUBJECT.value(HOUSES, kind="the")
def occupants(given: Given, house: int) -> tuple[Graha, ...]:
    return given.chart.occupants(sign.compute(given, house))


@working
def aspected_by(given: Given, house: int) -> tuple[Graha, ...]:
    return tuple(each for each in Graha if house in placements.aspected_houses.compute(given, each))


@working
def in_sign(given: Given, which: Sign) -> tuple[Graha, ...]:
    """Needs no lagna."""
    return given.chart.occupants(which)
