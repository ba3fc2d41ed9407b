"""Saturn's seasons: Sade Sati, dhaiya and the return."""

import datetime as dt
from typing import Any

from charts.jyotish.sade_sati import Phase
from charts.jyotish.terms import Graha
from charts.subjects import placements, saturn, transits
from charts.subjects.sheet import Sheet
from chat.question.cues import Cues
from chat.voices.reader import days, passing
from chat.voices.reader.page import Page


def sade_sati(page: Page, cues: Cues) -> None:
    moons = placements.sign(page.sheet, Graha.MOON)
    then = page.sky(days.moment_asked(page, cues))
    running = saturn.phase(then).map(lambda season: bool(season and season.is_sade_sati))
    page.then("transit", "graha:saturn", "my")
    if moons.is_open:
        key = {True: "either_way", False: "neither_way", None: "open"}[running.known]
        when = days.now_or_when(page, then)
        page.lead(f"sade_sati.{key}", signs=moons.options, when=when)
        page.write(passing.transit_sentence(page, then, Graha.SATURN, when))
    elif "dhaiya" in cues:
        _dhaiya(page, cues)
        return
    elif then.setting.moment:
        key = "sade_sati.then" if running.one else "sade_sati.not_then"
        page.lead(key, day=then.setting.moment, **_where(then))
    else:
        _seasons(page, cues)
    page.explain("dosha.sade_sati")


def _where(sheet: Sheet) -> dict[str, Any]:
    sign, house = transits.sign(sheet, Graha.SATURN), transits.from_moon(sheet, Graha.SATURN)
    return {"sign": sign.one, "house": house.one}


def _seasons(page: Page, cues: Cues) -> None:
    sheet, now = page.sheet, page.now
    found, season = saturn.sade_satis(sheet).one, saturn.phase(sheet).one
    current = next((each for each in found if each.start <= now < each.end), None)
    coming = next(each for each in found if each.start > now)
    last = [page.item(saturn.sade_satis, each) for each in found if each.end <= now][-1:]
    asks_if_now = cues.fit("yes_no !end !past !future")

    # "Is it over?" asks the opposite.
    is_over = False if current and cues.fit("yes_no end !when !future") else None

    if "previous" in cues or (cues.fit("past") and not current):
        page.lead_with(last or [page.say("sade_sati.none_yet")])
    elif "next" in cues and "phase" not in cues:
        page.lead_with([page.item(saturn.sade_satis, coming)])
    elif current and season and season.is_sade_sati:
        if cues.any("when", "start", "end"):
            page.lead_with([page.item(saturn.sade_satis, current)], asks_if_now or is_over)
            page.write(page.state(saturn.phase))
        else:
            phase = page.say(f"sade_sati.{season}")
            page.lead("sade_sati.running", yes=asks_if_now or None, phase=phase, span=current)
        page.write(passing.transit_sentence(page, sheet, Graha.SATURN, page.say("sky.now")))
        page.explain(f"dosha.{season}")
    elif current:
        resumes = next(each for each in current.value if each.start > now)
        page.lead("sade_sati.paused", span=current, resumes=resumes.start)
    else:
        key = "sade_sati.not_until" if cues.any("when", "start") else "sade_sati.not_now"
        page.lead(key, yes=False if asks_if_now else None, span=coming, **_where(sheet))
        if last and cues.any("end", "when"):
            page.write(last[0])
        if key == "sade_sati.not_now":
            page.write(page.item(saturn.sade_satis, coming))
        if season:
            page.add("sade_sati.but_dhaiya")


def _dhaiya(page: Page, cues: Cues) -> None:
    sheet, now = page.sheet, page.now
    season, moon = saturn.phase(sheet).one, placements.sign(sheet, Graha.MOON).one
    fourth, eighth = Phase.DHAIYA_FOURTH, Phase.DHAIYA_EIGHTH
    ahead = (
        (fourth if each.value[0].value is moon.nth(4) else eighth, each, stay)
        for each in saturn.dhaiyas(sheet).one
        for stay in each.value
        if stay.end > now
    )
    asked = cues.values("dhaiya") or (fourth, eighth)
    which, whole, stay = next(each for each in ahead if each[0] in asked)
    running = season is which
    key = (
        "dhaiya_now" if running else "other_dhaiya" if season in (fourth, eighth) else "dhaiya_next"
    )
    yes = running if "yes_no" in cues else None
    page.lead(f"sade_sati.{key}", yes=yes, span=whole if running else stay, **_where(sheet))
    if season and season.is_sade_sati:
        page.add("sade_sati.but_sade_sati")
    page.explain(f"dosha.{which}")


def saturn_return(page: Page, cues: Cues) -> None:
    visit = saturn.returns(page.sheet).one[0]
    page.moments.append(visit.start + dt.timedelta(days=1))
    running = visit.start <= page.now
    key = "sade_sati.return_now" if running else "sade_sati.return_next"
    page.lead(key, yes=running if "yes_no" in cues else None, span=visit, sign=visit.value[0].value)
    page.explain("glossary.saturn_return")
    page.then("placement", "graha:saturn")
