"""Guru balam: Jupiter's transit over the birth Moon, which the South consults for a wedding."""

import datetime as dt

from charts.jyotish.panchang import Interval
from charts.jyotish.poruthams import GURU_BALAM_PLACES
from charts.jyotish.terms import Graha
from charts.jyotish.transits import stays
from charts.subjects.sheet import Given
from charts.subjects.subject import Subject, tense

SUBJECT = Subject("guru_balam", order=84, tab="family")

# The longest wait is through three signs.
_AHEAD = dt.timedelta(days=4 * 366)


@SUBJECT.value(steady=True)
def present(given: Given) -> bool:
    jupiter = given.setting.sky.sign(Graha.JUPITER)
    return jupiter.counted_from(given.moons[0].sign) in GURU_BALAM_PLACES


@SUBJECT.value(shape="list", variant=tense, under="guru_balam.present")
def spells(given: Given) -> tuple[Interval, ...]:
    """The one under way, if any, and the next."""
    at, moon = given.setting.at, given.moons[0].sign
    ahead = stays(Graha.JUPITER, at, at + _AHEAD, given.setting.options)
    good = [each for each in ahead if each.value.counted_from(moon) in GURU_BALAM_PLACES]
    return tuple(Interval(each.start, each.end) for each in good[: 1 + (good[0].start <= at)])
