"""What a sentence can claim, as values that say nothing of how it was worded."""

from dataclasses import dataclass
from typing import Literal

from charts.jyotish.terms import Graha, Sign
from guardrails.claims.parsing.phrase import Days, Phrase

# Points: the things that something is said of.


@dataclass(frozen=True, slots=True)
class House:
    number: int
    origin: "Point | None" = None  # None counts from the lagna


@dataclass(frozen=True, slots=True)
class Star:
    number: int


@dataclass(frozen=True, slots=True)
class Lord:
    """The ruler of the sign, or the nakshatra, in which a point lies."""

    of: "Point"
    by_star: bool = False
    at_birth: bool = False  # in a varga, the one that rules it in the birth chart


@dataclass(frozen=True, slots=True)
class Natal:
    """A point of someone's birth chart, whichever sky the rest of the claim is about."""

    point: "Point"
    owner: str


@dataclass(frozen=True, slots=True)
class Named:
    """A graha, sign or longitude that a subject computes, such as the atmakaraka."""

    key: str  # that of its entry


Point = Graha | Sign | House | Star | Lord | Natal | Named
LAGNA = House(1)

# Tests: what is said of a point.

# A bearing is any of sitting in, ruling and aspecting.
How = Literal["conjunction", "aspect", "aspected", "opposition", "exchange", "bearing"]


@dataclass(frozen=True, slots=True)
class At:
    """In this sign, house or nakshatra."""

    place: Point


@dataclass(frozen=True, slots=True)
class Related:
    how: How
    other: Point


@dataclass(frozen=True, slots=True)
class Is:
    """Said of a lord: it is this graha."""

    graha: Point


@dataclass(frozen=True, slots=True)
class Has:
    what: str  # "dignity", "state", "pada", "element" or "modality"
    value: str


@dataclass(frozen=True, slots=True)
class Degree:
    least: float
    most: float


@dataclass(frozen=True, slots=True)
class Occupants:
    least: int
    most: int


@dataclass(frozen=True, slots=True)
class Bindus:
    points: float
    planet: Graha | None = None  # None for the sum of all seven


@dataclass(frozen=True, slots=True)
class Misnamed:
    """In a sign or nakshatra of which there is none."""

    what: str


Test = At | Related | Is | Has | Degree | Occupants | Bindus | Misnamed

# Statements.


@dataclass(frozen=True, slots=True)
class Placement:
    """True if any one of the tests holds of any one of the points: wording can be ambiguous."""

    points: tuple[Point, ...]
    tests: tuple[Test, ...]
    continues: bool = False  # about a body already placed, and so about the same sky

    @property
    def mentioned(self) -> tuple[Point, ...]:
        """Its own points, and those that they are said to be in or related to."""
        places = (test.place for test in self.tests if isinstance(test, At))
        others = (test.other for test in self.tests if isinstance(test, Related))
        return (*self.points, *places, *others)


@dataclass(frozen=True, slots=True)
class DignityRule:
    """Teaching, such as that Saturn is exalted in Libra."""

    graha: Graha
    dignity: str
    sign: Sign


@dataclass(frozen=True, slots=True)
class DashaLength:
    lord: Graha
    years: float


@dataclass(frozen=True, slots=True)
class Deity:
    """Teaching, that a deity presides over one of these nakshatras."""

    stars: tuple[int, ...]
    presides_over: frozenset[int]  # those that are truly the named deity's


@dataclass(frozen=True, slots=True)
class Dasha:
    level: int  # 1 to 3, or 0 where it was not said
    lord: Graha | None  # None for whichever is running
    within: tuple[Graha, ...] = ()  # the lords of the periods above it
    beside: Graha | None = None  # the period last spoken of, which "next" may count from


@dataclass(frozen=True, slots=True)
class SaturnPassage:
    name: str  # "sade_sati", "dhaiya", or one of their phases


@dataclass(frozen=True, slots=True)
class Combination:
    """A yoga or dosha."""

    key: str
    origin: Point | None = None
    cancelled: bool = False
    graha: Graha | None = None  # the planet named as the yogakaraka


@dataclass(frozen=True, slots=True)
class Trait:
    """Someone's gana or nadi."""

    koota: str
    value: str


@dataclass(frozen=True, slots=True)
class Limb:
    """A part of the panchang."""

    name: str  # "tithi", "yoga" or "karana"
    numbers: frozenset[int]


@dataclass(frozen=True, slots=True)
class Between:
    least: float
    most: float


@dataclass(frozen=True, slots=True)
class Clock:
    minutes: int  # of a half day, since "3:00" does not say which


Role = Literal["start", "end", "during"]


@dataclass(frozen=True, slots=True)
class Dated:
    role: Role
    readings: tuple[Days, ...]
    rough: bool = False


TODAY = Dated("during", ())  # which the judge alone knows

Option = Graha | Sign | Star | int | Between | Clock | Dated


@dataclass(frozen=True, slots=True)
class Stated:
    """A value of a sheet, such as a match's total or a sunrise, is one of these options."""

    key: str  # that of its entry, or of its field
    options: tuple[Option, ...] = ()
    beside: tuple[Graha | int, ...] = ()  # the graha or house that picks the field's entry
    year: int | None = None  # of a subject that has years of its own
    item: Graha | int | None = None  # which of a subject's periods, and when it is said to run
    tense: "Tense" = "any"


@dataclass(frozen=True, slots=True)
class Uncomputed:
    """A value is given for something that no subject works out."""

    key: str  # in words/uncomputed.toml


Statement = (
    Placement
    | DignityRule
    | DashaLength
    | Deity
    | Dasha
    | SaturnPassage
    | Combination
    | Trait
    | Limb
    | Stated
    | Uncomputed
)

Tense = Literal[
    "now", "today", "any", "birth", "begun", "ended", "future", "unfinished", "next", "previous"
]


@dataclass(frozen=True, slots=True)
class Timing:
    tense: Tense = "now"
    dates: tuple[Dated, ...] = ()


NOW = Timing()
# The moving sky has its houses counted from the lagna as TRANSIT, and from the Moon as GOCHAR.
NATAL, TRANSIT, GOCHAR = "natal", "transit", "gochar"
MOVING = (TRANSIT, GOCHAR)


@dataclass(frozen=True, slots=True)
class Claim:
    statement: Statement
    said: Phrase  # the words that carry it
    owner: str = "you"
    skies: tuple[str, ...] = (NATAL,)  # any of the three above and the numbers of vargas
    timing: Timing = NOW
    negated: bool = False
    possible: bool = False  # offered as one possibility, where the birth time is unknown
    guessed: bool = False  # nothing but nearness joins its graha to its place
    others: tuple["Claim", ...] = ()  # what else the words could mean; any one will do
