"""One measurement, beside its baseline and its target."""

import statistics
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

Item = TypeVar("Item")


@dataclass(frozen=True, slots=True)
class Figure:
    name: str
    value: float
    unit: str
    baseline: float | None = None
    baseline_name: str = ""
    at_most: float | None = None  # a target in the figure's own unit
    at_most_ratio: float | None = None  # or one as a multiple of the baseline

    @property
    def ratio(self) -> float | None:
        return self.value / self.baseline if self.baseline else None

    @property
    def met(self) -> bool | None:
        """None where there is no target, or no baseline to hold it against."""
        if self.at_most is not None:
            return self.value <= self.at_most
        if self.at_most_ratio is None or self.ratio is None:
            return None
        return self.ratio <= self.at_most_ratio


def cpu_ms(work: Callable[[Item], object], items: Iterable[Item]) -> list[float]:
    """This process's CPU time for each item."""
    times = []
    for item in items:
        began = time.process_time()
        work(item)
        times.append((time.process_time() - began) * 1000)
    return times


def p95(values: Sequence[float]) -> float:
    return statistics.quantiles(values, n=20, method="inclusive")[-1]
