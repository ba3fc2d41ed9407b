"""Gulika and Mandi, the two points that rise in Saturn's share of the day or night of birth."""

from charts.jyotish.daylight import UPAGRAHAS, upagraha
from charts.jyotish.position import Position
from charts.subjects.sheet import Given, Missing
from charts.subjects.subject import Subject

SUBJECT = Subject("upagrahas", order=73, tab="bhavas", aliases=tuple(UPAGRAHAS))


@SUBJECT.value(UPAGRAHAS, shape="range")
def point(given: Given, name: str) -> Position:
    if (found := upagraha(given.timed, name)) is None:
        raise Missing("latitude")
    return found
