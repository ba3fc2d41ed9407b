"""Eclipses, and how much of each a place sees."""

import datetime as dt
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from charts.jyotish import ephemeris
from charts.jyotish.almanac.days import DAY, Site
from charts.jyotish.panchang import Interval
from charts.jyotish.search import spans
from charts.jyotish.terms import Graha

_SUTAK_HOURS = {Graha.SUN: 12, Graha.MOON: 9}
_STEP = dt.timedelta(minutes=20)


@dataclass(frozen=True, slots=True)
class Eclipse:
    body: Graha
    kind: str  # total, annular, partial or penumbral; of the Sun, as this place sees it if it does
    date: dt.date  # on which it is first seen here, or else is greatest
    seen: Interval | None

    @property
    def told_by(self) -> tuple[object, ...]:
        """What a sentence may rightly give as its date or its time."""
        return self.date, self.seen, self.sutak

    @property
    def sutak(self) -> Interval | None:
        """Kept only where the eye can see an eclipse."""
        if self.seen is None or self.kind == "penumbral":
            return None
        return Interval(
            self.seen.start - dt.timedelta(hours=_SUTAK_HOURS[self.body]), self.seen.end
        )


def eclipses(site: Site, first: dt.date, last: dt.date) -> list[Eclipse]:
    start, end = site.day(first).sunrise - 2 * DAY, site.day(last).end + DAY
    found = (
        _from(site, body, contacts)
        for body in _SUTAK_HOURS
        for contacts in _everywhere(body, start, end)
    )
    return sorted((each for each in found if first <= each.date <= last), key=lambda e: e.date)


def _everywhere(body: Graha, start: dt.datetime, end: dt.datetime) -> Iterator[ephemeris.Contacts]:
    while (found := ephemeris.next_eclipse(body, start)).greatest < end:
        yield found
        start = found.last + DAY


@lru_cache(maxsize=256)
def _from(site: Site, body: Graha, contacts: ephemeris.Contacts) -> Eclipse:
    unseen = Eclipse(body, contacts.kind, site.date_of(contacts.greatest), None)
    if body is Graha.SUN:
        local = ephemeris.next_solar_eclipse_at(contacts.first - DAY, site.lat, site.lon)
        if local.first > contacts.last:
            return unseen
        contacts = local

    def is_up(instant: dt.datetime) -> bool:
        return ephemeris.is_above_horizon(body, instant, site.lat, site.lon)

    if not (up := [s for s in spans(is_up, contacts.first, contacts.last, _STEP) if s.value]):
        return unseen
    return Eclipse(
        body, contacts.kind, site.date_of(up[0].start), Interval(up[0].start, up[-1].end)
    )
