"""Ashtakoota: the 36-point comparison of two Moons."""

from collections.abc import Iterator
from dataclasses import dataclass

from charts.jyotish.dignity import Regard, regard
from charts.jyotish.position import Position
from charts.jyotish.rule import Rule
from charts.jyotish.terms import Sign

MAXIMUM = {
    "varna": 1,
    "vashya": 2,
    "tara": 3,
    "yoni": 4,
    "graha_maitri": 5,
    "gana": 6,
    "bhakoot": 7,
    "nadi": 8,
}

# By element (fire, earth, air, water), each with its rank.
_VARNA = (("kshatriya", 2), ("vaishya", 1), ("shudra", 0), ("brahmin", 3))
_VASHYA_POINTS = {
    "quadruped": (2, 1, 1, 0.5, 1),
    "human": (1, 2, 0.5, 0, 1),
    "water": (1, 0.5, 2, 1, 1),
    "wild": (0.5, 0, 1, 2, 0),
    "insect": (1, 1, 1, 0, 2),
}
# Each animal's nakshatras, and its points with every animal in this order.
_YONI = {
    "horse": ((1, 24), "42232221013321"),
    "elephant": ((2, 27), "24332222312320"),
    "sheep": ((3, 8), "23421213312031"),
    "serpent": ((4, 5), "33242111122202"),
    "dog": ((6, 19), "22124212210211"),
    "cat": ((7, 9), "22212402213321"),
    "rat": ((10, 11), "22111042222212"),
    "cow": ((12, 26), "12312224303221"),
    "buffalo": ((13, 15), "03312223412221"),
    "tiger": ((14, 16), "11121120141121"),
    "deer": ((17, 18), "32220323214221"),
    "monkey": ((20, 22), "33022322212432"),
    "mongoose": ((21,), "22301212222342"),
    "lion": ((23, 25), "10121121111224"),
}
_ANIMALS = {star: animal for animal, (stars, _) in _YONI.items() for star in stars}
_DEVA = (1, 5, 7, 8, 13, 15, 17, 22, 27)
_MANUSHYA = (2, 4, 6, 11, 12, 20, 21, 25, 26)
# The groom's gana, then points with the bride's in the same order.
_GANA_POINTS = {"deva": (6, 6, 0), "manushya": (5, 6, 0), "rakshasa": (1, 0, 6)}
_NADI = ("adi", "madhya", "antya", "antya", "madhya", "adi")
# By how the two lords regard each other, the lesser first.
_MAITRI_POINTS = {(1, 1): 5, (0, 1): 4, (0, 0): 3, (-1, 1): 1, (-1, 0): 0.5, (-1, -1): 0}


@dataclass(frozen=True, slots=True)
class Koota:
    """`bride` and `groom` are what was compared: a class, a lord, or a count to the other."""

    key: str
    points: float
    bride: str | int
    groom: str | int

    @property
    def maximum(self) -> int:
        return MAXIMUM[self.key]


@dataclass(frozen=True, slots=True)
class Match:
    kootas: tuple[Koota, ...]
    exceptions: tuple[Rule, ...]  # shown beside the score, which they do not change

    @property
    def total(self) -> float:
        return sum(koota.points for koota in self.kootas)

    @property
    def band(self) -> str:
        if self.total < 18:
            return "low"
        return "fair" if self.total <= 24 else "good" if self.total <= 32 else "excellent"


def match(bride: Position, groom: Position) -> Match:
    """Score two Moons."""
    scorers = (_varna, _vashya, _tara, _yoni, _graha_maitri, _gana, _bhakoot, _nadi)
    return Match(tuple(score(bride, groom) for score in scorers), tuple(_excuses(bride, groom)))


def gana(nakshatra: int) -> str:
    return "deva" if nakshatra in _DEVA else "manushya" if nakshatra in _MANUSHYA else "rakshasa"


def nadi(nakshatra: int) -> str:
    return _NADI[(nakshatra - 1) % 6]


def yoni(nakshatra: int) -> str:
    return _ANIMALS[nakshatra]


def yoni_points(nakshatra: int, other: int) -> int:
    return int(_YONI[yoni(nakshatra)][1][list(_YONI).index(yoni(other))])


def _vashya_class(moon: Position) -> str:
    match moon.sign:
        case Sign.ARIES | Sign.TAURUS:
            return "quadruped"
        case Sign.CANCER | Sign.PISCES:
            return "water"
        case Sign.LEO:
            return "wild"
        case Sign.SCORPIO:
            return "insect"
        case Sign.SAGITTARIUS:
            return "human" if moon.degree < 15 else "quadruped"
        case Sign.CAPRICORN:
            return "quadruped" if moon.degree < 15 else "water"
    return "human"


def _varna(bride: Position, groom: Position) -> Koota:
    (hers, her_rank), (his, his_rank) = _VARNA[bride.sign.element], _VARNA[groom.sign.element]
    return Koota("varna", int(his_rank >= her_rank), hers, his)


def _vashya(bride: Position, groom: Position) -> Koota:
    hers, his = _vashya_class(bride), _vashya_class(groom)
    return Koota("vashya", _VASHYA_POINTS[hers][list(_VASHYA_POINTS).index(his)], hers, his)


def _tara(bride: Position, groom: Position) -> Koota:
    from_her = (groom.nakshatra - bride.nakshatra) % 27 + 1
    from_him = (bride.nakshatra - groom.nakshatra) % 27 + 1
    points = sum(1.5 for count in (from_her, from_him) if count % 9 not in (3, 5, 7))
    return Koota("tara", points, from_her, from_him)


def _yoni(bride: Position, groom: Position) -> Koota:
    hers, his = bride.nakshatra, groom.nakshatra
    return Koota("yoni", yoni_points(hers, his), yoni(hers), yoni(his))


def _graha_maitri(bride: Position, groom: Position) -> Koota:
    hers, his = bride.sign.lord, groom.sign.lord
    lesser, greater = sorted((regard(hers, his), regard(his, hers)))
    return Koota("graha_maitri", 5 if hers is his else _MAITRI_POINTS[lesser, greater], hers, his)


def _gana(bride: Position, groom: Position) -> Koota:
    hers, his = gana(bride.nakshatra), gana(groom.nakshatra)
    return Koota("gana", _GANA_POINTS[his][list(_GANA_POINTS).index(hers)], hers, his)


def _bhakoot(bride: Position, groom: Position) -> Koota:
    from_her, from_him = groom.sign.counted_from(bride.sign), bride.sign.counted_from(groom.sign)
    return Koota("bhakoot", 0 if from_her in (2, 12, 5, 9, 6, 8) else 7, from_her, from_him)


def _nadi(bride: Position, groom: Position) -> Koota:
    hers, his = nadi(bride.nakshatra), nadi(groom.nakshatra)
    return Koota("nadi", 0 if hers == his else 8, hers, his)


def _excuses(bride: Position, groom: Position) -> Iterator[Rule]:
    if _bhakoot(bride, groom).points == 0:
        hers, his = bride.sign.lord, groom.sign.lord
        if hers is his:
            yield Rule("bhakoot_same_lord", (hers,))
        elif regard(hers, his) is regard(his, hers) is Regard.FRIEND:
            yield Rule("bhakoot_friendly_lords", (hers, his))
    if _nadi(bride, groom).points == 0:
        if bride.nakshatra != groom.nakshatra:
            if bride.sign is groom.sign:
                yield Rule("nadi_same_sign")
        elif bride.sign is not groom.sign:
            yield Rule("nadi_different_signs")
        elif bride.pada != groom.pada:
            yield Rule("nadi_different_padas")
