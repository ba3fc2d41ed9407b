"""Stretches of a day in words."""

import datetime as dt
from collections.abc import Iterable
from typing import Any

from charts.jyotish.panchang import Interval
from charts.jyotish.search import Span
from charts.language.wording import Wording


def stretch(words: Wording, it: Interval | Span[Any], day: dt.date) -> str:
    """ "9:12 am to 10:43 am". An end on another date than `day` says which."""
    first, last = (edge.astimezone(words.clock).date() for edge in (it.start, it.end))
    # "11 pm to 1 am" needs no date, and a stretch within one other day needs it once.
    if first == day and it.end - it.start < dt.timedelta(hours=6):
        return words.say("hours.stretch", first=words.time(it.start), last=words.time(it.end))
    if first == last != day:
        return words.say("hours.on", stretch=stretch(words, it, first), day=first)
    start, end = (moment(words, edge, day) for edge in (it.start, it.end))
    return words.say("hours.stretch", first=start, last=end)


def stretches(words: Wording, found: Iterable[Interval | Span[Any]], day: dt.date) -> str:
    told = [stretch(words, each, day) for each in found]
    return words.join(told) if told else ""


def moment(words: Wording, at: dt.datetime, day: dt.date | None) -> str:
    date = at.astimezone(words.clock).date()
    return words.time(at) if date == day else words.say("hours.at", time=words.time(at), day=date)


def part_name(words: Wording, system: str, name: str) -> str:
    """Of a choghadiya, a Gowri part or a hora."""
    return words.term(name) if system == "hora" else words.say(f"hours.name.{name}")
