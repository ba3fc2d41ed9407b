"""The dates, times and towns in a remark, picked out from whatever is said around them."""

import datetime as dt
import re
from dataclasses import dataclass

from charts.births.dates import DateText
from charts.births.details import read_details
from charts.births.places import PlaceIndex
from charts.births.scan import tidy, with_digits
from charts.births.terms import WORD, content_words
from charts.births.text import meanings
from charts.births.times import TimeText
from charts.language.wording import say
from chat.question.towns import towns_in

_MONTHS = meanings("months")
_OF_A_CLOCK = {
    *meanings("day_parts"),
    *meanings("fractions"),
    *meanings("weekdays"),
    "th",
    "st",
    "nd",
    "rd",
}
_NUMBER = re.compile(r"(?<![\d:./-])\d\d?(?![\d:/-]|\.\d)")
_DOTTED_TIME = re.compile(r"(?<![\d./-])([012]?\d)\.([0-5]\d)(?![\d/-]|\.\d)")
_ALSO_A_WORD = ("may", "mar")


@dataclass(frozen=True, slots=True)
class Values:
    dates: tuple[DateText, ...] = ()
    times: tuple[TimeText, ...] = ()
    hints: frozenset[str] = frozenset()  # "pm", "night"
    months: tuple[str, ...] = ()  # with no day or year
    numbers: tuple[int, ...] = ()  # that could be a day, a year or an hour
    towns: tuple[str, ...] = ()
    no_time: bool = False
    shift: int = 0  # minutes, as in "ten minutes later"

    def __bool__(self) -> bool:
        return self != Values()

    @property
    def years(self) -> list[int]:
        return [p.year for date in self.dates for p in date.readings if p.year is not None]

    @property
    def has_whole_date(self) -> bool:
        readings = [parts for date in self.dates for parts in date.readings]
        return any(parts.day and parts.month for parts in readings) and bool(self.years)


def values_in(text: str, places: PlaceIndex, *, of_a_place: bool = False) -> Values:
    text = _DOTTED_TIME.sub(r"\1:\2", with_digits(tidy(text)))
    details = read_details(text, places)
    left = text
    for typed in (*(d.typed for d in details.dates), *(t.typed for t in details.times)):
        left = left.replace(typed, " ", 1)
    words = [word.lower() for word in WORD.findall(left)]
    has_month = any(word in _MONTHS and word not in _ALSO_A_WORD for word in words)
    return Values(
        dates=tuple(details.dates),
        times=tuple(details.times),
        hints=details.hints,
        months=tuple(word for word in words if word in _MONTHS and has_month),
        numbers=tuple(map(int, _NUMBER.findall(left))),
        towns=tuple(town.typed for town in towns_in(text, places, expected=of_a_place)),
        no_time=details.no_time,
    )


def stray_words(text: str, values: Values) -> list[str]:
    """Those that are no part of a date, a time or a town."""
    left = with_digits(tidy(text))
    for typed in (
        *values.towns,
        *(d.typed for d in values.dates),
        *(t.typed for t in values.times),
    ):
        left = left.replace(typed, " ")
    return [word for word in content_words(left) if word.lower() not in _OF_A_CLOCK]


def month_of(word: str) -> int:
    return int(_MONTHS[word])


def time_as_text(time: TimeText, hints: frozenset[str]) -> str:
    """In a form that the birth reader reads back to the same time, or the same two."""
    try:
        first, *others = time.readings(hints)
    except ValueError:
        return time.typed
    return clock_as_text(first).split()[0] if others else clock_as_text(first)


def clock_as_text(time: dt.time) -> str:
    seconds = f":{time.second:02}" if time.second else ""
    return f"{time.hour % 12 or 12}:{time.minute:02}{seconds} {'pm' if time.hour >= 12 else 'am'}"


def unknown_time() -> str:
    return say("births.no_time")
