"""Jaimini's chara dasha, whose periods belong to signs."""

from charts.jyotish.jaimini import chara_dashas, chara_parts
from charts.jyotish.search import Span
from charts.jyotish.terms import Sign
from charts.subjects.periods import PERIODS, running_parts
from charts.subjects.sheet import Given
from charts.subjects.subject import Subject

SUBJECT = Subject("chara", order=79, tab="dashas")


@SUBJECT.value(under="chara", **PERIODS)
def periods(given: Given) -> tuple[Span[Sign], ...]:
    return chara_dashas(given.timed)


@SUBJECT.value(**PERIODS)
def parts(given: Given) -> tuple[Span[Sign], ...]:
    return running_parts(given, periods.compute(given), chara_parts)
