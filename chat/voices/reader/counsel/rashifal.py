"""An outlook from a Moon sign alone, for someone who names a sign and not a chart."""

import datetime as dt

from charts.jyotish.terms import Graha, Sign
from charts.subjects import placements, transits
from charts.subjects.judgement.days import day_lean, sign_lean
from chat.question.cues import Cues
from chat.voices.reader import days
from chat.voices.reader.counsel import spans
from chat.voices.reader.counsel.case import Case
from chat.voices.reader.counsel.matters import matters_in
from chat.voices.reader.page import Page

# The grahas that set the tone of a span of up to so many days.
_READ_FOR = {
    15: (Graha.MERCURY, Graha.VENUS, Graha.SUN),
    45: (Graha.SUN, Graha.MARS, Graha.VENUS),
    10_000: (Graha.JUPITER, Graha.SATURN, Graha.RAHU),
}


def sign_asked(page: Page, cues: Cues) -> Sign | None:
    """None if she names no sign, or names her own, since her whole chart says more."""
    own = placements.sign(page.sheet, Graha.MOON).known if page.known else None
    return next((sign for sign in cues.signs[:1] if sign is not own), None)


def day(page: Page, sign: Sign, moment: dt.datetime) -> None:
    moon = transits.position_at(page.sheet_of(), Graha.MOON, moment).one
    told = page.say(f"counsel.day.{day_lean(moon, sign)}", when=days.when(page, moment))
    page.lead("counsel.rashi.for", sign=sign, told=told)
    for graha in (Graha.MOON, Graha.SUN):
        _passing(page, graha, sign, moment)
    _close(page)


def period(page: Page, cues: Cues, sign: Sign) -> None:
    case = Case(page, cues)
    span = spans.between(cues) or spans.ahead(case.today, 12)
    grahas = next(each for most, each in _READ_FOR.items() if span.days <= most)
    middle = page.setting.on(span.start + dt.timedelta(days=span.days // 2)).at
    lean = sign_lean(page.sheet_of(moment=middle).setting.sky, sign, grahas)
    is_of_matter = bool(matters_in(cues)) and not case.matter.limit
    named = {"span": case.named(span), "lean": page.say(f"judgement.lean.{lean}")}
    told = case.say("rashi.matter" if is_of_matter else f"week.{lean}", **named)
    page.lead("counsel.rashi.for", sign=sign, told=told)
    if is_of_matter:
        page.write(case.line(lean))
    for graha in grahas:
        _passing(page, graha, sign, middle)
    _close(page)


def _passing(page: Page, graha: Graha, sign: Sign, moment: dt.datetime) -> None:
    sheet = page.sheet_of(moment=moment)
    now_in = transits.sign(sheet, graha).one
    page.paragraph()
    page.add("counsel.rashi.passing", graha=graha, sign=now_in, when=days.when(page, moment))
    page.lore(f"gochar.{graha}.{now_in.counted_from(sign)}", "text")


def _close(page: Page) -> None:
    page.paragraph()
    page.add_once("counsel.rashi.broad" if page.known else "counsel.rashi.give_birth")
