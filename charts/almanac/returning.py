"""Days that come round each year: a star birthday, a tithi birthday, a shraddha."""

import datetime as dt
from collections.abc import Iterator

from django.utils.translation import gettext as _

from charts.jyotish.almanac import personal
from charts.jyotish.almanac.days import Site
from charts.jyotish.angles import TITHI
from charts.language.wording import Wording
from charts.subjects import festivals
from charts.subjects.parts import Fact
from charts.subjects.sheet import Sheet


def birthdays(sheet: Sheet, words: Wording, year: int) -> Iterator[Fact]:
    """Without a birth time, one line for each star or tithi that it could be."""
    for star, sign, dates in festivals.star_birthday(sheet, year).options:
        kept = f"{words.nakshatra(star)}, {words.name(sign, 'tamil_month')}"
        yield Fact(_("Star birthday"), kept, _dates(words, dates))
    for month, tithi, dates in festivals.tithi_birthday(sheet, year).options:
        yield Fact(_("Birthday by tithi"), _tithi(words, month, tithi), _dates(words, dates))


def anniversary(
    site: Site, words: Wording, date: dt.date, time: dt.time | None, year: int, *, ancestral: bool
) -> Iterator[Fact]:
    """Without its time, one line for each tithi of that date."""
    start, end = (
        dt.datetime.combine(date, time or edge, site.clock) for edge in (dt.time.min, dt.time.max)
    )
    for span in TITHI.between(start, end, site.options):
        month, tithi = personal.tithi_of(span.start, site.options)
        found = personal.anniversaries(site, month, tithi, year, ancestral=ancestral)
        if span.end < end:
            condition = _("if it was before %(time)s") % {"time": words.time(span.end)}
        else:
            condition = _("if it was later") if span.start > start else ""
        yield Fact(_tithi(words, month, tithi), condition, _dates(words, tuple(found)))


def _tithi(words: Wording, month: int, tithi: int) -> str:
    return words.say("festivals.named.tithi", month=month, tithi=tithi)


def _dates(words: Wording, dates: tuple[dt.date, ...]) -> str:
    told = (f"{words.weekday(date)}, {words.date(date)}" for date in dates)
    return "; ".join(told) or _("It falls just outside this year.")
