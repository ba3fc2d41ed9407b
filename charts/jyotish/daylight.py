"""The day or the night in which a moment falls, as sunrise and sunset divide them."""

import datetime as dt
from dataclasses import dataclass
from functools import lru_cache

from charts.jyotish import ephemeris
from charts.jyotish.chart import Chart
from charts.jyotish.panchang import weekday
from charts.jyotish.position import Position

# Longer than from one sunrise to the next, and shorter than to the one after.
_BACK = dt.timedelta(hours=30)
# Near the midnight sun, or on a foreign clock, an evening sunrise opens the next date.
_EVENING = dt.timedelta(hours=6)
# Saturn's eighth, from Sunday to Saturday.
_SATURN_BY_DAY = (7, 6, 5, 4, 3, 2, 1)
_SATURN_BY_NIGHT = (3, 2, 1, 7, 6, 5, 4)
# How far through that eighth each one rises.
UPAGRAHAS = {"gulika": 0.0, "mandi": 0.5}


@dataclass(frozen=True, slots=True)
class Watch:
    """From sunrise to sunset, or from sunset to sunrise."""

    is_day: bool
    start: dt.datetime
    end: dt.datetime
    sunrise: dt.datetime  # the last one
    date: dt.date  # which that sunrise opened

    def share_gone(self, instant: dt.datetime) -> float:
        return (instant - self.start) / (self.end - self.start)


def watch_of(chart: Chart) -> Watch | None:
    """None in polar day or night."""
    return _watch(chart.instant, chart.instant.utcoffset(), *chart.site)


@lru_cache(maxsize=256)
def _watch(instant: dt.datetime, offset: dt.timedelta, lat: float, lon: float) -> Watch | None:
    coming = ephemeris.next_sunrise(instant, lat, lon)
    rose = coming and ephemeris.next_sunrise(min(coming - _BACK, instant), lat, lon)
    sets = rose and ephemeris.next_sunset(rose, lat, lon)
    if not (coming and rose and sets and rose <= instant and sets < coming):
        return None
    date = (rose + offset + _EVENING).date()
    if instant < sets:
        return Watch(True, rose, sets, rose, date)
    return Watch(False, sets, coming, rose, date)


def upagraha(chart: Chart, name: str) -> Position | None:
    """Gulika is the lagna at the start of Saturn's eighth of the watch, and Mandi at its middle."""
    if (watch := watch_of(chart)) is None:
        return None
    eighth = (_SATURN_BY_DAY if watch.is_day else _SATURN_BY_NIGHT)[weekday(watch.date)]
    rises = watch.start + (watch.end - watch.start) * (eighth - 1 + UPAGRAHAS[name]) / 8
    return ephemeris.lagna(rises, *chart.site, chart.options)
