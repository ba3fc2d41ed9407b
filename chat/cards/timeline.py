"""Periods and leans over some months, as bands that a template can draw to scale."""

import datetime as dt
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from charts.jyotish.terms import Graha
from charts.language.wording import Wording
from charts.setting import LAST_DAY
from charts.subjects import dashas, judgement
from charts.subjects.judgement.areas import Lean
from charts.subjects.judgement.seasons import month_after
from charts.subjects.sheet import Sheet

_DAY = dt.timedelta(days=1)
# On a phone, in percent of the picture's width.
_LETTER, _PADDING, _BETWEEN_TICKS = 2.3, 2.5, 14


@dataclass(frozen=True, slots=True)
class Band:
    """Lengths are percentages of the picture's width."""

    left: float
    width: float
    label: str = ""  # what there is room to draw in it
    told: str = ""  # the same in words, with its dates
    lean: Lean | None = None

    @property
    def middle(self) -> float:
        return round(self.left + self.width / 2, 2)


@dataclass(frozen=True, slots=True)
class Row:
    key: str
    name: str
    bands: tuple[Band, ...]


@dataclass(frozen=True, slots=True)
class Timeline:
    periods: tuple[Row, ...]  # none without a birth time, which moves them by years
    areas: tuple[Row, ...]
    ticks: tuple[Band, ...]
    today: float | None = None
    read: Band | None = None  # the months that the reply spoke of, unless that is all of them


@dataclass(frozen=True, slots=True)
class Scale:
    """Every month is as wide as any other."""

    start: dt.date
    end: dt.date

    @property
    def months(self) -> list[dt.date]:
        count = 12 * (self.end.year - self.start.year) + self.end.month - self.start.month + 1
        return [month_after(self.start, n) for n in range(count)]

    def along(self, day: dt.date) -> float:
        months = 12 * (day.year - self.start.year) + day.month - self.start.month
        share = (months + (day.day - 1) / end_of(day).day) / len(self.months)
        return round(100 * min(max(share, 0), 1), 2)

    def band(
        self, start: dt.date, until: dt.date, *labels: str, told: str = "", lean: Lean | None = None
    ) -> Band:
        """With the first of the labels that fits."""
        left = self.along(start)
        width = round(self.along(until) - left, 2)
        fitting = (each for each in labels if len(each) * _LETTER + _PADDING <= width)
        return Band(left, width, next(fitting, ""), told, lean)


def end_of(month: dt.date) -> dt.date:
    return min(month_after(month) - _DAY, LAST_DAY) if month <= LAST_DAY else LAST_DAY


def timeline(
    sheet: Sheet,
    words: Wording,
    areas: Sequence[str],
    start: dt.date,
    end: dt.date,
    read: tuple[dt.date, dt.date] | None = None,
) -> Timeline:
    scale, today = Scale(start, end), sheet.setting.today
    shaded = read and scale.band(month_after(read[0], 0), month_after(read[1]))
    return Timeline(
        tuple(_periods(sheet, words, scale)),
        tuple(_leans(sheet, words, scale, area) for area in areas),
        tuple(_ticks(words, scale)),
        scale.along(today) if start <= today <= end else None,
        shaded if shaded and shaded.width < 100 else None,
    )


def _periods(sheet: Sheet, words: Wording, scale: Scale) -> Iterator[Row]:
    clock, born = sheet.setting.clock, sheet.people[0].birth.date

    def band(lord: Graha, start: dt.datetime, end: dt.datetime) -> Band:
        first, last = max(start.astimezone(clock).date(), born), end.astimezone(clock).date()
        # A period that was running at birth is not dated from it, which would tell the birth.
        key = "card.from" if first >= scale.start and first > born else "card.until"
        told = words.say(key, name=lord, start=first, end=last)
        return scale.band(first, last, words.term(lord), words.short(lord), told=told)

    for level in (1, 2):
        found = dashas.periods(sheet, level).known or ()
        near = (p for p in found if p.end.year >= scale.start.year - 1)
        bands = (band(p.lord, p.start, p.end) for p in near if p.start.year <= scale.end.year + 1)
        if shown := _visible(bands):
            yield Row(f"level_{level}", words.say(f"card.level_{level}"), shown)


def _leans(sheet: Sheet, words: Wording, scale: Scale, area: str) -> Row:
    months = judgement.months(sheet, area, scale.start, scale.end).one
    bands = []
    for lean, run in groupby(months, key=lambda month: month.lean):
        first, last = (listed := list(run))[0].start, listed[-1].end
        span = words.months(first, last)
        told = words.say("card.run", span=span, lean=words.say(f"judgement.lean.{lean}"))
        bands.append(scale.band(first, last + _DAY, told=told, lean=lean))
    return Row(area, words.say(f"card.area.{area}"), tuple(bands))


def _ticks(words: Wording, scale: Scale) -> Iterator[Band]:
    """Years, and between them months if there is room."""
    months = scale.months
    step = next(n for n in (3, 6, 12, 24, 60) if 100 * n / len(months) >= _BETWEEN_TICKS or n == 60)
    for month in months:
        left = scale.along(month)
        if (12 * month.year + month.month - 1) % step == 0 and left <= 100 - _BETWEEN_TICKS + 4:
            yield Band(left, 0, str(month.year) if month.month == 1 else words.short_month(month))


def _visible(bands: Iterable[Band]) -> tuple[Band, ...]:
    return tuple(band for band in bands if band.width > 0)
