"""The moment, place, clock and conventions, decided once for a request."""

import datetime as dt
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self
from zoneinfo import ZoneInfo

from charts.births.clocks import INDIA
from charts.jyotish.birth import FIRST_YEAR, LAST_YEAR
from charts.jyotish.chart import Chart, sky_at
from charts.jyotish.options import DEFAULTS, Options
from charts.person import Location

FIRST_DAY, LAST_DAY = dt.date(FIRST_YEAR, 1, 1), dt.date(LAST_YEAR, 12, 31)
# The place that India's printed calendars are made for, where she has named none.
CAPITAL = Location("New Delhi", 28.6139, 77.209, INDIA)


@dataclass(frozen=True)
class Setting:
    now: dt.datetime
    place: Location | None = None  # where she lives, or asked about; never assumed from a birth
    zone: str = ""  # her browser's, which counts until she gives a place
    options: Options = DEFAULTS
    moment: dt.datetime | None = None  # the one asked about, if that is not now
    style: str = "north"  # "south" puts the poruthams before the 36 points

    @cached_property
    def clock(self) -> ZoneInfo:
        """Every date and time that she is shown is on this clock, but for those of a birth."""
        return ZoneInfo((self.place and self.place.zone) or self.zone or INDIA)

    @property
    def today(self) -> dt.date:
        return self.now.astimezone(self.clock).date()

    @property
    def at(self) -> dt.datetime:
        """The instant for which the sky and the periods are read."""
        return self.moment or self.now

    @property
    def date(self) -> dt.date:
        return self.at.astimezone(self.clock).date()

    @cached_property
    def sky(self) -> Chart:
        return sky_at(self.at, self.options)

    def on(self, date: dt.date | None) -> Self:
        """Today is read at this moment, and any other day at noon."""
        if date is None or date == self.today:
            return replace(self, moment=None)
        noon = dt.datetime.combine(date, dt.time(12), self.clock)
        return replace(self, moment=noon.astimezone(dt.UTC))


def latest_date(now: dt.datetime) -> dt.date:
    """Today's date where it is furthest ahead, so that a birth this morning is never "future"."""
    return (now.astimezone(dt.UTC) + dt.timedelta(hours=14)).date()
