"""The dates, times and towns in a remark, picked out from whatever is said around them."""

import datetime as dt
import re
from dataclasses import dataclass

from charts.births.dates import DateText, take_dates
from charts.births.details import read_details
from charts.births.draft import Draft
from charts.births.places import PlaceIndex
from charts.births.scan import Scan, tidy, with_digits
from charts.births.terms import WORD, content_words
from charts.births.text import END, any_of, cue, meanings, pattern
from charts.births.times import TimeText
from charts.language.wording import say
from chat.question.question import Question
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
_SPOKEN_TIME = pattern(  # "eleven fifteen"
    rf"(?<![\d:./-])(?<!\d )(\d|1[012]) ([1-5]\d)"
    rf"(?![\d:/-]|\.\d| \d|th|st|nd|rd| {any_of(_MONTHS)})"
)
# "On the 12th" is a day, and "the 12th house" is not.
_DAY = pattern(r"the ([12]?\d|3[01])(?:st|nd|rd|th)(?= ?(?:[,.;!?]|$)| (?:but|and|not|at|so)\b)")
_GLOSSED_DATE = pattern(
    r"(?<![\d./-])(?P<one>\d\d?)[./-](?P<other>\d\d?)[./-](?P<year>\d{4}|\d\d)"
    rf"(?:,? ?\((?:{cue('that_is')}\.? )?(?P<bracketed>{any_of(_MONTHS)})\)"
    rf"|,? {cue('that_is')}\.? (?P<month>{any_of(_MONTHS)}){END}(?! \d))"
)
_CLEAR = {"gives": 0.6, "corrects": 0.6, "none": 0.95}
_ALSO_A_WORD = ("may", "mar")


@dataclass(frozen=True, slots=True)
class Values:
    dates: tuple[DateText, ...] = ()
    times: tuple[TimeText, ...] = ()
    hints: frozenset[str] = frozenset()  # "pm", "night"
    months: tuple[str, ...] = ()  # with no day or year
    numbers: tuple[int, ...] = ()  # that could be a day, a year or an hour
    days: tuple[int, ...] = ()  # those of them that can only be a day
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


def sounds_like(heard: Question) -> str:
    """What the heads say that a message does to a birth, if clear: "gives", "corrects", "none"."""
    odds = heard.meaning.birth if heard.meaning else {}
    return next((label for label, least in _CLEAR.items() if odds.get(label, 0) >= least), "")


def values_in(text: str, places: PlaceIndex, *, of_a_place: bool = False) -> Values:
    text = _DOTTED_TIME.sub(r"\1:\2", with_digits(tidy(text)))
    if not take_dates(Scan(text)):
        text = _SPOKEN_TIME.sub(r"\1:\2", text)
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
        days=tuple(map(int, _DAY.findall(left))),
        towns=tuple(town.typed for town in towns_in(text, places, expected=of_a_place)),
        no_time=details.no_time,
    )


def with_months_named(text: str) -> str:
    """Write "02/05/1993 (that's February)" as the date that she says it is."""

    def named(match: re.Match[str]) -> str:
        word = match["bracketed"] or match["month"]
        month, one, other = (
            int(_MONTHS.get(word.lower(), 0)),
            int(match["one"]),
            int(match["other"]),
        )
        if month not in (one, other):
            return match[0]
        return f"{other if one == month else one} {word} {match['year']}"

    return _GLOSSED_DATE.sub(named, text)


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


def as_text(values: Values, draft: Draft) -> str:
    """Those that the draft lacks, for the birth reader."""
    lacks_time = draft.time is None and not draft.time_unknown
    by_fullness = sorted(values.dates, key=lambda date: date.readings[0].day is None)
    dates = [date for date in by_fullness if not (draft.date or draft.date_options)]
    # "17 September" and "1993" are one date, but two whole dates are not.
    years = [date for date in dates[1:] if date.readings[0].day is None]
    is_whole = bool(dates) and dates[0].readings[0].year is not None
    said = [
        *(date.typed for date in (dates[:1] if is_whole else dates[:1] + years[:1])),
        *(time_as_text(time, values.hints) for time in values.times[:1] if lacks_time),
        *[unknown_time()] * (lacks_time and values.no_time and not values.times),
        *values.towns[: not draft.place],
    ]
    return ", ".join(said)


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
