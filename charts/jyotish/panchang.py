"""The almanac: the five limbs of a moment or a day, the day's periods and the lunar month."""

import datetime as dt
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from charts.jyotish import angles, ephemeris
from charts.jyotish.birth import Birth
from charts.jyotish.chart import Chart
from charts.jyotish.options import DEFAULTS, Options
from charts.jyotish.position import Position
from charts.jyotish.search import Span
from charts.jyotish.terms import Graha

_ANGLES = {
    "tithi": angles.TITHI,
    "nakshatra": angles.STAR,
    "yoga": angles.YOGA,
    "karana": angles.KARANA,
}
LIMBS = tuple(_ANGLES)
_DAY = dt.timedelta(days=1)
# Which eighth of the daylight, from Sunday to Saturday.
_RAHU_KALAM = (8, 2, 7, 5, 6, 4, 3)
_YAMAGANDA = (5, 4, 3, 2, 1, 7, 6)
_GULIKA = (7, 6, 5, 4, 3, 2, 1)
_WEDNESDAY = 3
# Near the midnight sun, or on a foreign clock, a sunrise this late opens the next day.
_EVENING_HOUR = 18


@dataclass(frozen=True, slots=True)
class Limbs:
    tithi: int  # 1 to 15 waxing, 16 to 30 waning
    nakshatra: int
    yoga: int  # 1 to 27
    karana: int  # 1 to 60


@dataclass(frozen=True, slots=True)
class BirthPanchang:
    vara: int  # 0 is Sunday; it runs from sunrise to sunrise
    sunrise: dt.datetime | None  # on the civil date of birth
    limbs: Limbs


@dataclass(frozen=True, slots=True)
class Interval:
    start: dt.datetime
    end: dt.datetime

    @property
    def length(self) -> dt.timedelta:
        return self.end - self.start

    def part(self, nth: int, parts: int) -> "Interval":
        """The `nth` of so many equal parts, from 1."""
        each = self.length / parts
        return Interval(self.start + each * (nth - 1), self.start + each * nth)

    def shared_with(self, other: "Interval | Span[Any]") -> "Interval | None":
        start, end = max(self.start, other.start), min(self.end, other.end)
        return Interval(start, end) if start < end else None


@dataclass(frozen=True, slots=True)
class LunarMonth:
    amanta: int  # 1 is Chaitra
    purnimanta: int
    adhika: bool


@dataclass(frozen=True, slots=True)
class Panchang:
    """One day at one place, with times on that place's clock.

    Each limb lists its value at sunrise, then any that begin before the next sunrise. With no
    sunrise the day runs from midnight, and the periods cut from daylight are None.
    """

    date: dt.date
    vara: int
    sunrise: dt.datetime | None
    sunset: dt.datetime | None
    limbs: Mapping[str, tuple[Span[int], ...]]
    month: LunarMonth
    rahu_kalam: Interval | None
    yamaganda: Interval | None
    gulika: Interval | None
    abhijit: Interval | None  # also None on Wednesdays


def limbs(sun: Position, moon: Position) -> Limbs:
    elongation = Position((moon.longitude - sun.longitude) % 360)
    total = Position((moon.longitude + sun.longitude) % 360)
    return Limbs(
        elongation.part(30) + 1, moon.nakshatra, total.part(27) + 1, elongation.part(60) + 1
    )


def limbs_at(instant: dt.datetime, options: Options = DEFAULTS) -> Limbs:
    sun = ephemeris.position(Graha.SUN, instant, options)
    return limbs(sun, ephemeris.position(Graha.MOON, instant, options))


def limb_around(name: str, instant: dt.datetime, options: Options = DEFAULTS) -> Span[int]:
    """The tithi, nakshatra, yoga or karana that holds at an instant, from its start to its end."""
    return _ANGLES[name].at(instant, options)


def weekday(date: dt.date) -> int:
    """0 is Sunday."""
    return date.isoweekday() % 7


@lru_cache(maxsize=256)
def sunrise_on(date: dt.date, lat: float, lon: float, clock: dt.tzinfo) -> dt.datetime | None:
    rise = ephemeris.next_sunrise(dt.datetime.combine(date, dt.time(), clock), lat, lon)
    local = rise.astimezone(clock) if rise else None
    return local if local and local.date() == date else None


def birth_panchang(birth: Birth, chart: Chart) -> BirthPanchang:
    sunrise = sunrise_on(birth.date, birth.lat, birth.lon, birth.clock)
    day = birth.date
    if sunrise and chart.instant < sunrise:
        day -= _DAY
    if sunrise and sunrise.hour >= _EVENING_HOUR:
        day += _DAY
    return BirthPanchang(weekday(day), sunrise, limbs(chart.grahas[Graha.SUN], chart.moon))


@lru_cache(maxsize=1024)
def months_of(lunation: int, options: Options) -> tuple[int, ...]:
    """The amanta month that a lunation is: none if it is adhika, and two if one is lost in it."""
    span = angles.LUNATION.span(lunation, options)
    signs = angles.SUN_SIGN.between(span.start, span.end, options)
    return tuple(sign.value for sign in signs[1:])


def lunar_month(instant: dt.datetime, options: Options = DEFAULTS) -> LunarMonth:
    lunation = angles.LUNATION.number_at(instant, options)
    if not (months := months_of(lunation, options)):
        following = months_of(lunation + 1, options)[0]
        return LunarMonth(following, following, adhika=True)
    is_waning = angles.TITHI.at(instant, options).value > 15
    return LunarMonth(months[0], months[0] % 12 + 1 if is_waning else months[0], adhika=False)


def day_periods(daylight: Interval, vara: int) -> dict[str, Interval]:
    """The three pauses, and Abhijit on any day but Wednesday."""
    pauses = {"rahu_kalam": _RAHU_KALAM, "yamaganda": _YAMAGANDA, "gulika": _GULIKA}
    found = {name: daylight.part(eighths[vara], 8) for name, eighths in pauses.items()}
    return found if vara == _WEDNESDAY else found | {"abhijit": daylight.part(8, 15)}


def panchang(
    date: dt.date, lat: float, lon: float, clock: dt.tzinfo, options: Options = DEFAULTS
) -> Panchang:
    def opening(day: dt.date) -> dt.datetime:
        start = sunrise_on(day, lat, lon, clock) or dt.datetime.combine(day, dt.time(), clock)
        # Arithmetic on a zone's own clock is wrong across a change to summer time.
        return start.astimezone(dt.UTC)

    start, end = opening(date), opening(date + _DAY)
    sunrise = sunrise_on(date, lat, lon, clock)
    sunset = ephemeris.next_sunset(start, lat, lon) if sunrise else None
    vara = weekday(date)

    def limb(name: str) -> Iterator[Span[int]]:
        moment = start
        while moment < end:
            span = limb_around(name, moment, options)
            yield Span(span.value, span.start.astimezone(clock), span.end.astimezone(clock))
            moment = span.end

    periods = {
        name: Interval(each.start.astimezone(clock), each.end.astimezone(clock))
        for name, each in (day_periods(Interval(start, sunset), vara) if sunset else {}).items()
    }
    return Panchang(
        date=date,
        vara=vara,
        sunrise=sunrise,
        sunset=sunset.astimezone(clock) if sunset else None,
        limbs={name: tuple(limb(name)) for name in LIMBS},
        month=lunar_month(start, options),
        rahu_kalam=periods.get("rahu_kalam"),
        yamaganda=periods.get("yamaganda"),
        gulika=periods.get("gulika"),
        abhijit=periods.get("abhijit"),
    )
