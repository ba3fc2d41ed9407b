"""A day or a week, read from the Moon as it passes over her chart."""

import datetime as dt

from charts.jyotish.terms import Graha
from charts.subjects import placements, transits
from charts.subjects.judgement.areas import Lean
from charts.subjects.judgement.days import day_lean
from charts.subjects.judgement.seasons import month_after
from chat.question.cues import Cues
from chat.voices.interface import Judged
from chat.voices.reader import days, passing
from chat.voices.reader.counsel import limits, rashifal
from chat.voices.reader.counsel.case import Case
from chat.voices.reader.counsel.matters import matters_in
from chat.voices.reader.counsel.spans import Span
from chat.voices.reader.page import Page

_DAY = dt.timedelta(days=1)
_MOST_DAYS_NAMED = 4


def day(page: Page, cues: Cues) -> None:
    occasions = (
        page.setting.on(dt.date.fromisoformat(each)).at for each in cues.values("occasion")
    )
    moment = next(occasions, None) or days.moment_asked(page, cues)
    if sign := rashifal.sign_asked(page, cues):
        rashifal.day(page, sign, moment)
        return
    case, sheet, when = Case(page, cues), page.sky(moment), days.when(page, moment)
    if case.circumstances.care_only and limits.apply(case):
        return  # the day's lean would be taken for a prognosis
    is_of_matter = bool(matters_in(cues))
    if is_of_matter and case.matter.limit:
        page.opening = case.line("limit")
    if (lean := _lean(page, sheet.setting.date)) is None:
        page.lead_with([passing.transit_sentence(page, sheet, Graha.MOON, when)])
        page.add_once("sky.moon_open", signs=placements.sign(page.sheet, Graha.MOON).options)
        page.add("sky.star_mood", star=transits.nakshatra(sheet, Graha.MOON).one, when=when)
    else:
        is_for = is_of_matter and not case.matter.limit
        verdict = case.say(f"day.{lean}{'_for' * is_for}", when=when)
        where = "" if case.is_plain else passing.transit_sentence(page, sheet, Graha.MOON, when)
        # If she tapped the Moon's place, that is what she asked about.
        first, second = (where, verdict) if page.brief.about else (verdict, where)
        case.begin(first)
        page.paragraph()
        page.write(second)
        if not is_for:
            passing.read_transit(page, sheet, Graha.MOON)
        date = sheet.setting.date
        leaning = None if is_of_matter and (case.matter.limit or limits.needs_care(case)) else lean
        page.judged = Judged(page.person, "", date, date, leaning, timing=False)
    page.paragraph()
    if is_of_matter:
        _month_around(case, sheet.setting.date)
        case.hands("day")
    elif lean is Lean.SLOW and (
        better := _days(page, Span(date + _DAY, date + 6 * _DAY), Lean.SUPPORTIVE)
    ):
        case.add("day.better", day=better[0])
    if not is_of_matter:
        slow = (Graha.SUN, Graha.VENUS, Graha.MERCURY, Graha.MARS, Graha.JUPITER, Graha.SATURN)
        unread = (
            g for g in slow if page.is_fresh(f"gochar.{g}.{transits.from_moon(sheet, g).known}")
        )
        if (graha := next(unread, None)) and not case.is_plain:
            page.paragraph()
            page.add("sky.behind_the_day")
            page.write(passing.transit_sentence(page, sheet, graha, page.say("sky.meanwhile")))
            passing.read_transit(page, sheet, graha)
    page.then("sky", *cues.only("day"))


def _month_around(case: Case, day: dt.date) -> None:
    if day >= case.earliest and not (case.matter.limit or limits.needs_care(case)):
        span = Span(day.replace(day=1), month_after(day) - _DAY)
        lean = case.season(span).lean
        case.add("day.season", told=case.say(f"outlook.{lean}", span=case.named(span)))
        case.give(case.pick(case.reasons(span), helps=lean is not Lean.SLOW))
        case.page.paragraph()


def week(case: Case, span: Span) -> None:
    page = case.page
    good, slow = (len(_days(page, span, lean)) for lean in (Lean.SUPPORTIVE, Lean.SLOW))
    lean = Lean.SUPPORTIVE if good > slow + 1 else Lean.SLOW if slow > good + 1 else Lean.MIXED
    case.lead(f"week.{lean}", span=case.named(span))
    best_days(case, span)
    for graha in (Graha.MERCURY, Graha.VENUS) if not case.is_plain else ():
        page.paragraph()
        in_passing(page, graha, span.start + 3 * _DAY)
    case.own_up()
    page.judged = Judged(page.person, "", span.start, span.end, lean, timing=False)
    page.then("outlook")


def best_days(case: Case, span: Span) -> None:
    span = Span(max(span.start, case.today), span.end)
    for lean, most in ((Lean.SUPPORTIVE, _MOST_DAYS_NAMED), (Lean.SLOW, 2)):
        if found := _days(case.page, span, lean):
            spread = found[:: -(-len(found) // most)]
            named = [case.say("week.day", day=day, month=day.month) for day in spread]
            case.add(f"week.days_{lean}", days=named)


def in_passing(page: Page, graha: Graha, day: dt.date) -> None:
    """Where a graha is on a day, and what that brings."""
    sheet = page.sky(page.setting.on(day).at)
    if house := transits.from_moon(sheet, graha).known:
        key = "passing_slowly" if graha in transits.SLOW else "passing"
        page.add(f"counsel.{key}", graha=graha, house=house, day=day)
        page.lore(f"gochar.{graha}.{house}", "text")


def _days(page: Page, span: Span, lean: Lean) -> list[dt.date]:
    every = (span.start + _DAY * step for step in range(span.days))
    return [day for day in every if _lean(page, day) is lean]


def _lean(page: Page, day: dt.date) -> Lean | None:
    sign = placements.sign(page.sheet, Graha.MOON).known
    moon = transits.position_at(page.sheet_of(), Graha.MOON, page.setting.on(day).at).one
    star = placements.nakshatra(page.sheet, Graha.MOON).known
    return day_lean(moon, sign, star) if sign else None
