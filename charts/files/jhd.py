"""Jagannatha Hora's .jhd: one value a line, one chart a file, named for the person."""

import datetime as dt
from decimal import Decimal
from pathlib import PurePath

from django.utils.translation import gettext as _

from charts.births.agreement import locate
from charts.births.draft import Draft
from charts.births.place import Found, Place, place_at
from charts.births.places import MAX_QUERY
from charts.files.entry import Entry, source_key
from charts.files.where import is_a_name, with_found
from charts.gazetteer import places
from charts.jyotish.birth import InvalidBirth

_DAY_SECONDS = 24 * 3600


def read_jhd(file: str, text: str, today: dt.date) -> Entry:
    name, lines = PurePath(file).stem, [line.strip() for line in text.strip().splitlines()]
    entry = Entry(file, None, name, source_key=source_key(name, *lines))
    try:
        return entry.settled(_draft(lines), today)
    except InvalidBirth as error:
        return entry.refused(error.about, str(error))


def _draft(lines: list[str]) -> Draft:
    if len(lines) < 7:
        raise InvalidBirth("file", _("A .jhd file has at least seven lines."))
    month, day, year = (_number(lines, line, "date") for line in (1, 2, 3))
    try:
        date = dt.date(int(year), int(month), int(day))
    except ValueError:
        message = _("Month %(month)s, day %(day)s of %(year)s is not a date on the calendar.")
        raise InvalidBirth("date", message % {"month": month, "day": day, "year": year}) from None
    clock = _seconds(lines, 4, "time")
    if not 0 <= clock < _DAY_SECONDS:
        raise _unreadable(lines, 4, "time")
    # The program counts both the offset and the longitude westwards.
    offset = dt.timedelta(seconds=-_seconds(lines, 5, "time"))
    lon, lat = -_seconds(lines, 6, "place") / 3600, _seconds(lines, 7, "place") / 3600
    names = [line.replace("^", " ") for line in lines[12:14] if is_a_name(line.replace("^", " "))]
    found = locate(round(lat, 6), round(lon, 6), ", ".join(names)[:MAX_QUERY], places())
    if not names and isinstance(found.result, Place):
        found = Found(place_at(found.result.lat, found.result.lon))
    time = (dt.datetime.combine(date, dt.time()) + dt.timedelta(seconds=clock)).time()
    return with_found(Draft(date, time, offset=offset, check="place"), found)


def _number(lines: list[str], line: int, about: str) -> Decimal:
    try:
        number = Decimal(lines[line - 1].replace(",", "."))
        if abs(number) < 10_000:
            return number
    except ArithmeticError:
        pass
    raise _unreadable(lines, line, about)


def _seconds(lines: list[str], line: int, about: str) -> int:
    """Hours or degrees written H.MM, with decimal minutes after: 6.455 is 6:45:30."""
    # Rounded first, since 6.9999999999 is seven o'clock and not 99 minutes past six.
    number = round(_number(lines, line, about), 6)
    whole, fraction = divmod(number, 1)
    if abs(fraction) > Decimal("0.6"):
        raise _unreadable(lines, line, about)
    return round(whole * 3600 + fraction * 6000)


def _unreadable(lines: list[str], line: int, about: str) -> InvalidBirth:
    message = _("Line %(line)d, “%(text)s”, is not a value that a .jhd file has there.")
    return InvalidBirth(about, message % {"line": line, "text": lines[line - 1][:40]})
