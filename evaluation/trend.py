"""The geometry of the pass rate's plot, which a template draws as SVG."""

from collections.abc import Sequence
from dataclasses import dataclass

from evaluation.models import Run
from evaluation.statistics import Rate

RUNS_SHOWN = 30
_LEFT, _RIGHT, _TOP, _BOTTOM = 56, 404, 12, 152
_COLOURS = 6


@dataclass(frozen=True, slots=True)
class Point:
    run: Run
    rate: Rate
    x: int
    y: int
    low: int  # the ends of its interval
    high: int


@dataclass(frozen=True, slots=True)
class Line:
    model: str
    colour: int
    points: list[Point]


@dataclass(frozen=True, slots=True)
class Trend:
    first: Run
    last: Run
    lines: list[Line]
    grid: list[tuple[int, int]]  # a percentage, and its height


def trends() -> list[Trend]:
    """One for each suite, of whole runs only: a sample's rate is not comparable."""
    whole = Run.objects.filter(whole=True).defer("figures")
    suites = whole.order_by("suite").values_list("suite", flat=True).distinct()
    return [trend(list(whole.filter(suite=suite)[:RUNS_SHOWN])[::-1]) for suite in suites]


def trend(runs: Sequence[Run]) -> Trend:
    """Runs are given oldest first, and stand evenly spaced."""
    rates = [Rate(run.passed, run.cases) for run in runs]
    # In steps of 20, so that the four grid lines above it fall on round numbers.
    floor = int(min(rate.interval[0] for rate in rates) * 5) * 20

    def height(share: float) -> int:
        return round(_BOTTOM - (share * 100 - floor) / (100 - floor) * (_BOTTOM - _TOP))

    lines: dict[str, Line] = {}
    for place, (run, rate) in enumerate(zip(runs, rates, strict=True)):
        across = place / (len(runs) - 1) if len(runs) > 1 else 0.5
        x = round(_LEFT + across * (_RIGHT - _LEFT))
        line = lines.setdefault(run.model, Line(run.model, len(lines) % _COLOURS, []))
        line.points.append(Point(run, rate, x, *map(height, (rate.share, *rate.interval))))
    marks = range(floor, 101, (100 - floor) // 4)
    return Trend(runs[0], runs[-1], list(lines.values()), [(m, height(m / 100)) for m in marks])
