""" "When?": the windows that tradition watches, and never a date for the event."""

import datetime as dt

from charts.language.wording import capitalised
from charts.subjects.judgement.areas import Lean, Season
from charts.subjects.judgement.seasons import month_after
from chat.question.cues import Cues
from chat.voices.reader import periods
from chat.voices.reader.counsel import limits, spans
from chat.voices.reader.counsel.case import LONG_WINDOW, Case
from chat.voices.reader.counsel.matters import DATA
from chat.voices.reader.counsel.spans import Span
from chat.voices.reader.page import Page

_DAY = dt.timedelta(days=1)
_SOON = dt.timedelta(days=270)
_MONTHS_WORTH_NAMING = {True: 15, False: 36}  # of a later window, by whether the need is pressing
_OLD_ENOUGH_TO_ASK_FOR_A_CHILD = 48
_TOLD_WITH_AN_AGE = ("marriage", "spouse")


def when(page: Page, cues: Cues) -> None:
    case = Case(page, cues)
    if cues.fit("dasha end"):  # "when will this dasha end? Work is hard"
        periods.dasha(page, cues)
    if limits.apply(case):
        return
    span = case.span
    if span and span.end >= case.earliest:
        window = _within(case, Span(max(span.start, case.earliest), span.end))
    else:
        window = _next(case)
    opening = Span(window.start, min(window.end, window.start + LONG_WINDOW))
    case.explain(opening, Lean.SUPPORTIVE if window.lean is not Lean.SLOW else Lean.MIXED)
    page.paragraph()
    if not case.is_fixed:
        _around(case, window)
    case.hands("waiting")
    is_elder = page.is_hers and case.age_on(case.today) >= _OLD_ENOUGH_TO_ASK_FOR_A_CHILD
    if is_elder and case.matter.key in _TOLD_WITH_AN_AGE and case.situation != "remarriage":
        page.paragraph()
        page.add_once("counsel.when.for_a_child")
    if "asks:narrow" in cues or "asks:age" in cues:
        page.add_once("counsel.when.no_deadline")
    case.record(window, window.lean)
    case.goes_on("timing")


def _next(case: Case) -> Season:
    window = case.best_from(case.earliest)
    is_open = window.start <= case.today
    if "asks:narrow" in case.cues:
        best = case.peak(window)
        case.lead("when.narrow", start=best.start, end=best.end)
        return best
    if _asks_for_relief(case) and (window.lean is Lean.SUPPORTIVE or not is_open):
        key = "when.eases_now" if is_open else "when.eases"
    elif window.lean is Lean.SUPPORTIVE:
        key = "when.open" if is_open else "when.window"
    else:
        key = "when.best_now" if is_open else "when.best"
    answers = _whether(case, window), case.say(key, start=window.start, end=window.end)
    case.begin(" ".join(capitalised(each) for each in answers if each))
    if "asks:age" in case.cues or (case.matter.key in _TOLD_WITH_AN_AGE and not is_open):
        first, last = case.age_on(max(window.start, case.today)), case.age_on(window.end)
        case.add("when.age" if first == last else "when.ages", first=first, last=last)
    case.narrow(window)
    return window


def _asks_for_relief(case: Case) -> bool:
    is_event = case.matter.key in DATA["events"].split()
    return (
        case.is_trouble or "end" in case.cues or case.matter.key in ("mind", "debt")
    ) and not is_event


def _whether(case: Case, window: Season) -> str:
    """ "Will it happen?" is answered before "when?"."""
    if "asks:ever" in case.cues:
        return case.say("when.ever")
    if not case.cues.fit("future|yes_no !when !end !which") or case.circumstances.unknowable:
        return ""
    if "asks:their_move" in case.cues and case.page.is_hers:
        return case.say("when.theirs")
    if case.matter.key in ("growth", "nature"):
        return case.say("when.unnamed")
    is_soon = window.start - case.today < _SOON and window.lean is not Lean.SLOW
    return case.say("when.hopeful" if is_soon else "when.in_time")


def _within(case: Case, span: Span) -> Season:
    """She named the time, so the answer is about that time first."""
    windows, name = case.windows(span), case.named(span)
    if windows and windows[0].start <= span.start and windows[0].end >= span.end:
        case.lead("outlook.supportive", span=name)
        case.good_for(Lean.SUPPORTIVE)
        return windows[0]
    if windows:
        case.lead("when.inside", span=name, start=windows[0].start, end=windows[0].end)
        return windows[0]
    case.lead(f"when.not_inside_{case.season(span).lean}", span=name)
    if case.is_fixed:
        return case.season(span)
    later = case.best_from(span.end + _DAY)
    if span.days > 150 and later.score <= (best := case.peak(span)).score:
        case.add("when.peak", start=best.start, end=best.end)
        return best
    case.add(
        "then.window" if later.lean is Lean.SUPPORTIVE else "then.better",
        start=later.start,
        end=later.end,
    )
    return later


def _around(case: Case, window: Season) -> None:
    """Nobody should be told just to wait: a lesser opening before it, or else the one after."""
    wait = Span(case.earliest, window.start - _DAY)
    if wait.days > 330 and not case.span and (sooner := case.peak(wait)).lean is not Lean.SLOW:
        case.add("when.sooner", start=sooner.start, end=sooner.end)
        return
    after = window.end + 62 * _DAY
    later = case.windows(spans.ahead(after, 2 * case.matter.months))
    is_near = later and later[0].start < month_after(after, _MONTHS_WORTH_NAMING[case.is_pressing])
    if is_near and (later[0].start > after or window.lean is not Lean.SUPPORTIVE):
        key = "when.later" if window.lean is Lean.SUPPORTIVE else "when.stronger"
        case.add(key, start=later[0].start, end=later[0].end)
