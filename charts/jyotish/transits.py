"""When grahas change sign and direction."""

import datetime as dt
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from itertools import pairwise

from charts.jyotish import ephemeris
from charts.jyotish.options import DEFAULTS, Node, Options
from charts.jyotish.search import Span, spans
from charts.jyotish.terms import NODES, THE_FIVE, Graha, Sign

ALL_BUT_MOON = tuple(graha for graha in Graha if graha is not Graha.MOON)
# Shorter than any spell of moving backwards, and than the time taken to go round.
_STEP_DAYS = {
    Graha.MOON: 2,
    Graha.MERCURY: 15,
    Graha.VENUS: 30,
    Graha.JUPITER: 90,
    Graha.SATURN: 90,
}
_USUAL_STEP_DAYS = 45
# Saturn, the slowest, can stay in a sign for nearly three years.
LONGEST_STAY = dt.timedelta(days=3 * 366)


class Change(StrEnum):
    INGRESS = "ingress"
    STATION_RETROGRADE = "station_retrograde"
    STATION_DIRECT = "station_direct"


@dataclass(frozen=True, slots=True)
class Transit:
    instant: dt.datetime
    graha: Graha
    change: Change
    sign: Sign  # the one entered, or stood in


def transits(
    start: dt.datetime,
    end: dt.datetime,
    grahas: Iterable[Graha] = ALL_BUT_MOON,
    options: Options = DEFAULTS,
) -> list[Transit]:
    """Every ingress and station from `start` up to `end`, in order."""
    years = range(start.astimezone(dt.UTC).year, end.astimezone(dt.UTC).year + 1)
    found = (each for graha in grahas for year in years for each in _in_year(graha, year, options))
    return sorted((t for t in found if start <= t.instant < end), key=lambda t: t.instant)


def stays(
    graha: Graha, start: dt.datetime, end: dt.datetime, options: Options = DEFAULTS
) -> Iterator[Span[Sign]]:
    """Each whole stay in a sign that overlaps `start` to `end`."""
    margin = dt.timedelta(days=4) if graha is Graha.MOON else LONGEST_STAY
    changes = transits(start - margin, end + margin, [graha], options)
    for entry, leaving in pairwise(t for t in changes if t.change is Change.INGRESS):
        if leaving.instant > start and entry.instant <= end:
            yield Span(entry.sign, entry.instant, leaving.instant)


@lru_cache(maxsize=4096)
def _in_year(graha: Graha, year: int, options: Options) -> tuple[Transit, ...]:
    def sign(moment: dt.datetime) -> Sign:
        return ephemeris.position(graha, moment, options).sign

    def backwards(moment: dt.datetime) -> bool:
        return ephemeris.position(graha, moment, options).retrograde

    start, end = (dt.datetime(each, 1, 1, tzinfo=dt.UTC) for each in (year, year + 1))
    # The true node wobbles to and fro within days.
    wobbles = graha in NODES and options.node is Node.TRUE
    step = dt.timedelta(days=1 if wobbles else _STEP_DAYS.get(graha, _USUAL_STEP_DAYS))
    found = []
    # Between stations a graha moves one way, so no step can hide a sign left and re-entered.
    for run in spans(backwards, start, end, step):
        if run.start > start and graha in THE_FIVE:
            change = Change.STATION_RETROGRADE if run.value else Change.STATION_DIRECT
            found.append(Transit(run.start, graha, change, sign(run.start)))
        _, *entered = spans(sign, run.start, run.end, step)
        found += [Transit(stay.start, graha, Change.INGRESS, stay.value) for stay in entered]
    return tuple(found)
