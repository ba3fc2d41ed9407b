"""Finding a day for an undertaking, or judging those that she proposes."""

import datetime as dt
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from charts.jyotish.almanac import seasons
from charts.jyotish.almanac.days import DAY, Site
from charts.jyotish.almanac.hours import Direction, disha_shool
from charts.jyotish.almanac.muhurta import (
    LONGEST_SEARCH_DAYS,
    OCCASIONS,
    Undertaking,
    Verdict,
    ranked,
)
from charts.jyotish.almanac.personal import Native
from charts.jyotish.panchang import Interval, weekday
from charts.language.naming import called
from charts.language.words import either, listed, word_lists
from charts.subjects import hours, muhurta
from charts.subjects.hours.telling import stretches
from charts.subjects.muhurta import telling
from chat.question.almanac import barred
from chat.question.cues import Cues
from chat.voices.reader import days
from chat.voices.reader.almanac import asking, dates
from chat.voices.reader.almanac.dates import Named
from chat.voices.reader.almanac.hours import good_hours
from chat.voices.reader.page import Page

# How far to look when she names no time: a wedding is planned further ahead than a haircut.
_USUAL_DAYS = {"marriage": 180, "griha_pravesh": 120, "general": 14, "travel": 21}
_USUALLY = 30
_NOTICE_DAYS = {"marriage": 21, "griha_pravesh": 3}
_LONGEST_WAIT = 300 * DAY
_OTHERS_SHOWN = 4
# The conversation's notes keep each day that was put first, and the last day or span asked about.
_OFFERED, _SOUGHT = "offered.", "sought."
_BY_MATTER = ("vehicle", "travel")
_GOOD_IN_THEMSELVES = ("akshaya_tritiya", "vasant_panchami", "dussehra", "dhanteras", "ugadi")
_HOUR_WORD = either(listed(word_lists("almanac")["grammar"]["hour"]))
_HOUR = re.compile(rf"\b(\d\d?)(?:[:.](\d\d))? ?({_HOUR_WORD})(?!\w)", re.IGNORECASE)


def answer(page: Page, cues: Cues) -> None:
    if kind := barred(cues.tags):
        page.lead(f"picking.{kind}")
        if kind in ("surgery", "birth"):
            page.add_once("picking.instead")
        return
    occasion = occasion_of(cues)
    if occasion != "travel" and "area:abroad" not in cues:  # there a town is where she is going
        days.go_where_asked(page)
    days.assume_place(page)
    site = asking.site_of(page)
    towards = next(map(Direction, cues.numbers("toward")), None) if occasion == "travel" else None
    what = Undertaking(occasion, tuple(_natives(page, cues)), towards)
    named = _named(page, cues, site)
    if len(named.days) == 1 and cues.fit("good_hours|clock !occasion !matter !yes_no !festival"):
        good_hours(page, asking.sheet_on(page, named.days[0]))
    elif named.days:
        _judge(page, cues, what, named.days)
    elif not _search(page, cues, what, named):
        return
    page.paragraph()
    if occasion == "general" and cues.any("occasion", "matter", "stray"):
        page.add_once("picking.general")
    if not what.people:
        page.add_once("picking.no_chart")
    if page.place and not page.place_is_assumed:
        page.add("picking.times_for", place=days.place_name(page))
    days.own_up(page)


def occasion_of(cues: Cues) -> str:
    by_matter = (matter for matter in cues.values("matter") if matter in _BY_MATTER)
    return next(iter(cues.values("occasion")), None) or next(by_matter, "general")


def _natives(page: Page, cues: Cues) -> Iterator[Native]:
    """Those whose births we hold; failing that, a star or a sign that she gives."""
    people = page.brief.concerned
    for person in people:
        yield muhurta.native(person, called(person.who, page.wording))
    if not people and cues.fit("star|sign my|rashi"):
        yield Native(next(iter(cues.numbers("star")), None), next(iter(cues.signs), None))


def _named(page: Page, cues: Cues, site: Site) -> Named:
    today = page.setting.today
    named = dates.named(page.brief.question, today)
    offered = _noted(page, _OFFERED)
    if not named and offered and "that_day" in cues:
        return Named([offered[-1]])
    last = Cues(tuple(page.brief.thread.get("last") or ()))
    goes_on = "muhurta" in last and all(
        last.only(n) == cues.only(n) for n in ("occasion", "matter")
    )
    if not named and goes_on and (sought := _noted(page, _SOUGHT)):  # "any other date?"
        if len(sought) == 1 and "another" not in cues:
            return Named(sought)
        named = Named([], sought[0], sought[1]) if len(sought) > 1 else named
    if named.days or named.weekdays:
        return named
    if festival := asking.festival_named(page, cues):
        if "after" in cues:
            return Named(first=festival.last + DAY)
        is_one = festival.date == festival.last
        return Named([festival.date]) if is_one else Named([], festival.date, festival.last)
    if not named.last and cues.any("lunar", "solar"):
        by = "solar" if "solar" in cues else "amanta" if page.brief.lang == "en" else "purnimanta"
        found = seasons.coming_month(
            (*cues.numbers("solar"), *cues.numbers("lunar"))[0], by, site, today
        )
        return replace(named, first=found.start, last=found.end)
    return named


def _note(page: Page, prefix: str, *found: dt.date) -> None:
    keys = [f"{prefix}{day}" for day in found]
    page.used = [*(key for key in page.used if key not in keys), *keys]


def _noted(page: Page, prefix: str) -> list[dt.date]:
    """In the order in which they were noted."""
    keys = (key for key in page.used if key.startswith(prefix))
    return [dt.date.fromisoformat(key.removeprefix(prefix)) for key in keys]


def _note_sought(page: Page, *found: dt.date) -> None:
    page.used = [key for key in page.used if not key.startswith(_SOUGHT)]
    _note(page, _SOUGHT, *found)


def _ahead(page: Page, it: Verdict) -> Verdict | None:
    """With only the hours that are still to come."""
    left = [
        Interval(max(h.start, page.now), h.end) for h in it.hours if h.end > page.now + DAY / 48
    ]
    return replace(it, hours=tuple(left)) if left else None


def _found(page: Page, what: Undertaking, first: dt.date, last: dt.date) -> list[Verdict]:
    found = muhurta.found(page.sky(), what, first, last).one
    return [ahead for each in found if (ahead := _ahead(page, each))]


def _search(page: Page, cues: Cues, what: Undertaking, named: Named) -> bool:
    today = page.setting.today
    notice = DAY * _NOTICE_DAYS.get(what.occasion, 0) * (not named.last)
    first = max(named.first or today + notice, today)
    length = _USUAL_DAYS.get(what.occasion, _USUALLY) * (3 if named.weekdays else 1)
    last = named.last if named.last and named.last >= first else first + DAY * length
    if (last - first).days >= LONGEST_SEARCH_DAYS:
        page.lead("picking.too_long")
        return False
    _note_sought(page, first, last)

    def wanted(found: list[Verdict]) -> list[Verdict]:
        refused = _noted(page, _OFFERED) if "another" in cues else []
        return [
            each
            for each in found
            if each.is_handy
            and each.date not in refused
            and weekday(each.date) in (named.weekdays or range(7))
            and ("half:waxing" not in cues or each.is_waxing)
        ]

    if named.weekdays and set(named.weekdays).isdisjoint(OCCASIONS[what.occasion].weekdays):
        each_day = (first + DAY * step for step in range(min((last - first).days + 1, 28)))
        if own := [day for day in each_day if weekday(day) in named.weekdays]:
            _judge(page, cues, what, own)
            return True
    span = page.say("calendar.span", first=first, last=last)
    closed: list[str] = []
    if found := wanted(_found(page, what, first, last)):
        key = "picking.best_general" if what.occasion == "general" else "picking.best"
        page.lead(key, span=span, **_told(page, what, found[0]))
    else:
        later = wanted(_found(page, what, last + DAY, last + _LONGEST_WAIT))
        found = sorted(later, key=lambda v: v.date)[:1]
        if not found:
            page.lead("picking.none_at_all", span=span, occasion=_occasion(page, what))
        for each in found:
            page.lead("picking.none", span=span, **_told(page, what, each))
        closed = telling.closures(page.sky(), page.wording, what, first, last)
    for each in found[:1]:
        _why(page, what, each)
    if closed:
        page.add("picking.because", reasons="; ".join(closed))
    if others := found[1 : 1 + _OTHERS_SHOWN]:
        page.paragraph()
        page.add("picking.others")
        page.bullets(page.say("picking.item", **_told(page, what, each)) for each in others)
    if len(found) > 1 + _OTHERS_SHOWN:
        page.add_once("picking.page")
    return True


def _judge(page: Page, cues: Cues, what: Undertaking, proposed: list[dt.date]) -> None:
    best, *rest = ranked([muhurta.judged(page.sky(), what, date).one for date in proposed])
    grade = telling.grade(best)
    _note_sought(page, best.date)
    fits = bool(best.windows) and best.is_handy
    usable = best.hours if fits else hours.good(asking.sheet_on(page, best.date)).one
    fallback: dict[str, Any] = {
        "day": asking.dated(page, best.date),
        "hours": stretches(page.wording, usable, best.date),
    }
    at = None if rest else _hour_named(page, best.date)
    asks_the_hour = not fits and bool(usable) and not rest and (bool(at) or "clock" in cues)
    if rest:
        key = "picking.neither" if grade == "barred" else "picking.better"
        page.lead(key, **_told(page, what, best) | (fallback if usable else {}))
    elif asks_the_hour:
        page.lead("picking.hours_of", **fallback)
    else:
        page.lead_with([_verdict(page, what, best)])
    if at and usable:
        is_in = any(each.start <= at < each.end for each in usable)
        page.add("picking.hour_in" if is_in else "picking.hour_out", time=page.wording.time(at))
    if asks_the_hour:
        page.write(_verdict(page, what, best))
    _why(page, what, best)
    if usable and not (fits or asks_the_hour or (rest and best.windows)):
        page.add("picking.if_it_must", **fallback)
    if any(key.endswith(_GOOD_IN_THEMSELVES) for key in cues.values("called")):
        page.add("picking.good_in_itself")
    if rest:
        keys = ("picking.item" if each.windows else "picking.item_barred" for each in rest)
        page.bullets(page.say(k, **_told(page, what, v)) for k, v in zip(keys, rest, strict=True))
    if grade != "good":
        page.paragraph()
        _nearest(page, what, best.date)
        page.add_once("picking.yours")


def _verdict(page: Page, what: Undertaking, it: Verdict) -> str:
    clause = page.say(f"muhurta.verdict.{telling.grade(it)}", **_told(page, what, it))
    return asking.sentence(page, clause)


def _nearest(page: Page, what: Undertaking, date: dt.date) -> None:
    for reach in (20 * DAY, _LONGEST_WAIT / 2):
        found = _found(page, what, max(date - reach, page.setting.today), date + reach)
        if good := [each for each in found if telling.grade(each) == "good"]:
            nearest = min(good, key=lambda each: abs(each.date - date))
            page.add("picking.nearest", **_told(page, what, nearest))
            return


def _hour_named(page: Page, date: dt.date) -> dt.datetime | None:
    """Where she does not say which half of the day, it is that of working hours."""
    if not (match := _HOUR.search(page.brief.question)):
        return None
    hour, minute, half = int(match[1]), int(match[2] or 0), match[3].lower()
    if hour > 12 or minute > 59:
        return None
    is_late = half == "pm" or (half != "am" and hour % 12 < 7)
    return dt.datetime.combine(date, dt.time(hour % 12 + 12 * is_late, minute), page.setting.clock)


def _occasion(page: Page, what: Undertaking) -> str:
    return page.say(f"muhurta.occasion.{what.occasion}")


def _told(page: Page, what: Undertaking, it: Verdict) -> dict[str, Any]:
    return {
        "occasion": _occasion(page, what),
        "day": asking.dated(page, it.date),
        "hours": telling.hours(page.wording, it),
        "reasons": telling.reasons(page.wording, it),
    }


def _why(page: Page, what: Undertaking, it: Verdict) -> None:
    page.moments.append(page.setting.on(it.date).at)
    _note(page, _OFFERED, it.date)
    page.add("picking.why", reasons=telling.reasons(page.wording, it))
    if what.occasion == "travel" and what.towards is None:
        page.add("picking.shool", direction=disha_shool(weekday(it.date)))
