"""Saturn's seasons: Sade Sati, dhaiya and the return."""

import datetime as dt
from collections.abc import Sequence
from typing import Any

from charts.jyotish.sade_sati import passages, phase, phases
from charts.jyotish.search import Span
from charts.jyotish.terms import Graha, Sign
from charts.jyotish.transits import stays
from chat.voices.reader import days, outlook
from chat.voices.reader.cues import Cues
from chat.voices.reader.page import Page

_YEAR = dt.timedelta(days=365.25)
_ONE_ROUND = 31 * _YEAR


def sade_sati(page: Page, cues: Cues) -> None:
    moons = page.possible(lambda chart: chart.moon.sign)
    moment = days.moment_asked(page, cues)
    saturn = page.sky(moment).sign(Graha.SATURN)
    page.working += ["sade_sati", "dosha.sade_sati"]
    page.then("transit", "graha:saturn", "my")
    if len(moons) > 1:
        _moon_unsettled(page, moons, saturn)
    elif "dhaiya" in cues:
        _dhaiya(page, cues, moons[0], saturn)
    elif moment != page.at:
        season = phase(moons[0], saturn)
        holds = bool(season and season.is_sade_sati)
        key = "sade_sati.then" if holds else "sade_sati.not_then"
        page.lead(key, day=moment, house=saturn.counted_from(moons[0]), sign=saturn)
        page.lore("dosha.sade_sati")
    else:
        _seasons(page, cues, moons[0], saturn)


def _moon_unsettled(page: Page, moons: Sequence[Sign], saturn: Sign) -> None:
    seasons = [phase(moon, saturn) for moon in moons]
    running = {bool(season and season.is_sade_sati) for season in seasons}
    key = "open" if len(running) > 1 else "either_way" if True in running else "neither_way"
    page.lead(f"sade_sati.{key}", signs=moons)
    page.write(outlook.transit_sentence(page, page.sky(), Graha.SATURN, page.say("sky.now")))
    page.paragraph()
    page.lore("dosha.sade_sati")


def _seasons(page: Page, cues: Cues, moon: Sign, saturn: Sign) -> None:
    born = page.kundli.charts[0].instant
    found = passages(moon, max(born, page.at - _ONE_ROUND), page.at + _ONE_ROUND, page.options)
    current = next((each for each in found if each.start <= page.at < each.end), None)
    coming = next(each for each in found if each.start > page.at)
    over = [each for each in found if each.end <= page.at]
    season = phase(moon, saturn)
    where = {"sign": saturn, "house": saturn.counted_from(moon)}
    asks_if_now = cues.fit("yes_no !end !past !future")

    if "previous" in cues or (cues.fit("past") and not current):
        page.lead("sade_sati.last" if over else "sade_sati.none_yet", span=over[-1] if over else "")
    elif "next" in cues and "phase" not in cues:
        page.lead("sade_sati.next", span=coming)
    elif current and season and season.is_sade_sati:
        values = {"phase": page.say(f"sade_sati.{season}"), "span": current}
        key = "sade_sati.dates" if cues.any("when", "start", "end") else "sade_sati.running"
        page.lead(key, yes=True if asks_if_now else None, **values)
        page.add("sade_sati.saturn" if "dates" not in key else "sade_sati.phase", **values, **where)
        page.paragraph()
        page.lore(f"dosha.{season}")
        page.paragraph()
    elif current:
        resumes = next(each for each in current.value if each.start > page.at)
        page.lead("sade_sati.paused", span=current, resumes=resumes.start)
    else:
        key = "sade_sati.not_until" if cues.any("when", "start") else "sade_sati.not_now"
        page.lead(key, yes=False if asks_if_now else None, span=coming, **where)
        if over and cues.any("end", "when"):
            page.add("sade_sati.last", span=over[-1])
        if key == "sade_sati.not_now":
            page.add("sade_sati.next", span=coming)
        if season:
            page.add("sade_sati.but_dhaiya")
    page.paragraph()
    page.lore("dosha.sade_sati")


def _dhaiya(page: Page, cues: Cues, moon: Sign, saturn: Sign) -> None:
    ahead = phases(moon, page.at, page.at + _ONE_ROUND, page.options)
    spells = [each for each in ahead if not each.value.is_sade_sati]
    first = next(each for each in spells if each.value in (cues.values("dhaiya") or [each.value]))
    running = first.start <= page.at
    whole = _with_returns([each for each in spells if each.value is first.value])
    key = "sade_sati.dhaiya_now" if running else "sade_sati.dhaiya_next"
    if not running and spells[0].start <= page.at:
        key = "sade_sati.other_dhaiya"
    yes = running if "yes_no" in cues else None
    page.lead(key, yes=yes, span=whole, house=saturn.counted_from(moon))
    if (season := phase(moon, saturn)) and season.is_sade_sati:
        page.add("sade_sati.but_sade_sati")
    page.paragraph()
    page.lore(f"dosha.{first.value}")


def _with_returns(spells: Sequence[Span[Any]]) -> Span[Any]:
    """The first spell, taken to its last exit: Saturn often backs out of a sign and returns."""
    first = spells[0]
    end = max(each.end for each in spells if each.start < first.start + 4 * _YEAR)
    return Span(first.value, first.start, end)


def saturn_return(page: Page, cues: Cues) -> None:
    chart = page.kundli.charts[0]
    natal = chart.sign(Graha.SATURN)
    page.worked("get_daily_transits")
    start = max(page.at - 3 * _YEAR, chart.instant + 20 * _YEAR)
    visits = stays(Graha.SATURN, start, start + _ONE_ROUND + 3 * _YEAR, page.options)
    spells = [each for each in visits if each.value is natal]
    whole = _with_returns(spells)
    if whole.end <= page.at:
        whole = _with_returns([each for each in spells if each.start > whole.end])
    page.moments.append(whole.start + dt.timedelta(days=1))
    running = whole.start <= page.at
    key = "sade_sati.return_now" if running else "sade_sati.return_next"
    page.lead(key, yes=running if "yes_no" in cues else None, span=whole, sign=natal)
    page.paragraph()
    page.lore("glossary.saturn_return")
    page.then("placement", "graha:saturn")
