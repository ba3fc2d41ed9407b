"""Counts, intervals and agreement."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

_Z = 1.959964  # for 95%


class Rate(NamedTuple):
    """Stored in JSON as a pair."""

    hits: int
    of: int

    @classmethod
    def among(cls, trials: Iterable[bool]) -> "Rate":
        results = list(trials)
        return cls(sum(results), len(results))

    @property
    def share(self) -> float:
        return self.hits / self.of

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, which holds up at small counts and at 0 or 100%."""
        pull = _Z**2 / self.of
        spread = _Z * math.sqrt((self.share * (1 - self.share) + pull / 4) / self.of)
        low, high = ((self.share + pull / 2 + side * spread) / (1 + pull) for side in (-1, 1))
        return max(0.0, low), min(1.0, high)

    def __str__(self) -> str:
        if not self.of:
            return "–"
        low, high = self.interval
        return f"{self.share:.1%} ({self.hits}/{self.of}; {low * 100:.0f}–{high * 100:.0f})"


def detection(trials: Sequence[tuple[bool, bool]]) -> dict[str, Rate | float | None]:
    """Of (it was so, it was flagged) pairs."""
    recall = Rate.among(flagged for so, flagged in trials if so)
    precision = Rate.among(so for so, flagged in trials if flagged)
    either = recall.of + precision.of
    return {
        "recall": recall,
        "false_alarms": Rate.among(flagged for so, flagged in trials if not so),
        "precision": precision,
        "f1": 2 * recall.hits / either if either else None,
    }


def percentile(values: Sequence[float], percent: int) -> float | None:
    """By nearest rank, so it is always a value that was measured."""
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1] if values else None


@dataclass(frozen=True, slots=True)
class Agreement:
    exact: Rate
    within_one: Rate
    kappa: float | None  # None where chance alone would give perfect agreement


def agreement(pairs: Sequence[tuple[int, int]]) -> Agreement:
    """Of two raters. Kappa is Cohen's with quadratic weights, as the scores are ordered."""
    by_chance = fmean((a - b) ** 2 for a, _ in pairs for _, b in pairs) if pairs else 0
    return Agreement(
        Rate.among(a == b for a, b in pairs),
        Rate.among(abs(a - b) <= 1 for a, b in pairs),
        1 - fmean((a - b) ** 2 for a, b in pairs) / by_chance if by_chance else None,
    )
