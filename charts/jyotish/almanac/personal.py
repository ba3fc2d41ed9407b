"""The Moon of a day over the Moon of a birth, and the days on which a birth comes round."""

import datetime as dt
from dataclasses import dataclass

from charts.jyotish.almanac import choosing
from charts.jyotish.almanac.days import Site
from charts.jyotish.almanac.observances import star_days
from charts.jyotish.angles import LUNATION, SUN_SIGN, TITHI
from charts.jyotish.options import Options
from charts.jyotish.panchang import lunar_month, months_of
from charts.jyotish.terms import Sign

ADVERSE_TARAS = (3, 5, 7)
JANMA_TARA = 1
STRONG_MOON = (1, 3, 6, 7, 10, 11)
CHANDRASHTAMA = 8


@dataclass(frozen=True, slots=True)
class Native:
    """Someone's birth Moon, as far as it is known."""

    star: int | None
    sign: Sign | None
    name: str = ""


def tara(birth_star: int, star: int) -> int:
    """1 is Janma and 9 Parama Mitra."""
    return (star - birth_star) % 9 + 1


def star_birthdays(site: Site, star: int, sun_sign: int, year: int) -> list[dt.date]:
    """The birth star in the solar month of birth; of two, the later.

    Margazhi lies across New Year, so a year can hold two such days or none.
    """
    stays = SUN_SIGN.between(*_around(year), site.options)
    found = (star_days(site, star, stay)[-1].date for stay in stays if stay.value == sun_sign)
    return [date for date in found if date.year == year]


def tithi_of(instant: dt.datetime, options: Options) -> tuple[int, int]:
    """The amanta month and the tithi by which an event is remembered."""
    return lunar_month(instant, options).amanta, TITHI.at(instant, options).value


def anniversaries(
    site: Site, month: int, tithi: int, year: int, *, ancestral: bool, solar: bool = False
) -> list[dt.date]:
    """A tithi of an amanta month, or of a solar one. Rites for the dead go by the afternoon."""
    start, end = _around(year)
    if solar:
        stays = (s for s in SUN_SIGN.between(start, end, site.options) if s.value == month)
        spans = [TITHI.next(tithi, stay.start, site.options) for stay in stays]
    else:
        first, last = (LUNATION.number_at(at, site.options) for at in (start, end))
        numbers = (n for n in range(first, last + 1) if month in months_of(n, site.options))
        spans = [TITHI.span(number * 30 + tithi - 1, site.options) for number in numbers]
    choose = choosing.most if ancestral else choosing.rise
    found = (choose(choosing.Choice(site, span, "afternoon")).date for span in spans)
    return [date for date in found if date.year == year]


def _around(year: int) -> tuple[dt.datetime, dt.datetime]:
    return dt.datetime(year - 1, 12, 28, tzinfo=dt.UTC), dt.datetime(year + 1, 1, 4, tzinfo=dt.UTC)
