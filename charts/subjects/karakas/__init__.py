"""Jaimini's chara karakas: the planets ranked by their degrees within a sign."""

from charts.jyotish.jaimini import SEVEN_ROLES, karakas
from charts.jyotish.options import Karakas
from charts.jyotish.terms import Graha, Sign
from charts.jyotish.vargas import varga_sign
from charts.subjects.sheet import Given
from charts.subjects.subject import Subject, working

SUBJECT = Subject("karakas", order=75, tab="jaimini")


@SUBJECT.value(SEVEN_ROLES, kind="the")
def karaka(given: Given, role: str) -> Graha:
    return karakas(given.chart, eight=given.chart.options.karakas is Karakas.EIGHT)[role]


@SUBJECT.value(kind="the", detail=True)
def pitri(given: Given) -> Graha:
    """Only the scheme of eight has one."""
    return of_eight.compute(given, "pitri")


@SUBJECT.value(detail=True)
def karakamsa(given: Given) -> Sign:
    return varga_sign(given.timed.grahas[karaka.compute(given, "atma")], 9)


@working
def of_eight(given: Given, role: str) -> Graha:
    return karakas(given.chart, eight=True)[role]
