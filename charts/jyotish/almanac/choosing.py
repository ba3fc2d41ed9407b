"""The rules that choose a day for a tithi or a star, which nearly always touches two."""

import datetime as dt
from collections.abc import Callable
from dataclasses import dataclass

from charts.jyotish.almanac.days import DAY, Day, Site
from charts.jyotish.angles import STAR, TITHI
from charts.jyotish.panchang import Interval
from charts.jyotish.search import Span

_ROHINI, _SHRAVANA = 4, 22
_FRIDAY = 5
_GHATI = dt.timedelta(minutes=24)


@dataclass(frozen=True, slots=True)
class Choice:
    """A tithi or star at a place, with what its rule asks of it."""

    site: Site
    span: Span[int]
    window: str = ""
    muhurtas: int = 0

    @property
    def opening(self) -> Day:
        """The day on which it begins."""
        return self.site.day_holding(self.span.start)

    @property
    def days(self) -> list[Day]:
        """Each that it can touch, dawn included."""
        return list(self.site.days(self.opening.date, self.site.date_of(self.span.end) + DAY))

    @property
    def risen(self) -> list[Day]:
        return [day for day in self.days if self.span.holds_at(day.sunrise)]

    def fills(self, day: Day, window: str = "") -> float:
        part = day.window(window or self.window)
        return shared.length / part.length if (shared := part.shared_with(self.span)) else 0

    def after(self, day: Day) -> Day:
        return self.site.day(day.date + DAY)

    def has_star(self, star: int, during: Interval) -> bool:
        stars = STAR.between(during.start, during.end, self.site.options)
        return any(each.value == star for each in stars)


def rise(it: Choice) -> Day:
    for day in it.risen[:1]:
        if it.span.end >= day.sunrise + day.daylight.length * it.muhurtas / 15:
            return day
    return it.opening


def late(it: Choice) -> Day:
    return (it.risen or [it.opening])[-1]


def most(it: Choice) -> Day:
    best = max(it.days, key=it.fills)
    return best if it.fills(best) else rise(it)


def last(it: Choice) -> Day:
    return next(filter(it.fills, reversed(it.days)), None) or rise(it)


def by(it: Choice) -> Day:
    return next(day for day in it.days if day.daylight.part(it.muhurtas, 15).end > it.span.start)


def moon(it: Choice) -> Day:
    rising = (day for day in it.days if (at := it.site.moonrise(day)) and it.span.holds_at(at))
    return next(rising, None) or rise(it)


def sunset(it: Choice) -> Day:
    return next((day for day in it.days if it.span.holds_at(day.sunset)), None) or rise(it)


def friday(it: Choice) -> Day:
    day = rise(it)
    return it.site.day(day.date - DAY * ((day.vara - _FRIDAY) % 7))


def diwali(it: Choice) -> Day:
    second = it.after(day := most(it))
    return second if it.span.end >= second.sunset + _GHATI else day


def dussehra(it: Choice) -> Day:
    second = it.after(day := most(it))
    is_later = (
        second in it.risen
        and STAR.at(second.sunrise, it.site.options).value == _SHRAVANA
        and it.has_star(_SHRAVANA, second.window("afternoon"))
        and not it.has_star(_SHRAVANA, day.window("afternoon"))
    )
    return second if is_later else day


def janmashtami(it: Choice) -> Day:
    fit = (d for d in it.risen if it.fills(d) or it.has_star(_ROHINI, d.window("midnight")))
    return next(fit, None) or most(it)


def holika(it: Choice) -> Day:
    day = next((day for day in it.days if it.fills(day, "dusk")), it.opening)
    second = it.after(day)
    return second if it.span.end >= second.daylight.part(7, 8).end else day


def smarta(it: Choice) -> Day:
    if not it.risen:
        return it.opening
    day = late(it)
    # The fast is broken in Dwadashi, which must therefore see a sunrise or a morning.
    return day if _dwadashi(it).risen else it.site.day(day.date - DAY)


def vaishnava(it: Choice) -> Day:
    if len(risen := it.risen) != 1:
        return risen[-1] if risen else it.after(it.opening)
    is_late = it.span.start > risen[0].window("dawn").start or len(_dwadashi(it).risen) > 1
    return it.after(risen[0]) if is_late else risen[0]


def _dwadashi(ekadashi: Choice) -> Choice:
    return Choice(ekadashi.site, TITHI.at(ekadashi.span.end, ekadashi.site.options))


def parana(site: Site, ekadashi: Span[int], fast: dt.date) -> Interval:
    """When the fast of that date is broken, on the next day."""
    day, dwadashi = site.day(fast + DAY), TITHI.at(ekadashi.end, site.options)
    opens = dwadashi.start + (dwadashi.end - dwadashi.start) / 4
    allowed = Interval(opens, dwadashi.end if dwadashi.end > day.sunrise else day.end)
    windows = (day.window(name).shared_with(allowed) for name in ("morning", "afternoon"))
    return next(filter(None, windows), None) or Interval(opens, opens + day.daylight.length / 5)


RULES: dict[str, Callable[[Choice], Day]] = {
    rule.__name__: rule
    for rule in (
        rise, late, most, last, by, moon, friday, diwali, dussehra, janmashtami, holika, smarta,
        vaishnava,
    )
}  # fmt: skip
