"""Where and when an almanac command is about, from a batch row or from typed words."""

import datetime as dt
import re
from collections.abc import Sequence
from dataclasses import replace

from django.core.management.base import CommandError
from django.utils import timezone

from charts.almanac.month import month_of
from charts.batch import MAX_QUESTION, BadRow, Row, number_of, zone_of
from charts.births.dates import find_date
from charts.births.place import Place
from charts.gazetteer import places
from charts.jyotish.birth import FIRST_YEAR, LAST_YEAR, InvalidBirth
from charts.jyotish.options import Options
from charts.language.names import Names
from charts.person import Location
from charts.setting import CAPITAL, FIRST_DAY, LAST_DAY, Setting

_MONTHS = {
    name.lower(): month
    for month in range(1, 13)
    for name in (Names().month_name(month), Names().month_name(month)[:3])
}
_DAY_WORDS = {"today", "tomorrow", "yesterday", *(Names().vara(n).lower() for n in range(7))}
_YEARS = f"from {FIRST_YEAR} to {LAST_YEAR}"


def given_in(row: Row) -> Row:
    """A row holds its values itself, or under "input"."""
    return given if isinstance(given := row.get("input"), dict) else row


def setting_of(row: Row, options: Options) -> Setting:
    lat, lon = number_of(row, "lat", "place"), number_of(row, "lon", "place")
    if not (-90 < lat < 90 and -180 <= lon <= 180):
        raise BadRow("place", '"lat" must be between -90 and 90, and "lon" from -180 to 180.')
    if not (zone := zone_of(row)):
        raise BadRow("zone", '"zone" must be an IANA time zone, such as Asia/Kolkata.')
    return Setting(timezone.now(), Location("", lat, lon, zone), options=options)


def date_of(row: Row, key: str) -> dt.date:
    try:
        date = dt.date.fromisoformat(row[key])
    except (KeyError, TypeError, ValueError):
        raise BadRow(key, f'"{key}" must be a real date, written YYYY-MM-DD.') from None
    if not FIRST_DAY <= date <= LAST_DAY:
        raise BadRow(key, f'"{key}" must be {_YEARS}.')
    return date


def year_of(row: Row) -> tuple[dt.date, dt.date]:
    """Its first and last day."""
    year = number_of(row, "year", "year")
    if not (year.is_integer() and FIRST_YEAR <= year <= LAST_YEAR):
        raise BadRow("year", f'"year" must be a whole number {_YEARS}.')
    return dt.date(int(year), 1, 1), dt.date(int(year), 12, 31)


def typed(words: Sequence[str], options: Options) -> tuple[Setting, list[str]]:
    """The town that the words name, or the capital, and those of them that speak of time."""
    if len(text := " ".join(words)) > MAX_QUESTION:
        raise CommandError(f"That has {len(text):,} characters; the limit is {MAX_QUESTION:,}.")
    when, where = [], []
    for word in text.split():
        bare = word.lower().strip(",")
        if bare in _MONTHS or bare in _DAY_WORDS or re.fullmatch(r"\d[\d/.-]*(st|nd|rd|th)?", bare):
            when.append(bare)
        elif bare not in ("in", "at", "for", "on"):
            where.append(word)
    setting = Setting(timezone.now(), CAPITAL, options=options)
    if not where:
        return setting, when
    if not isinstance(found := places().resolve(" ".join(where)), Place):
        choices = " | ".join(each.label for each in found.choices)
        problem = f"Which place? [{choices}]" if choices else "No such town was found."
        raise CommandError(f"{' '.join(where)}: {problem}")
    return replace(setting, place=Location(found.label, found.lat, found.lon, found.zone)), when


def typed_day(when: Sequence[str], today: dt.date) -> dt.date:
    try:
        date = find_date(" ".join(when), today=today) if when else today
    except InvalidBirth:
        date = None
    if date is None or not FIRST_DAY <= date <= LAST_DAY:
        raise CommandError(f"{' '.join(when)}: Give a real date {_YEARS}, such as 14 April 2027.")
    return date


def typed_span(when: Sequence[str], today: dt.date) -> tuple[dt.date, dt.date] | None:
    """A month, a year or both; None if no time was typed."""
    months = [_MONTHS[word] for word in when if word in _MONTHS]
    years = [int(w) for w in when if w.isdecimal() and FIRST_YEAR <= int(w) <= LAST_YEAR]
    if len(months) > 1 or len(years) > 1 or len(months) + len(years) != len(when):
        raise CommandError(f"{' '.join(when)}: Give a month, a year {_YEARS}, or both.")
    if months:
        return month_of(
            dt.date(years[0] if years else today.year + (months[0] < today.month), months[0], 1)
        )
    return (dt.date(years[0], 1, 1), dt.date(years[0], 12, 31)) if years else None
