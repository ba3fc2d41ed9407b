"""The day's Moon over her own: tara bala, chandra bala and chandrashtama."""

import datetime as dt

from charts.jyotish.almanac import personal
from charts.jyotish.angles import MOON_SIGN, STAR
from charts.jyotish.panchang import Interval
from charts.jyotish.search import Span
from charts.jyotish.terms import Sign
from charts.subjects import panchang
from charts.subjects.sheet import Given
from charts.subjects.subject import Subject, working

SUBJECT = Subject("balas", order=103, people=0)


def _moment(given: Given) -> dt.datetime:
    """Now if the day is today, and otherwise sunrise, as for the panchang."""
    is_dated = given.setting.moment and given.setting.place
    return (is_dated and panchang.day.compute(given).sunrise) or given.setting.at


@working
def star(given: Given) -> Span[int]:
    return STAR.at(_moment(given), given.setting.options)


@working
def sign(given: Given) -> Span[int]:
    return MOON_SIGN.at(_moment(given), given.setting.options)


@SUBJECT.value(kind="tara", steady=True)
def tara(given: Given) -> int:
    return personal.tara(given.chart.moon.nakshatra, star.compute(given).value)


@SUBJECT.value(kind="counted", steady=True)
def chandra(given: Given) -> int:
    return Sign(sign.compute(given).value).counted_from(given.chart.moon.sign)


@SUBJECT.value(shape="list")
def chandrashtama(given: Given) -> tuple[Interval, ...]:
    """The one that touches this day, or else the next."""
    setting, eighth = given.setting, given.chart.moon.sign.nth(personal.CHANDRASHTAMA)
    midnight = dt.datetime.combine(setting.date, dt.time(), setting.clock)
    found = MOON_SIGN.next(eighth, midnight, setting.options)
    return (Interval(found.start, found.end),)
