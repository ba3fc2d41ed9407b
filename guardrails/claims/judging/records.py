"""Testing claims about periods, yogas, doshas and the panchang against one birth chart."""

import datetime as dt
from collections.abc import Iterator
from functools import lru_cache

from charts.jyotish import ephemeris, sade_sati
from charts.jyotish.chart import Chart
from charts.jyotish.dashas import Period, mahadashas, running
from charts.jyotish.mangal import MangalTest, mangal
from charts.jyotish.options import Options
from charts.jyotish.search import changeover
from charts.jyotish.terms import Graha, Sign
from charts.jyotish.yogas import yogas
from guardrails.claims.claims import Combination, Dasha, Timing
from guardrails.claims.judging.dates import Stretch, fits
from guardrails.claims.judging.sky import Unknown

_FAMILIES = {
    "mahapurusha": {"ruchaka", "bhadra", "hamsa", "malavya", "shasha"},
    "viparita": {"harsha", "sarala", "vimala"},
    "parivartana": {"maha_parivartana", "khala_parivartana", "dainya_parivartana"},
}
# The yogas that a chart with no lagna can be said not to have.
_WITHOUT_LAGNA = frozenset(
    {"gajakesari", "sunapha", "anapha", "durudhara", "kemadruma", "vesi", "vasi", "ubhayachari"}
    | {"budhaditya", "chandra_mangala", "guru_chandala", "grahana", "adhi", "kala_sarpa"}
)
_SAME_PASSAGE = dt.timedelta(days=2 * 365)
_SATURN_MOST_DEG_A_DAY = 0.14


def dasha_holds(chart: Chart, dasha: Dasha, timing: Timing, now: dt.datetime) -> bool:
    for level in (dasha.level,) if dasha.level else (1, 2):
        periods = _periods(chart, level, dasha, timing, now)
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
        if fits(stretches, when, now, chart.instant):
            return True
    return False


def _periods(
    chart: Chart, level: int, dasha: Dasha, timing: Timing, now: dt.datetime
) -> list[Period]:
    periods = list(mahadashas(chart))
    if level > 1:
        periods = [part for period in periods for part in period.parts()]
    if level > 2:
        current = running(chart, now)[1:2]
        near = [p for p in periods if p.lords == dasha.within or p in current or timing.dates]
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


def passage_holds(chart: Chart, name: str, timing: Timing, now: dt.datetime) -> bool:
    is_present = timing.tense in ("now", "today", "begun") and not timing.dates
    if is_present or (timing.tense == "unfinished" and not timing.dates):
        phase = sade_sati.phase(chart.moon.sign, _saturn(now, chart.options))
        return phase is not None and phase.startswith(name)
    years = [day.first.year for date in timing.dates for day in date.readings]
    if timing.tense == "birth":
        years.append(chart.instant.year)
    if not years:
        # Saturn comes round every 29 years, so one lies ahead and another behind.
        is_over = timing.tense == "ended"
        return not (is_over and passage_holds(chart, name, Timing(), now))
    # Any passage that fits every date touches the first of them.
    # And a date given after a phase may be that of the whole Sade Sati.
    meant = {name, "sade_sati"} if name.startswith("sade_sati") else {name}
    year, moon = min(years), chart.moon.sign
    stretches = [s for each in meant for s in passages(moon, each, year, year + 1, chart.options)]
    return fits(stretches, timing, now, chart.instant)


def _saturn(now: dt.datetime, options: Options) -> Sign:
    return ephemeris.position(Graha.SATURN, now, options).sign


@lru_cache(maxsize=512)
def passages(moon: Sign, name: str, first: int, last: int, options: Options) -> list[Stretch]:
    """Saturn's passages of this name that touch these years. A phase also counts on its own."""
    start, end = (dt.datetime(year, 1, 1, tzinfo=dt.UTC) for year in (first - 10, last + 10))
    signs = {sign for sign in Sign if (sade_sati.phase(moon, sign) or "").startswith(name)}
    groups: list[list[tuple[dt.datetime, dt.datetime]]] = []
    for entry, leaving in _visits(signs, start, end, options):
        if groups and entry - groups[-1][-1][1] < _SAME_PASSAGE:
            groups[-1].append((entry, leaving))
        else:
            groups.append([(entry, leaving)])
    # One at the edge of the search may lack its first entry or its last exit.
    whole = (g for g in groups if g[-1][1].year >= first - 1 and g[0][0].year <= last)
    return [Stretch(*zip(*group, strict=True)) for group in whole]


def _visits(
    signs: set[Sign], at: dt.datetime, end: dt.datetime, options: Options
) -> Iterator[tuple[dt.datetime, dt.datetime]]:
    """Saturn's whole stays in a set of signs, found in strides too short to reach its border."""
    borders = [30 * sign for sign in Sign if (sign in signs) != (sign % 12 + 1 in signs)]

    def is_inside(moment: dt.datetime) -> bool:
        return _saturn(moment, options) in signs

    entry, before, was_inside = None, at, is_inside(at)
    while at < end:
        saturn = ephemeris.position(Graha.SATURN, at, options)
        if (saturn.sign in signs) != was_inside:
            crossing = changeover(is_inside, before, at)
            if was_inside and entry:
                yield entry, crossing
            entry, was_inside = crossing, not was_inside
        gap = min(abs((saturn.longitude - border + 180) % 360 - 180) for border in borders)
        before, at = at, at + dt.timedelta(days=max(gap / _SATURN_MOST_DEG_A_DAY, 2))


def mangal_test(chart: Chart, said: Combination) -> MangalTest:
    found = mangal(chart)
    if said.origin is Graha.MOON:
        return found.from_moon
    if said.origin is Graha.VENUS:
        return found.from_venus
    if found.from_lagna is None:
        raise Unknown("no_time")
    return found.from_lagna


def combination_holds(chart: Chart, said: Combination, *, negated: bool) -> bool:
    if said.key == "mangal":
        test = mangal_test(chart, said)
        return test.present and (bool(test.cancellations) or not said.cancelled)
    keys = _FAMILIES.get(said.key, {said.key})
    found = [yoga for yoga in yogas(chart) if yoga.key in keys]
    if not found and chart.lagna is None and said.key not in _WITHOUT_LAGNA:
        raise Unknown("no_time")
    if said.graha:
        return any(said.graha in yoga.rule.grahas for yoga in found)
    if said.key == "kemadruma" and (negated or said.cancelled):
        # One that is cancelled may fairly be called absent.
        return any(bool(yoga.cancelled_by) == said.cancelled for yoga in found)
    return bool(found)
