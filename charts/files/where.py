"""The place and the clock of a row in a sheet."""

import datetime as dt
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from django.utils.translation import gettext as _

from charts.births.address import read_place
from charts.births.agreement import locate, read_located
from charts.births.clocks import (
    ABBREVIATIONS,
    Clock,
    against,
    clocks_for,
    parse_offset,
    standard_offset,
)
from charts.births.coordinates import point_of, search_coordinates
from charts.births.draft import Draft
from charts.births.place import Found, Place
from charts.births.places import MAX_QUERY
from charts.births.scan import Scan
from charts.births.text import entries
from charts.births.times import take_clock, take_offset
from charts.gazetteer import places
from charts.jyotish.birth import InvalidBirth
from charts.language.spelling import plain
from charts.language.wording import say
from charts.language.words import word_lists
from charts.wording import language

ADDRESS = ("place", "district", "state", "country", "pin")
POINT = ("lat", "north_south", "lon", "east_west", "point")
CLOCK = ("zone", "offset", "dst")

_CELLS = word_lists("headings")["cells"]
_NO_PLACE, _YES, _NO = (frozenset(entries(_CELLS[key])) for key in ("no_place", "yes", "no"))
_MINUTES = re.compile(r"[-+]?\d{2,3}")
_HOUR = dt.timedelta(hours=1)


def is_a_name(place: str) -> bool:
    """Programs fill an empty place with "Unknown" and the like."""
    return any(map(str.isalpha, place)) and plain(place).lower().strip("<>() .") not in _NO_PLACE


def with_found(draft: Draft, found: Found) -> Draft:
    if isinstance(found.result, Place):
        return replace(draft, place=found.result, place_typed=found.typed)
    if found.result.choices:
        return draft.with_place_options(found.result)
    return replace(draft, place_typed=found.result.typed)


def read_where(cells: Mapping[str, str], draft: Draft) -> Draft:
    """Coordinates are used if they agree with the name beside them."""
    parts = {part: cells[part] for part in ADDRESS if part in cells}
    names = [text for text in parts.values() if is_a_name(text) or any(map(str.isdigit, text))]
    address = ", ".join(dict.fromkeys(names))[:MAX_QUERY]
    if cells.keys() & {"lat", "lon", "point"}:
        return with_found(draft, _located(*_point(cells), address))
    if "district" in parts and "place" in parts and parts["district"] != parts["place"]:
        labelled = [f"{name} district" if name == parts["district"] else name for name in names]
        found = _looked_up(", ".join(labelled)[:MAX_QUERY])
    else:
        found = _looked_up(address)
    if not isinstance(found.result, Place) and found.result.status == "invalid":
        raise InvalidBirth("place", say("births.unknown_place", language(), typed=address))
    return with_found(draft, found)


def read_clock(cells: Mapping[str, str], beside: str, draft: Draft) -> Draft:
    """`beside` is a clock named with the time or in its heading, which is what the time is in."""
    for text in filter(None, [beside] if beside else (cells.get("zone"), cells.get("offset"))):
        scan = Scan(text[:MAX_QUERY])
        offset, clock = take_offset(scan), take_clock(scan)
        if clock and not offset:
            draft = replace(draft, clock=clock)
        else:
            draft = replace(
                draft, offset=_offset(offset or scan.text.replace(",", "."), text, draft)
            )
    is_universal = beside in ("UTC", "GMT") or beside.upper() == "Z"
    if is_universal:
        return replace(draft, offset=dt.timedelta(), clock="")
    # Spreadsheets often carry one clock down every row, summer time and New York included.
    draft = replace(draft, check="date")
    return _with_summer_time(cells["dst"], draft) if "dst" in cells else draft


def _offset(text: str, cell: str, draft: Draft) -> dt.timedelta:
    """Some programs count in minutes, so 330 is +05:30 where the place says so."""
    readings = []
    with suppress(InvalidBirth):
        readings.append(parse_offset(text))
    if _MINUTES.fullmatch(text) and int(text) % 15 == 0 and 15 < abs(int(text)) <= 14 * 60:
        readings.insert(0, dt.timedelta(minutes=int(text)))
    if not readings:
        message = _("“%(text)s” is not an offset like +05:30, or a zone like Asia/Kolkata.")
        raise InvalidBirth("time", message % {"text": cell[:40]})
    if len(readings) > 1 and (known := _place_and_date(draft)):
        for offset in readings:
            if not against(*known, draft.time, Clock("given", offset), "place").doubt:
                return offset
    return readings[0]


def _with_summer_time(cell: str, draft: Draft) -> Draft:
    """A DST column is added to the zone's standard offset."""
    word = plain(cell).lower()
    try:
        ahead = _HOUR if word in _YES else dt.timedelta() if word in _NO else parse_offset(word)
    except InvalidBirth:
        ahead = -_HOUR
    if not dt.timedelta() <= ahead <= 2 * _HOUR:
        message = _("“%(text)s” does not say whether it was summer time. Write yes or no.")
        raise InvalidBirth("time", message % {"text": cell[:40]})
    if not (known := _place_and_date(draft)):
        return draft
    standard, given = standard_offset(*known), draft.offset
    if given is None and draft.clock in ABBREVIATIONS:
        given = parse_offset(draft.clock)
    if given is not None:
        # Some files have already added it.
        return replace(
            draft, offset=given if given == standard + ahead else given + ahead, clock=""
        )
    clocks = clocks_for(*known, draft.time, draft.clock)
    is_plain = clocks.doubt not in ("repeated", "summer") and not clocks.options[0].forward
    if not ahead and is_plain:
        return draft
    if draft.clock and clocks.options[0].offset not in (standard, standard + _HOUR):
        return draft  # another place's zone, which is asked about
    return replace(draft, offset=standard + ahead, clock="")


def _place_and_date(draft: Draft) -> tuple[Place, dt.date] | None:
    """The likeliest of each. A clock worked out for them is checked against those she chooses."""
    place = draft.place or next(iter(draft.place_options), None)
    date = draft.date or next(iter(draft.date_options), None)
    return (place, date) if place and date else None


@lru_cache(maxsize=512)
def _looked_up(address: str) -> Found:
    return read_located(address, places()) or read_place(address, places())


@lru_cache(maxsize=512)
def _located(lat: float, lon: float, name: str) -> Found:
    return locate(lat, lon, name, places())


def _point(cells: Mapping[str, str]) -> tuple[float, float]:
    lat, lon = (plain(cells.get(part, "")[:40]).replace(",", ".") for part in ("lat", "lon"))
    # A minus beside "N" or "E" is kept, and then checked against the place.
    if (side := cells.get("north_south")) and not lat[-1:].isalpha():
        lat += f" {side[0]}"
    if (side := cells.get("east_west")) and not lon[-1:].isalpha():
        lon += f" {side[0]}"
    with suppress(ValueError):
        return float(lat), float(lon)
    pair = plain(cells.get("point", f"{lat} {lon}")[:80])
    for text in (f"lat {lat} lon {lon}", pair):
        if (match := search_coordinates(text)) and match[0] == text:
            point = point_of(match)
            return point.lat, point.lon
    message = _("“%(text)s” is not a latitude and a longitude, like 19.07 and 72.88.")
    raise InvalidBirth("place", message % {"text": pair.strip()})
