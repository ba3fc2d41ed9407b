"""Mangal dosha and the circumstances that tradition says cancel it."""

from collections.abc import Iterator
from dataclasses import dataclass

from charts.jyotish.chart import Chart
from charts.jyotish.dignity import is_own_or_exalted
from charts.jyotish.drishti import aspects
from charts.jyotish.rule import Rule
from charts.jyotish.terms import Graha, Sign

DOSHA_HOUSES = (1, 2, 4, 7, 8, 12)
_HARMLESS_IN = {
    2: (Sign.GEMINI, Sign.VIRGO),
    7: (Sign.CANCER,),
    8: (Sign.SAGITTARIUS, Sign.PISCES),
    12: (Sign.TAURUS, Sign.LIBRA),
}


@dataclass(frozen=True, slots=True)
class MangalTest:
    house: int  # of Mars, counted from the point tested
    cancellations: tuple[Rule, ...]  # empty where there is nothing to cancel

    @property
    def present(self) -> bool:
        return self.house in DOSHA_HOUSES


def mangal_from(chart: Chart, origin: Sign) -> MangalTest:
    house = chart.sign(Graha.MARS).counted_from(origin)
    return MangalTest(house, tuple(_cancellations(chart, house)))


def _cancellations(chart: Chart, house: int) -> Iterator[Rule]:
    if house not in DOSHA_HOUSES:
        return
    sign = chart.sign(Graha.MARS)
    if is_own_or_exalted(Graha.MARS, sign):
        yield Rule("mars_strong", signs=(sign,))
    if chart.sign(Graha.JUPITER) is sign:
        yield Rule("jupiter_joins_mars")
    elif aspects(chart, Graha.JUPITER, Graha.MARS):
        yield Rule("jupiter_aspects_mars")
    if sign in _HARMLESS_IN.get(house, ()):
        yield Rule("mars_harmless_here", houses=(house,), signs=(sign,))
