"""The areas of life, and what a judgement of one is made of."""

import datetime as dt
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from charts.jyotish.dashas import Period
from charts.jyotish.terms import Graha
from charts.language.messages import read

WEIGHTS = read(Path(__file__).with_name("weights.toml"))


class Lean(StrEnum):
    """Of a season, and never of a person."""

    SUPPORTIVE = "supportive"
    MIXED = "mixed"
    SLOW = "slow"


@dataclass(frozen=True, slots=True)
class Area:
    key: str
    within: str  # one of AREAS: its own key, unless it is a finer one
    house: int
    allies: tuple[int, ...]
    karakas: tuple[Graha, ...]
    varga: int
    yogas: tuple[str, ...]
    welcomes: tuple[int | str, ...]
    from_age: int


@dataclass(frozen=True, slots=True)
class Reason:
    """One support or strain. `telling` words its fact and its meaning."""

    kind: str
    weight: float  # above zero it supports
    graha: Graha | None = None
    house: int | None = None  # the one to light, from the lagna or else from the Moon
    of: int | None = None  # the house that is being judged, where that is another
    detail: str | int = ""  # a dignity, yoga, sign or score
    level: int = 0  # 1 or 2 if the graha counts as the lord of a period
    period: Period | None = None  # with no birth time its dates are not known
    month: dt.date | None = None  # in which a transit or period holds


@dataclass(frozen=True, slots=True)
class Season:
    """Whole months."""

    start: dt.date
    end: dt.date  # the last day
    lean: Lean
    score: float


def _area(key: str) -> Area:
    row = WEIGHTS["areas"][key]
    return Area(
        key,
        row.get("within", key),
        row["houses"][0],
        tuple(row["houses"][1:]),
        tuple(map(Graha, row["karakas"])),
        row["varga"],
        tuple(row.get("yogas", ())),
        tuple(row.get("welcomes", ())),
        row.get("from_age", 0),
    )


ALL_AREAS = {key: _area(key) for key in WEIGHTS["areas"]}
AREAS = tuple(key for key, area in ALL_AREAS.items() if area.within == key)


def total(reasons: tuple[Reason, ...] | list[Reason]) -> float:
    return sum(reason.weight for reason in reasons)


def by_weight(reasons: tuple[Reason, ...] | list[Reason]) -> tuple[Reason, ...]:
    return tuple(sorted(reasons, key=lambda reason: -abs(reason.weight)))
