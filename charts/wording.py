"""Births, times and choices of value as the pages word them, in the active language."""

import datetime as dt
from collections.abc import Iterable

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from charts.jyotish.birth import Birth, format_offset
from charts.names import Names, names


def language() -> str:
    return "hi" if (get_language() or "").startswith("hi") else "en"


def words() -> Names:
    return names(language())


def either(values: Iterable[str]) -> str:
    """ "Pisces", or "Pisces or Aries" where an unknown time leaves both open."""
    return words().join(dict.fromkeys(values), "or")


def clock_time(time: dt.time, *, seconds: bool = False) -> str:
    """9:30 am. Asked for seconds, it shows them unless they are zero."""
    tail = f":{time.second:02}" if seconds and time.second else ""
    return f"{time.hour % 12 or 12}:{time.minute:02}{tail} {'am' if time.hour < 12 else 'pm'}"


def moment(instant: dt.datetime, birth: Birth) -> str:
    """A time on the birth's own clock, with its date if that is not the day of birth."""
    local = instant.astimezone(birth.clock)
    time = clock_time(local.time())
    return time if local.date() == birth.date else f"{time}, {words().date(local.date())}"


def coordinates(lat: float, lon: float) -> str:
    return f"{abs(lat):.2f}°{'S' if lat < 0 else 'N'} {abs(lon):.2f}°{'W' if lon < 0 else 'E'}"


def birth_line(birth: Birth) -> str:
    date, place = words().date(birth.date), birth.place or coordinates(birth.lat, birth.lon)
    if birth.time is None:
        return f"{date}, {_('time not known')} · {place}"
    time = clock_time(birth.time, seconds=True)
    return f"{date}, {time} (UTC{format_offset(birth.utc_offset)}) · {place}"
