"""Births, times and choices of value as the pages word them, in the active language."""

import datetime as dt
from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from charts.jyotish.birth import Birth, format_offset
from charts.jyotish.panchang import LunarMonth
from charts.language.wording import Wording


@dataclass(frozen=True, slots=True)
class Fact:
    """One line of a list: a term, its plain meaning, and its value here."""

    term: str
    meaning: str
    value: str
    detail: str = ""


def language() -> str:
    return "hi" if (get_language() or "").startswith("hi") else "en"


def words(clock: dt.tzinfo = dt.UTC) -> Wording:
    """In the active language. Give `setting.clock` wherever an instant is dated or timed."""
    return Wording(language(), clock)


def either(values: Iterable[str]) -> str:
    """ "Pisces", or "Pisces or Aries" where an unknown time leaves both open."""
    return words().join(dict.fromkeys(values), "or")


def clock_time(time: dt.time, *, seconds: bool = False) -> str:
    return words().time(time, seconds=seconds)


def short_date(date: dt.date, lang: str = "") -> str:
    return Wording(lang or language()).short_date(date)


def date_on(instant: dt.datetime, clock: dt.tzinfo) -> str:
    return short_date(instant.astimezone(clock).date())


def dated_time(local: dt.datetime) -> str:
    return f"{clock_time(local.time())}, {short_date(local.date())}"


def between(first: str, last: str) -> str:
    return first if first == last else _("%(first)s to %(last)s") % {"first": first, "last": last}


def month_fact(months: Iterable[LunarMonth]) -> Fact:
    """The lunar month by both reckonings. A day of birth may straddle two."""

    def named(number: int, adhika: bool) -> str:
        name = words().lunar_month(number)
        return _("Adhika (extra) %(month)s") % {"month": name} if adhika else name

    months = list(months)
    amanta = either(named(month.amanta, month.adhika) for month in months)
    purnimanta = either(named(month.purnimanta, month.adhika) for month in months)
    if amanta == purnimanta:
        return Fact(_("Masa"), _("lunar month"), amanta, _("by both reckonings"))
    detail = _("ending at new moon (amanta); %(month)s if it ends at full moon (purnimanta)")
    return Fact(_("Masa"), _("lunar month"), amanta, detail % {"month": purnimanta})


def coordinates(lat: float, lon: float) -> str:
    return f"{abs(lat):.2f}°{'S' if lat < 0 else 'N'} {abs(lon):.2f}°{'W' if lon < 0 else 'E'}"


def birth_line(birth: Birth) -> str:
    date, place = words().date(birth.date), birth.place or coordinates(birth.lat, birth.lon)
    if birth.time is None:
        return f"{date}, {_('time not known')} · {place}"
    time = words().time(birth.time, seconds=True)
    return f"{date}, {time} (UTC{format_offset(birth.utc_offset)}) · {place}"
