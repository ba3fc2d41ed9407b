"""The almanac of one day, where she is."""

import datetime as dt
from functools import lru_cache

from charts.jyotish import panchang
from charts.jyotish.panchang import LIMBS, Interval, LunarMonth, Panchang
from charts.jyotish.search import Span
from charts.subjects.sheet import Given
from charts.subjects.subject import Subject, working

PERIODS = ("rahu_kalam", "yamaganda", "gulika", "abhijit")
_SECOND = dt.timedelta(seconds=1)

SUBJECT = Subject("panchang", order=100, people=0)

_panchang = lru_cache(maxsize=256)(panchang.panchang)


@SUBJECT.value(LIMBS)
def limb(given: Given, name: str) -> Span[int]:
    """What holds now if the day is today, and otherwise at sunrise, as almanacs give it."""
    setting = given.setting
    if setting.place is None:
        return panchang.limb_around(name, setting.at, setting.options)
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
        spans = (panchang.limb_around(name, spans[0].start - _SECOND, setting.options), *spans)
    return spans


@working
def vara(given: Given) -> int:
    return panchang.weekday(given.setting.date)


@working
def month(given: Given) -> LunarMonth:
    return day.compute(given).month


@working
def day(given: Given) -> Panchang:
    setting, place = given.setting, given.place
    return _panchang(setting.date, place.lat, place.lon, setting.clock, setting.options)
