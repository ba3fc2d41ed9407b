"""What a family asks of a new baby's star: the name's first syllable, and gandamoola."""

import datetime as dt

from charts.jyotish.angles import STAR
from charts.jyotish.search import Span
from charts.subjects.sheet import Given
from charts.subjects.subject import Subject, working

SUBJECT = Subject("newborn", order=83, tab="family")

GANDAMOOLA_STARS = (1, 9, 10, 18, 19, 27)


@SUBJECT.value(kind="syllable", steady=True)
def syllable(given: Given) -> int:
    """Each of the zodiac's 108 padas has one."""
    return given.moons[0].part(108) + 1


@SUBJECT.value(steady=True)
def gandamoola(given: Given) -> bool:
    return given.moons[0].nakshatra in GANDAMOOLA_STARS


@working
def of_the_star(given: Given) -> tuple[int, ...]:
    """The syllables of all four padas."""
    first = given.moons[0].nakshatra * 4 - 3
    return tuple(range(first, first + 4))


@working
def star_returns(given: Given) -> Span[int]:
    """For the first time after the birth, which is when the rite is customary."""
    chart = given.chart
    return STAR.next(chart.moon.nakshatra, chart.instant + dt.timedelta(days=2), chart.options)
