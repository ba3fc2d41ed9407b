"""Jaimini's seven chara karakas: the planets ranked by their degrees within a sign."""

from charts.jyotish.terms import PLANETS, Graha
from charts.subjects.sheet import Given
from charts.subjects.subject import Subject

ROLES = ("atma", "amatya", "bhratri", "matri", "putra", "gnati", "dara")

SUBJECT = Subject("karakas", order=75)


@SUBJECT.value(ROLES, kind="the")
def karaka(given: Given, role: str) -> Graha:
    ranked = sorted(PLANETS, key=lambda graha: -given.chart.grahas[graha].degree)
    return ranked[ROLES.index(role)]
