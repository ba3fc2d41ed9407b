"""Gochar: the moving grahas counted from a natal Moon."""

from dataclasses import dataclass

from charts.jyotish.chart import Chart
from charts.jyotish.terms import PLANETS, Graha, Sign

_LIKE_SATURN = {3: 12, 6: 9, 11: 5}
# Each good house, and the vedha house from which another planet blocks it.
_VEDHA = {
    Graha.SUN: {3: 9, 6: 12, 10: 4, 11: 5},
    Graha.MOON: {1: 5, 3: 9, 6: 12, 7: 2, 10: 4, 11: 8},
    Graha.MARS: _LIKE_SATURN,
    Graha.MERCURY: {2: 5, 4: 3, 6: 9, 8: 1, 10: 8, 11: 12},
    Graha.JUPITER: {2: 12, 5: 4, 7: 3, 9: 10, 11: 8},
    Graha.VENUS: {1: 8, 2: 7, 3: 1, 4: 10, 5: 9, 8: 5, 9: 11, 11: 3, 12: 6},
    Graha.SATURN: _LIKE_SATURN,
    Graha.RAHU: _LIKE_SATURN,
    Graha.KETU: _LIKE_SATURN,
}
# Father and son never block each other.
_NEVER_BLOCK = ({Graha.SUN, Graha.SATURN}, {Graha.MOON, Graha.MERCURY})


@dataclass(frozen=True, slots=True)
class Gochar:
    graha: Graha
    house: int  # from the natal Moon
    good_house: bool
    blocked_by: tuple[Graha, ...]

    @property
    def favourable(self) -> bool:
        return self.good_house and not self.blocked_by


def gochar(moon_sign: Sign, sky: Chart) -> dict[Graha, Gochar]:
    houses = {graha: sky.sign(graha).counted_from(moon_sign) for graha in Graha}
    found = {}
    for graha, house in houses.items():
        vedha = _VEDHA[graha].get(house)
        blockers = (p for p in PLANETS if houses[p] == vedha and {p, graha} not in _NEVER_BLOCK)
        found[graha] = Gochar(graha, house, vedha is not None, tuple(blockers))
    return found
