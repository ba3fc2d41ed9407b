"""The Vikram, Shaka and Tamil dates of a day."""

import datetime as dt
from dataclasses import dataclass

from charts.jyotish.almanac.days import Site
from charts.jyotish.almanac.observances import coming, first_solar_day
from charts.jyotish.angles import SUN_SIGN


@dataclass(frozen=True, slots=True)
class Dates:
    vikram_year: int
    shaka_year: int
    samvatsara: int  # of the Shaka year; 1 is Prabhava
    tamil_year: int  # of the same sixty
    tamil_month: int  # 1 is Chithirai
    tamil_day: int


def dates(site: Site, date: dt.date) -> Dates:
    def shaka(new_year: str) -> int:
        return date.year - 78 - (date < coming(site, new_year, dt.date(date.year, 1, 1)).date)

    stay, year = SUN_SIGN.at(site.day(date).sunset, site.options), shaka("ugadi")
    return Dates(
        vikram_year=year + 135,
        shaka_year=year,
        samvatsara=_of_sixty(year),
        tamil_year=_of_sixty(shaka("puthandu")),
        tamil_month=stay.value,
        tamil_day=(date - first_solar_day(site, stay)).days + 1,
    )


def _of_sixty(shaka_year: int) -> int:
    return (shaka_year + 11) % 60 + 1
