"""Vimshottari dasha: the 120-year cycle of life periods, set going by the natal Moon."""

import datetime as dt
from collections.abc import Iterator
from dataclasses import dataclass

from charts.jyotish.chart import Chart
from charts.jyotish.terms import Graha

YEARS = {
    Graha.KETU: 7,
    Graha.VENUS: 20,
    Graha.SUN: 6,
    Graha.MOON: 10,
    Graha.MARS: 7,
    Graha.RAHU: 18,
    Graha.JUPITER: 16,
    Graha.SATURN: 19,
    Graha.MERCURY: 17,
}
CYCLE_YEARS = 120
_ORDER = tuple(YEARS)


@dataclass(frozen=True, slots=True)
class Period:
    lords: tuple[Graha, ...]  # the mahadasha's, then the antardasha's, then the pratyantardasha's
    start: dt.datetime  # the first mahadasha starts, notionally, before the birth
    end: dt.datetime

    @property
    def lord(self) -> Graha:
        return self.lords[-1]

    def holds_at(self, instant: dt.datetime) -> bool:
        return self.start <= instant < self.end

    def parts(self) -> tuple["Period", ...]:
        """The nine sub-periods, starting with this period's own lord."""
        return tuple(_divide(self.lords, self.lord, self.start, self.end - self.start))


def nakshatra_lord(nakshatra: int) -> Graha:
    return _ORDER[(nakshatra - 1) % 9]


def lords_from(first: Graha) -> tuple[Graha, ...]:
    at = _ORDER.index(first)
    return _ORDER[at:] + _ORDER[:at]


def _divide(
    above: tuple[Graha, ...], first: Graha, start: dt.datetime, length: dt.timedelta
) -> Iterator[Period]:
    years_passed, previous_end = 0, start
    for lord in lords_from(first):
        years_passed += YEARS[lord]
        # Measured from the whole, so that rounding leaves no gap at the end.
        end = start + length * years_passed / CYCLE_YEARS
        yield Period((*above, lord), previous_end, end)
        previous_end = end


def mahadashas(chart: Chart, cycle: int = 0) -> tuple[Period, ...]:
    """The nine periods from the one running at birth; `cycle` 1 is the next 120 years."""
    year = dt.timedelta(days=chart.options.dasha_year.days)
    first = nakshatra_lord(chart.moon.nakshatra)
    start = chart.instant.astimezone(dt.UTC) - year * YEARS[first] * chart.moon.nakshatra_gone
    length = year * CYCLE_YEARS
    return tuple(_divide((), first, start + length * cycle, length))


def running(chart: Chart, instant: dt.datetime) -> tuple[Period, ...]:
    """The mahadasha, antardasha and pratyantardasha at an instant; empty before the birth."""
    if instant < chart.instant:
        return ()
    first_cycle = mahadashas(chart)
    start, end = first_cycle[0].start, first_cycle[-1].end
    periods = mahadashas(chart, (instant - start) // (end - start))
    found = []
    for _level in range(3):
        found.append(next(period for period in periods if period.holds_at(instant)))
        periods = found[-1].parts()
    return tuple(found)
