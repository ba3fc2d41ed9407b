"""Krishnamurti Paddhati: Placidus cusps, and the lords of a point's star, sub and sub-sub."""

from collections.abc import Mapping, Sequence

from charts.jyotish import ephemeris
from charts.jyotish.bhavas import house_among
from charts.jyotish.chart import Chart
from charts.jyotish.dashas import CYCLE_YEARS, YEARS, lords_from, nakshatra_lord
from charts.jyotish.position import Position
from charts.jyotish.terms import HOUSES, Graha


def cusps(chart: Chart) -> tuple[Position, ...] | None:
    """None inside the polar circles."""
    return ephemeris.placidus(chart.instant, *chart.site, chart.options)


def lords(position: Position) -> tuple[Graha, Graha, Graha]:
    star = nakshatra_lord(position.nakshatra)
    sub, gone = _within(star, position.nakshatra_gone)
    return star, sub, _within(sub, gone)[0]


def _within(first: Graha, share: float) -> tuple[Graha, float]:
    """Whose part holds a point so far through a span, and how far through that part it is."""
    years = share * CYCLE_YEARS
    for lord in lords_from(first):
        if years < YEARS[lord]:
            return lord, years / YEARS[lord]
        years -= YEARS[lord]
    return lord, 1


def signified(
    graha: Graha, grahas: Mapping[Graha, Position], cusps: Sequence[Position]
) -> tuple[int, ...]:
    """Strongest first: where its star lord is, where it is, then what each of them owns."""
    both = (lords(grahas[graha])[0], graha)
    occupied = [house_among(cusps, grahas[each]) for each in both]
    owned = [house for each in both for house in HOUSES if cusps[house - 1].sign.lord is each]
    return tuple(dict.fromkeys(occupied + owned))
