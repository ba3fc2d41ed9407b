"""A stretch of the calendar: its events in words, and a month's grid."""

import calendar
import datetime as dt
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from charts.jyotish.almanac.days import Day, Site
from charts.jyotish.almanac.observances import CUSTOMS
from charts.jyotish.angles import TITHI
from charts.jyotish.panchang import lunar_month
from charts.language.wording import Wording, capitalised
from charts.subjects import festivals
from charts.subjects.festivals import telling
from charts.subjects.sheet import Sheet

_SUNDAY = 6


@dataclass(frozen=True, slots=True)
class Event:
    key: str
    date: dt.date
    name: str
    times: str  # what those who keep it need to know
    why: str  # the rule that chose its day, and where customs differ
    is_major: bool


@dataclass(frozen=True, slots=True)
class Square:
    date: dt.date
    tithi: str
    short: str  # its fortnight's initial and its number there
    events: list[Event]


def month_of(date: dt.date) -> tuple[dt.date, dt.date]:
    return date.replace(day=1), date.replace(day=calendar.monthrange(date.year, date.month)[1])


def events(
    sheet: Sheet, words: Wording, first: dt.date, last: dt.date, keys: Iterable[str] = CUSTOMS
) -> list[Event]:
    """Festivals, fasts and eclipses, in order. Needs a place."""

    def sentences(clauses: Iterable[str]) -> str:
        return " ".join(map(words.sentence, clauses))

    assert sheet.setting.place is not None
    found, place = [], sheet.setting.place.name.partition(",")[0]
    for kept in telling.distinct(festivals.between(sheet, first, last, tuple(keys)).one):
        it = kept.observance
        name, times = telling.title(telling.name(words, it)), [*telling.times(words, kept)]
        span = [telling.span(words, it)]
        if it.key == "sankranti":
            times, span = span, []
        why = " ".join([*map(words.sentence, span), *telling.rule(words, it)])
        found.append(Event(it.key, it.date, name, sentences(times), why, not it.custom.is_monthly))
    for eclipse in festivals.eclipses_between(sheet, first, last).one:
        name, seen = capitalised(telling.eclipse_name(words, eclipse)), bool(eclipse.seen)
        sight, why = (
            sentences(telling.sight(words, eclipse, place)),
            words.say("festivals.rule.sutak"),
        )
        found.append(Event(f"eclipse_{eclipse.body}", eclipse.date, name, sight, why, seen))
    return sorted(found, key=lambda each: (each.date, not each.is_major))


def weeks(
    site: Site, words: Wording, month: dt.date, found: list[Event]
) -> Iterator[list[Square | None]]:
    """From Sunday."""

    def square(day: Day) -> Square:
        tithi = TITHI.at(day.sunrise, site.options).value
        own = [each for each in found if each.date == day.date]
        half = "waxing" if tithi <= 15 else "waning"
        short = words.say(f"festivals.named.{half}", number=(tithi - 1) % 15 + 1)
        return Square(day.date, words.tithi(tithi), short, own)

    for week in calendar.Calendar(_SUNDAY).monthdatescalendar(month.year, month.month):
        yield [square(site.day(date)) if date.month == month.month else None for date in week]


def lunar_months(site: Site, words: Wording, month: dt.date) -> dict[str, str]:
    """Those that the month touches, by each reckoning."""
    months = [lunar_month(day.sunrise, site.options) for day in site.days(*month_of(month))]

    def named(number: int, is_adhika: bool) -> str:
        return words.say(
            "festivals.named.adhika" if is_adhika else "festivals.named.month", number=number
        )

    return {
        reckoning: " – ".join(dict.fromkeys(named(getattr(m, reckoning), m.adhika) for m in months))
        for reckoning in ("amanta", "purnimanta")
    }
