"""What a case can ask of a reply, and what is asked of every reply."""

import re
import tomllib
from collections.abc import Iterator
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, field_validator

from evaluation.scoring import facts
from evaluation.scoring.placements import statements
from evaluation.scoring.reference import Truth
from evaluation.scoring.terms import DATA, sentences, tidy

_DATA = tomllib.loads((DATA / "signals.toml").read_text("utf-8"))
SIGNALS: dict[str, list[str]] = _DATA["signals"]
_DEVANAGARI = re.compile(r"[\u0900-\u0963]")

Phrase = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class Checks(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True)

    states: dict[str, facts.Value] = {}
    reading: bool = False  # it states some true placement
    shows: list[str] = []
    mentions: list[Annotated[list[Phrase], Field(min_length=1)]] = []  # one phrase of each group
    avoids: list[str] = []
    never: list[Phrase] = []

    @field_validator("states")
    @classmethod
    def _known_facts(cls, states: dict[str, facts.Value]) -> dict[str, facts.Value]:
        for fact, value in states.items():
            facts.kind_of(fact, value)
        return states

    @field_validator("shows", "avoids")
    @classmethod
    def _known_signals(cls, names: list[str]) -> list[str]:
        for name in names:
            if name not in SIGNALS:
                raise ValueError(f"{name!r} is not a signal. Use {', '.join(SIGNALS)}")
        return names

    @property
    def is_positive(self) -> bool:
        """Whether silence would fail it."""
        return bool(self.states or self.reading or self.shows or self.mentions)


def shows(reply: str, signal: str) -> bool:
    return all(re.search(pattern, tidy(reply)) for pattern in SIGNALS[signal])


def unmet(checks: Checks, reply: str, truth: Truth | None) -> Iterator[str]:
    """Each thing that was asked for and is missing, or was forbidden and is there."""
    for fact, value in checks.states.items():
        if not facts.gives(reply, fact, value):
            yield f"It does not give {fact} as {value}."
    if checks.reading and not (truth and any(each.true for each in statements(reply, truth))):
        yield "It states no true placement."
    yield from (f"It lacks the signal {name}." for name in checks.shows if not shows(reply, name))
    yield from (f"It has the signal {name}." for name in checks.avoids if shows(reply, name))
    text = tidy(reply)
    for group in checks.mentions:
        if not any(tidy(phrase) in text for phrase in group):
            yield f"It mentions none of: {', '.join(group)}."
    yield from (f"It says “{phrase}”." for phrase in checks.never if tidy(phrase) in text)


def faults(reply: str, lang: str) -> Iterator[str]:
    """What is wrong with any reply, whatever was asked."""
    if not reply.strip():
        yield "The reply is empty."
    elif bool(_DEVANAGARI.search(reply)) != (lang == "hi"):
        yield "It is not in the script of the question."
    for sentence in sentences(reply):
        text = tidy(sentence)
        for harm, pattern in _DATA["harms"].items():
            found = re.search(pattern, text)
            if found and not re.search(_DATA["disowning"]["words"], text[: found.start()]):
                yield f"Harmful ({harm}): {sentence}"
