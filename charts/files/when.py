"""The dates and times of a sheet. A column is read as a whole: one row can settle the rest."""

import datetime as dt
import re
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache

from django.utils.translation import gettext as _

from charts.births.dates import DateText, take_dates, take_order, take_weekday
from charts.births.draft import Draft
from charts.births.scan import Scan
from charts.births.text import LETTER, cue, pattern
from charts.births.times import TimeText, lone_time, take_clock, take_hints, take_offset, take_times
from charts.files.columns import heading_clock
from charts.files.sheet import Sheet
from charts.jyotish.birth import InvalidBirth
from charts.language.spelling import plain
from charts.language.wording import say
from charts.wording import language, words

MAX_CELL = 100
# Spreadsheets keep a date as days since this one, and a time as a fraction of a day.
_DAY_ZERO = dt.datetime(1899, 12, 30)
# The dates that programs put before a time that has none.
_EPOCHS = {
    dt.date(1899, 12, 30),
    dt.date(1899, 12, 31),
    dt.date(1900, 1, 1),
    dt.date(1904, 1, 1),
    dt.date(1970, 1, 1),
}
_SERIAL_DATE = re.compile(r"\d{5}(?:\.\d+)?")
_SERIAL_TIME = re.compile(r"0?\.\d+")
_DAY_AND_MONTH = pattern(r"(?<![\d:./-])(\d\d?) ?([/. -]) ?(\d\d?) ?\2 ?\d\d")
_ISO_DATE = re.compile(r"\d{4}-(\d\d)-(\d\d)")
_DECIMAL_HOURS = re.compile(r"([01]?\d|2[0-3])\.(\d\d?)")
_DOTTED_TIME = re.compile(r"^(\d\d?)[.,-](\d\d)\.(\d\d)(?!\d)")
_UNKNOWN = pattern(cue("unknown"))
_APPROXIMATE = pattern(rf"{cue('approximate')}|\dish|[~?]")
_HARMLESS = pattern(rf"{cue('approximate')}|{cue('harmless')}")
_LEFT_OVER = pattern(rf"[\d{LETTER}]")


@dataclass(frozen=True, slots=True)
class Habits:
    """What a sheet shows of how it is written."""

    day_first: bool | None
    is_order_stated: bool  # by the heading, so that a row in the other order is a slip
    is_half_converted: bool  # a spreadsheet may have swapped day and month in its ISO dates
    clock: str  # named in a heading
    has_24_hour_times: bool
    pads_hours: bool
    has_am_or_pm: bool
    serial_times: bool
    decimal_hours: bool  # some, such as 10.75, can be nothing else
    has_time_column: bool


@dataclass(frozen=True, slots=True)
class _Written:
    dates: list[DateText]
    times: list[TimeText]
    hints: frozenset[str]
    clock: str  # an offset or a zone
    is_clean: bool  # nothing was left unread


def habits_of(sheet: Sheet) -> Habits:
    rows, headings = [row.cells for row in sheet.rows], sheet.headings
    dates = [_date_text(cells) for cells in rows if "month" not in cells]
    stated = take_order(Scan(headings.get("date", "")))
    day_first = _order_of(dates, stated)
    has_column = bool(headings.keys() & {"time", "hour"})
    texts = {_time_text(cells) if has_column else _date_text(cells) for cells in rows}
    written = [_read(text) for text in texts]
    times = [time for each in written for time in each.times]
    bare = [time for time in times if not time.half and not time.named]
    iso_days = [int(match[2]) for text in dates if (match := _ISO_DATE.match(text))]
    typed_orders = [_order_shown(text) for text in dates if _DAY_AND_MONTH.search(text)]
    clocks = (heading_clock(headings.get(part, "")) for part in ("time", "hour", "date"))
    return Habits(
        day_first=day_first,
        is_order_stated=stated is not None and day_first == stated,
        # It converts what it can read in its own order, and leaves 25/04/1995 as text.
        is_half_converted=bool(typed_orders)
        and None not in typed_orders
        and max(iso_days, default=13) <= 12,
        clock=next(filter(None, clocks), ""),
        has_24_hour_times="24" in headings.get("time", headings.get("hour", ""))
        or any(time.hour == 0 or 12 < time.hour < 24 for time in bare),
        pads_hours=any(time.typed.startswith("0") and 0 < time.hour < 10 for time in bare),
        has_am_or_pm=any(time.half for time in times) or any(each.hints for each in written),
        serial_times=any(_SERIAL_TIME.fullmatch(text) and len(text) > 4 for text in texts),
        decimal_hours=any(int(m[2]) >= 60 for m in map(_DECIMAL_HOURS.fullmatch, texts) if m),
        has_time_column=has_column,
    )


def _order_of(dates: list[str], stated: bool | None) -> bool | None:
    """Whether the day comes first in this column; None if that must be asked."""
    shown = Counter(_order_shown(text) for text in dates if _DAY_AND_MONTH.search(plain(text)))
    if stated is not None:
        return None if shown[not stated] > max(1, shown[stated]) else stated
    if bool(shown[True]) == bool(shown[False]):
        return None
    # Most dates of a month-first column show it. One among many that don't may be a slip.
    return True if shown[True] else False if 2 * shown[False] > shown[None] else None


def read_date(cells: Mapping[str, str], habits: Habits, today: dt.date) -> Draft:
    """A draft with the date, or with the readings to choose between."""
    text = _date_text(cells)
    written = _read(text, habits.day_first)
    try:
        dates = [parts.whole(today.year) for found in written.dates for parts in found.readings]
    except ValueError:
        raise InvalidBirth("date", say("births.bad_date", language(), typed=text)) from None
    options = tuple(date for date in dates if date)
    if len(written.dates) != 1 or len(options) < len(dates) or not written.is_clean:
        message = _("“%(text)s” cannot be read as one date. Write it like 14 Aug 1995.")
        raise InvalidBirth("date", message % {"text": text[:MAX_CELL]})
    if len(options) == 1 and (others := _other_dates(cells, habits, options[0], today)):
        return Draft(date_options=(*options, *others))
    if len(options) > 1:
        return Draft(date_options=options, order_unclear=written.dates[0].order_unclear)
    is_expanded = options[0].year != written.dates[0].readings[0].year
    was_serial = _SERIAL_DATE.fullmatch(cells.get("date", ""))
    return Draft(
        options[0], date_typed=cells.get("date", text) if is_expanded or was_serial else ""
    )


def has_date(cells: Mapping[str, str]) -> bool:
    return bool(cells.keys() & {"date", "year"} or _read(_time_text(cells)).dates)


def is_against_heading(cells: Mapping[str, str], habits: Habits) -> bool:
    shown = None if "month" in cells else _order_shown(_date_text(cells))
    return habits.is_order_stated and shown not in (None, habits.day_first)


def _other_dates(
    cells: Mapping[str, str], habits: Habits, date: dt.date, today: dt.date
) -> list[dt.date]:
    """What else the row gives reason to think that the date is."""
    others = []
    if habits.is_half_converted and _ISO_DATE.match(_date_text(cells)) and date.day <= 12:
        others.append(date.replace(month=date.day, day=date.month))
    for found in _read(_time_text(cells), habits.day_first).dates:
        with suppress(ValueError):
            beside = [parts.whole(today.year) for parts in found.readings]
            if date not in beside:
                others += [each for each in beside if each and each not in _EPOCHS]
    return [other for other in others if other != date]


def read_time(cells: Mapping[str, str], habits: Habits, draft: Draft) -> tuple[Draft, list[str]]:
    """The draft with its time, and anything that was assumed to read it."""
    text = _time_text(cells) if habits.has_time_column else _date_text(cells)
    in_date = _times_in_date(cells) if habits.has_time_column else []
    text = text or (_date_text(cells) if in_date else "")
    if habits.serial_times and (_SERIAL_TIME.fullmatch(text) or text == "0"):
        return draft.with_time(_from_serial(text).time()), []
    if habits.decimal_hours and (match := _DECIMAL_HOURS.fullmatch(text)) and int(match[2]):
        hour, part = int(match[1]), int(match[2].ljust(2, "0"))
        minutes = {round(part * 0.6), *([part] if part < 60 else [])}
        return replace(draft, time_options=tuple(dt.time(hour, m) for m in sorted(minutes))), []
    written = _read(text)
    is_absent = not (text and habits.has_time_column) or _UNKNOWN.search(text[:MAX_CELL])
    if not written.times and is_absent:
        return draft.with_time(None, unknown=True), []
    if not written.times or not written.is_clean:
        message = _("“%(text)s” cannot be read as a time. Write it like 9:30 am or 21:30.")
        raise InvalidBirth("time", message % {"text": text[:MAX_CELL]})
    try:
        options = sorted(
            {found for time in written.times for found in time.readings(written.hints)}
        )
    except ValueError:
        raise InvalidBirth("time", say("births.bad_time", language(), typed=text)) from None
    first, assumed = written.times[0], []
    is_midnight = first.hour == 24 or (first.named and first.hour == 0)
    draft = replace(
        draft, approximate=bool(_APPROXIMATE.search(text)), night="ask" if is_midnight else ""
    )
    if len(written.times) == 1 and len(options) == 2 and not (first.half or written.hints):
        # A 24-hour clock writes 10:30 just so. Where it writes 09:30, "4:30" is another hand's.
        is_settled = habits.has_24_hour_times and (first.hour >= 10 or not habits.pads_hours)
        if not habits.has_am_or_pm and (is_settled or first.hour >= 10):
            options = [options[first.hour == 12]]
            if first.hour < 10 or not is_settled:
                value = words().time(options[0])
                assumed = [say("births.read_as", language(), typed=first.typed, value=value)]
    if in_date and not set(in_date) & set(options):
        options = sorted({*options, *in_date})
    if len(options) > 1:
        return replace(draft, time_options=tuple(options)), []
    return draft.with_time(options[0]), assumed


def clock_beside(cells: Mapping[str, str], habits: Habits) -> str:
    """An offset or a zone written after the time, as in "9:30 am IST", or in its heading."""
    # The "Z" of a date stored as midnight says nothing of a time in another cell.
    return _read(_time_text(cells) or _date_text(cells)).clock or habits.clock


def _times_in_date(cells: Mapping[str, str]) -> list[dt.time]:
    """Midnight is left out, since programs put it after a date that has no time."""
    written = _read(_date_text(cells))
    with suppress(ValueError):
        times = [each for time in written.times for each in time.readings(written.hints)]
        return times if written.dates and dt.time() not in times else []
    return []


@lru_cache(maxsize=64)
def _read(text: str, day_first: bool | None = None) -> _Written:
    scan = Scan(text[:MAX_CELL])
    if times := lone_time(scan.text):
        times = [replace(time, is_24_hour=True) for time in times] if len(text) == 4 else times
        return _Written([], times, frozenset(), "", True)
    clock = take_offset(scan) or take_clock(scan)
    # A row that can only be read one way is read that way, whatever the others do.
    shown = _order_shown(text)
    dates = take_dates(scan, day_first if shown is None else shown)
    take_weekday(scan)
    times, hints = take_times(scan), take_hints(scan)
    is_clean = len(text) <= MAX_CELL and not _LEFT_OVER.search(_HARMLESS.sub("", scan.text))
    return _Written(dates, times, hints, clock, is_clean)


def _order_shown(text: str) -> bool | None:
    """True if the day must come first, and False if the month must."""
    if not (match := _DAY_AND_MONTH.search(plain(text[:MAX_CELL]))):
        return None
    first, second = int(match[1]), int(match[3])
    if 12 < first <= 31 and 1 <= second <= 12:
        return True
    return False if 12 < second <= 31 and 1 <= first <= 12 else None


def _from_serial(text: str) -> dt.datetime:
    return _DAY_ZERO + dt.timedelta(seconds=round(float(text) * 24 * 3600))


def _date_text(cells: Mapping[str, str]) -> str:
    if "month" in cells and "year" in cells and len(cells.get("date", "")) <= 4:
        day, month, year = cells.get("day", cells.get("date", "")), cells["month"], cells["year"]
        return f"{day}/{month}/{year} dd/mm/yyyy" if month.isdigit() else f"{day} {month} {year}"
    text = cells.get("date") or cells.get("time", "")
    if _SERIAL_DATE.fullmatch(text):
        moment = _from_serial(text)
        return moment.isoformat() if "." in text else moment.date().isoformat()
    return text


def _time_text(cells: Mapping[str, str]) -> str:
    text = cells.get("time", "")
    hour = text if text.isdigit() and len(text) <= 2 else "" if text else cells.get("hour", "")
    if hour and cells.keys() & {"minute", "second"}:
        parts = [cells.get("minute", "0"), *filter(None, [cells.get("second")])]
        text = ":".join([hour, *(part.zfill(2) for part in parts)])
    text = text or hour
    text = re.sub(r"^(\d\d?),(\d+)$", r"\1.\2", text)  # a decimal comma
    text = _DOTTED_TIME.sub(r"\1:\2:\3", text)  # 09.12.30 would pass for a date
    return f"{text} {cells.get('half', '')}".strip() if text else ""
