"""The place and the clock of a row in a sheet."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from django.utils.translation import gettext as _

from charts.births.address import read_place
from charts.births.clocks import parse_offset
from charts.births.coordinates import point_of, search_coordinates
from charts.births.draft import Draft
from charts.births.place import Found, Place, place_at
from charts.births.places import MAX_QUERY
from charts.births.scan import Scan
from charts.births.times import take_clock, take_offset
from charts.files.when import clock_beside
from charts.gazetteer import places
from charts.jyotish.birth import InvalidBirth
from charts.language.spelling import plain
from charts.language.wording import say
from charts.wording import language

_ADDRESS = ("place", "district", "state", "country")


def read_where(cells: Mapping[str, str], draft: Draft) -> Draft:
    """Coordinates win over a name, which then only labels them."""
    address = ", ".join(dict.fromkeys(cells[part] for part in _ADDRESS if part in cells))
    address = address[:MAX_QUERY]
    if cells.keys() & {"lat", "lon", "point"}:
        return draft.with_place(place_at(*_point(cells), address))
    if match := search_coordinates(plain(address)):
        point = point_of(match)
        return draft.with_place(place_at(point.lat, point.lon))
    found = _looked_up(address)
    if isinstance(found.result, Place):
        return replace(draft, place=found.result, place_typed=found.typed)
    if found.result.status == "invalid":
        raise InvalidBirth("place", say("births.unknown_place", language(), typed=address))
    return replace(draft, place_options=found.result.choices, place_typed=found.result.typed)


def read_clock(cells: Mapping[str, str], draft: Draft) -> Draft:
    """Either column may hold an offset, an abbreviation or a zone. An offset wins."""
    for text in filter(None, (clock_beside(cells), cells.get("zone"), cells.get("offset"))):
        scan = Scan(text[:MAX_QUERY])
        offset, clock = take_offset(scan), take_clock(scan)
        if "/" in clock and draft.place and draft.place.id is None:
            draft = replace(draft, place=replace(draft.place, zone=clock))
        if clock and not offset:
            draft = replace(draft, clock=clock)
            continue
        try:
            draft = replace(draft, offset=parse_offset(offset or scan.text.replace(",", ".")))
        except InvalidBirth:
            message = _("“%(text)s” is not an offset like +05:30, or a zone like Asia/Kolkata.")
            raise InvalidBirth("time", message % {"text": text[:40]}) from None
    return draft


@lru_cache(maxsize=512)
def _looked_up(address: str) -> Found:
    return read_place(address, places())


def _point(cells: Mapping[str, str]) -> tuple[float, float]:
    lat, lon = (plain(cells.get(part, "")[:40]).replace(",", ".") for part in ("lat", "lon"))
    with suppress(ValueError):
        return float(lat), float(lon)
    pair = plain(cells.get("point", f"{lat} {lon}")[:80])
    for text in (f"lat {lat} lon {lon}", pair):
        if (match := search_coordinates(text)) and match[0] == text:
            point = point_of(match)
            return point.lat, point.lon
    message = _("“%(text)s” is not a latitude and a longitude, like 19.07 and 72.88.")
    raise InvalidBirth("place", message % {"text": pair.strip()})
