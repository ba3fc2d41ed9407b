"""How far the birth time could be out, or where a graha was through a day with no time."""

import datetime as dt
from functools import lru_cache

from charts.jyotish import certainty
from charts.jyotish.birth import Birth
from charts.jyotish.options import Options
from charts.jyotish.search import Span
from charts.jyotish.terms import Graha, Sign
from charts.person import Person
from charts.subjects.sheet import Given, Missing
from charts.subjects.subject import Subject, working

# Recorded times are commonly rounded to five minutes.
CLOSE = dt.timedelta(minutes=5)

SUBJECT = Subject("certainty", order=30)


@working
def holds(given: Given) -> certainty.Certainty:
    if (found := certainty.certainty(given.kundlis[0])) is None:
        raise Missing("time")
    return found


@working
def signs_of_day(given: Given, graha: Graha) -> tuple[Span[Sign], ...]:
    return _of_day(given.birth, given.chart.options, graha)[0]


@working
def nakshatras_of_day(given: Given, graha: Graha) -> tuple[Span[int], ...]:
    return _of_day(given.birth, given.chart.options, graha)[1]


@lru_cache(maxsize=64)
def _of_day(
    birth: Birth, options: Options, graha: Graha
) -> tuple[tuple[Span[Sign], ...], tuple[Span[int], ...]]:
    """The same for each chart that the birth could have, so it is searched for once."""
    kundli = Person(birth, options).kundli
    return certainty.signs_of_day(kundli, graha), certainty.nakshatras_of_day(kundli, graha)
