"""Yogini dasha: a cycle of 36 years. A yogini is a number from 1 to 8, and lasts as many years."""

import datetime as dt
from itertools import accumulate

from charts.jyotish.chart import Chart
from charts.jyotish.search import Span
from charts.jyotish.terms import Graha

LORDS = (
    Graha.MOON, Graha.SUN, Graha.JUPITER, Graha.MARS,
    Graha.MERCURY, Graha.SATURN, Graha.VENUS, Graha.RAHU,
)  # fmt: skip
_CYCLE_YEARS, _CYCLES = 36, 4


def yoginis(chart: Chart) -> tuple[Span[int], ...]:
    """Four cycles from the one running at birth, which starts before it, as in Vimshottari."""
    year = dt.timedelta(days=chart.options.dasha_year.days)
    first = (chart.moon.nakshatra + 2) % 8 + 1
    start = chart.instant.astimezone(dt.UTC) - year * first * chart.moon.nakshatra_gone
    edges = [start + year * _CYCLE_YEARS * cycle for cycle in range(_CYCLES + 1)]
    cycles = map(Span, [first] * _CYCLES, edges, edges[1:])
    return tuple(period for cycle in cycles for period in yogini_parts(cycle))


def yogini_parts(period: Span[int]) -> tuple[Span[int], ...]:
    """Eight, from the period's own, each in proportion to its years."""
    order = [(period.value - 1 + count) % 8 + 1 for count in range(8)]
    length = period.end - period.start
    edges = [period.start + length * years / _CYCLE_YEARS for years in accumulate(order, initial=0)]
    return tuple(map(Span, order, edges, edges[1:]))
