"""The dasha timeline and Saturn's passages, with dates on the birth's own clock."""

import datetime as dt
from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from charts.jyotish.chart import Chart
from charts.jyotish.dashas import CYCLE_YEARS, Period, mahadashas, possible_mahadashas
from charts.jyotish.kundli import Kundli
from charts.jyotish.sade_sati import Phase, passages, phases
from charts.jyotish.search import Span
from charts.jyotish.terms import Sign
from charts.wording import Fact, between, date_on, language, short_date, words

LEVELS = 3
_YEAR = dt.timedelta(days=365.25)
_SATURN_LISTED_FOR = 90 * _YEAR
# Narrower than this, a band has no room for its label on a phone.
_LABELLED_FROM_PERCENT = 4.5


@dataclass(frozen=True, slots=True)
class Stretch:
    """A named period, which may open to shorter ones."""

    name: str
    dates: str
    current: bool
    parts: tuple["Stretch", ...] = ()


@dataclass(frozen=True, slots=True)
class Band:
    """A mahadasha on the timeline. Lengths are percentages of the whole."""

    label: str
    left: float
    width: float
    current: bool

    @property
    def middle(self) -> float:
        return self.left + self.width / 2


@dataclass(frozen=True, slots=True)
class Timeline:
    periods: tuple[Stretch, ...]
    bands: tuple[Band, ...]
    today: float | None  # how far along, in percent; None if today is outside it
    first_year: int
    last_year: int

    @property
    def running(self) -> list[Stretch]:
        """The current period at each level."""
        found, periods = [], self.periods
        while current := next((period for period in periods if period.current), None):
            found.append(current)
            periods = current.parts
        return found


@dataclass(frozen=True, slots=True)
class SaturnSeasons:
    moon_sign: str
    now: Stretch | None
    passages: tuple[Stretch, ...]
    dhaiyas: tuple[Stretch, ...]


def timeline(chart: Chart, clock: dt.tzinfo, now: dt.datetime) -> Timeline:
    born, names, lang = chart.instant, words(), language()
    # Looked up once, as there are some 800 periods to word.
    from_to = _("%(first)s to %(last)s")
    periods = list(mahadashas(chart))
    # The first cycle began before the birth, so a very long life can outlast it.
    if now < born + CYCLE_YEARS * _YEAR:
        periods += [period for period in mahadashas(chart, 1) if period.start <= now]
    end = periods[-1].end

    def along(instant: dt.datetime) -> float:
        return 100 * (max(instant, born) - born) / (end - born)

    def dated(instant: dt.datetime) -> str:
        return short_date(max(instant, born).astimezone(clock).date(), lang)

    def is_current(period: Period) -> bool:
        return now >= born and period.holds_at(now)

    def stretches(among: Iterable[Period]) -> tuple[Stretch, ...]:
        return tuple(
            Stretch(
                names.term(period.lord),
                from_to % {"first": dated(period.start), "last": dated(period.end)},
                is_current(period),
                stretches(period.parts()) if len(period.lords) < LEVELS else (),
            )
            for period in among
            if period.end > born
        )

    def band(period: Period) -> Band:
        width = along(period.end) - along(period.start)
        label = names.short(period.lord) if width >= _LABELLED_FROM_PERCENT else ""
        return Band(label, along(period.start), width, is_current(period))

    today = along(now) if born <= now < end else None
    return Timeline(stretches(periods), tuple(map(band, periods)), today, born.year, end.year)


def open_dashas(kundli: Kundli, instant: dt.datetime) -> list[Fact]:
    """With no birth time: each mahadasha that could be running, and the years it could end in."""
    facts = []
    for each in possible_mahadashas(kundli, instant):
        # If it is running at all, it has not ended yet.
        first, last = max(each.earliest_end, instant).year, each.latest_end.year
        if first == last:
            when = _("ends in %(year)s") % {"year": first}
        else:
            when = _("ends between %(first)s and %(last)s") % {"first": first, "last": last}
        facts.append(Fact(words().term(each.lord), _("mahadasha"), when))
    return facts


def saturn_seasons(kundli: Kundli, now: dt.datetime) -> list[SaturnSeasons]:
    """For each sign that the Moon could be in."""
    return [_seasons(kundli, sign, now) for sign in kundli.possible(lambda chart: chart.moon.sign)]


def _seasons(kundli: Kundli, moon: Sign, now: dt.datetime) -> SaturnSeasons:
    names, clock, born = words(), kundli.birth.clock, kundli.charts[0].instant
    lifetime = (moon, born, born + _SATURN_LISTED_FOR, kundli.options)

    def dates(start: dt.datetime, end: dt.datetime) -> str:
        return between(date_on(max(start, born), clock), date_on(end, clock))

    def stretch(span: Span[Phase]) -> Stretch:
        current = now >= born and span.holds_at(now)
        return Stretch(names.term(span.value), dates(span.start, span.end), current)

    def whole(passage: Span[tuple[Span[Phase], ...]]) -> Stretch:
        parts = tuple(stretch(span) for span in passage.value if span.end > born)
        current = any(part.current for part in parts)
        return Stretch(_("Sade Sati"), dates(passage.start, passage.end), current, parts)

    today = map(stretch, phases(moon, now, now, kundli.options))
    return SaturnSeasons(
        names.sign(moon),
        next((each for each in today if each.current), None),
        tuple(map(whole, passages(*lifetime))),
        tuple(stretch(span) for span in phases(*lifetime) if not span.value.is_sade_sati),
    )
