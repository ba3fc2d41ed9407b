"""For trying a birth time: how long each varga's lagna holds, and what a few minutes change."""

from charts.jyotish.certainty import varga_lagna
from charts.jyotish.search import Span
from charts.jyotish.terms import Sign
from charts.subjects.sheet import Given
from charts.subjects.subject import Subject, working

SUBJECT = Subject("birth_time", order=93, tab="birth_time")


@working
def holds(given: Given, division: int) -> Span[Sign]:
    return varga_lagna(given.timed, division)
