"""Whose chart is being read, and where the reader lives now."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from charts.jyotish.birth import Birth
from charts.jyotish.kundli import Kundli, cast
from charts.jyotish.moons import Moons
from charts.jyotish.options import DEFAULTS, Options

# Keyed on the birth itself, so that an edit can never be answered from a stale chart.
_cast = lru_cache(maxsize=1024)(cast)

Gender = Literal["", "f", "m"]

# Each relation to the one asking: the gender that it implies, and its circle.
RELATIONS: dict[str, tuple[Gender, str]] = {
    "husband": ("m", "spouse"),
    "wife": ("f", "spouse"),
    "partner": ("", "spouse"),
    "boyfriend": ("m", "spouse"),
    "girlfriend": ("f", "spouse"),
    "fiance": ("", "spouse"),
    "son": ("m", "child"),
    "daughter": ("f", "child"),
    "child": ("", "child"),
    "mother": ("f", "elder"),
    "father": ("m", "elder"),
    "brother": ("m", "kin"),
    "sister": ("f", "kin"),
    "grandson": ("m", "kin"),
    "granddaughter": ("f", "kin"),
    "grandmother": ("f", "elder"),
    "grandfather": ("m", "elder"),
    "nephew": ("m", "kin"),
    "niece": ("f", "kin"),
    "uncle": ("m", "elder"),
    "aunt": ("f", "elder"),
    "son_in_law": ("m", "suitor"),
    "daughter_in_law": ("f", "suitor"),
    "mother_in_law": ("f", "elder"),
    "father_in_law": ("m", "elder"),
    "brother_in_law": ("m", "kin"),
    "sister_in_law": ("f", "kin"),
    "relative": ("", "kin"),
    "friend": ("", "friend"),
    "colleague": ("", "friend"),
    "groom": ("m", "suitor"),
    "bride": ("f", "suitor"),
    "suitor": ("", "suitor"),
    "someone": ("", "unknown"),
}


def circle_of(relation: str) -> str:
    return RELATIONS[relation][1] if relation else "self"


@dataclass(frozen=True, slots=True)
class Someone:
    """A person that she has spoken of, whose birth we may lack. With no relation, herself."""

    relation: str = ""
    name: str = ""
    gender: Gender = ""
    handles: tuple[str, ...] = field(default=(), compare=False)


@dataclass(frozen=True, slots=True)
class Person:
    birth: Birth
    options: Options = DEFAULTS
    name: str = ""
    relation: str = ""  # one of RELATIONS; empty for herself
    profile_id: int | None = None
    copied_from: int | None = None  # the profile of which this is a corrected copy
    amends: int | None = None  # the profile that she may yet update with these details
    gender: Gender = ""  # where her words gave one
    handles: tuple[str, ...] = ()  # other words that she introduced them with
    id: int = 0  # within a conversation

    @property
    def who(self) -> Someone:
        implied = RELATIONS[self.relation][0] if self.relation else ""
        return Someone(self.relation, self.name, implied or self.gender)

    @property
    def origin(self) -> int | None:
        """The saved profile that these details came from."""
        return self.profile_id or self.copied_from

    @property
    def kundli(self) -> Kundli:
        return _cast(self.birth, self.options)

    @property
    def moons(self) -> Moons:
        return tuple(chart.moon for chart in self.kundli.charts)


def may_stand_so(bride: Person, groom: Person) -> bool:
    """False where what we know of the two puts them the other way round."""
    hers, his = bride.who.gender, groom.who.gender
    return hers == his or not (hers == "m" or his == "f")


@dataclass(frozen=True, slots=True)
class Location:
    name: str
    lat: float
    lon: float
    zone: str
