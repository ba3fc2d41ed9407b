"""The sixteen divisional charts, as Parashara gives them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache

from charts.jyotish.chart import Chart
from charts.jyotish.position import Position
from charts.jyotish.terms import Graha, Sign

DIVISIONS = (1, 2, 3, 4, 7, 9, 10, 12, 16, 20, 24, 27, 30, 40, 45, 60)

# The sign from which the parts of a sign are counted.
_START: dict[int, Callable[[Sign], Sign]] = {
    7: lambda sign: sign if sign.is_odd else sign.nth(7),
    9: lambda sign: sign.nth((1, 9, 5)[sign.modality]),
    10: lambda sign: sign if sign.is_odd else sign.nth(9),
    16: lambda sign: (Sign.ARIES, Sign.LEO, Sign.SAGITTARIUS)[sign.modality],
    20: lambda sign: (Sign.ARIES, Sign.SAGITTARIUS, Sign.LEO)[sign.modality],
    24: lambda sign: Sign.LEO if sign.is_odd else Sign.CANCER,
    27: lambda sign: (Sign.ARIES, Sign.CANCER, Sign.LIBRA, Sign.CAPRICORN)[sign.element],
    40: lambda sign: Sign.ARIES if sign.is_odd else Sign.LIBRA,
    45: lambda sign: (Sign.ARIES, Sign.LEO, Sign.SAGITTARIUS)[sign.modality],
}
# Signs moved for each part, where that is not one.
_STRIDE = {3: 4, 4: 3}
# The trimsamsa's parts are unequal: each ends at the degree given.
_TRIMSAMSA_ODD = {
    5: Sign.ARIES,
    10: Sign.AQUARIUS,
    18: Sign.SAGITTARIUS,
    25: Sign.GEMINI,
    30: Sign.LIBRA,
}
_TRIMSAMSA_EVEN = {
    5: Sign.TAURUS,
    12: Sign.VIRGO,
    20: Sign.PISCES,
    25: Sign.CAPRICORN,
    30: Sign.SCORPIO,
}


@dataclass(frozen=True, slots=True)
class Varga:
    division: int
    lagna: Sign | None
    signs: Mapping[Graha, Sign]

    def house(self, graha: Graha) -> int | None:
        return self.signs[graha].counted_from(self.lagna) if self.lagna else None


def varga_sign(position: Position, division: int) -> Sign:
    return _signs_of_parts(division)[position.part(12 * division)]


def stretch_of(position: Position, division: int) -> int:
    """The first of the neighbouring parts that all give this point's sign in the varga."""
    signs, part = _signs_of_parts(division), position.part(12 * division)
    while signs[part - 1] is signs[part]:
        part -= 1
    return part % len(signs)


@cache
def _signs_of_parts(division: int) -> tuple[Sign, ...]:
    """The varga's sign for each of its parts of the zodiac, from the start of Aries."""
    if division not in DIVISIONS:
        raise ValueError(f"There is no D{division} among the sixteen vargas.")
    return tuple(_sign_of_part(sign, part, division) for sign in Sign for part in range(division))


def _sign_of_part(sign: Sign, part: int, division: int) -> Sign:
    if division == 30:
        parts = _TRIMSAMSA_ODD if sign.is_odd else _TRIMSAMSA_EVEN
        return next(found for end_deg, found in parts.items() if part < end_deg)
    if division == 2:
        return Sign.LEO if sign.is_odd == (part == 0) else Sign.CANCER
    start = _START[division](sign) if division in _START else sign
    return start.nth(1 + part * _STRIDE.get(division, 1))


def varga(chart: Chart, division: int) -> Varga:
    return Varga(
        division,
        varga_sign(chart.lagna, division) if chart.lagna else None,
        {graha: varga_sign(position, division) for graha, position in chart.grahas.items()},
    )


def is_vargottama(position: Position) -> bool:
    return varga_sign(position, 9) is position.sign
