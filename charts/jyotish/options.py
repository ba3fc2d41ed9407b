"""The conventions on which schools differ, stored with a profile and shown on its chart."""

from dataclasses import dataclass
from enum import StrEnum


class Ayanamsa(StrEnum):
    LAHIRI = "lahiri"
    TRUE_CHITRA = "true_chitra"
    KP = "kp"
    RAMAN = "raman"
    YUKTESHWAR = "yukteshwar"
    TRUE_PUSHYA = "true_pushya"


class Node(StrEnum):
    MEAN = "mean"
    TRUE = "true"


class DashaYear(StrEnum):
    JULIAN = "julian"
    SIDEREAL = "sidereal"
    SAVANA = "savana"

    @property
    def days(self) -> float:
        return {"julian": 365.25, "sidereal": 365.25636, "savana": 360.0}[self]


class Karakas(StrEnum):
    SEVEN = "seven"
    EIGHT = "eight"


class Bindus(StrEnum):
    """The two schools of ashtakavarga differ in the Moon's and Venus's rows."""

    USUAL = "usual"
    JHORA = "jhora"


@dataclass(frozen=True, slots=True)
class Options:
    ayanamsa: Ayanamsa = Ayanamsa.LAHIRI
    node: Node = Node.MEAN
    dasha_year: DashaYear = DashaYear.JULIAN
    karakas: Karakas = Karakas.SEVEN
    bindus: Bindus = Bindus.USUAL

    @property
    def rarer(self) -> tuple[str, ...]:
        """The choices that few make, where they are not the usual ones."""
        chosen = (self.karakas, self.bindus)
        return tuple(each for each in chosen if each not in (Karakas.SEVEN, Bindus.USUAL))


DEFAULTS = Options()
