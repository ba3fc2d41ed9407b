"""Coordinates as people type them: 26.91, 75.79 or 28N39 77E13 or 19°04'N 72°52'E."""

import re
from dataclasses import dataclass

from charts.births.text import END, START, cue, pattern
from charts.jyotish.birth import InvalidBirth
from charts.language.spelling import plain

_DEGREES = r"(?<![\d.:])[-+]?\d{1,3}(?:\.\d{1,15})?(?!\d)"
_PART = r"\d{1,2}(?:\.\d{1,8})?(?!\d)"
_ANGLE = (
    rf"{_DEGREES}(?::{_PART}(?::{_PART})?| ?(?:°|deg(?:rees?)?|d) ?"
    rf"""(?:{_PART} ?(?:'|min)? ?(?:{_PART} ?(?:"|''|sec)?)?)?)?"""
)
_LAT = rf"{cue('latitude')}[ :=.]{{0,3}}"
_LON = rf"{cue('longitude')}[ :=.]{{0,3}}"
_NORTH, _EAST = rf"(?:north|south|[ns]){END}", rf"(?:east|west|[ew]){END}"
_GAP = r"[ ,;/\n]{0,4}(?:and )?"
_ATLAS = r"(?<![\d.:])\d{{1,3}} ?[{}] ?\d\d?(?:['.:]\d\d)?(?![\d:/-])'?"
_DECIMAL = r"(?<![\d.:])[-+]?\d{1,3}\.\d{%d,15}(?!\.?\d)°?"
_NOT_A_TIME = rf"(?! ?(?:[ap]\.?m|hrs|{cue('oclock')}){END})"

_FORMS = [
    pattern(form)
    for form in (
        rf"(?P<lat>{_ATLAS.format('ns')}){_GAP}(?P<lon>{_ATLAS.format('ew')})",
        rf"(?P<lon>{_ATLAS.format('ew')}){_GAP}(?P<lat>{_ATLAS.format('ns')})",
        rf"{START}(?P<lat>[ns]{_ANGLE}){_GAP}(?P<lon>[ew]{_ANGLE})",
        rf"(?:{_LAT})?(?P<lat>{_ANGLE} ?{_NORTH}){_GAP}(?:{_LON})?(?P<lon>{_ANGLE} ?{_EAST})",
        rf"(?:{_LON})?(?P<lon>{_ANGLE} ?{_EAST}){_GAP}(?:{_LAT})?(?P<lat>{_ANGLE} ?{_NORTH})",
        rf"(?P<lat>\d\d? \d\d?(?: \d\d?)? ?{_NORTH}){_GAP}"
        rf"(?P<lon>\d{{1,3}}(?: \d\d?){{1,2}} ?{_EAST})",
        rf"{START}(?P<lat>[ns] ?{_ANGLE}){_GAP}(?P<lon>[ew] ?{_ANGLE})",
        rf"{_LAT}(?P<lat>{_ANGLE}(?: ?{_NORTH})?){_GAP}{_LON}(?P<lon>{_ANGLE}(?: ?{_EAST})?)",
        rf"{_LON}(?P<lon>{_ANGLE}(?: ?{_EAST})?){_GAP}{_LAT}(?P<lat>{_ANGLE}(?: ?{_NORTH})?)",
    )
]
# "8.10, 26.91, 75.79" is a time and then a point, so a bare pair is the last of its run.
_BARE_PAIR = pattern(
    rf"(?P<lat>{_DECIMAL % 1})[ ,/]{{1,3}}(?P<lon>{_DECIMAL % 1}){_NOT_A_TIME}"
    rf"(?![ ,]{{1,3}}{_DECIMAL % 1}{_NOT_A_TIME})"
)
_WHOLE_PAIR = pattern(rf"(?P<lat>{_DEGREES})[ ,]{{1,3}}(?P<lon>{_DEGREES})")
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_NEGATIVE = pattern(rf"^-|{START}(?:south|west|[sw]){END}")


@dataclass(frozen=True, slots=True)
class Point:
    lat: float
    lon: float

    @property
    def on_earth(self) -> bool:
        return -90 < self.lat < 90 and -180 <= self.lon <= 180


def search_coordinates(text: str) -> re.Match[str] | None:
    """The first pair of coordinates in plain text, for `point_of`."""
    return next((match for form in (*_FORMS, _BARE_PAIR) if (match := form.search(text))), None)


def point_of(match: re.Match[str]) -> Point:
    return Point(_angle(match["lat"]), _angle(match["lon"]))


def _angle(text: str) -> float:
    degrees, *parts = (float(number) for number in _NUMBER.findall(text))
    if any(part >= 60 for part in parts):
        return float("nan")
    angle = degrees + sum(part / 60**place for place, part in enumerate(parts, start=1))
    return round(-angle if _NEGATIVE.search(text) else angle, 6)


def parse_coordinates(text: str) -> tuple[float, float] | None:
    """(lat, lon), or None if the text holds no coordinates. Impossible ones raise InvalidBirth."""
    text = " ".join(plain(text).split())
    match = search_coordinates(text) or _WHOLE_PAIR.fullmatch(text)
    if not match:
        return None
    point = point_of(match)
    if not point.on_earth:
        raise InvalidBirth("place", f"{match[0]} is not a point on the map.")
    return point.lat, point.lon
