"""The day being looked at, and the items that the page lists for it."""

import datetime as dt
from dataclasses import dataclass
from typing import Self

from django.utils.translation import gettext as _

from charts.wording import clock_time, dated_time, words


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    detail: str = ""
    badge: str = ""


@dataclass(frozen=True, slots=True)
class Item:
    term: str
    meaning: str
    lines: tuple[Line, ...]
    question: str  # opens a chat about it


@dataclass(frozen=True, slots=True)
class Day:
    date: dt.date
    clock: dt.tzinfo
    moment: dt.datetime  # for which the sky is read
    is_today: bool

    @classmethod
    def of(cls, date: dt.date | None, clock: dt.tzinfo, now: dt.datetime) -> Self:
        """Today is read at this moment, and any other day at noon, as it is in chat."""
        today = now.astimezone(clock).date()
        if date is None or date == today:
            return cls(today, clock, now, is_today=True)
        noon = dt.datetime.combine(date, dt.time(12), clock).astimezone(dt.UTC)
        return cls(date, clock, noon, is_today=False)

    @property
    def when(self) -> str:
        """How a question names this day."""
        if self.is_today:
            return _("today")
        return _("on %(date)s") % {"date": words().date(self.date)}

    def time(self, instant: dt.datetime) -> str:
        """On her clock, with the date if that is another day."""
        local = instant.astimezone(self.clock)
        return clock_time(local.time()) if local.date() == self.date else dated_time(local)

    def now_badge(self, start: dt.datetime, end: dt.datetime) -> str:
        return _("now") if self.is_today and start <= self.moment < end else ""
