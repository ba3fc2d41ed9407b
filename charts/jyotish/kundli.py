"""A person's chart, including what an unknown birth time leaves open."""

import datetime as dt
from dataclasses import dataclass
from functools import lru_cache

from charts.jyotish import ephemeris
from charts.jyotish.birth import Birth
from charts.jyotish.chart import Chart, chart_at, sky_at
from charts.jyotish.options import DEFAULTS, Options
from charts.jyotish.search import spans
from charts.jyotish.terms import Graha, Sign

_SECOND, _MINUTE = dt.timedelta(seconds=1), dt.timedelta(minutes=1)
_sky = lru_cache(maxsize=1024)(sky_at)


@dataclass(frozen=True, slots=True)
class Kundli:
    """Every chart that the birth could have.

    With a birth time that is one chart. Without, it is a lagna-less chart for the day's first and
    last second and for each move of the Moon between, and a fact counts only if all agree on it.
    """

    birth: Birth
    options: Options
    charts: tuple[Chart, ...]


def cast(birth: Birth, options: Options = DEFAULTS) -> Kundli:
    if instant := birth.instant:
        return Kundli(birth, options, (chart_at(instant, birth.lat, birth.lon, options),))

    # Half padas, since one koota changes at 15 degrees of a sign, in the middle of a pada.
    def half_pada(moment: dt.datetime) -> int:
        return ephemeris.position(Graha.MOON, moment, options).part(216)

    def signs(moment: dt.datetime) -> list[Sign]:
        return [position.sign for position in _sky(moment, options).grahas.values()]

    first, last = birth.day
    moves = [span.start for span in spans(half_pada, first, last, dt.timedelta(hours=4))]
    # A graha's degree leaps as it changes sign, so both sides of that moment are tried.
    *left, _ = spans(signs, first, last, last - first)
    edges = [max(first, span.end + step) for span in left for step in (-_SECOND, dt.timedelta())]
    moments = sorted({*moves, *edges, last})
    return Kundli(birth, options, tuple(_sky(moment, options) for moment in moments))


def halfway(earlier: Chart, later: Chart) -> Chart | None:
    """The chart between two of one day, unless they are as close as a recorded time can be."""
    gap = later.instant - earlier.instant
    return _sky(earlier.instant + gap / 2, earlier.options) if gap > _MINUTE else None
