"""The sentences and labels that are read back to a person, from data/messages.toml."""

import datetime as dt

from charts.births.text import load


def say(key: str, lang: str, **values: object) -> str:
    wordings: dict[str, str] = load("messages")[key]
    return wordings.get(lang, wordings["en"]).format(**values)


def month_name(month: int, lang: str) -> str:
    return say("months", lang).split()[month - 1]


def weekday_name(weekday: int, lang: str) -> str:
    return say("weekdays", lang).split()[weekday]


def date_label(date: dt.date, lang: str) -> str:
    return f"{date.day} {month_name(date.month, lang)} {date.year}"


def time_label(time: dt.time) -> str:
    return f"{time.hour % 12 or 12}:{time.minute:02} {'am' if time.hour < 12 else 'pm'}"
