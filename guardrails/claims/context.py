"""What one sentence leaves for the next."""

from dataclasses import dataclass

from guardrails.claims.claims import Claim, Point
from guardrails.claims.phrase import Phrase


@dataclass(frozen=True, slots=True)
class Topic:
    """What "it" or "they" would mean."""

    each: tuple[tuple[Point, ...], ...] = ()  # for each thing meant, the points that it could be
    owner: str = ""  # empty if it was not said to be anyone's
    skies: tuple[str, ...] = ()  # empty if nothing said which


@dataclass(frozen=True, slots=True)
class Section:
    """What a heading or a lead-in says of the lines under it."""

    skies: tuple[str, ...] = ()
    owner: str = ""
    origin: Point | None = None
    dasha_level: int | None = None
    cues: tuple[Phrase, ...] = ()
    topic: Topic = Topic()
    is_general: bool = False
    is_supposed: bool = False
    is_personal: bool = False


@dataclass(frozen=True, slots=True)
class Context:
    topic: Topic = Topic()
    places: tuple[Point, ...] = ()  # signs, houses and nakshatras just named, the latest first
    third_person: str = ""  # who "his" or "her" would be
    owner: str = ""  # whose chart the last sentence was about
    varga: str = ""  # the divisional chart that the last sentence was about
    origin: Point | None = None  # where the last sentence counted houses from
    timed: Claim | None = None  # the period or transit that a bare date would belong to
    periods: frozenset[tuple[int, str]] = frozenset()  # levels and lords already placed in time
    settled: str = ""  # the one sky in which the last ambiguous placement proved true
    is_personal: bool = False  # the talk is of someone's chart
    heading: Section = Section()
    lead_in: Section | None = None
    columns: tuple[tuple[Phrase, ...], ...] = ()
