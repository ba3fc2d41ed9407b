"""What she wants a day for, and within which bounds, over as many messages as she takes."""

import datetime as dt
import re
from dataclasses import dataclass, replace
from typing import Any

from charts.jyotish.almanac import seasons
from charts.jyotish.almanac.days import DAY, Site
from chat.question.cues import Cues
from chat.voices.reader.almanac import asking, dates
from chat.voices.reader.almanac.dates import HOUR_WORD, THROUGH, Named
from chat.voices.reader.page import Page

# What the day is for, where no word of hers says so.
_IMPLIED = {
    "matter:vehicle": ("vehicle", ""),
    "matter:travel": ("travel", ""),
    "matter:exams": ("general", "exam"),
    "concern:building": ("general", "foundation"),
    "concern:interview_ahead": ("general", "meeting"),
    "concern:first_meeting": ("general", "meeting"),
    "concern:persuading": ("general", "talk"),
    "concern:confess": ("general", "talk"),
}
_CEREMONIES = ("engagement", "mundan", "feeding", "thread", "shower", "foundation")
_PARTS_OF_A_DAY = {"morning": (5, 12), "afternoon": (12, 17), "evening": (17, 23)}
_TIME = r"(\d\d?)(?:[:.](\d\d))?"
_HOUR = re.compile(rf"\b{_TIME} ?({HOUR_WORD})(?!\w)", re.IGNORECASE)
_HOURS = re.compile(
    rf"\b{_TIME} ?(am|pm)? ?(?:-|{THROUGH}) ?{_TIME} ?({HOUR_WORD})?(?!\w)", re.IGNORECASE
)


@dataclass(slots=True)
class Plan:
    occasion: str  # whose rules apply
    purpose: str  # what it is, where the general rules stand in
    named: Named
    offered: list[dt.date]  # each day that was put first
    hours: tuple[float, float] | None = None  # by the clock, where she has only part of the day
    at: dt.time | None = None

    @property
    def is_ceremony(self) -> bool:
        """Whether a family would move the date for want of a muhurta."""
        return self.purpose in _CEREMONIES or self.occasion not in ("general", "travel", "work")

    def noted(self) -> dict[str, Any]:
        named = self.named
        return {
            "undertaking": [self.occasion, self.purpose],
            "offered": [str(day) for day in self.offered[-12:]],
            "days": [str(day) for day in named.days],
            "span": [str(day) for day in (named.first, named.last) if day],
            "weekdays": list(named.weekdays),
            "shunned": list(named.shunned),
        }


def plan_of(page: Page, cues: Cues, site: Site) -> Plan:
    notes, last = page.brief.thread.get("plan", {}), page.brief.thread.get("last") or ()
    own, before = undertaking(cues), tuple(notes.get("undertaking", ()))
    is_other_matter = not set(cues.only("matter")) <= set(last) and "stray" in cues
    given = dates.named(page.brief.question, page.setting.today)
    only_narrows = bool(given) and "short" in cues
    is_unnamed = not cues.any("occasion") and (only_narrows or not is_other_matter)
    goes_on = bool(before) and (own == before or ("muhurta" in last and is_unnamed))
    offered = _dates(notes, "offered")
    named = _with_calendar(page, cues, site, given)
    if offered and "that_day" in cues and named.days in ([], [page.setting.today]):
        named = Named(offered[-1:])
    elif goes_on and "muhurta" in last:
        named = _continued(named, notes, cues, offered)
    occasion, purpose = before if goes_on else own
    plan = Plan(occasion, purpose, named, offered if goes_on else [])
    plan.hours = _hours_named(page.brief.question, cues)
    plan.at = None if _HOURS.search(page.brief.question) else _hour_named(page.brief.question, cues)
    return plan


def undertaking(cues: Cues) -> tuple[str, str]:
    """Its occasion and its purpose. In "sign the lease for the shop" the first named counts."""
    if occasion := next(iter(cues.values("occasion")), ""):
        return occasion, next(iter(cues.values("purpose")), "") if occasion == "general" else ""
    return next((_IMPLIED[tag] for tag in cues.tags if tag in _IMPLIED), ("general", ""))


def _dates(notes: dict[str, Any], key: str) -> list[dt.date]:
    return [dt.date.fromisoformat(day) for day in notes.get(key, ())]


def _continued(named: Named, notes: dict[str, Any], cues: Cues, offered: list[dt.date]) -> Named:
    """ "Any other date?" and "weekends only" keep the bounds that they do not replace."""
    if named.days:
        return named
    asks_the_hour = cues.any("clock", *_PARTS_OF_A_DAY) and not cues.any("which", "limb:vara")
    if not named and "another" not in cues and (asks_the_hour or notes["days"]):
        return Named(offered[-1:] if asks_the_hour else _dates(notes, "days"))
    if not (named.first or named.last) and len(span := _dates(notes, "span")) == 2:
        named = replace(named, first=span[0], last=span[1])
    shunned = (*named.shunned, *(v for v in notes["shunned"] if v not in named.weekdays))
    return replace(named, weekdays=named.weekdays or tuple(notes["weekdays"]), shunned=shunned)


def _with_calendar(page: Page, cues: Cues, site: Site, named: Named) -> Named:
    """With the days or the bounds that a festival or an Indian month gives."""
    today = page.setting.today
    keys = asking.called(cues, "festivals.date.", "festivals.ekadashi.")
    kept = [asking.kept_from(page, key, max(named.first or today, today)) for key in keys]
    if named.days:
        choices = [each.date for each in kept if "or" in cues]
        return replace(named, days=sorted({*named.days, *choices}))
    if kept and "before" in cues:
        return replace(named, last=kept[-1].date - DAY)
    if kept and "after" in cues:
        return replace(named, first=kept[0].last + DAY)
    if kept and kept[0].date != kept[0].last:
        return replace(named, first=kept[0].date, last=kept[0].last)
    if kept:
        return Named(sorted({each.date for each in kept}))
    if not named.last and cues.any("lunar", "solar"):
        by = "solar" if "solar" in cues else "amanta" if page.brief.lang == "en" else "purnimanta"
        month = (*cues.numbers("solar"), *cues.numbers("lunar"))[0]
        found = seasons.coming_month(month, by, site, today)
        return replace(named, first=found.start, last=found.end)
    return named


def _hours_named(question: str, cues: Cues) -> tuple[float, float] | None:
    # Without a clock's word or its minutes, "12 to 28" is days of a month.
    if (match := _HOURS.search(question)) and (match[5] or match[6]):
        start = _on_the_clock(int(match[1]), match[3] or "", cues) + int(match[2] or 0) / 60
        end = _on_the_clock(int(match[4]), match[6] or "", cues) + int(match[5] or 0) / 60
        return (start, end) if start < end <= 24 else None
    return next((span for part, span in _PARTS_OF_A_DAY.items() if part in cues), None)


def _hour_named(question: str, cues: Cues) -> dt.time | None:
    match = _HOUR.search(question)
    if not match or int(match[1]) > 12 or int(match[2] or 0) > 59:
        return None
    return dt.time(_on_the_clock(int(match[1]), match[3], cues), int(match[2] or 0))


def _on_the_clock(hour: int, half: str, cues: Cues) -> int:
    """Where she does not say which half of the day, it is that of working hours."""
    if hour > 12:
        return hour
    if half.lower() in ("am", "pm"):
        return hour % 12 + 12 * (half.lower() == "pm")
    is_late = "morning" not in cues and (hour % 12 < 7 or "evening" in cues)
    return hour % 12 + 12 * is_late
