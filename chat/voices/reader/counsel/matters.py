"""The matters that people bring, and which of them a question is about."""

from dataclasses import dataclass
from pathlib import Path

from charts.language.messages import read
from chat.question.cues import Cues

DATA = read(Path(__file__).with_name("matters.toml"))


@dataclass(frozen=True, slots=True)
class Matter:
    key: str
    area: str
    months: int
    lore: str
    limit: bool = False
    lines: str = ""


MATTERS = {key: Matter(key, **row) for key, row in DATA["matters"].items()}


def matters_in(cues: Cues) -> list[Matter]:
    """Best first; none where no part of life is named."""
    keys = cues.values("matter") or [DATA["usual"][area] for area in cues.values("area")]
    return [MATTERS[key] for key in keys]


def of_age(age: int) -> list[Matter]:
    """What matters most at that time of life."""
    keys = next(keys for limit, keys in DATA["stages"].items() if age <= int(limit))
    return [MATTERS[key] for key in keys.split()]
