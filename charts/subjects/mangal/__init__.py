"""Mangal dosha, counted from the lagna (the main test), the Moon and Venus."""

from typing import Literal

from charts.jyotish.mangal import MangalTest, mangal_from
from charts.jyotish.terms import Graha
from charts.subjects import placements
from charts.subjects.placements import Point
from charts.subjects.sheet import Given
from charts.subjects.subject import Subject, working

ORIGINS: tuple[Point, ...] = ("lagna", Graha.MOON, Graha.VENUS)

SUBJECT = Subject("mangal", order=55)


@SUBJECT.value(ORIGINS, steady=True)
def dosha(given: Given, origin: Point) -> Literal["absent", "present", "cancelled"]:
    found = test.compute(given, origin)
    return "cancelled" if found.cancellations else "present" if found.present else "absent"


@working
def test(given: Given, origin: Point) -> MangalTest:
    """Mars's house from the origin, and what cancels the dosha."""
    return mangal_from(given.chart, placements.sign.compute(given, origin))
