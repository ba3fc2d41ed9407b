"""Finding the moment at which something in the sky changes."""

import datetime as dt
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T")
_PRECISION = dt.timedelta(seconds=0.5)


@dataclass(frozen=True, slots=True)
class Span(Generic[T]):
    """A value and the time for which it holds."""

    value: T
    start: dt.datetime
    end: dt.datetime

    def holds_at(self, instant: dt.datetime) -> bool:
        return self.start <= instant < self.end


def changeover(
    value_at: Callable[[dt.datetime], object], same: dt.datetime, changed: dt.datetime
) -> dt.datetime:
    """The instant nearest to `same` at which the value differs. Works backwards too."""
    value = value_at(same)
    while abs(changed - same) > _PRECISION:
        middle = same + (changed - same) / 2
        if value_at(middle) == value:
            same = middle
        else:
            changed = middle
    return changed


def next_change(
    value_at: Callable[[dt.datetime], object],
    start: dt.datetime,
    limit: dt.datetime,
    step: dt.timedelta,
) -> dt.datetime | None:
    """The first change from `start` towards `limit`, which may be earlier.

    `step` must be too short for the value to leave and come back.
    """
    value = value_at(start)
    while start != limit:
        probe = min(start + step, limit) if limit > start else max(start - step, limit)
        if value_at(probe) != value:
            return changeover(value_at, start, probe)
        start = probe
    return None


def spans(
    value_at: Callable[[dt.datetime], T], start: dt.datetime, end: dt.datetime, step: dt.timedelta
) -> Iterator[Span[T]]:
    """Every value taken from `start` to `end`, in order."""
    while change := next_change(value_at, start, end, step):
        yield Span(value_at(start), start, change)
        start = change
    yield Span(value_at(start), start, end)


def span_around(
    value_at: Callable[[dt.datetime], T],
    instant: dt.datetime,
    reach: dt.timedelta,
    step: dt.timedelta,
) -> Span[T]:
    """How long the value at `instant` holds, looking no further than `reach` each way."""
    earliest, latest = instant - reach, instant + reach
    return Span(
        value_at(instant),
        next_change(value_at, instant, earliest, step) or earliest,
        next_change(value_at, instant, latest, step) or latest,
    )
