"""The lean of a day, or of a span for a whole Moon sign, from transits alone."""

from collections.abc import Sequence

from charts.jyotish.chart import Chart
from charts.jyotish.gochar import gochar
from charts.jyotish.position import Position
from charts.jyotish.terms import Graha, Sign
from charts.subjects.judgement.areas import Lean

_GOOD_HOUSES, _HARD_HOUSES = (1, 3, 6, 7, 10, 11), (4, 8, 12)
_HARD_TARAS = (3, 5, 7)


def day_lean(moon: Position, sign: Sign, star: int | None = None) -> Lean:
    """By the Moon's house from the birth sign, and its tara from the birth star if known."""
    house = moon.sign.counted_from(sign)
    if house in _HARD_HOUSES:
        return Lean.SLOW
    is_hard_star = star is not None and (moon.nakshatra - star) % 9 + 1 in _HARD_TARAS
    return Lean.SUPPORTIVE if house in _GOOD_HOUSES and not is_hard_star else Lean.MIXED


def sign_lean(sky: Chart, sign: Sign, grahas: Sequence[Graha]) -> Lean:
    """By how many of the grahas are in houses where tradition likes them."""
    passing = gochar(sign, sky)
    good = sum(passing[graha].good_house for graha in grahas)
    return Lean.SUPPORTIVE if good > 1 else Lean.MIXED if good else Lean.SLOW
