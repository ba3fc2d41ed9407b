"""Whose chart is being read, and where the reader lives now."""

from dataclasses import dataclass
from functools import lru_cache

from charts.jyotish.birth import Birth
from charts.jyotish.kundli import Kundli, cast
from charts.jyotish.options import DEFAULTS, Options

# Keyed on the birth itself, so that an edit can never be answered from a stale chart.
_cast = lru_cache(maxsize=1024)(cast)


@dataclass(frozen=True, slots=True)
class Person:
    birth: Birth
    options: Options = DEFAULTS
    name: str = ""
    relation: str = ""  # to the one asking: "husband", "daughter"; empty for herself
    profile_id: int | None = None
    copied_from: int | None = None  # the profile of which this is a corrected copy

    @property
    def origin(self) -> int | None:
        """The saved profile that these details came from."""
        return self.profile_id or self.copied_from

    @property
    def kundli(self) -> Kundli:
        return _cast(self.birth, self.options)


@dataclass(frozen=True, slots=True)
class Location:
    name: str
    lat: float
    lon: float
    zone: str
