"""What supports and strains each area of life, and the seasons that tradition watches for it.

With no birth time the houses are counted from the Moon, and only what holds all day is a reason.
So each value here is known: read it with `.one`. `area` is any key of ALL_AREAS.
"""

import datetime as dt
from functools import lru_cache

from charts.jyotish.birth import Birth
from charts.jyotish.options import Options
from charts.jyotish.terms import Graha
from charts.person import Person
from charts.setting import LAST_DAY
from charts.subjects.judgement import natal, options, seasons
from charts.subjects.judgement.areas import ALL_AREAS, AREAS, Reason, Season
from charts.subjects.judgement.options import Leaning
from charts.subjects.judgement.seasons import Timeline, month_after
from charts.subjects.sheet import Given
from charts.subjects.subject import Subject, working

YEARS_AHEAD = 10
_MOST_WINDOWS = 3
# No season is held out for having a child, or for getting well.
WITH_WINDOWS = tuple(area for area in AREAS if area not in ("children", "wellbeing"))

SUBJECT = Subject("judgement", order=85)


@SUBJECT.value(WITH_WINDOWS, shape="list")
def windows(given: Given, area: str) -> tuple[Season, ...]:
    """The next few runs of supportive months, from this month or from when she is old enough."""
    grown = month_after(given.birth.date, 12 * ALL_AREAS[area].from_age)
    start = max(given.setting.date, grown)
    end = month_after(start, 12 * YEARS_AHEAD)
    return windows_within.compute(given, area, start, end)[:_MOST_WINDOWS]


@working
def promise(given: Given, area: str) -> tuple[Reason, ...]:
    """The supports and strains of the birth chart, weightiest first."""
    return _timeline(given, area).promise


@working
def condition(given: Given, graha: Graha) -> tuple[Reason, ...]:
    """How well one graha stands in the birth chart."""
    return natal.sure(_person(given).kundli.charts, lambda houses: natal.condition(houses, graha))


@working
def ties(given: Given, area: str, graha: Graha) -> tuple[Reason, ...]:
    """What a graha has to do with an area, and so what its periods would bring to it."""
    charts = _person(given).kundli.charts
    return natal.sure(charts, lambda houses: seasons.as_lord(houses, graha, ALL_AREAS[area]))


@working
def months(given: Given, area: str, start: dt.date, end: dt.date) -> tuple[Season, ...]:
    """Each month that the dates touch."""
    return _timeline(given, area).months(min(start, LAST_DAY), min(end, LAST_DAY))


@working
def season(given: Given, area: str, start: dt.date, end: dt.date) -> Season:
    """Those months as one, with their lean."""
    return seasons.joined(months.compute(given, area, start, end))


@working
def reasons(given: Given, area: str, start: dt.date, end: dt.date) -> tuple[Reason, ...]:
    """The periods and transits behind that lean, weightiest first."""
    return _timeline(given, area).reasons(min(start, LAST_DAY), min(end, LAST_DAY))


@working
def windows_within(given: Given, area: str, start: dt.date, end: dt.date) -> tuple[Season, ...]:
    return seasons.windows(months.compute(given, area, start, end))


@working
def peak(given: Given, area: str, start: dt.date, end: dt.date) -> Season:
    """The best few months between the dates, even if none of them is supportive."""
    return seasons.peak(months.compute(given, area, start, end))


@working
def leanings(given: Given, named: tuple[str, ...]) -> tuple[Leaning, ...]:
    """Some of OPTIONS, the most favoured first."""
    found = (options.leaning(_person(given).kundli, each, given.setting.at) for each in named)
    return tuple(sorted(found, key=lambda each: -each.score))


def _person(given: Given) -> Person:
    conventions = given.chart.options  # raises Missing where there is no chart
    return Person(given.birth, conventions)


def _timeline(given: Given, area: str) -> Timeline:
    person = _person(given)
    return _kept(person.birth, person.options, area)


@lru_cache(maxsize=256)
def _kept(birth: Birth, conventions: Options, area: str) -> Timeline:
    return Timeline(Person(birth, conventions).kundli, ALL_AREAS[area])
