"""The record of what one turn decided, and when."""

import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from chat.voices.interface import ModelCall

Number = TypeVar("Number", int, float)


@dataclass(frozen=True, slots=True)
class Step:
    ms: float  # since the turn began
    kind: str  # screen, birth, route, attempt, tool, concern, first_text, gate, failure, error
    detail: dict[str, Any]  # JSON values, which may hold her words


@dataclass(slots=True)
class Trace:
    """Filled in as the turn runs, so that a stopped turn has one too."""

    steps: list[Step] = field(default_factory=list)
    calls: list[ModelCall] = field(default_factory=list)
    began: float = field(default_factory=time.perf_counter)

    @property
    def elapsed_ms(self) -> float:
        return round((time.perf_counter() - self.began) * 1000, 1)

    def add(self, kind: str, /, **detail: Any) -> None:
        self.steps.append(Step(self.elapsed_ms, kind, detail))

    @property
    def prompt_tokens(self) -> int | None:
        return _total(call.prompt_tokens for call in self.calls)

    @property
    def completion_tokens(self) -> int | None:
        return _total(call.completion_tokens for call in self.calls)

    @property
    def cost(self) -> float | None:
        return _total(call.cost for call in self.calls)


def _total(values: Iterable[Number | None]) -> Number | None:
    """One unknown part makes the whole unknown."""
    total: Number = 0
    for value in values:
        if value is None:
            return None
        total += value
    return total
