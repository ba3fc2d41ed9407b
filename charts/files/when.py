"""The dates and times of a sheet. A column is read as a whole: one row can settle the rest."""

import datetime as dt
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from charts.births.dates import DateText, take_dates, take_order, take_weekday
from charts.births.draft import Draft
from charts.births.scan import Scan
from charts.births.text import LETTER, cue, pattern
from charts.births.times import TimeText, lone_time, take_clock, take_hints, take_offset, take_times
from charts.files.sheet import Sheet
from charts.jyotish.birth import InvalidBirth
from charts.language.spelling import plain
from charts.language.wording import say
from charts.wording import language, words

MAX_CELL = 100
# Spreadsheets keep a date as days since this one, and a time as a fraction of a day.
_DAY_ZERO = dt.datetime(1899, 12, 30)
_SERIAL_DATE = re.compile(r"\d{5}(?:\.\d+)?")
_SERIAL_TIME = re.compile(r"0?\.\d+")
_DAY_AND_MONTH = pattern(r"(?<![\d:./-])(\d\d?) ?([/. -]) ?(\d\d?) ?\2 ?\d\d")
_DOTTED_TIME = re.compile(r"^(\d\d?)[.,-](\d\d)\.(\d\d)(?!\d)")
_UNKNOWN = pattern(cue("unknown"))
_APPROXIMATE = pattern(rf"{cue('approximate')}|\dish|[~?]")
_HARMLESS = pattern(rf"{cue('approximate')}|{cue('harmless')}")
_LEFT_OVER = pattern(rf"[\d{LETTER}]")


@dataclass(frozen=True, slots=True)
class Habits:
    """What a sheet shows of how it is written."""

    day_first: bool | None
    has_24_hour_times: bool
    has_am_or_pm: bool
    serial_times: bool
    has_time_column: bool


@dataclass(frozen=True, slots=True)
class _Written:
    dates: list[DateText]
    times: list[TimeText]
    hints: frozenset[str]
    clock: str  # an offset or a zone
    is_clean: bool  # nothing was left unread


def habits_of(sheet: Sheet) -> Habits:
    rows = [row.cells for row in sheet.rows]
    orders = {_order_shown(cells.get("date", "")) for cells in rows} - {None}
    stated = take_order(Scan(sheet.headings.get("date", "")))
    has_column = bool(sheet.headings.keys() & {"time", "hour"})
    texts = {_time_text(cells) if has_column else _date_text(cells) for cells in rows}
    written = [_read(text) for text in texts]
    times = [time for each in written for time in each.times]
    return Habits(
        day_first=orders.pop() if len(orders) == 1 else None if orders else stated,
        has_24_hour_times="24" in sheet.headings.get("time", "")
        or any(not t.half and not t.named and (t.is_24_hour or 12 < t.hour < 24) for t in times),
        has_am_or_pm=any(time.half for time in times) or any(each.hints for each in written),
        serial_times=any(_SERIAL_TIME.fullmatch(text) and len(text) > 4 for text in texts),
        has_time_column=has_column,
    )


def read_date(cells: Mapping[str, str], habits: Habits, today: dt.date) -> Draft:
    """A draft with the date, or with both readings where nothing settles their order."""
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
    if len(options) > 1:
        return Draft(date_options=options, order_unclear=written.dates[0].order_unclear)
    is_expanded = options[0].year != written.dates[0].readings[0].year
    was_serial = _SERIAL_DATE.fullmatch(cells.get("date", ""))
    return Draft(
        options[0], date_typed=cells.get("date", text) if is_expanded or was_serial else ""
    )


def read_time(cells: Mapping[str, str], habits: Habits, draft: Draft) -> tuple[Draft, list[str]]:
    """The draft with its time, and anything that was assumed to read it."""
    text = _time_text(cells) if habits.has_time_column else _date_text(cells)
    if habits.serial_times and (_SERIAL_TIME.fullmatch(text) or text == "0"):
        return draft.with_time(_from_serial(text).time()), []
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
        is_settled = habits.has_24_hour_times and not habits.has_am_or_pm
        # A 24-hour clock writes 10:30 just so, where it would write 09:30 with a zero.
        if is_settled or (first.hour >= 10 and not habits.has_am_or_pm):
            options = [options[first.hour == 12]]
            if not is_settled:
                assumed = [
                    say(
                        "births.read_as",
                        language(),
                        typed=first.typed,
                        value=words().time(options[0]),
                    )
                ]
    if len(options) > 1:
        return replace(draft, time_options=tuple(options)), []
    return draft.with_time(options[0]), assumed


def clock_beside(cells: Mapping[str, str]) -> str:
    """An offset or a zone written after the time, as in "9:30 am IST"."""
    return _read(_time_text(cells)).clock or _read(_date_text(cells)).clock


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
    text = cells.get("date", "")
    if _SERIAL_DATE.fullmatch(text):
        moment = _from_serial(text)
        return moment.isoformat() if "." in text else moment.date().isoformat()
    return text


def _time_text(cells: Mapping[str, str]) -> str:
    text = cells.get("time", "")
    if not text and "hour" in cells:
        parts = [cells[part].zfill(2) for part in ("minute", "second") if part in cells]
        text = ":".join([cells["hour"], *parts])
    text = re.sub(r"^(\d\d?),(\d+)$", r"\1.\2", text)  # a decimal comma
    text = _DOTTED_TIME.sub(r"\1:\2:\3", text)  # 09.12.30 would pass for a date
    return f"{text} {cells.get('half', '')}".strip() if text else ""
