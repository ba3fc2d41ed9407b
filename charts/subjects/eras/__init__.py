"""A day's date in the Vikram, Shaka and Tamil calendars."""

from charts.jyotish.almanac import years
from charts.subjects.sheet import Given
from charts.subjects.subject import Subject

SUBJECT = Subject("eras", order=102, people=0)


def _dates(given: Given) -> years.Dates:
    return years.dates(given.calendar_site, given.setting.date)


@SUBJECT.value()
def vikram_year(given: Given) -> int:
    return _dates(given).vikram_year


@SUBJECT.value()
def shaka_year(given: Given) -> int:
    return _dates(given).shaka_year


@SUBJECT.value(kind="samvatsara")
def samvatsara(given: Given) -> int:
    return _dates(given).samvatsara


@SUBJECT.value(kind="samvatsara")
def tamil_year(given: Given) -> int:
    return _dates(given).tamil_year


@SUBJECT.value(kind="tamil_month")
def tamil_month(given: Given) -> int:
    return _dates(given).tamil_month


@SUBJECT.value()
def tamil_day(given: Given) -> int:
    return _dates(given).tamil_day
