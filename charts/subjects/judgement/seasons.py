"""An area month by month: the periods that bring it forward, narrowed by Jupiter and Saturn."""

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from statistics import fmean

from charts.jyotish import dashas, ephemeris, sade_sati
from charts.jyotish.drishti import ASPECTS
from charts.jyotish.kundli import Kundli
from charts.jyotish.options import Options
from charts.jyotish.terms import UPACHAYAS, Graha, Sign
from charts.subjects.judgement import natal
from charts.subjects.judgement.areas import WEIGHTS, Area, Lean, Reason, Season, by_weight, total
from charts.subjects.judgement.natal import Houses

_DASHA, _TRANSIT, _LEAN = WEIGHTS["dasha"], WEIGHTS["transit"], WEIGHTS["lean"]
_JUPITER_GOOD, _JUPITER_HARD, _SATURN_GOOD = (2, 5, 7, 9, 11), (4, 6, 8, 12), (3, 6, 11)
# A graha that backs out of a sign for a few months does not close a window.
_LONGEST_GAP, _SHORTEST_WINDOW = 3, 3
_LONGEST_PEAK, _NEAR_THE_PEAK = 10, 0.3


def month_after(day: dt.date, months: int = 1) -> dt.date:
    """The first day of a later month, or of this one with 0."""
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return dt.date(year, month + 1, 1)


def middle_of(month: dt.date) -> dt.datetime:
    return dt.datetime(month.year, month.month, 15, tzinfo=dt.UTC)


def lean_of(score: float) -> Lean:
    if score >= _LEAN["supportive"]:
        return Lean.SUPPORTIVE
    return Lean.SLOW if score < _LEAN["slow"] else Lean.MIXED


def joined(months: Sequence[Season]) -> Season:
    score = fmean(month.score for month in months)
    return Season(months[0].start, months[-1].end, lean_of(score), score)


def windows(months: Sequence[Season]) -> tuple[Season, ...]:
    runs: list[list[int]] = []
    for at, month in enumerate(months):
        if month.lean is not Lean.SUPPORTIVE:
            continue
        is_near = runs and at - runs[-1][1] <= _LONGEST_GAP + 1
        if is_near and joined(months[runs[-1][0] : at + 1]).lean is Lean.SUPPORTIVE:
            runs[-1][1] = at
        else:
            runs.append([at, at])
    least = min(_SHORTEST_WINDOW, len(months))
    return tuple(
        joined(months[first : last + 1]) for first, last in runs if last - first + 1 >= least
    )


def peak(months: Sequence[Season]) -> Season:
    """The best few months, whatever their lean. Of equals, the earliest."""
    length = min(_SHORTEST_WINDOW, len(months))
    scores = [joined(months[at : at + length]).score for at in range(len(months) - length + 1)]
    first = next(at for at, score in enumerate(scores) if score >= max(scores) - _NEAR_THE_PEAK / 3)
    last, floor = first + length, scores[first] - _NEAR_THE_PEAK
    while last < len(months) and last - first < _LONGEST_PEAK and months[last].score >= floor:
        last += 1
    return joined(months[first:last])


class Timeline:
    """One area of one birth. A month is judged at its middle."""

    def __init__(self, kundli: Kundli, area: Area) -> None:
        self._kundli, self._area = kundli, area
        self._is_timed = kundli.birth.time is not None
        # With no birth time the day's two ends stand for it, and their scores are averaged.
        self._ends = [Houses(chart) for chart in (kundli.charts[0], *kundli.charts[1:][-1:])]
        self.promise = natal.sure(kundli.charts, lambda houses: natal.reasons(houses, area))
        self._floor = total(self.promise) * _LEAN["natal_share"]
        self._floor += 0 if self._is_timed else _LEAN["untimed_floor"]
        self._ties = [{g: list(as_lord(each, g, area)) for g in Graha} for each in self._ends]
        self._passing: dict[tuple[Sign, Sign], list[list[Reason]]] = {}
        self._running: list[tuple[dashas.Period, ...]] = [() for _ in self._ends]
        self._scores: dict[dt.date, float] = {}

    def months(self, start: dt.date, end: dt.date) -> tuple[Season, ...]:
        found, month = [], month_after(start, 0)
        while month <= max(start, end):
            if month not in self._scores:
                self._scores[month] = self._floor + fmean(map(total, self._in(month)))
            score, following = self._scores[month], month_after(month)
            found.append(Season(month, following - dt.timedelta(days=1), lean_of(score), score))
            month = following
        return tuple(found)

    def reasons(self, start: dt.date, end: dt.date) -> tuple[Reason, ...]:
        """Each weighs by the share of the months in which it holds, and is dated by the first."""
        months = [month.start for month in self.months(start, end)]
        held: dict[Reason, list[dt.date]] = {}
        for month in months:
            first, *others = self._in(month)
            for reason in first:
                if all(reason in other for other in others):
                    held.setdefault(reason, []).append(month)
        shares = ((reason, len(when) / len(months), when[0]) for reason, when in held.items())
        return by_weight([replace(r, weight=r.weight * s, month=m) for r, s, m in shares])

    def _in(self, month: dt.date) -> list[list[Reason]]:
        moment = middle_of(month)
        signs = slow_signs(moment, self._kundli.options)
        if signs not in self._passing:
            share = 1 if self._is_timed else _LEAN["untimed_transits"]
            self._passing[signs] = [
                [replace(r, weight=r.weight * share) for r in _transits(each, self._area, *signs)]
                for each in self._ends
            ]
        return [[*self._periods(at, moment), *each] for at, each in enumerate(self._passing[signs])]

    def _periods(self, at: int, moment: dt.datetime) -> Iterator[Reason]:
        running = self._running[at]
        if not (running and running[-1].holds_at(moment)):
            running = dashas.running(self._ends[at].chart, moment)[: 2 if self._is_timed else 1]
            self._running[at] = running
        for level, period in enumerate(running, 1):
            share = _DASHA["mahadasha_share"] if level == 1 else 1
            for tie in self._ties[at][period.lord]:
                known = period if self._is_timed else None
                yield replace(tie, weight=tie.weight * share, level=level, period=known)


@lru_cache(maxsize=4096)
def slow_signs(moment: dt.datetime, options: Options) -> tuple[Sign, Sign]:
    jupiter, saturn = (
        ephemeris.position(g, moment, options) for g in (Graha.JUPITER, Graha.SATURN)
    )
    return jupiter.sign, saturn.sign


def as_lord(houses: Houses, graha: Graha, area: Area) -> Iterator[Reason]:
    """What a graha's period does for the area: its closest tie, and how the graha itself stands."""
    lord = houses.lord(area.house)
    ties = [
        ("rules", area.house, graha is lord),
        ("occupies", area.house, houses.holds(graha, area.house)),
        ("signifies", None, graha in area.karakas),
        ("aspects", area.house, houses.aspects(graha, area.house)),
        *(("rules_ally", ally, houses.lord(ally) is graha) for ally in area.allies),
        ("joins_lord", area.house, lord in houses.chart.conjunct(graha)),
        *(("occupies_ally", ally, houses.holds(graha, ally)) for ally in area.allies),
        ("untied", None, True),
    ]
    kind, house = next((kind, house) for kind, house, holds in ties if holds)
    yield Reason(kind, _DASHA[kind], graha, house, detail=lord if kind == "joins_lord" else "")
    for each in natal.condition(houses, graha, area):
        # Most houses are good ones, so that alone is no reason.
        if abs(each.weight) >= 1:
            yield replace(each, weight=each.weight * _DASHA["condition_share"])


def _transits(houses: Houses, area: Area, jupiter: Sign, saturn: Sign) -> Iterator[Reason]:
    def touches(graha: Graha, sign: Sign, target: Sign) -> bool:
        return target.counted_from(sign) in (1, *ASPECTS[graha])

    def reason(kind: str, graha: Graha, sign: Sign, detail: int) -> Reason:
        house = None if kind == "jupiter_on_karaka" else sign.counted_from(houses.sign(1))
        return Reason(kind, _TRANSIT[kind], graha, house, area.house, detail)

    main, moon = houses.sign(area.house), houses.chart.moon.sign
    if touches(Graha.JUPITER, jupiter, main):
        yield reason("jupiter_in" if jupiter is main else "jupiter_on", Graha.JUPITER, jupiter, 0)
        if touches(Graha.SATURN, saturn, main):
            yield reason("double", Graha.SATURN, saturn, 0)
    elif saturn is main and area.house not in UPACHAYAS and Graha.SATURN not in area.welcomes:
        yield reason("saturn_in", Graha.SATURN, saturn, 0)
    if touches(Graha.JUPITER, jupiter, houses.chart.sign(area.karakas[0])):
        yield reason("jupiter_on_karaka", Graha.JUPITER, jupiter, jupiter)
    if (count := jupiter.counted_from(moon)) in _JUPITER_GOOD + _JUPITER_HARD:
        kind = "jupiter_good" if count in _JUPITER_GOOD else "jupiter_hard"
        yield reason(kind, Graha.JUPITER, jupiter, count)
    if (count := saturn.counted_from(moon)) in _SATURN_GOOD or sade_sati.phase(moon, saturn):
        kind = "saturn_good" if count in _SATURN_GOOD else "saturn_hard"
        yield reason(kind, Graha.SATURN, saturn, count)
