"""Houses of unequal size: Sripati's for the bhava chalit, and Placidus's for KP."""

from collections.abc import Sequence
from dataclasses import dataclass

from charts.jyotish import ephemeris
from charts.jyotish.chart import Chart
from charts.jyotish.position import Position
from charts.jyotish.terms import HOUSES


@dataclass(frozen=True, slots=True)
class Bhavas:
    starts: tuple[Position, ...]
    middles: tuple[Position, ...]


def house_among(starts: Sequence[Position], position: Position) -> int:
    """A house runs from its own start to the next one's."""
    return min(HOUSES, key=lambda house: (position.longitude - starts[house - 1].longitude) % 360)


def sripati(chart: Chart) -> Bhavas:
    """The lagna and the midheaven are middles, and each quarter between them is cut in three."""
    assert chart.lagna is not None
    east = chart.lagna.longitude
    south = ephemeris.midheaven(chart.instant, *chart.site, chart.options).longitude
    # Inside the polar circles the midheaven can lie below the horizon, and its opposite serves.
    quarter = (south - east) % 180
    steps = [quarter / 3] * 3 + [(180 - quarter) / 3] * 3
    steps += steps
    middles = [east + sum(steps[:house]) for house in range(12)]
    starts = [middle - steps[house - 1] / 2 for house, middle in enumerate(middles)]
    return Bhavas(*(tuple(Position(each % 360) for each in row) for row in (starts, middles)))
