"""Grahas, signs and the groups that tradition puts them in."""

from enum import IntEnum, StrEnum


class Graha(StrEnum):
    SUN = "sun"
    MOON = "moon"
    MARS = "mars"
    MERCURY = "mercury"
    JUPITER = "jupiter"
    VENUS = "venus"
    SATURN = "saturn"
    RAHU = "rahu"
    KETU = "ketu"


GRAHAS = tuple(Graha)
NODES = (Graha.RAHU, Graha.KETU)
PLANETS = tuple(graha for graha in Graha if graha not in NODES)
# The planets other than the two lights, which are also the ones that turn retrograde.
THE_FIVE = PLANETS[2:]
BENEFICS = (Graha.MERCURY, Graha.JUPITER, Graha.VENUS)
MALEFICS = (Graha.SUN, Graha.MARS, Graha.SATURN, *NODES)

HOUSES = range(1, 13)
KENDRAS = (1, 4, 7, 10)
TRIKONAS = (1, 5, 9)
DUSTHANAS = (6, 8, 12)
UPACHAYAS = (3, 6, 10, 11)


class Sign(IntEnum):
    ARIES = 1
    TAURUS = 2
    GEMINI = 3
    CANCER = 4
    LEO = 5
    VIRGO = 6
    LIBRA = 7
    SCORPIO = 8
    SAGITTARIUS = 9
    CAPRICORN = 10
    AQUARIUS = 11
    PISCES = 12

    @property
    def lord(self) -> Graha:
        return _LORDS[self]

    @property
    def is_odd(self) -> bool:
        return self % 2 == 1

    @property
    def modality(self) -> int:
        """0 movable, 1 fixed, 2 dual."""
        return (self - 1) % 3

    @property
    def element(self) -> int:
        """0 fire, 1 earth, 2 air, 3 water."""
        return (self - 1) % 4

    def nth(self, count: int) -> "Sign":
        """The sign that is `count`th from this one; the 1st is itself."""
        return SIGNS[(self + count - 2) % 12]

    def counted_from(self, start: "Sign") -> int:
        """Which house this sign is when `start` is the 1st."""
        return (self - start) % 12 + 1


SIGNS = tuple(Sign)

RULED_SIGNS: dict[Graha, tuple[Sign, ...]] = {
    Graha.SUN: (Sign.LEO,),
    Graha.MOON: (Sign.CANCER,),
    Graha.MARS: (Sign.ARIES, Sign.SCORPIO),
    Graha.MERCURY: (Sign.GEMINI, Sign.VIRGO),
    Graha.JUPITER: (Sign.SAGITTARIUS, Sign.PISCES),
    Graha.VENUS: (Sign.TAURUS, Sign.LIBRA),
    Graha.SATURN: (Sign.CAPRICORN, Sign.AQUARIUS),
    Graha.RAHU: (),
    Graha.KETU: (),
}
_LORDS = {sign: graha for graha, signs in RULED_SIGNS.items() for sign in signs}
