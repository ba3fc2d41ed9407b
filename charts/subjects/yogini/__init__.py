"""Yogini dasha: eight periods in a cycle of 36 years."""

import datetime as dt

from charts.jyotish.search import Span
from charts.jyotish.yogini import yogini_parts, yoginis
from charts.subjects.periods import PERIODS, running_parts
from charts.subjects.sheet import Given
from charts.subjects.subject import Subject

_LISTED_FOR = dt.timedelta(days=90 * 365.25)

SUBJECT = Subject("yogini", order=78, tab="dashas")


@SUBJECT.value(kind="yoginis", under="yogini", **PERIODS)
def periods(given: Given) -> tuple[Span[int], ...]:
    last = max(given.timed.instant + _LISTED_FOR, given.setting.at)
    return tuple(period for period in yoginis(given.timed) if period.start <= last)


@SUBJECT.value(kind="yoginis", **PERIODS)
def parts(given: Given) -> tuple[Span[int], ...]:
    return running_parts(given, periods.compute(given), yogini_parts)
