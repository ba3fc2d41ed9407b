"""The favoured and avoided hours of one day. Weekday tables run from Sunday."""

import datetime as dt
from collections.abc import Sequence
from enum import IntEnum
from typing import TypeVar

from charts.jyotish.almanac.days import DAY, Day, Site, joined, without
from charts.jyotish.angles import KARANA, MOON_SIGN, STAR
from charts.jyotish.panchang import Interval, day_periods
from charts.jyotish.search import Span
from charts.jyotish.terms import PLANETS, Graha, Sign

T = TypeVar("T")

CHOGHADIYAS = ("udveg", "char", "labh", "amrit", "kaal", "shubh", "rog")
GOWRIS = ("uthi", "amirdha", "rogam", "labham", "dhanam", "sugam", "soram", "visham")
FAVOURED = frozenset(
    {"char", "labh", "amrit", "shubh", "uthi", "amirdha", "labham", "dhanam", "sugam"}
)
VISHTI = range(8, 58, 7)

_HORAS = tuple(map(Graha, ("sun", "venus", "mercury", "moon", "saturn", "jupiter", "mars")))
_GOWRI_LETTERS = dict(zip("UARLDSCV", GOWRIS, strict=True))
_GOWRI_DAY = ("UARLDSCV", "AVRLDSCU", "RLDSCUVA", "LDSCVUAR", "DSCUAVRL", "SCUVARLD", "CUVARLDS")
_GOWRI_NIGHT = ("DSCVUARL", "SCUAVRLD", "CUVARLDS", "UARLDSCV", "AVRLDSCU", "RLDSCUVA", "LDSCUVAC")
# Muhurtas of the day. The night's go on from 16.
_DURMUHURTAS = ((14,), (9, 12), (4, 22), (8,), (6, 12), (4, 9), (1, 2))
# Sixtieths of each nakshatra that pass before its varjyam. Mula has two.
_VARJYAM = (
    50, 24, 30, 40, 14, 21, 30, 20, 32, 30, 20, 18, 21, 20,
    14, 14, 10, 14, 20, 24, 20, 10, 10, 18, 16, 24, 30,
)  # fmt: skip
_SECOND_VARJYAM = {19: (56,)}
_WORTH_NAMING = dt.timedelta(minutes=15)


class Direction(IntEnum):
    EAST = 1
    SOUTH = 2
    WEST = 3
    NORTH = 4


_SHOOL = (3, 1, 4, 4, 2, 3, 1)


def disha_shool(vara: int) -> Direction:
    """The direction not to set out in."""
    return Direction(_SHOOL[vara])


def choghadiya(day: Day) -> list[Span[str]]:
    """Eight of the day and eight of the night."""
    # Each bears the nature of a hora lord, and the day opens with the weekday's own.
    first = _HORAS.index(PLANETS[day.vara])
    by_day = [CHOGHADIYAS[(first + step) % 7] for step in range(8)]
    by_night = [CHOGHADIYAS[(first + 5 - 2 * step) % 7] for step in range(8)]
    return _cut(day, by_day + by_night)


def gowri(day: Day) -> list[Span[str]]:
    return _cut(day, [_GOWRI_LETTERS[c] for c in _GOWRI_DAY[day.vara] + _GOWRI_NIGHT[day.vara]])


def nalla_neram(day: Day) -> list[Interval]:
    """Gowri's good parts, less Rahu kalam and Yamaganda, which the good ones can fall on."""
    parts = gowri(day)
    halves = (joined(it for it in half if it.value in FAVOURED) for half in (parts[:8], parts[8:]))
    good = [each for half in halves for each in half]
    periods = pauses(day)
    left = without(good, [periods[name] for name in ("rahu_kalam", "yamaganda") if periods])
    return [each for each in left if each.length >= _WORTH_NAMING]


def hora(day: Day) -> list[Span[Graha]]:
    first = _HORAS.index(PLANETS[day.vara])
    return _cut(day, [_HORAS[(first + step) % 7] for step in range(24)])


def _cut(day: Day, names: Sequence[T]) -> list[Span[T]]:
    if not day.has_sun:
        return []
    count = len(names) // 2
    parts = (half.part(n + 1, count) for half in (day.daylight, day.night) for n in range(count))
    edges = [*(part.start for part in parts), day.end]
    return [Span(name, edges[at], edges[at + 1]) for at, name in enumerate(names)]


def brahma_muhurta(site: Site, day: Day) -> Interval | None:
    """In the night before this day's sunrise."""
    eve = site.day(day.date - DAY)
    return eve.night.part(14, 15) if eve.has_sun and day.has_sun else None


def durmuhurta(day: Day) -> list[Interval]:
    return [
        day.daylight.part(nth, 15) if nth <= 15 else day.night.part(nth - 15, 15)
        for nth in (_DURMUHURTAS[day.vara] if day.has_sun else ())
    ]


def varjyam(site: Site, day: Day) -> list[Interval]:
    """Those that begin on this day."""
    found = []
    for star in STAR.between(day.sunrise, day.end, site.options):
        sixtieth = (star.end - star.start) / 60
        for passed in (_VARJYAM[star.value - 1], *_SECOND_VARJYAM.get(star.value, ())):
            start = star.start + sixtieth * passed
            found.append(Interval(start, start + sixtieth * 4))
    return [each for each in found if day.sunrise <= each.start < day.end]


def bhadra(site: Site, start: dt.datetime, end: dt.datetime) -> list[Interval]:
    """Each Vishti karana that touches this time, whole."""
    return joined(each for each in KARANA.between(start, end, site.options) if each.value in VISHTI)


def next_panchak(site: Site, after: dt.datetime) -> Interval:
    """The Moon's stay in Aquarius and Pisces that has not ended by then."""
    pisces = MOON_SIGN.next(Sign.PISCES, after, site.options)
    return Interval(MOON_SIGN.at(pisces.start - DAY, site.options).start, pisces.end)


def pauses(day: Day) -> dict[str, Interval]:
    periods = day_periods(day.daylight, day.vara) if day.has_sun else {}
    return {name: period for name, period in periods.items() if name != "abhijit"}


def good_hours(day: Day) -> list[Interval]:
    """In daylight: the favoured choghadiyas and Abhijit, less the pauses and durmuhurta."""
    if not day.has_sun:
        return []
    favoured: list[Interval | Span[str]] = [c for c in choghadiya(day)[:8] if c.value in FAVOURED]
    favoured += filter(None, [day_periods(day.daylight, day.vara).get("abhijit")])
    left = without(joined(favoured), avoided_hours(day))
    return [each for each in left if each.length >= _WORTH_NAMING]


def avoided_hours(day: Day) -> list[Interval]:
    return joined([*pauses(day).values(), *(d for d in durmuhurta(day) if d.start < day.sunset)])
