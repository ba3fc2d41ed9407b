"""The sky at one instant, in whole-sign houses."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass

from charts.jyotish import ephemeris
from charts.jyotish.options import DEFAULTS, Options
from charts.jyotish.position import Position
from charts.jyotish.terms import RULED_SIGNS, Graha, Sign


@dataclass(frozen=True, slots=True)
class Chart:
    """Whatever needs a lagna is None, or empty, without one."""

    instant: dt.datetime
    grahas: Mapping[Graha, Position]
    lagna: Position | None = None
    options: Options = DEFAULTS
    place: tuple[float, float] | None = None  # the latitude and longitude that gave the lagna

    @property
    def site(self) -> tuple[float, float]:
        if self.place is None:
            raise ValueError("This chart was cast for no place. Use chart_at.")
        return self.place

    @property
    def moon(self) -> Position:
        return self.grahas[Graha.MOON]

    def sign(self, graha: Graha) -> Sign:
        return self.grahas[graha].sign

    def house(self, graha: Graha) -> int | None:
        return self.sign(graha).counted_from(self.lagna.sign) if self.lagna else None

    def house_from(self, origin: Graha, graha: Graha) -> int:
        """The house of `graha` when `origin`'s sign is the 1st."""
        return self.sign(graha).counted_from(self.sign(origin))

    def houses_ruled(self, graha: Graha) -> tuple[int, ...]:
        if self.lagna is None:
            return ()
        return tuple(sorted(sign.counted_from(self.lagna.sign) for sign in RULED_SIGNS[graha]))

    def occupants(self, sign: Sign) -> tuple[Graha, ...]:
        return tuple(graha for graha, at in self.grahas.items() if at.sign is sign)

    def conjunct(self, graha: Graha) -> tuple[Graha, ...]:
        """The others in the same sign; there is no orb."""
        return tuple(other for other in self.occupants(self.sign(graha)) if other is not graha)


def sky_at(instant: dt.datetime, options: Options = DEFAULTS) -> Chart:
    """The grahas alone, which are the same from every place."""
    return Chart(instant, ephemeris.positions(instant, options), None, options)


def chart_at(instant: dt.datetime, lat: float, lon: float, options: Options = DEFAULTS) -> Chart:
    grahas = ephemeris.positions(instant, options)
    return Chart(instant, grahas, ephemeris.lagna(instant, lat, lon, options), options, (lat, lon))
