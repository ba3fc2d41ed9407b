"""Dashas: the periods of a life, at three levels."""

import datetime as dt
from collections.abc import Sequence
from typing import Any

from charts.jyotish.dashas import Period
from charts.jyotish.terms import Graha
from charts.subjects import dashas, placements
from chat.question.cues import Cues
from chat.voices.reader import days
from chat.voices.reader.page import Page

_YEAR = dt.timedelta(days=365.25)


def dasha(page: Page, cues: Cues) -> None:
    level = max(cues.numbers("level"), default=0)
    moment = _moment(page, cues)
    step = sum(cues.numbers("step")) or ("next" in cues) - ("previous" in cues)
    if moment < placements.born(page.sheet).options[0]:
        page.lead("dasha.before_birth")
    elif not page.has_houses:
        _without_time(page, cues, moment, step)
    elif cues.fit("all !graha !level:3") or cues.fit("all level:2"):
        _timeline(page, cues, level)
    elif cues.grahas:
        _of_graha(page, cues, level, step)
    elif step and not cues.any("span", "year"):
        _neighbour(page, level or 1, step)
    else:
        _running(page, cues, level, moment)


def _born(page: Page) -> dt.datetime:
    return placements.born(page.sheet).options[-1]


def _moment(page: Page, cues: Cues) -> dt.datetime:
    if ages := cues.numbers("age"):
        return _born(page) + _YEAR * (min(ages[0], 119) + 0.5)
    if cues.fit("birth !now !chart"):
        return _born(page)
    return days.moment_meant(page, cues)


def _running(page: Page, cues: Cues, level: int, moment: dt.datetime) -> None:
    major, minor, least = dashas.running(page.sky(moment)).one
    values: dict[str, Any] = {"major": major, "minor": minor, "least": least, "day": moment}
    tense = "past" if moment < page.now else "future"
    if moment == _born(page):
        page.lead("dasha.at_birth", **values)
    elif moment != page.now:
        exact = "day" if cues.any("date", "day") else "month"
        when = page.say(f"dasha.on_{exact}", day=moment)
        page.lead(f"dasha.{tense}{'_3' if level == 3 else ''}", when=when, **values)
        page.write(dates_sentence(page, minor))
    elif cues.any("start", "end", "when"):
        period = (major, major, minor, least)[level]
        page.lead_with([dates_sentence(page, period)])
        if level < 2:
            page.add("dasha.within", **values)
    else:
        page.lead(f"dasha.now_{level}", **values)
        if level == 0:
            page.add("dasha.ends", **values)
        elif level == 1:
            page.add("dasha.within", **values)
    page.add_once("dasha.is")
    page.paragraph()
    if level < 2:
        page.lore(f"mahadasha.{major.lord}")
    if level != 1 and moment != _born(page):
        _read_minor(page, minor, introduce=level < 2)
    if level == 3:
        page.add("dasha.least_theme", lord=least.lord)
    page.then("placement", f"graha:{major.lord}")


def _read_minor(page: Page, minor: Period, introduce: bool) -> None:
    key = f"antardasha.{minor.lords[0]}.{minor.lords[1]}"
    if introduce and page.is_fresh(key):
        page.paragraph()
        page.add("dasha.minor_adds")
    page.lore(key)


def dates_sentence(page: Page, period: Period) -> str:
    return page.item(dashas.running, period)


def _read(page: Page, period: Period) -> None:
    page.add_once("dasha.is")
    if len(period.lords) == 1:
        page.lore(f"mahadasha.{period.lord}")
    elif len(period.lords) == 2:
        _read_minor(page, period, introduce=False)
    else:
        page.add("dasha.least_theme", lord=period.lord)
    page.then("placement", f"graha:{period.lord}")


def _index_now(page: Page, periods: Sequence[Period]) -> int:
    return next((at for at, period in enumerate(periods) if period.end > page.now), 0)


def _neighbour(page: Page, level: int, step: int) -> None:
    periods = dashas.periods(page.sheet, level).one
    index = _index_now(page, periods) + step
    if not 0 <= index < len(periods):
        page.lead("dasha.none_earlier" if step < 0 else "dasha.none_later")
        return
    period = periods[index]
    if abs(step) == 1 and period.start > _born(page):
        key = "dasha.next" if step > 0 else "dasha.previous"
        page.lead(key, level=page.wording.level(level), period=period)
    else:
        page.lead_with([dates_sentence(page, period)])
    if level == 1 and step == 1:
        minors = dashas.periods(page.sheet, 2).one
        sooner = minors[_index_now(page, minors) + 1]
        if sooner.start < period.start:
            page.add("dasha.sooner", period=sooner)
    page.paragraph()
    _read(page, period)


def _of_graha(page: Page, cues: Cues, level: int, step: int) -> None:
    grahas = cues.grahas[:3]
    level = max(level, len(grahas))
    if len(grahas) == 1 and {1, 2} <= set(cues.numbers("level")) and "now" in cues:
        _running(page, cues, 2, page.now)
        return
    now = dashas.running(page.sheet).one
    tags = cues.tags
    if len(grahas) == 2 and {"level:1", "level:2"} <= set(tags):
        grahas = grahas[::-1] if tags.index("level:2") < tags.index("level:1") else grahas
    periods = dashas.periods(page.sheet, level).one
    named = [period for period in periods if period.lords[-len(grahas) :] == grahas]
    life = [period for period in named if period.start < _born(page) + _YEAR * 95] or named
    if level > 1 and life[0].start > max(_born(page) + _YEAR * 100, page.now):
        page.lead("dasha.out_of_reach")
        _running(page, Cues(), 0, page.now)
        return
    past = [period for period in life if period.end <= page.now]
    coming = [period for period in life if period.end > page.now]
    if step > 0 and level > 1:
        coming = [period for period in coming if period.start > page.now] or coming
    period = past[-1] if past and (not coming or cues.fit("past|previous !start")) else coming[0]
    if step and level == 1 and cues.fit("which|what !when !start !end"):
        period = periods[max(0, min(periods.index(period) + step, len(periods) - 1))]
    asks_if_now = cues.fit("yes_no !past !future !end !next")
    dates = dates_sentence(page, period)
    if not now or period.holds_at(page.now):
        page.lead_with([dates], True if now and asks_if_now else None)
    elif asks_if_now or cues.fit("now|define !when !start !end !next"):
        instead = page.say("dasha.now_0", major=now[0], minor=now[1])
        # "Am I in Rahu dasha?" is neither yes nor no while Rahu holds the antardasha.
        is_half_true = "level" not in cues and now[1].lord is grahas[0]
        page.lead_with([instead], False if asks_if_now and not is_half_true else None)
        page.write(dates)
    else:
        page.lead_with([dates])
        page.add("dasha.now_0", major=now[0], minor=now[1])
    page.paragraph()
    _read(page, period)


def _timeline(page: Page, cues: Cues, level: int) -> None:
    majors = dashas.periods(page.sheet, 1).one
    now = majors[_index_now(page, majors)]
    if level >= 2:
        major = next((each for each in majors if each.lord in cues.grahas), now)
        periods = [part for part in major.parts() if part.end > _born(page)]
        page.lead("dasha.minors_of", major=major.lord)
    else:
        periods = list(majors[:9])
        page.lead("dasha.timeline", first=majors[0].lord, now=now.lord)
    page.bullets(dates_sentence(page, period) for period in periods)
    page.add_once("dasha.is")
    page.then("dasha", "dasha")


def _without_time(page: Page, cues: Cues, moment: dt.datetime, step: int) -> None:
    if cues.grahas or (step and not cues.any("span", "year")):
        lords = cues.grahas[:1] or dashas.lord_after(page.sheet, step).options
        page.lead_with([_range_sentence(page, lord) for lord in lords])
    else:
        lords = tuple(filter(None, dashas.lord(page.sky(moment), 1).options))
        when = page.say("sky.now") if moment == page.now else page.say("dasha.on_month", day=moment)
        if moment == _born(page):
            when = page.say("dasha.born")
        key = "dasha.untimed" if len(lords) == 1 else "dasha.untimed_either"
        tense = "is_now" if moment == page.now else "was" if moment < page.now else "will_be"
        page.lead(key, lords=lords, when=when, verb=page.say(f"dasha.{tense}"))
        for lord in lords if moment == page.now else ():
            page.write(_range_sentence(page, lord))
    page.add_once("dasha.needs_time")
    if len(lords) == 1:
        page.explain(f"mahadasha.{lords[0]}")


def _range_sentence(page: Page, lord: Graha) -> str:
    period = dashas.mahadasha(page.sheet, lord)
    starts, ends = period.map(lambda each: each.start), dashas.ends(page.sheet, lord)
    if min(starts.options) > page.now:
        key, dates = "dasha.starts_between", starts.options
    elif max(ends.options) < page.now:
        key, dates = "dasha.ended_between", ends.options
    else:
        return page.state(dashas.ends, lord)
    return page.say(key, lord=lord, first=min(dates), last=max(dates))
