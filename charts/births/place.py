"""The values that place searches give back."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache
from threading import Lock
from typing import TYPE_CHECKING, Literal

from charts.births.coordinates import Point
from charts.births.text import SOUND_MARK
from charts.jyotish.birth import InvalidBirth

if TYPE_CHECKING:
    from timezonefinder import TimezoneFinder

# Why a place is asked about, where it is not just that several fit. Each is a message's key.
PlaceDoubt = Literal["", "point_elsewhere", "point_at_sea", "rough_village"]

KM_PER_DEGREE = 111.2
MAX_CHOICES = 6
_finder_lock = Lock()


@dataclass(frozen=True, slots=True)
class Place:
    id: int | None  # in the index; None for a point that is not from it
    name: str
    state: str
    country: str
    country_code: str
    lat: float
    lon: float
    zone: str
    population: int = 0
    district: str = ""
    written: str = field(default="", compare=False)  # the label, in the script that she typed

    @property
    def label(self) -> str:
        parts = dict.fromkeys((self.name, self.district, self.state, self.country))
        return self.written or ", ".join(part for part in parts if part) or self.point

    @property
    def point(self) -> str:
        lat, lon = self.lat, self.lon
        return f"{abs(lat):.2f}°{'NS'[lat < 0]} {abs(lon):.2f}°{'EW'[lon < 0]}"

    def km_from(self, lat: float, lon: float) -> float:
        return km_between(self.lat, self.lon, lat, lon)


@dataclass(frozen=True, slots=True)
class Problem:
    """Why some text is not one place. An incomplete one names a state or country, or nothing."""

    status: Literal["ambiguous", "invalid", "incomplete"]
    typed: str
    choices: tuple[Place, ...] = ()
    doubt: PlaceDoubt = ""


@dataclass(frozen=True, slots=True)
class Found:
    result: Place | Problem
    typed: str = ""  # the words that we interpreted, where that should be read back
    regions: frozenset[str] = frozenset()  # when only a state or a country was named
    villages: tuple[Place, ...] = ()  # to offer for unknown words, if they were meant as a place


def ask(typed: str, places: Iterable[Place], doubt: PlaceDoubt = "") -> Found:
    return Found(Problem("ambiguous", typed, tuple(dict.fromkeys(places))[:MAX_CHOICES], doubt))


def km_between(lat: float, lon: float, other_lat: float, other_lon: float) -> float:
    """Distance on a flat map, which is close enough between neighbouring towns."""
    east = ((lon - other_lon + 180) % 360 - 180) * math.cos(math.radians(other_lat))
    return KM_PER_DEGREE * math.hypot(lat - other_lat, east)


@dataclass(frozen=True, slots=True)
class Candidate:
    """A place that a name could mean."""

    key: str  # the name, as `name_key` gives it
    place: Place
    region: str  # "IN.16"
    score: int
    main: bool  # the place's own name, or an alias of ours

    @property
    def by_sound(self) -> bool:
        return self.key.startswith(SOUND_MARK)

    def within(self, codes: frozenset[str]) -> bool:
        return self.region in codes or self.place.country_code in codes


@cache
def _finder() -> "TimezoneFinder":
    # Imported here because it takes a second and most births never need it.
    from timezonefinder import TimezoneFinder

    return TimezoneFinder()


def place_at(lat: float, lon: float, name: str = "") -> Place:
    """The place at exactly these coordinates, with the time zone that covers them."""
    if not Point(lat, lon).on_earth:
        raise InvalidBirth("place", "Latitude must be within 90 degrees and longitude within 180.")
    with _finder_lock:
        zone = _finder().timezone_at(lat=lat, lng=lon)
    if zone is None:
        raise InvalidBirth("place", "No time zone is known for that point.")
    place = Place(None, name, "", "", "", lat, lon, zone)
    return place if name else replace(place, name=place.point)
