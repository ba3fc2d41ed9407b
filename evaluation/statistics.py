"""Counts, intervals and agreement. SciPy and scikit-learn load on use, not at Django's start."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple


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
        """Wilson's 95%, which holds up at small counts and at 0 or 100%."""
        from scipy.stats import binomtest

        low, high = binomtest(self.hits, self.of).proportion_ci(method="wilson")
        return float(low), float(high)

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
    from sklearn.metrics import cohen_kappa_score

    kappa = None
    if len(given := {score for pair in pairs for score in pair}) > 1:
        # Weights go by place among the labels, so a score that nobody gave must be listed too.
        scale = list(range(min(given), max(given) + 1))
        ratings = zip(*pairs, strict=True)
        kappa = float(cohen_kappa_score(*ratings, labels=scale, weights="quadratic"))
    return Agreement(
        Rate.among(a == b for a, b in pairs), Rate.among(abs(a - b) <= 1 for a, b in pairs), kappa
    )
