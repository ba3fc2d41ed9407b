"""When the tithis, stars and signs that the Sun and Moon mark begin and end.

Each angle only ever grows, so its arcs can be numbered through all time. An arc is found by its
number, and so has the same ends for whoever asks.
"""

import datetime as dt
import math
from dataclasses import dataclass
from functools import lru_cache

from charts.jyotish import ephemeris
from charts.jyotish.options import Options
from charts.jyotish.search import Span
from charts.jyotish.terms import Graha

_EPOCH = dt.datetime(2000, 1, 1, 12, tzinfo=dt.UTC)
_DAY = dt.timedelta(days=1)
# Mean sidereal longitudes at the epoch, and degrees a day.
_MEAN = {Graha.SUN: (256.61, 0.98560911), Graha.MOON: (194.46, 13.17635822)}
_CLOSE_ENOUGH_DAYS = 1e-4  # the next step would be under a millisecond
# A boundary belongs to the later arc, whatever error is left.
_JUST_AFTER = dt.timedelta(milliseconds=20)


@dataclass(frozen=True, slots=True)
class Angle:
    """A sum of the two longitudes, cut into equal arcs."""

    sun: int
    moon: int
    parts: int

    def start(self, number: int, options: Options) -> dt.datetime:
        common = math.gcd(number, self.parts)  # a tithi and its first karana share one search
        return _reaches(self.sun, self.moon, number // common, self.parts // common, options)

    def span(self, number: int, options: Options) -> Span[int]:
        """Its value counts from 1 within the circle."""
        start, end = self.start(number, options), self.start(number + 1, options)
        return Span(number % self.parts + 1, start, end)

    def number_at(self, instant: dt.datetime, options: Options) -> int:
        at_epoch, rate = _mean(self.sun, self.moon)
        number = math.floor((at_epoch + rate * ((instant - _EPOCH) / _DAY)) * self.parts / 360)
        while instant < self.start(number, options):
            number -= 1
        while instant >= self.start(number + 1, options):
            number += 1
        return number

    def at(self, instant: dt.datetime, options: Options) -> Span[int]:
        return self.span(self.number_at(instant, options), options)

    def between(self, start: dt.datetime, end: dt.datetime, options: Options) -> list[Span[int]]:
        """Each that holds at some time from `start` to `end`, whole."""
        number = self.number_at(start, options)
        found = [self.span(number, options)]
        while found[-1].end < end:
            found.append(self.span(number + len(found), options))
        return found

    def next(self, value: int, instant: dt.datetime, options: Options) -> Span[int]:
        """The first with this value that has not ended by `instant`."""
        number = self.number_at(instant, options)
        return self.span(number + (value - 1 - number) % self.parts, options)


LUNATION, TITHI, KARANA = Angle(-1, 1, 1), Angle(-1, 1, 30), Angle(-1, 1, 60)
STAR, MOON_SIGN = Angle(0, 1, 27), Angle(0, 1, 12)
YOGA, SUN_SIGN = Angle(1, 1, 27), Angle(1, 0, 12)


def _mean(sun: int, moon: int) -> tuple[float, float]:
    (sun_at, sun_rate), (moon_at, moon_rate) = _MEAN[Graha.SUN], _MEAN[Graha.MOON]
    return sun * sun_at + moon * moon_at, sun * sun_rate + moon * moon_rate


@lru_cache(maxsize=16384)
def _reaches(sun: int, moon: int, number: int, parts: int, options: Options) -> dt.datetime:
    """Newton's method, from where the mean motion would put it."""
    target, (at_epoch, rate) = number * 360 / parts, _mean(sun, moon)
    instant, step = _EPOCH + _DAY * ((target - at_epoch) / rate), 1.0
    while abs(step) > _CLOSE_ENOUGH_DAYS:
        angle = speed = 0.0
        for weight, graha in ((sun, Graha.SUN), (moon, Graha.MOON)):
            if weight:
                found = ephemeris.position(graha, instant, options)
                angle, speed = angle + weight * found.longitude, speed + weight * found.speed
        step = ((target - angle + 180) % 360 - 180) / speed
        instant += _DAY * step
    return instant + _JUST_AFTER
