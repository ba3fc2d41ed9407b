"""Ashtakavarga: the points that each sign earns for each planet."""

from collections.abc import Mapping
from dataclasses import dataclass

from charts.jyotish.chart import Chart
from charts.jyotish.options import Bindus
from charts.jyotish.terms import PLANETS, Graha

# The places that earn a point, in hexadecimal, counted from each planet in order and the lagna.
_TABLE = {
    Graha.SUN: "124789AB 36AB 124789AB 3569ABC 569B 67C 124789AB 346ABC",
    Graha.MOON: "3678AB 1367AB 23569AB 134578AB 1478ABC 34579AB 356B 36AB",
    Graha.MARS: "356AB 36B 12478AB 356B 6ABC 68BC 14789AB 136AB",
    Graha.MERCURY: "569BC 2468AB 124789AB 13569ABC 68BC 1234589B 124789AB 12468AB",
    Graha.JUPITER: "1234789AB 2579B 12478AB 124569AB 123478AB 2569AB 356C 1245679AB",
    Graha.VENUS: "8BC 1234589BC 3569BC 3569B 589AB 1234589AB 34589AB 1234589B",
    Graha.SATURN: "12478AB 36B 356ABC 689ABC 56BC 6BC 356B 1346AB",
}
_JAGANNATHA_HORA = {
    Graha.MOON: "3678AB 13679AB 2356AB 134578AB 12478AB 34579AB 356B 36AB",
    Graha.VENUS: "8BC 1234589BC 3469BC 3569B 589AB 1234589AB 34589AB 1234589B",
}
_PLACES = {
    school: {
        planet: [[int(digit, 16) for digit in group] for group in row.split()]
        for planet, row in table.items()
    }
    for school, table in {Bindus.USUAL: _TABLE, Bindus.JHORA: _TABLE | _JAGANNATHA_HORA}.items()
}


@dataclass(frozen=True, slots=True)
class Ashtakavarga:
    """Each row runs from Aries to Pisces."""

    planets: Mapping[Graha, tuple[int, ...]]

    @property
    def sarva(self) -> tuple[int, ...]:
        return tuple(map(sum, zip(*self.planets.values(), strict=True)))


def ashtakavarga(chart: Chart) -> Ashtakavarga | None:
    """None without a lagna, which is one of the eight contributors."""
    if chart.lagna is None:
        return None
    origins = [int(chart.sign(planet)) for planet in PLANETS] + [int(chart.lagna.sign)]
    rows = {}
    for planet, groups in _PLACES[chart.options.bindus].items():
        points = [0] * 12
        for origin, places in zip(origins, groups, strict=True):
            for place in places:
                points[(origin + place - 2) % 12] += 1
        rows[planet] = tuple(points)
    return Ashtakavarga(rows)
