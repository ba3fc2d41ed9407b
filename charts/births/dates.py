"""Dates in any order, with any separator, and with the month as a number or a word."""

import datetime as dt
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from charts.births.scan import Scan
from charts.births.text import END, START, any_of, cue, meanings, pattern
from charts.jyotish.birth import InvalidBirth

MAX_LENGTH = 4000
_MONTHS = {word: int(month) for word, month in meanings("months").items()}
_WEEKDAYS = {word: int(day) for word, day in meanings("weekdays").items()}
_RELATIVE = {word: int(days) for word, days in meanings("relative_days").items()}

_OR = rf"(?: {cue('or')} (?:the )?|[/-])"
_FRESH = r"(?<!\d)(?<!\d[:.])"  # not the tail of another number, or of a time
_CLOCK_WORD = "|".join(
    [rf"[ap]\.? ?m{END}(?! \d\d?:)", *map(cue, ("oclock", "hours", "and_minutes"))]
)
# In "1999 h" the "h" is Hinglish for "is".
_NO_CLOCK = rf"(?!\d|:\d\d(?![:.]\d)|\.\d\d(?![\d:.])|(?! h{END}) ?(?:{_CLOCK_WORD}))"
_ORDINAL = rf"(?: ?(?:st|nd|rd|th){END})"
_ONE_DAY = rf"\d\d?{_ORDINAL}?"
_DAY = rf"{_FRESH}(?P<day>{_ONE_DAY}(?:(?:{_OR}| and | to ){_ONE_DAY})?)"
_LAST_DAY = rf"(?P<day>{_ONE_DAY}(?: {cue('or')} {_ONE_DAY})?){_NO_CLOCK}"
_MONTH = rf"(?P<month>{any_of(_MONTHS)}(?:{_OR}{any_of(_MONTHS)})?)"
_OR_YEAR = rf"(?:(?: {cue('or')} '?|/)(?:\d{{4}}|\d\d){_NO_CLOCK})?"
_YEAR = rf"(?P<year>[1-9]\d{{3}}{_OR_YEAR}){_NO_CLOCK}"
_AN_HOUR = r"1[012] (?:in the |at night|(?:1[3-9]|[2-5]\d) ?[ap]m)"
_SHORT_YEAR = rf"'?(?!{_AN_HOUR})(?P<year>\d\d{_OR_YEAR}){_NO_CLOCK}"
_ODD_YEAR = rf"(?P<year>[12]\d\d|[12]\d{{4}}){_NO_CLOCK}"
_GAP = rf"(?:[ ,./\\\n-]{{0,3}}(?:(?:{cue('in_date')}|{cue('day_word')}) ){{0,2}})"
_LINK = r" ?[./\\,-] ?"

_NUMERIC = [
    pattern(form)
    for form in (
        rf"{_FRESH}(?P<a>\d{{4}})(?P<link> ?[./\\:-] ?)"
        rf"(?P<b>\d\d?)(?P=link)(?P<c>\d\d?)(?![\d:])",
        rf"{_FRESH}(?P<a>\d\d?){_ORDINAL}?{_LINK}(?P<b>\d\d?)"
        rf"(?:{_LINK}| )(?P<c>[1-9]\d{{3}}){_NO_CLOCK}",
        rf"{_FRESH}(?P<a>\d\d?)(?P<link> ?[./\\-] ?)(?P<b>\d\d?)"
        rf"(?P=link)'?(?P<c>\d{{2,5}}){_NO_CLOCK}",
    )
]
_WORDED = [
    pattern(form)
    for form in (
        rf"{_DAY}{_GAP}{_MONTH}{_GAP}{_YEAR}",
        rf"{_MONTH}{_GAP}(?![4-9]\d){_DAY}(?!\d){_GAP}{_YEAR}",
        rf"{_FRESH}{_YEAR}{_GAP}{_MONTH}{_GAP}{_LAST_DAY}",
        rf"{_DAY}{_GAP}{_MONTH}[ ,./-]{{0,2}}{_SHORT_YEAR}",
        rf"{_MONTH}{_GAP}{_DAY}(?!\.\d)[ ,./'-]{{1,2}}{_SHORT_YEAR}",
        rf"{_DAY}{_GAP}{_MONTH}[ ,./-]{{0,2}}{_ODD_YEAR}",
        rf"{_DAY}{_GAP}{_MONTH}",
        rf"{_MONTH}{_GAP}{_YEAR}",
        rf"{_MONTH}{_GAP}(?:'|(?=[4-9]\d))(?P<year>\d\d){_NO_CLOCK}",
        rf"{_MONTH}{_GAP}{_LAST_DAY}",
    )
]
_RUN_TOGETHER = [
    pattern(form)
    for form in (
        rf"{_FRESH}(?P<a>\d\d?)[ :](?P<b>\d\d?)[ :](?P<c>(?:1[89]|2\d)\d\d){_NO_CLOCK}",
        rf"{_FRESH}(?P<a>(?:1[89]|20)\d\d) ?(?P<b>0\d|1[012]) ?(?P<c>[0-3]\d){_NO_CLOCK}",
        rf"{_FRESH}(?P<a>\d\d)(?P<b>\d\d)(?P<c>(?:1[89]|20)\d\d)(?!\d)",
        rf"{_FRESH}(?P<a>\d\d?) (?P<b>\d\d?) (?P<c>\d\d){_NO_CLOCK}",
    )
]
_DAY_AND_MONTH = pattern(rf"{_FRESH}(?P<a>\d\d?)/(?P<b>\d\d?){_NO_CLOCK}")
_MONTH_AND_YEAR = pattern(rf"{_FRESH}(?P<month>\d\d?)[/-](?P<year>(?:1[89]|20)\d\d)(?!\d)")
_LONE_YEAR = pattern(rf"{_FRESH}(?P<year>(?:1[89]|20)\d\d{_OR_YEAR}){_NO_CLOCK}")
_OTHER_DAY = pattern(rf"{cue('or')} (?:on )?(?:the )?(?P<day>\d\d?){_ORDINAL}")
_LABELLED = pattern(
    rf"{START}(?:day|date)[ :=-]{{1,3}}{_DAY}[ ,\n]{{1,3}}month[ :=-]{{1,3}}"
    rf"(?P<month>\d\d?|{any_of(_MONTHS)})[ ,\n]{{1,3}}year[ :=-]{{1,3}}{_YEAR}"
)
_ORDER = pattern(
    rf"{START}(?:(?P<day_first>dd?[ ./-]?mm(?:[ ./-]?y{{2,4}})?"
    r"|d/m/y|dmy|day first|(?:indian|uk) format)"
    rf"|mm[ ./-]?dd(?:[ ./-]?y{{2,4}})?"
    rf"|m/d/y|mdy|month first|(?:us|american) (?:format|style)){END}"
)
_WEEKDAY = pattern(rf"{any_of(_WEEKDAYS)}|{START}(?:mon|sat|sun)(?=[ ,.]{{1,2}}\0)")
_SHORT_WEEKDAYS = {"mon": 0, "sat": 5, "sun": 6}
_RELATIVE_DAY = pattern(rf"(?!{cue('not_a_day')}){any_of(_RELATIVE)}")
_PAST_TENSE = pattern(cue("past_tense"))
_BACKWARDS = pattern(cue("backwards"))
_MONTH_OR_NUMBER = pattern(rf"\d+|{any_of(_MONTHS)}")


@dataclass(frozen=True, slots=True)
class DateParts:
    """One way to read a date. It may be partial or impossible, and its year may be two digits."""

    year: int | None
    month: int | None
    day: int | None

    def filled_from(self, other: "DateParts") -> "DateParts":
        return DateParts(
            other.year if self.year is None else self.year,
            other.month if self.month is None else self.month,
            other.day if self.day is None else self.day,
        )

    def whole(self, latest_year: int) -> dt.date | None:
        """The date, or None if a part is missing. An impossible one raises ValueError."""
        year = None if self.year is None else full_year(self.year, latest_year)
        # The stand-ins are the most forgiving: a leap year and a long month.
        date = dt.date(
            2000 if year is None else year,
            1 if self.month is None else self.month,
            1 if self.day is None else self.day,
        )
        return None if None in (self.year, self.month, self.day) else date


@dataclass(frozen=True, slots=True)
class DateText:
    typed: str
    readings: tuple[DateParts, ...]
    order_unclear: bool = False  # the readings are day first, then month first


def full_year(year: int, latest_year: int) -> int:
    return year if year >= 100 else latest_year - (latest_year - year) % 100


def take_order(scan: Scan) -> bool | None:
    """Whether the text says that the day comes first, as "dd/mm/yyyy" does."""
    hint = next(scan.take(_ORDER), None)
    return bool(hint["day_first"]) if hint else None


def take_dates(scan: Scan, day_first: bool | None = None) -> list[DateText]:
    """The dates in the text that have at least two of their three parts."""
    if (stated := take_order(scan)) is not None:
        day_first = stated
    found = [_worded(match) for match in scan.take(_LABELLED)]
    found += [_numeric(match, day_first) for form in _NUMERIC for match in scan.take(form)]
    found += [_worded(match) for form in _WORDED for match in scan.take(form)]
    if found:
        found += [_worded(match) for match in scan.take(_OTHER_DAY)]
    for form in _RUN_TOGETHER:
        found = found or [_numeric(match, day_first) for match in scan.take(form)]
    found = found or [_worded(match) for match in scan.take(_MONTH_AND_YEAR)]
    return found or [_numeric(match, day_first) for match in scan.take(_DAY_AND_MONTH)]


def take_lone_years(scan: Scan) -> list[DateText]:
    return [_worded(match) for match in scan.take(_LONE_YEAR)]


def take_weekday(scan: Scan) -> int | None:
    match = next(scan.take(_WEEKDAY), None)
    return (_WEEKDAYS | _SHORT_WEEKDAYS)[match[0].lower()] if match else None


def month_number(word: str) -> int | None:
    return _MONTHS.get(word.lower())


def _values(text: str | None) -> list[int | None]:
    words = _MONTH_OR_NUMBER.findall(text or "")
    return [int(word) if word.isdigit() else month_number(word) for word in words] or [None]


def _worded(match: re.Match[str]) -> DateText:
    parts = (_values(match.groupdict().get(name)) for name in ("year", "month", "day"))
    return DateText(match[0], tuple(DateParts(*values) for values in product(*parts)))


def _numeric(match: re.Match[str], day_first: bool | None) -> DateText:
    first, second = int(match["a"]), int(match["b"])
    last = int(match["c"]) if "c" in match.groupdict() else None
    if len(match["a"]) == 4:
        return DateText(match[0], (DateParts(first, second, last),))
    by_day, by_month = DateParts(last, second, first), DateParts(last, first, second)
    if day_first is not None:
        return DateText(match[0], (by_day if day_first else by_month,))
    if first > 12 or first == second or 0 in (first, second):
        return DateText(match[0], (by_day,))
    if second > 12:
        return DateText(match[0], (by_month,))
    return DateText(match[0], (by_day, by_month), order_unclear=True)


def _whole_dates(found: list[DateText], latest_year: int) -> Iterator[dt.date | None]:
    for text in found:
        for reading in text.readings:
            try:
                yield reading.whole(latest_year)
            except ValueError:
                raise InvalidBirth("date", f"{text.typed} is not a date on the calendar.") from None


def parse_date(
    text: str, day_first: bool | None = None, *, today: dt.date | None = None
) -> dt.date:
    """One whole date. Anything else raises InvalidBirth, with the cause.

    With `day_first=None`, 03/04/1995 is refused. A two-digit year needs `today` for its century.
    """
    found = take_dates(Scan(text), day_first) if len(text) <= MAX_LENGTH else []
    dates = set(_whole_dates(found, today.year if today else 2099))
    date = dates.pop() if dates else None
    if date is None:
        raise InvalidBirth("date", "A date needs a day, a month and a year, like 14 Aug 1995.")
    if dates:
        raise InvalidBirth("date", f"{text.strip()} could be more than one date.")
    if today is None and date.year != found[0].readings[0].year:
        raise InvalidBirth("date", f"{text.strip()} needs its year in four digits.")
    return date


def find_date(text: str, *, today: dt.date) -> dt.date | None:
    """The day that a question is about. Numbers are read day first, and the year is this one."""
    scan = Scan(text[:MAX_LENGTH])
    for found in take_dates(scan):
        parts = found.readings[0]
        if parts.year is None and "/" in found.typed:  # "24/7", "28/36"
            continue
        try:
            date = parts.filled_from(DateParts(today.year, None, None)).whole(today.year + 30)
        except ValueError:
            return None
        if date:
            return date
    if match := _RELATIVE_DAY.search(scan.text):
        days = _RELATIVE[match[0].lower()]
        is_past = _PAST_TENSE.search(scan.text) and "tom" not in match[0].lower()
        return today + dt.timedelta(days=-abs(days) if is_past else days)
    weekday = take_weekday(scan)
    if weekday is None:
        return None
    if _BACKWARDS.search(scan.text):
        return today - dt.timedelta(days=(today.weekday() - weekday) % 7 or 7)
    ahead = (weekday - today.weekday()) % 7
    return today + dt.timedelta(days=ahead or (7 if "next" in scan.text.lower() else 0))
