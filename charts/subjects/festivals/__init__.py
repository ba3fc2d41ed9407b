"""Festivals, fasts, eclipses and seasons. Each value is the first on or after the sheet's day."""

import datetime as dt
from dataclasses import dataclass

from charts.jyotish.almanac import eclipses, observances, personal, seasons
from charts.jyotish.almanac.days import DAY, Site
from charts.jyotish.almanac.eclipses import Eclipse
from charts.jyotish.almanac.observances import CUSTOMS, EKADASHIS, Observance
from charts.jyotish.almanac.seasons import Days
from charts.jyotish.angles import TITHI
from charts.jyotish.panchang import Interval
from charts.jyotish.search import Span
from charts.jyotish.terms import Graha
from charts.subjects.sheet import Given, Sheet
from charts.subjects.subject import Subject, working

# Two Ekadashis share a name, and are asked for under the number of the first.
_SECOND_PUTRADA, _FIRST_PUTRADA = 19, 9
NAMED_EKADASHIS = tuple(number for number in range(1, 27) if number != _SECOND_PUTRADA)
SEASONS = tuple(each for each in seasons.SEASONS if each not in CUSTOMS)
_LONGEST_FESTIVAL = 17 * DAY

SUBJECT = Subject("festivals", order=104, people=0)


@dataclass(frozen=True, slots=True)
class Kept:
    """An observance, with the days and times by which it is kept."""

    observance: Observance
    last: dt.date
    window: Interval | None  # the part of the day that its rite belongs in
    moonrise: dt.datetime | None  # if the fast waits for it
    parana: Interval | None

    @property
    def date(self) -> dt.date:
        return self.observance.date

    @property
    def told_by(self) -> tuple[object, ...]:
        """What a sentence may rightly give as its date or its time."""
        return self.date, self.last, self.observance.span, self.window, self.moonrise, self.parana


def kept(site: Site, observance: Observance) -> Kept:
    custom, day = observance.custom, site.day(observance.date)
    last = observances.coming(site, custom.until, day.date).date if custom.until else day.date
    has_window = day.has_sun and custom.window not in ("", "daylight")
    is_ekadashi = custom.key in EKADASHIS and site.day(day.date + DAY).has_sun
    return Kept(
        observance,
        last,
        day.window(custom.window) if has_window else None,
        site.moonrise(day) if custom.rule == "moon" else None,
        observances.parana(site, observance) if is_ekadashi else None,
    )


def _lasting(found: Kept, sheet: Sheet) -> str:
    return "days" if found.last != found.date else ""


@SUBJECT.value(CUSTOMS, variant=_lasting)
def date(given: Given, name: str) -> Kept:
    """One that has begun and not ended is still the one meant."""
    site, day = given.calendar_site, given.setting.date
    if CUSTOMS[name].until:
        begun = kept(site, observances.coming(site, name, day - _LONGEST_FESTIVAL))
        if begun.last >= day:
            return begun
    return kept(site, observances.coming(site, name, day))


def is_named(fast: Observance, number: int) -> bool:
    return number == (_FIRST_PUTRADA if fast.ekadashi == _SECOND_PUTRADA else fast.ekadashi)


@SUBJECT.value(NAMED_EKADASHIS)
def ekadashi(given: Given, number: int) -> Kept:
    site = given.calendar_site
    fast = observances.coming(site, "ekadashi", given.setting.date)
    while not is_named(fast, number):
        fast = observances.coming(site, "ekadashi", fast.date + DAY)
    return kept(site, fast)


@SUBJECT.value((11, 15, 30))
def tithi(given: Given, number: int) -> Span[int]:
    """That of a monthly fast, in either half, which can touch a day before or after the fast."""
    setting = given.setting
    midnight = dt.datetime.combine(setting.date, dt.time(), setting.clock)
    numbers = (number, number + 15) if number < 15 else (number,)
    return min((TITHI.next(n, midnight, setting.options) for n in numbers), key=lambda it: it.end)


@SUBJECT.value(shape="list")
def parana(given: Given) -> tuple[Interval, ...]:
    """Of yesterday's fast or else the next: the Smarta's, and the Vaishnava's if it differs."""
    fasts = (observances.coming(given.site, key, given.setting.date - DAY) for key in EKADASHIS)
    return tuple(dict.fromkeys(filter(None, (kept(given.site, each).parana for each in fasts))))


@SUBJECT.value((Graha.SUN, Graha.MOON), variant=lambda it, _: "" if it.seen else "unseen")
def eclipse(given: Given, body: Graha) -> Eclipse:
    day = given.setting.date
    found = eclipses.eclipses(given.calendar_site, day, day + 366 * DAY)
    return next(each for each in found if each.body is body)


@SUBJECT.value(SEASONS)
def season(given: Given, name: str) -> Days:
    return seasons.coming(name, given.calendar_site, given.setting.date)


@working
def between(given: Given, first: dt.date, last: dt.date, keys: tuple[str, ...]) -> tuple[Kept, ...]:
    site = given.calendar_site
    return tuple(kept(site, each) for each in observances.observances(site, first, last, keys))


@working
def eclipses_between(given: Given, first: dt.date, last: dt.date) -> tuple[Eclipse, ...]:
    return tuple(eclipses.eclipses(given.calendar_site, first, last))


@working
def star_birthday(given: Given, year: int) -> tuple[int, int, tuple[dt.date, ...]]:
    """The birth star, the solar month, and the days of that year on which they meet."""
    star, sign = given.chart.moon.nakshatra, int(given.chart.grahas[Graha.SUN].sign)
    return star, sign, tuple(personal.star_birthdays(given.calendar_site, star, sign, year))


@working
def tithi_birthday(given: Given, year: int) -> tuple[int, int, tuple[dt.date, ...]]:
    month, tithi = personal.tithi_of(given.chart.instant, given.setting.options)
    found = personal.anniversaries(given.calendar_site, month, tithi, year, ancestral=False)
    return month, tithi, tuple(found)


@working
def site(given: Given) -> Site:
    """For the searches that have no one value: a month's dates, an anniversary."""
    return given.calendar_site
