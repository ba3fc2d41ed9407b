"""Festivals, fasts and sankrantis, dated for a place."""

import datetime as dt
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from charts.jyotish.almanac import choosing
from charts.jyotish.almanac.choosing import Choice
from charts.jyotish.almanac.days import DAY, Site
from charts.jyotish.angles import LUNATION, STAR, SUN_SIGN, TITHI
from charts.jyotish.panchang import Interval, months_of
from charts.jyotish.search import Span

# No rule puts a day further than this from its tithi or its sign.
_REACH = 9 * DAY
_LONGEST_WAIT = 400 * DAY
_PURNIMA = 15


@dataclass(frozen=True, slots=True)
class Custom:
    """One row of observances.toml."""

    key: str
    rule: str
    month: int = 0
    tithis: tuple[int, ...] = ()
    sign: int = 0
    star: int = 0
    window: str = ""
    muhurtas: int = 0
    after: int = 0
    until: str = ""
    unconfirmed: bool = False

    @property
    def is_monthly(self) -> bool:
        return not (self.month or self.sign)


def _customs() -> Iterator[Custom]:
    file = Path(__file__).with_suffix(".toml")
    for table in tomllib.loads(file.read_text(encoding="utf-8")).values():
        for key, row in table.items():
            tithis = [row.pop("tithi")] if "tithi" in row else row.pop("tithis", ())
            yield Custom(key, tithis=tuple(tithis), **row)


CUSTOMS = {custom.key: custom for custom in _customs()}
EKADASHIS = ("ekadashi", "ekadashi_vaishnava")


@dataclass(frozen=True, slots=True)
class Observance:
    key: str
    date: dt.date
    span: Span[int]  # the tithi, the star or the Sun's sign that it is kept for
    month: int = 0  # amanta, for one kept by tithi; 0 in an adhika month

    @property
    def custom(self) -> Custom:
        return CUSTOMS[self.key]

    @property
    def ekadashi(self) -> int:
        """Which of the year's it is, from 1 for Chaitra's waxing one; 25 and 26 are adhika."""
        return ((self.month or 13) - 1) * 2 + 1 + (self.span.value > _PURNIMA)


def observances(
    site: Site, first: dt.date, last: dt.date, keys: Iterable[str] = CUSTOMS
) -> list[Observance]:
    """In order of date, both ends included."""
    start, end = site.day(first).sunrise - _REACH, site.day(last).sunrise + _REACH
    found: list[Observance] = []
    for custom in map(CUSTOMS.__getitem__, keys):
        angle, kept = (LUNATION, _in_lunation) if custom.tithis else (SUN_SIGN, _in_sign)
        numbers = range(
            angle.number_at(start, site.options), angle.number_at(end, site.options) + 1
        )
        found += (each for number in numbers for each in kept(site, custom.key, number))
    return sorted((each for each in found if first <= each.date <= last), key=lambda o: o.date)


def coming(site: Site, key: str, date: dt.date) -> Observance:
    """The first on or after `date`."""
    wait = 35 * DAY if CUSTOMS[key].is_monthly else _LONGEST_WAIT
    return observances(site, date, date + wait, [key])[0]


def parana(site: Site, fast: Observance) -> Interval:
    return choosing.parana(site, fast.span, fast.date)


def parana_on(site: Site, date: dt.date) -> Interval | None:
    """Where the day before was an Ekadashi fast, of either school."""
    fasts = observances(site, date - DAY, date - DAY, EKADASHIS)
    return parana(site, fasts[0]) if fasts else None


@lru_cache(maxsize=4096)
def _in_lunation(site: Site, key: str, lunation: int) -> tuple[Observance, ...]:
    custom, months = CUSTOMS[key], months_of(lunation, site.options)
    if custom.month and custom.month not in months:
        return ()
    found = []
    for tithi in custom.tithis:
        span = TITHI.span(lunation * 30 + tithi - 1, site.options)
        day = choosing.RULES[custom.rule](Choice(site, span, custom.window, custom.muhurtas))
        month = custom.month or next(iter(months), 0)
        found.append(Observance(key, day.date + DAY * custom.after, span, month))
    return tuple(found)


@lru_cache(maxsize=1024)
def _in_sign(site: Site, key: str, number: int) -> tuple[Observance, ...]:
    custom = CUSTOMS[key]
    if custom.sign not in (0, number % 12 + 1):
        return ()
    stay = SUN_SIGN.span(number, site.options)
    if custom.star:
        return (_by_star(site, custom, stay),)
    date = {
        "ingress": first_solar_day(site, stay),
        "civil": site.date_of(stay.start),
        "morning_after": site.day_holding(stay.start).date + DAY,
    }[custom.rule]
    return (Observance(key, date + DAY * custom.after, stay),)


def first_solar_day(site: Site, stay: Span[int]) -> dt.date:
    """The first whose sunset finds the Sun in this sign."""
    day = site.day_holding(stay.start)
    return day.date if stay.start <= day.sunset else day.date + DAY


def star_days(site: Site, star: int, stay: Span[int], *, evening: bool = False) -> list[Observance]:
    """The one or two days of a solar month that go by this star."""
    spans = STAR.between(stay.start - DAY, stay.end + DAY, site.options)
    choose = choosing.sunset if evening else choosing.rise
    days = [Observance("", choose(Choice(site, s)).date, s) for s in spans if s.value == star]
    first, after = (first_solar_day(site, s) for s in (stay, SUN_SIGN.at(stay.end, site.options)))
    return [each for each in days if first <= each.date < after] or days


def _by_star(site: Site, custom: Custom, stay: Span[int]) -> Observance:
    days = star_days(site, custom.star, stay, evening=custom.rule == "evening_star")

    full = TITHI.next(_PURNIMA, stay.start, site.options).end
    nearest = min(days, key=lambda each: abs(each.span.end - full))
    chosen = days[-1] if custom.rule == "later_star" else nearest
    return Observance(custom.key, chosen.date, chosen.span)
