"""Matching as the South does it: the ten poruthams, papasamyam and guru balam."""

from dataclasses import dataclass

from charts.jyotish.chart import Chart
from charts.jyotish.dignity import Regard, regard
from charts.jyotish.mangal import DOSHA_HOUSES
from charts.jyotish.matching import gana, yoni, yoni_points
from charts.jyotish.position import Position
from charts.jyotish.terms import Graha, Sign

KEYS = (
    "dina", "gana", "mahendra", "stree_deergha", "yoni", "rasi", "rasyadhipati", "vasya", "rajju",
    "vedha",
)  # fmt: skip
WEIGHTIEST = ("rajju", "vedha")
THOUGHT_GOOD = 6
PAPAS = (Graha.MARS, Graha.SATURN, Graha.SUN, Graha.RAHU)
PAPA_WEIGHTS = {"lagna": 1.0, "moon": 0.5, "venus": 0.25}
GURU_BALAM_PLACES = (2, 5, 7, 9, 11)

_DINA_COUNTS = (2, 4, 6, 8, 9, 11, 13, 15, 18, 20, 24, 26)
_NOT_TO_BE_SHARED = (2, 9, 11, 15, 17, 18, 19, 23, 24, 25, 26)
_MAHENDRA_COUNTS = range(4, 26, 3)
# The signs that are drawn to each sign, from Aries.
_VASYA = ((5, 8), (4, 7), (6,), (8, 9), (7,), (3, 12), (10,), (4, 6), (12,), (1, 11), (1,), (10,))
_RAJJUS = ("foot", "waist", "navel", "neck", "head", "neck", "navel", "waist", "foot")
_VEDHAS = (
    {1, 18}, {2, 17}, {3, 16}, {4, 15}, {6, 22}, {7, 21}, {8, 20}, {9, 19}, {10, 27}, {11, 26},
    {12, 25}, {13, 24}, {5, 14, 23},
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Porutham:
    key: str
    agrees: bool
    compared: tuple[str | int, ...]  # a count from bride to groom, or her class and his


def poruthams(bride: Position, groom: Position) -> dict[str, Porutham]:
    hers, his = bride.nakshatra, groom.nakshatra
    stars, signs = (his - hers) % 27 + 1, groom.sign.counted_from(bride.sign)
    ganas, rajjus = (gana(hers), gana(his)), (rajju(hers), rajju(his))
    lords = bride.sign.lord, groom.sign.lord
    is_dina = hers not in _NOT_TO_BE_SHARED if hers == his else stars in _DINA_COUNTS
    is_drawn = groom.sign in _VASYA[bride.sign - 1] or bride.sign in _VASYA[groom.sign - 1]
    is_pierced = hers != his and any({hers, his} <= group for group in _VEDHAS)
    found = (
        Porutham("dina", is_dina, (stars,)),
        Porutham("gana", ganas.count("rakshasa") != 1, ganas),
        Porutham("mahendra", stars in _MAHENDRA_COUNTS, (stars,)),
        Porutham("stree_deergha", stars > 9, (stars,)),
        Porutham("yoni", yoni_points(hers, his) > 0, (yoni(hers), yoni(his))),
        Porutham("rasi", signs not in (2, 6, 8, 12), (signs,)),
        Porutham("rasyadhipati", _get_on(*lords), lords),
        Porutham("vasya", is_drawn, (bride.sign, groom.sign)),
        Porutham("rajju", rajjus[0] != rajjus[1], rajjus),
        Porutham("vedha", not is_pierced, (hers, his)),
    )
    return {each.key: each for each in found}


def rajju(nakshatra: int) -> str:
    return _RAJJUS[(nakshatra - 1) % 9]


def papas_from(chart: Chart, origin: Sign) -> tuple[Graha, ...]:
    return tuple(each for each in PAPAS if chart.sign(each).counted_from(origin) in DOSHA_HOUSES)


def _get_on(one: Graha, other: Graha) -> bool:
    if one is other:
        return True
    regards = {regard(one, other), regard(other, one)}
    return Regard.FRIEND in regards or regards == {Regard.NEUTRAL}
