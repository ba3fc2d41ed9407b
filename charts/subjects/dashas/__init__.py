"""Vimshottari dashas: the periods of a life, at three levels."""

import datetime as dt
from dataclasses import replace

from charts.jyotish import dashas
from charts.jyotish.chart import Chart
from charts.jyotish.dashas import Period
from charts.jyotish.terms import Graha
from charts.subjects.sheet import Given, Sheet
from charts.subjects.subject import Subject, tense, working

LEVELS = (1, 2, 3)
_LONGEST_LIFE = dt.timedelta(days=dashas.CYCLE_YEARS * 365.25)

SUBJECT = Subject("dashas", order=40)


def _variant(period: Period, sheet: Sheet) -> str:
    """The first period began before the birth, so its start is never told."""
    if period.start < sheet.people[0].kundli.charts[0].instant:
        return "from_birth_past" if tense(period, sheet) else "from_birth"
    return tense(period, sheet)


def _possible_lords(sheet: Sheet) -> list[Graha]:
    return [each for each in lord(sheet, 1).options if each]


@SUBJECT.value(LEVELS, steady=True)
def lord(given: Given, level: int) -> Graha | None:
    """None before the birth. A day's doubt moves periods by years, so short ones need a time."""
    periods = dashas.running(given.chart if level == 1 else given.timed, given.setting.at)
    return periods[level - 1].lord if periods else None


@SUBJECT.value(_possible_lords, shape="range", kind="month")
def ends(given: Given, graha: Graha) -> dt.datetime:
    return mahadasha.compute(given, graha).end


@SUBJECT.value(shape="list", variant=_variant, shares="dashas.period")
def running(given: Given) -> tuple[Period, ...]:
    """The mahadasha, antardasha and pratyantardasha; empty before the birth."""
    return dashas.running(given.timed, given.setting.at)


@SUBJECT.value(shape="list", variant=_variant, shares="dashas.period")
def mahadashas(given: Given) -> tuple[Period, ...]:
    return of_life.compute(replace(given, charts=(given.timed,)))


@SUBJECT.value(shape="list", variant=_variant, shares="dashas.period")
def antardashas(given: Given) -> tuple[Period, ...]:
    """Those of the running mahadasha."""
    parts = (part for major in running.compute(given)[:1] for part in major.parts())
    return tuple(part for part in parts if part.end > given.chart.instant)


@SUBJECT.value(shape="list", variant=_variant, shares="dashas.period")
def following(given: Given) -> tuple[Period, ...]:
    """The next antardasha, or the next mahadasha if they turn together."""
    if not (now := running.compute(given)):
        return ()
    major, minor, _ = dashas.running(given.chart, now[1].end)
    return (major if major.lord is minor.lord else minor,)


@working
def of_life(given: Given) -> tuple[Period, ...]:
    """The nine mahadashas from birth, and any more that a very long life has reached."""
    first = dashas.mahadashas(given.chart)
    if not first[-1].end <= given.setting.at < given.chart.instant + _LONGEST_LIFE:
        return first
    return (*first, *(p for p in dashas.mahadashas(given.chart, 1) if p.start <= given.setting.at))


@working
def periods(given: Given, level: int) -> tuple[Period, ...]:
    """Every period of one level in the 120 years from birth, and the cycle after."""
    found = [*dashas.mahadashas(given.timed), *dashas.mahadashas(given.timed, 1)]
    for _ in range(level - 1):
        found = [part for period in found for part in period.parts()]
    return tuple(period for period in found if period.end > given.chart.instant)


@working
def mahadasha(given: Given, graha: Graha) -> Period:
    """This graha's, in the cycle that is running or else in the first of her life."""
    # Chosen in the day's first chart, so that every possible chart dates the same period.
    earliest, at = given.kundlis[0].charts[0], given.setting.at
    meant = _nearest(earliest, graha, at)
    is_running = at >= earliest.instant and meant.holds_at(at)
    if at < earliest.instant + _LONGEST_LIFE and not is_running:
        meant = _ruled(earliest, graha, 0)
    return _nearest(given.chart, graha, meant.start)


@working
def ends_if_running(given: Given, graha: Graha) -> dt.datetime:
    """If it is running at all, it has not ended yet."""
    return max(ends.compute(given, graha), given.setting.at)


@working
def lord_after(given: Given, steps: int) -> Graha:
    """Of the mahadasha so many after the one that is running, or before it."""
    order = [period.lord for period in dashas.mahadashas(given.chart)]
    return order[(order.index(lord.compute(given, 1) or order[0]) + steps) % len(order)]


def _nearest(chart: Chart, graha: Graha, moment: dt.datetime) -> Period:
    """This graha's, in the cycle in which it starts closest to the moment."""
    first = _ruled(chart, graha, 0)
    cycle = round((moment - first.start) / _LONGEST_LIFE)
    return _ruled(chart, graha, cycle) if cycle else first


def _ruled(chart: Chart, graha: Graha, cycle: int) -> Period:
    return next(period for period in dashas.mahadashas(chart, cycle) if period.lord is graha)
