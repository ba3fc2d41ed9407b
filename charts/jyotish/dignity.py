"""How a planet stands in its sign, with other planets and with the Sun."""

from enum import IntEnum, StrEnum

from charts.jyotish.chart import Chart
from charts.jyotish.position import Position
from charts.jyotish.terms import NODES, PLANETS, Graha, Sign

SUN, MOON, MARS, MERCURY, JUPITER, VENUS, SATURN = PLANETS


class Dignity(StrEnum):
    EXALTED = "exalted"
    DEBILITATED = "debilitated"
    MOOLATRIKONA = "moolatrikona"
    OWN = "own"
    FRIEND = "friend"
    NEUTRAL = "neutral"
    ENEMY = "enemy"


class Regard(IntEnum):
    ENEMY = -1
    NEUTRAL = 0
    FRIEND = 1


EXALTATION = {
    SUN: Sign.ARIES,
    MOON: Sign.TAURUS,
    MARS: Sign.CAPRICORN,
    MERCURY: Sign.VIRGO,
    JUPITER: Sign.CANCER,
    VENUS: Sign.PISCES,
    SATURN: Sign.LIBRA,
}
DEBILITATION = {planet: sign.nth(7) for planet, sign in EXALTATION.items()}
# The sign, and the degrees within it.
MOOLATRIKONA = {
    SUN: (Sign.LEO, 0, 20),
    MOON: (Sign.TAURUS, 3, 30),
    MARS: (Sign.ARIES, 0, 12),
    MERCURY: (Sign.VIRGO, 15, 20),
    JUPITER: (Sign.SAGITTARIUS, 0, 10),
    VENUS: (Sign.LIBRA, 0, 15),
    SATURN: (Sign.AQUARIUS, 0, 20),
}
_FRIENDS = {
    SUN: {MOON, MARS, JUPITER},
    MOON: {SUN, MERCURY},
    MARS: {SUN, MOON, JUPITER},
    MERCURY: {SUN, VENUS},
    JUPITER: {SUN, MOON, MARS},
    VENUS: {MERCURY, SATURN},
    SATURN: {MERCURY, VENUS},
}
_ENEMIES = {
    SUN: {VENUS, SATURN},
    MOON: set(),
    MARS: {MERCURY},
    MERCURY: {MOON},
    JUPITER: {MERCURY, VENUS},
    VENUS: {SUN, MOON},
    SATURN: {SUN, MOON, MARS},
}
# Degrees from the Sun when direct, and when retrograde.
_COMBUST_WITHIN = {
    MOON: (12, 12),
    MARS: (17, 17),
    MERCURY: (14, 12),
    JUPITER: (11, 11),
    VENUS: (10, 8),
    SATURN: (15, 15),
}


def regard(planet: Graha, other: Graha) -> Regard:
    """How one planet regards another by nature. It need not be mutual."""
    if other in _FRIENDS[planet]:
        return Regard.FRIEND
    return Regard.ENEMY if other in _ENEMIES[planet] else Regard.NEUTRAL


def compound_regard(chart: Chart, planet: Graha, other: Graha) -> int:
    """Natural and temporary friendship together, from -2 (great enemy) to 2 (great friend)."""
    is_near = chart.house_from(planet, other) in (2, 3, 4, 10, 11, 12)
    return regard(planet, other) + (1 if is_near else -1)


def dignity(graha: Graha, position: Position) -> Dignity | None:
    """The first dignity that fits. The nodes get none, since schools disagree."""
    if graha in NODES:
        return None
    sign = position.sign
    if sign is EXALTATION[graha]:
        return Dignity.EXALTED
    if sign is DEBILITATION[graha]:
        return Dignity.DEBILITATED
    root_sign, first_deg, last_deg = MOOLATRIKONA[graha]
    if sign is root_sign and first_deg <= position.degree < last_deg:
        return Dignity.MOOLATRIKONA
    if sign.lord is graha:
        return Dignity.OWN
    return Dignity[regard(graha, sign.lord).name]


def is_own_or_exalted(graha: Graha, sign: Sign) -> bool:
    return sign.lord is graha or EXALTATION.get(graha) is sign


def is_combust(chart: Chart, graha: Graha) -> bool:
    if graha not in _COMBUST_WITHIN:
        return False
    position = chart.grahas[graha]
    return position.arc_to(chart.grahas[SUN]) < _COMBUST_WITHIN[graha][position.retrograde]
