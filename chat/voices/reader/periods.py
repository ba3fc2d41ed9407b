"""Dashas: the periods of a life, at three levels."""

import datetime as dt
from collections.abc import Sequence
from typing import Any

from charts.jyotish.chart import Chart
from charts.jyotish.dashas import Period, PeriodRange, mahadashas, possible_mahadashas, running
from charts.jyotish.terms import Graha
from chat.voices.reader import days
from chat.voices.reader.cues import Cues
from chat.voices.reader.page import Page

_YEAR = dt.timedelta(days=365.25)


def dasha(page: Page, cues: Cues) -> None:
    chart = page.kundli.exact
    page.worked("get_dashas")
    page.working += ["dasha", "glossary.dasha"]
    level = max(cues.numbers("level"), default=0)
    moment = _moment(page, cues)
    step = sum(cues.numbers("step")) or ("next" in cues) - ("previous" in cues)
    if moment < page.kundli.charts[0].instant:
        page.lead("dasha.before_birth")
    elif chart is None:
        _without_time(page, cues, moment, step)
    elif cues.fit("all !graha !level:3") or cues.fit("all level:2"):
        _timeline(page, chart, cues, level)
    elif cues.grahas:
        _of_graha(page, chart, cues, level, step)
    elif step and not cues.any("span", "year"):
        _neighbour(page, chart, level or 1, step)
    else:
        _running(page, chart, cues, level, moment)


def periods_at(chart: Chart, level: int) -> list[Period]:
    """Every period of one level in the 120 years from birth, and the cycle after."""
    periods = [*mahadashas(chart), *mahadashas(chart, 1)]
    for _ in range(level - 1):
        periods = [part for period in periods for part in period.parts()]
    return [period for period in periods if period.end > chart.instant]


def mention_dasha(page: Page, moment: dt.datetime, ask: bool = True) -> None:
    """A short paragraph on the running period, for a reading about something else."""
    page.worked("get_dashas")
    chart = page.kundli.exact
    if chart and (periods := running(chart, moment)):
        major, minor, _ = periods
        key = "dasha.in_reading" if moment == page.at else "dasha.in_reading_then"
        passage_keys = [f"antardasha.{major.lord}.{minor.lord}", f"mahadasha.{major.lord}"]
        if page.brief.lang != "en":
            passage_keys.reverse()
        if fresh := [each for each in passage_keys if page.is_fresh(each)]:
            page.add(key, major=major.lord, minor=minor.lord, end=minor.end, day=moment)
            page.lore(fresh[0], ask=ask)
    elif moment == page.at:
        lords = [each.lord for each in possible_mahadashas(page.kundli, moment)]
        if len(lords) == 1 and page.is_fresh(key := f"mahadasha.{lords[0]}"):
            page.add("dasha.in_reading_untimed", major=lords[0])
            page.lore(key, ask=ask)


def _moment(page: Page, cues: Cues) -> dt.datetime:
    born = page.kundli.charts[-1].instant
    if ages := cues.numbers("age"):
        return born + _YEAR * (min(ages[0], 119) + 0.5)
    if cues.fit("birth !now !chart"):
        return born
    return days.moment_meant(page, cues)


def _running(page: Page, chart: Chart, cues: Cues, level: int, moment: dt.datetime) -> None:
    major, minor, least = running(chart, moment)
    values: dict[str, Any] = {"major": major, "minor": minor, "least": least, "day": moment}
    tense = "past" if moment < page.at else "future"
    if moment == chart.instant:
        page.lead("dasha.at_birth", **values)
    elif moment != page.at:
        page.moments.append(moment)
        exact = "day" if cues.any("date", "day") else "month"
        when = page.say(f"dasha.on_{exact}", day=moment)
        page.lead(f"dasha.{tense}{'_3' if level == 3 else ''}", when=when, **values)
        page.write(dates_sentence(page, chart, minor))
    elif cues.any("start", "end", "when"):
        period = (major, major, minor, least)[level]
        page.lead_with([dates_sentence(page, chart, period)])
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
    if level < 2 or page.brief.lang != "en":
        page.lore(f"mahadasha.{major.lord}")
    if level != 1 and moment != chart.instant and (page.brief.lang == "en" or level):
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


def dates_sentence(page: Page, chart: Chart, period: Period) -> str:
    level = len(period.lords)
    name = page.say(f"dasha.name_{level}", lords=period.lords)
    if period.start < chart.instant:
        key = "dasha.from_birth" if period.end > page.at else "dasha.from_birth_past"
    elif period.holds_at(page.at):
        key = "dasha.running"
    else:
        key = "dasha.ran" if period.end <= page.at else "dasha.will_run"
    return page.say(key, name=name, start=period.start, end=period.end)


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
    return next((at for at, period in enumerate(periods) if period.end > page.at), 0)


def _neighbour(page: Page, chart: Chart, level: int, step: int) -> None:
    periods = periods_at(chart, level)
    index = _index_now(page, periods) + step
    if not 0 <= index < len(periods):
        page.lead("dasha.none_earlier" if step < 0 else "dasha.none_later")
        return
    period = periods[index]
    if abs(step) == 1 and period.start > chart.instant:
        key = "dasha.next" if step > 0 else "dasha.previous"
        page.lead(key, level=page.say(f"dasha.level_{level}"), period=period)
    else:
        page.lead_with([dates_sentence(page, chart, period)])
    if level == 1 and step == 1:
        minors = periods_at(chart, 2)
        sooner = minors[_index_now(page, minors) + 1]
        if sooner.start < period.start:
            page.add("dasha.sooner", period=sooner)
    page.paragraph()
    _read(page, period)


def _of_graha(page: Page, chart: Chart, cues: Cues, level: int, step: int) -> None:
    grahas = cues.grahas[:3]
    level = max(level, len(grahas))
    if len(grahas) == 1 and {1, 2} <= set(cues.numbers("level")) and "now" in cues:
        _running(page, chart, cues, 2, page.at)
        return
    now = running(chart, page.at)
    tags = cues.tags
    if len(grahas) == 2 and {"level:1", "level:2"} <= set(tags):
        grahas = grahas[::-1] if tags.index("level:2") < tags.index("level:1") else grahas
    periods = periods_at(chart, level)
    named = [period for period in periods if period.lords[-len(grahas) :] == grahas]
    life = [period for period in named if period.start < chart.instant + _YEAR * 95] or named
    past = [period for period in life if period.end <= page.at]
    coming = [period for period in life if period.end > page.at]
    if step > 0 and level > 1:
        coming = [period for period in coming if period.start > page.at] or coming
    period = past[-1] if past and (not coming or cues.fit("past|previous !start")) else coming[0]
    if step and level == 1 and cues.fit("which|what !when !start !end"):
        period = periods[max(0, min(periods.index(period) + step, len(periods) - 1))]
    asks_if_now = cues.fit("yes_no !past !future !end !next")
    dates = dates_sentence(page, chart, period)
    if not now or period.holds_at(page.at):
        page.lead_with([dates], True if now and asks_if_now else None)
    elif asks_if_now or cues.fit("now|define !when !start !end !next"):
        instead = page.say("dasha.meanwhile", major=now[0], minor=now[1])
        # "Am I in Rahu dasha?" is neither yes nor no while Rahu holds the antardasha.
        is_half_true = "level" not in cues and now[1].lord is grahas[0]
        page.lead_with([instead], False if asks_if_now and not is_half_true else None)
        page.write(dates)
    else:
        page.lead_with([dates])
        page.add("dasha.meanwhile", major=now[0], minor=now[1])
    page.paragraph()
    _read(page, period)


def _timeline(page: Page, chart: Chart, cues: Cues, level: int) -> None:
    majors = periods_at(chart, 1)
    now = majors[_index_now(page, majors)]
    if level >= 2:
        major = next((each for each in majors if each.lord in cues.grahas), now)
        periods = [part for part in major.parts() if part.end > chart.instant]
        page.lead("dasha.minors_of", major=major.lord)
    else:
        periods = majors[:9]
        page.lead("dasha.timeline", first=majors[0].lord, now=now.lord)
    page.bullets(dates_sentence(page, chart, period) for period in periods)
    page.add_once("dasha.is")
    page.then("dasha", "dasha")


def _without_time(page: Page, cues: Cues, moment: dt.datetime, step: int) -> None:
    ranges: Sequence[PeriodRange] = possible_mahadashas(page.kundli, moment)
    lords = [each.lord for each in ranges]
    if cues.grahas or (step and not cues.any("span", "year")):
        ranges = [_range(page, lord) for lord in cues.grahas[:1] or _stepped(page, lords, step)]
        page.lead_with([_range_sentence(page, each) for each in ranges])
    else:
        page.moments.append(moment)
        when = page.say("sky.now") if moment == page.at else page.say("dasha.on_month", day=moment)
        if moment == page.kundli.charts[-1].instant:
            when = page.say("dasha.born")
        key = "dasha.untimed" if len(lords) == 1 else "dasha.untimed_either"
        tense = "is_now" if moment == page.at else "was" if moment < page.at else "will_be"
        page.lead(key, lords=lords, when=when, verb=page.say(f"dasha.{tense}"))
        for each in ranges if moment == page.at else ():
            page.write(_range_sentence(page, each))
    page.add_once("dasha.needs_time")
    if len(ranges) == 1:
        page.paragraph()
        page.lore(f"mahadasha.{ranges[0].lord}")


def _stepped(page: Page, lords: Sequence[Graha], step: int) -> list[Graha]:
    order = [period.lord for period in mahadashas(page.kundli.charts[0])]
    return [order[(order.index(lord) + step) % len(order)] for lord in lords]


def _range(page: Page, lord: Graha) -> PeriodRange:
    """The earliest and latest dates of one mahadasha, over every hour of the day of birth."""
    first = next(p for p in periods_at(page.kundli.charts[0], 1) if p.lord is lord)
    versions = [
        min(
            (p for cycle in (-1, 0, 1) for p in mahadashas(chart, cycle) if p.lord is lord),
            key=lambda period: abs(period.start - first.start),
        )
        for chart in page.kundli.charts
    ]
    starts, ends = [each.start for each in versions], [each.end for each in versions]
    return PeriodRange(lord, min(starts), max(starts), min(ends), max(ends))


def _range_sentence(page: Page, found: PeriodRange) -> str:
    if found.earliest_start > page.at:
        return page.say("dasha.starts_between", range=found)
    ended = found.latest_end < page.at
    return page.say("dasha.ended_between" if ended else "dasha.ends_between", range=found)
