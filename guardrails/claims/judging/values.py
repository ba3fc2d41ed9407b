"""Whether a number, date, clock time or term stated beside a name is that value of the sheet."""

import datetime as dt
from collections.abc import Iterator
from typing import Any

from charts.jyotish.panchang import LunarMonth
from charts.subjects.sheet import Sheet
from charts.subjects.subject import Entry, entries_at
from guardrails.claims.claims import Between, Clock, Dated, Star, Stated
from guardrails.claims.judging.dates import window

_CLOCK_SLACK_MINUTES = 5
_HALF_DAY_MINUTES = 12 * 60


def entries(stated: Stated, sheet: Sheet) -> list[Entry]:
    """Every entry that the name, with what stood beside it, could mean."""
    return [each for each in entries_at(stated.key, sheet) if set(stated.beside) <= set(each.args)]


def fits(stated: Stated, clock: dt.tzinfo, value: Any) -> bool:
    return any(is_said(said, part, clock) for said in stated.options for part in _parts(value))


def _parts(value: Any) -> Iterator[Any]:
    """A list is told by any item, and a month by either reckoning."""
    if isinstance(value, tuple):
        yield from (part for item in value for part in _parts(item))
    elif isinstance(value, LunarMonth):
        yield from (value.amanta, value.purnimanta)
    elif value is not None:
        yield value


def is_said(said: object, value: Any, clock: dt.tzinfo) -> bool:
    match said, value:
        case Dated(role, readings), _ if hasattr(value, "start"):
            start, end = (_day(each, clock) for each in (value.start, value.end))
            if role == "during" and any(start <= d.last and d.first <= end for d in readings):
                return True
            return is_said(said, end if role == "end" else start, clock)
        case _, _ if hasattr(value, "start"):
            return is_said(said, value.start, clock) or is_said(said, value.end, clock)
        case Between(least, most), _:
            return bool(least <= value <= most)
        case Clock(minutes), _:
            local = value.astimezone(clock) if isinstance(value, dt.datetime) else value
            gap = minutes - local.hour * 60 - local.minute
            return (gap + _CLOCK_SLACK_MINUTES) % _HALF_DAY_MINUTES <= 2 * _CLOCK_SLACK_MINUTES
        case Dated(_, readings, rough), dt.date():
            day = _day(value, clock)
            if not rough:
                return any(days.first <= day <= days.last for days in readings)
            windows = (window(days, rough=True, exact=True) for days in readings)
            return any(first.date() <= day <= last.date() for first, last in windows)
        case Star(number), _:
            return bool(number == value)
    return bool(said == value)


def _day(value: dt.date, clock: dt.tzinfo) -> dt.date:
    return value.astimezone(clock).date() if isinstance(value, dt.datetime) else value
