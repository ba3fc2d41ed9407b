"""The values that place searches give back."""

import math
from dataclasses import dataclass, replace
from functools import cache
from threading import Lock
from typing import TYPE_CHECKING, Literal

from charts.births.coordinates import Point
from charts.births.text import SOUND_MARK
from charts.jyotish.birth import InvalidBirth

if TYPE_CHECKING:
    from timezonefinder import TimezoneFinder

KM_PER_DEGREE = 111.2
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

    @property
    def label(self) -> str:
        parts = dict.fromkeys((self.name, self.state, self.country))
        return ", ".join(part for part in parts if part) or self.point

    @property
    def point(self) -> str:
        lat, lon = self.lat, self.lon
        return f"{abs(lat):.2f}°{'NS'[lat < 0]} {abs(lon):.2f}°{'EW'[lon < 0]}"

    def km_from(self, lat: float, lon: float) -> float:
        """Distance on a flat map, which is close enough between neighbouring towns."""
        east = ((self.lon - lon + 180) % 360 - 180) * math.cos(math.radians(lat))
        return KM_PER_DEGREE * math.hypot(self.lat - lat, east)


@dataclass(frozen=True, slots=True)
class Problem:
    """Why some text is not one place. An incomplete one names a state or country, or nothing."""

    status: Literal["ambiguous", "invalid", "incomplete"]
    typed: str
    choices: tuple[Place, ...] = ()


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
