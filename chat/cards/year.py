"""Twelve months of each area of life, for the Year ahead page."""

import datetime as dt
from dataclasses import dataclass

from charts.language.wording import Wording
from charts.subjects import judgement
from charts.subjects.judgement.areas import ALL_AREAS, AREAS, Lean, Season
from charts.subjects.judgement.seasons import month_after
from charts.subjects.pointer import Pointer
from charts.subjects.sheet import Sheet
from chat.cards.timeline import Row, Timeline, end_of, timeline
from chat.voices.reader.tapped import season_pointer

MONTHS = 12
# A row for children would be read as a forecast of having them.
SHOWN = tuple(area for area in AREAS if area != "children")
_STANDS_OUT = 0.25


@dataclass(frozen=True, slots=True)
class Ask:
    question: str
    about: Pointer


@dataclass(frozen=True, slots=True)
class Month:
    label: str
    name: str
    is_current: bool
    ask: Ask


@dataclass(frozen=True, slots=True)
class AreaYear:
    row: Row
    lean: Lean
    lean_name: str
    months: tuple[Season, ...]
    best: str  # empty where no months stand out
    ask: Ask


@dataclass(frozen=True, slots=True)
class Year:
    span: str
    summary: str
    timeline: Timeline
    months: tuple[Month, ...]
    areas: tuple[AreaYear, ...]
    ask: Ask


def year_from(start: dt.date, sheet: Sheet, words: Wording) -> Year:
    """Work, marriage and property are left out of a child's year."""
    born, today = sheet.people[0].birth.date, sheet.setting.today
    firsts = [month_after(start, n) for n in range(MONTHS)]
    end = end_of(firsts[-1])
    span = words.between(words.month(start), words.month(end))
    shown = [area for area in SHOWN if month_after(born, 12 * ALL_AREAS[area].from_age) <= start]
    drawn = timeline(sheet, words, shown, start, end)
    seasons = {area: judgement.season(sheet, area, start, end).one for area in shown}

    def of_area(row: Row) -> AreaYear:
        season, peak = seasons[row.key], judgement.peak(sheet, row.key, start, end).one
        best = words.say("year.best", span=words.months(peak.start, peak.end))
        stands_out = peak.lean is not Lean.SLOW and peak.score - season.score > _STANDS_OUT
        question = words.say(f"year.ask.{row.key}", span=span)
        return AreaYear(
            row,
            season.lean,
            words.say(f"judgement.lean.{season.lean}"),
            judgement.months(sheet, row.key, start, end).one,
            best if stands_out else "",
            Ask(question, season_pointer(row.key, start, MONTHS)),
        )

    def of_month(first: dt.date) -> Month:
        ask = Ask(words.say("year.ask.month", month=first), season_pointer("", first, 1))
        is_current = first == month_after(today, 0)
        return Month(words.short_month(first), words.month(first), is_current, ask)

    return Year(
        words.months(start, end),
        _summary(seasons, words),
        drawn,
        tuple(map(of_month, firsts)),
        tuple(map(of_area, drawn.areas)),
        Ask(words.say("year.ask.all", span=span), season_pointer("", start, MONTHS)),
    )


def _summary(seasons: dict[str, Season], words: Wording) -> str:
    ranked = sorted(seasons, key=lambda area: -seasons[area].score)
    sides = {
        "supportive": [area for area in ranked if seasons[area].lean is Lean.SUPPORTIVE][:3],
        "slow": [area for area in reversed(ranked) if seasons[area].lean is Lean.SLOW][:2],
    }
    said = [
        words.say(f"year.{lean}", areas=[words.say(f"judgement.life.{area}") for area in areas])
        for lean, areas in sides.items()
        if areas
    ]
    return " ".join(said) or words.say("year.level")
