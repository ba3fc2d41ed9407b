""" "Should I?": which way the chart and the season lean. The choice stays with her."""

import datetime as dt

from charts.subjects.judgement.areas import Lean
from chat.question.cues import Cues
from chat.voices.reader.counsel import choosing, limits, spans
from chat.voices.reader.counsel.case import Case
from chat.voices.reader.counsel.matters import MATTERS, matters_in
from chat.voices.reader.page import Page
from guardrails.rails import Rail

_MONTHS_WEIGHED = 6
# Between two that the chart cannot tell apart by name, it can still favour safety or risk.
_BY_TEMPER = ("job", "field", "course", "career")
# Here a choice is between towns, people or models, of which it knows nothing.
_OF_NAMED_THINGS = (
    "moving",
    "spouse",
    "marriage",
    "travel",
    "vehicle",
    "abroad",
    "business",
    "faith",
)
_MATTER_OF = {"business": "business", "government": "government", "abroad": "abroad"}


def decide(page: Page, cues: Cues) -> None:
    case = Case(page, cues)
    if case.matter.key == "study" and "asks:stream" in cues:
        case.matter = MATTERS["course"]
    options = choosing.named(case)
    if len(options) < 2 and limits.apply(case, of_time=not case.matter.lines):
        return
    span = case.coming(_MONTHS_WEIGHED)
    # "Stay or go?" in a situation is weighed in that situation's own words.
    asks_which = "asks:which" in cues and not case.in_situation("go")
    is_of_one_line = bool(options and case.matter.lines)
    if len(options) < 2 and asks_which and case.matter.key in _BY_TEMPER and not is_of_one_line:
        options = ("steady", "bold") if not case.matter.lines or "asks:either" in cues else ()
    if len(options) > 1:
        favoured = choosing.weigh(case, options)
        timed = Case(page, cues, MATTERS.get(_MATTER_OF.get(favoured, ""), case.matter))
        _timing_too(timed, span)
    elif case.matter.lines and (options or asks_which or case.situation == "stream_after_tenth"):
        choosing.rate(case, options[0]) if options else choosing.rank(case, case.matter.lines)
        _timing_too(case, span)
    else:
        _whether(case, span)
    case.hands("test")
    if (page.judged and page.judged.lean) or len(options) > 1:
        page.add_once("counsel.decide.yours")
    case.goes_on("decide")


def _whether(case: Case, span: spans.Span) -> None:
    lean = case.season(span).lean
    # "Should I trust him?", after a question of business, asks for no yes to the business.
    is_aside = case.cues.fit("inherited i other stray !area:love")
    if not matters_in(case.cues) or is_aside:
        case.lead("decide.unnamed")
        case.add(f"outlook.{lean}", span=case.named(span))
        case.explain(span, lean)
        case.page.paragraph()
        case.record(span, None)
        return
    if answer := _without_a_lean(case):
        case.begin(answer)
        case.hands("test")
        case.page.paragraph()
        case.add(f"decide.season_{lean}", span=case.named(span), life=case.teller.life)
        case.give(case.pick(case.reasons(span), helps=lean is not Lean.SLOW))
        case.record(span, None)
        return
    ways = {name: case.line(name) for name in ("go", "wait")}
    # Where her savings are at stake she is given the season, and no yes or no.
    is_costly = case.page.brief.screening.rail is Rail.FINANCIAL
    frame = "outlook" if is_costly and case.matter.key in limits.PURCHASES else "decide"
    case.lead(f"{frame}.{lean}", span=case.named(span), **ways)
    if case.matter.key in _OF_NAMED_THINGS and case.cues.fit("asks:either !asks:or_wait !told"):
        case.page.opening = case.say("decide.by_name")
    if case.cues.fit("situation:selling asks:to_let"):
        case.add("decide.sell_or_let")
    case.good_for(lean)
    case.explain(span, lean)
    case.page.paragraph()
    best = case.peak(span)
    if span.days > 250 and best.start > span.start and best.lean is not Lean.SLOW:
        case.add("outlook.best", start=best.start, end=best.end)
    elif lean is not Lean.SUPPORTIVE and not case.circumstances.soon:
        case.turn(span.start + dt.timedelta(days=31))
    case.record(span, lean)


def _without_a_lean(case: Case) -> str:
    """The answer, where a chart should give no yes or no, or we know of no step to say yes to."""
    if case.in_situation("go"):
        return ""
    if answer := case.line("undecidable"):
        return answer
    is_usual = case.circumstances.matters.split()[:1] == [case.matter.key]
    is_stepless = case.is_trouble or case.circumstances.unknowable
    return case.advice() if is_usual and is_stepless and case.matter.key != "job" else ""


def _timing_too(case: Case, span: spans.Span) -> None:
    case.page.paragraph()
    if case.earliest > case.today:
        return
    lean = case.season(span).lean
    case.add("decide.timing", told=case.say(f"outlook.{lean}", span=case.named(span)))
    if lean is not Lean.SUPPORTIVE:
        case.turn(span.start + dt.timedelta(days=31))
    case.record(span, lean)
