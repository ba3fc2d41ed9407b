"""Whether a number, date, clock time or term stated beside a name is that value of the sheet."""

import datetime as dt
from collections.abc import Iterator
from functools import partial
from typing import Any

from charts.jyotish.panchang import LunarMonth
from charts.jyotish.position import Position
from charts.jyotish.search import Span
from charts.subjects.sheet import Sheet, Value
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


def narrowed(
    stated: Stated, at: dt.datetime, periods: tuple[Span[Any], ...]
) -> tuple[Span[Any], ...]:
    """Of a subject's periods, those that could be meant by the one named and by the tense."""
    is_dated = bool(stated.options)
    if stated.tense == "next":
        periods = tuple(each for each in periods if each.start > at)[:1]
    elif stated.tense == "previous":
        periods = tuple(each for each in periods if each.end <= at)[-1:]
    elif stated.tense == "ended" and not is_dated:
        periods = tuple(each for each in periods if each.end <= at)
    elif stated.tense in ("future", "unfinished") and not (is_dated and stated.item is not None):
        periods = tuple(each for each in periods if each.end > at)[: None if stated.item else 2]
    elif not is_dated or stated.item is None:
        periods = tuple(each for each in periods if each.holds_at(at))
    return tuple(each for each in periods if stated.item in (None, each.value))


def holds(stated: Stated, entry: Entry) -> Value[bool]:
    setting, value = entry.sheet.setting, entry.value
    if entry.field.shape == "periods":
        value = value.map(partial(narrowed, stated, setting.at))
        if not stated.options:
            return value.map(bool)
    return value.map(partial(fits, stated, setting.clock))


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
        case _, Position():
            return is_said(said, value.degree if isinstance(said, Between) else value.sign, clock)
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
