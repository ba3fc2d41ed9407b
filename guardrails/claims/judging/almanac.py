"""Whether a date or a time is that of a value of the almanac, on any day that could be meant."""

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from charts.jyotish.almanac.days import DAY
from charts.setting import FIRST_DAY, LAST_DAY
from guardrails.claims.claims import TODAY, Claim, Clock, Dated, Stated
from guardrails.claims.judging.values import fits, is_said
from guardrails.claims.parsing.phrase import Days


def settled(claim: Claim, today: dt.date) -> Claim:
    """With "today" filled in, and a date with no year taken for this year's or the coming one."""

    def meant(said: Dated) -> Dated:
        if said == TODAY:
            return replace(said, readings=(Days(today, today),))
        if len(said.readings) < 2 or claim.timing.tense == "ended":
            return said
        coming = [days for days in said.readings if days.last >= today][:1]
        own = [days for days in said.readings if days.first.year == today.year]
        return replace(said, readings=tuple(dict.fromkeys(own + coming)) or said.readings)

    stated = claim.statement
    assert isinstance(stated, Stated)
    options = tuple(meant(each) if isinstance(each, Dated) else each for each in stated.options)
    when = replace(claim.timing, dates=tuple(map(meant, claim.timing.dates)))
    return replace(claim, statement=replace(stated, options=options), timing=when)


def days_meant(claim: Claim) -> list[dt.date]:
    days = (days.first for date in claim.timing.dates for days in date.readings)
    return [day for day in days if FIRST_DAY <= day <= LAST_DAY]


def eves(days: Sequence[dt.date]) -> list[dt.date]:
    """The small hours of a date belong to the almanac's day before."""
    return [day - DAY for day in days if FIRST_DAY < day <= LAST_DAY and day - DAY not in days]


def holds(stated: Stated, clock: dt.tzinfo, on: Sequence[dt.date], value: Any) -> bool:
    """A time, or the stretch that it begins or ends, must touch a date `on`, if any is given."""
    said = stated.options[0]
    if isinstance(said, Clock):
        return any(
            any(is_said(said, at, clock) for at in ends)
            and (not on or any(at.astimezone(clock).date() in on for at in ends))
            for ends in _times(value)
        )
    if not isinstance(said, Dated):
        return fits(stated, clock, value)
    # A festival is told by its own date, and not by those that its tithi touches.
    if own := [each for each in _parts(value) if not isinstance(each[0], dt.datetime)]:
        return any(is_said(said, day, clock) for each in own for day in each)
    ends = ([at.astimezone(clock).date() for at in each] for each in _times(value))
    return any(
        days[0] <= each.last and each.first <= days[-1] for days in ends for each in said.readings
    )


def _times(value: Any) -> Iterator[tuple[dt.datetime, ...]]:
    return (each for each in _parts(value) if isinstance(each[0], dt.datetime))


def _parts(value: Any) -> Iterator[tuple[Any, ...]]:
    """Each date or instant in a value, and each stretch as its two ends."""
    if isinstance(value, dt.date):
        yield (value,)
    elif hasattr(value, "start"):
        yield value.start, value.end
    elif isinstance(parts := getattr(value, "told_by", value), tuple):
        yield from (each for part in parts for each in _parts(part))
