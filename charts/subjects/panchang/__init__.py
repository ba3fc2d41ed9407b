"""The almanac of one day, where she is."""

import datetime as dt
from functools import lru_cache

from charts.jyotish import panchang
from charts.jyotish.panchang import LIMBS, Interval, LunarMonth, Panchang
from charts.jyotish.search import Span
from charts.subjects.sheet import Given
from charts.subjects.subject import Subject, working

PERIODS = ("rahu_kalam", "yamaganda", "gulika", "abhijit")
NAMED_AS = {"tithi": "tithi", "nakshatra": "star", "yoga": "nitya_yoga", "karana": "karana"}
_SECOND = dt.timedelta(seconds=1)
_WITHIN_A_TITHI = dt.timedelta(hours=12)

SUBJECT = Subject("panchang", order=100, people=0)

# With no birth time, a sheet asks each of these once for every chart that she could have.
_panchang = lru_cache(maxsize=256)(panchang.panchang)
_limb_around = lru_cache(maxsize=256)(panchang.limb_around)
_limbs_at = lru_cache(maxsize=256)(panchang.limbs_at)


@SUBJECT.value(LIMBS)
def limb(given: Given, name: str) -> Span[int]:
    """What holds now if the day is today, and otherwise at sunrise, as almanacs give it."""
    setting = given.setting
    if setting.place is None:
        return _limb_around(name, setting.at, setting.options)
    spans = limbs.compute(given, name)
    return spans[0] if setting.moment else next(each for each in spans if each.end > setting.now)


@SUBJECT.value(("sunrise", "sunset"), kind="time")
def horizon(given: Given, event: str) -> dt.datetime | None:
    found = day.compute(given)
    return found.sunrise if event == "sunrise" else found.sunset


@SUBJECT.value(PERIODS)
def period(given: Given, name: str) -> Interval | None:
    """None on a day with no sunrise or sunset, and for Abhijit on a Wednesday."""
    found: Interval | None = getattr(day.compute(given), name)
    return found


@working
def limbs(given: Given, name: str) -> tuple[Span[int], ...]:
    """Every one from sunrise to the next, and before sunrise those from the one that holds now."""
    spans, setting = day.compute(given).limbs[name], given.setting
    while setting.moment is None and setting.now < spans[0].start:
        spans = (_limb_around(name, spans[0].start - _SECOND, setting.options), *spans)
    return spans


@working
def limb_after(given: Given, name: str) -> Span[int]:
    return _limb_around(name, limb.compute(given, name).end + _SECOND, given.setting.options)


@working
def unseen(given: Given, name: str) -> tuple[Span[int], ...]:
    """Any that begins and ends between two sunrises, and so names no day."""
    return day.compute(given).limbs[name][1:-1]


@working
def nearest_tithi(given: Given, numbers: tuple[int, ...], backwards: bool) -> Span[int]:
    """The next of these, or the last, counting the one that holds at the moment."""
    moment, options = given.setting.at, given.setting.options
    while _limbs_at(moment, options).tithi not in numbers:
        moment += -_WITHIN_A_TITHI if backwards else _WITHIN_A_TITHI
    return _limb_around("tithi", moment, options)


@working
def vara(given: Given) -> int:
    return panchang.weekday(given.setting.date)


@SUBJECT.value(variant=lambda month, _: "adhika" if month.adhika else "")
def month(given: Given) -> LunarMonth:
    return day.compute(given).month


@working
def day(given: Given) -> Panchang:
    setting, place = given.setting, given.place
    return _panchang(setting.date, place.lat, place.lon, setting.clock, setting.options)
