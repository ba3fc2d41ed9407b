"""The traditional day, from one sunrise to the next, and the parts that it is cut into."""

import datetime as dt
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from charts.jyotish import ephemeris
from charts.jyotish.options import DEFAULTS, Options
from charts.jyotish.panchang import Interval, sunrise_on, weekday
from charts.jyotish.search import Span

DAY = dt.timedelta(days=1)
_DAWN = dt.timedelta(minutes=96)
_NOMINAL_SUNRISE, _NOMINAL_DAYLIGHT = dt.time(6), dt.timedelta(hours=12)


@dataclass(frozen=True, slots=True)
class Day:
    """Its instants are in UTC, since sums on a zone's own clock go wrong across summer time."""

    date: dt.date
    sunrise: dt.datetime
    sunset: dt.datetime
    end: dt.datetime
    has_sun: bool  # if not, 6 and 18 o'clock stand in, so that festivals can still be dated

    @property
    def vara(self) -> int:
        return weekday(self.date)

    @property
    def whole(self) -> Interval:
        return Interval(self.sunrise, self.end)

    @property
    def daylight(self) -> Interval:
        return Interval(self.sunrise, self.sunset)

    @property
    def night(self) -> Interval:
        return Interval(self.sunset, self.end)

    def window(self, name: str) -> Interval:
        """A part of the day in which some rite belongs."""
        return {
            "dawn": Interval(self.sunrise - _DAWN, self.sunrise),
            "daylight": self.daylight,
            "morning": self.daylight.part(1, 5),
            "noon": self.daylight.part(3, 5),
            "afternoon": self.daylight.part(4, 5),
            "dusk": self.night.part(1, 5),
            "midnight": self.night.part(8, 15),
        }[name]


@dataclass(frozen=True, slots=True)
class Site:
    """The place, clock and conventions that an almanac is made for."""

    lat: float
    lon: float
    clock: dt.tzinfo
    options: Options = DEFAULTS

    def day(self, date: dt.date) -> Day:
        return _day(self.lat, self.lon, self.clock, date)

    def date_of(self, instant: dt.datetime) -> dt.date:
        """On the civil calendar."""
        return instant.astimezone(self.clock).date()

    def day_holding(self, instant: dt.datetime) -> Day:
        day = self.day(self.date_of(instant))
        return day if instant >= day.sunrise else self.day(day.date - DAY)

    def days(self, first: dt.date, last: dt.date) -> Iterator[Day]:
        return (self.day(first + DAY * step) for step in range((last - first).days + 1))

    def moonrise(self, day: Day) -> dt.datetime | None:
        """Once a month the Moon misses a day."""
        found = ephemeris.next_moonrise(day.sunrise, self.lat, self.lon)
        return found if found and found < day.end else None

    def moonset(self, day: Day) -> dt.datetime | None:
        found = ephemeris.next_moonset(day.sunrise, self.lat, self.lon)
        return found if found and found < day.end else None


@lru_cache(maxsize=4096)
def _day(lat: float, lon: float, clock: dt.tzinfo, date: dt.date) -> Day:
    def opening(of: dt.date) -> dt.datetime:
        nominal = dt.datetime.combine(of, _NOMINAL_SUNRISE, clock)
        return (sunrise_on(of, lat, lon, clock) or nominal).astimezone(dt.UTC)

    start, end = opening(date), opening(date + DAY)
    sunset = sunrise_on(date, lat, lon, clock) and ephemeris.next_sunset(start, lat, lon)
    if sunset and sunset < end:
        return Day(date, start, sunset, end, has_sun=True)
    return Day(date, start, start + min(_NOMINAL_DAYLIGHT, (end - start) / 2), end, has_sun=False)


def joined(stretches: Iterable[Interval | Span[Any]]) -> list[Interval]:
    """With those that touch or overlap made one."""
    found: list[Interval] = []
    for each in sorted(stretches, key=lambda each: each.start):
        if found and each.start <= found[-1].end:
            found[-1] = Interval(found[-1].start, max(each.end, found[-1].end))
        else:
            found.append(Interval(each.start, each.end))
    return found


def without(stretches: Iterable[Interval], cuts: Iterable[Interval | Span[Any]]) -> list[Interval]:
    left = list(stretches)
    for cut in cuts:
        ends = (
            (Interval(it.start, min(it.end, cut.start)), Interval(max(it.start, cut.end), it.end))
            for it in left
        )
        left = [piece for pair in ends for piece in pair if piece.start < piece.end]
    return left
