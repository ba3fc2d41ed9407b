"""Aspects: by whole sign and one-way. The nodes cast none."""

from charts.jyotish.chart import Chart
from charts.jyotish.terms import Graha, Sign

# Counted from the planet's own sign.
ASPECTS: dict[Graha, tuple[int, ...]] = {
    Graha.SUN: (7,),
    Graha.MOON: (7,),
    Graha.MARS: (4, 7, 8),
    Graha.MERCURY: (7,),
    Graha.JUPITER: (5, 7, 9),
    Graha.VENUS: (7,),
    Graha.SATURN: (3, 7, 10),
    Graha.RAHU: (),
    Graha.KETU: (),
}


def aspected_signs(chart: Chart, graha: Graha) -> tuple[Sign, ...]:
    return tuple(chart.sign(graha).nth(count) for count in ASPECTS[graha])


def aspected_houses(chart: Chart, graha: Graha) -> tuple[int, ...]:
    if chart.lagna is None:
        return ()
    lagna = chart.lagna.sign
    return tuple(sorted(sign.counted_from(lagna) for sign in aspected_signs(chart, graha)))


def aspects(chart: Chart, graha: Graha, other: Graha) -> bool:
    return chart.house_from(graha, other) in ASPECTS[graha]
