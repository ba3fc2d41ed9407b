"""Testing claims about periods, yogas and doshas against one birth chart."""

import datetime as dt

from charts.jyotish.dashas import Period
from charts.jyotish.sade_sati import Passage
from charts.jyotish.terms import Graha
from charts.subjects import dashas, mangal, placements, saturn, yogas
from charts.subjects.sheet import Given
from guardrails.claims.claims import Combination, Dasha, Point, Timing
from guardrails.claims.judging.dates import Stretch, fits


def dasha_holds(given: Given, dasha: Dasha, timing: Timing) -> bool:
    now = given.setting.now
    for level in (dasha.level,) if dasha.level else (1, 2):
        periods = _periods(given, level, dasha, timing)
        if dasha.lord is None:
            step = {"next": 1, "previous": -1}.get(timing.tense, 0)
            present = [at + step for at, period in enumerate(periods) if period.holds_at(now)]
            periods = [period for at, period in enumerate(periods) if at in present]
        elif timing.tense in ("next", "previous") and not timing.dates:
            if _is_adjacent(periods, dasha, 1 if timing.tense == "next" else -1, now):
                return True
            continue
        stretches = [Stretch((p.start,), (p.end,)) for p in periods if _is_meant(p, dasha)]
        # "It has begun", with no date, is said of the period that is running.
        when = Timing() if timing == Timing("begun") else timing
        if fits(stretches, when, now, given.chart.instant):
            return True
    return False


def _periods(given: Given, level: int, dasha: Dasha, timing: Timing) -> list[Period]:
    periods = list(dashas.of_life.compute(given))
    if level > 1:
        periods = [part for period in periods for part in period.parts()]
    if level > 2:
        now = given.setting.now
        near = [p for p in periods if p.lords == dasha.within or p.holds_at(now) or timing.dates]
        periods = [part for period in near for part in period.parts()]
    return periods


def _is_meant(period: Period, dasha: Dasha) -> bool:
    return dasha.lord in (period.lord, None) and period.lords[: len(dasha.within)] == dasha.within


def _is_adjacent(periods: list[Period], dasha: Dasha, step: int, now: dt.datetime) -> bool:
    """Whether it comes straight after, or before, the present period or the one last named."""
    for at, period in enumerate(periods):
        if not (0 <= at - step < len(periods) and _is_meant(period, dasha)):
            continue
        neighbour = periods[at - step]
        if neighbour.holds_at(now) or neighbour.lord is dasha.beside:
            return True
    return False


def passage_holds(given: Given, name: str, timing: Timing) -> bool:
    if timing.tense in ("now", "today", "begun", "unfinished") and not timing.dates:
        return (saturn.phase.compute(given) or "").startswith(name)
    born = given.chart.instant
    years = [day.first.year for date in timing.dates for day in date.readings]
    if timing.tense == "birth":
        years.append(born.year)
    if not years:
        # Saturn comes round every 29 years, so one lies ahead and another behind.
        return not (timing.tense == "ended" and passage_holds(given, name, Timing()))
    # Any passage that fits every date touches the first of them.
    start, end = (dt.datetime(min(years) + step, 1, 1, tzinfo=dt.UTC) for step in (-1, 2))
    # A date given after a phase may be that of the whole Sade Sati.
    meant = {name, "sade_sati"} if name.startswith("sade_sati") else {name}
    found = (each for one in meant for each in saturn.passages.compute(given, one, start, end))
    return fits(list(map(_stretch, found)), timing, given.setting.now, born)


def _stretch(passage: Passage) -> Stretch:
    """A step from one of its signs to the next is neither a start nor an end."""
    starts, ends = {stay.start for stay in passage.value}, {stay.end for stay in passage.value}
    return Stretch(tuple(sorted(starts - ends)), tuple(sorted(ends - starts)))


def mangal_origin(said: Point | None) -> placements.Point:
    return said if isinstance(said, Graha) and said in mangal.ORIGINS else "lagna"


def combination_holds(given: Given, said: Combination, *, negated: bool) -> bool:
    if said.key == "mangal":
        dosha = mangal.dosha.compute(given, mangal_origin(said.origin))
        return dosha == "cancelled" or (dosha == "present" and not said.cancelled)
    found = yogas.named.compute(given, said.key)
    if said.graha:
        return any(said.graha in yoga.rule.grahas for yoga in found)
    if said.key == "kemadruma" and (negated or said.cancelled):
        # One that is cancelled may fairly be called absent.
        return any(bool(yoga.cancelled_by) == said.cancelled for yoga in found)
    return bool(found)
