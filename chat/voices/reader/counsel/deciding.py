""" "Should I?": which way the chart and the season lean. The choice stays with her."""

import datetime as dt

from charts.subjects.judgement.areas import Lean
from chat.question.cues import Cues
from chat.voices.reader.counsel import choosing, limits, spans
from chat.voices.reader.counsel.case import Case
from chat.voices.reader.counsel.matters import MATTERS, matters_in
from chat.voices.reader.page import Page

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
    span = case.span or spans.ahead(case.earliest, _MONTHS_WEIGHED)
    if len(options) < 2 and "asks:which" in cues and case.matter.key in _BY_TEMPER:
        options = ("steady", "bold") if not case.matter.lines or "asks:either" in cues else ()
    if len(options) > 1:
        favoured = choosing.weigh(case, options)
        timed = Case(page, cues, MATTERS.get(_MATTER_OF.get(favoured, ""), case.matter))
        _timing_too(timed, span)
    elif case.matter.lines and (options or "asks:which" in cues):
        choosing.rate(case, options[0]) if options else choosing.rank(case, case.matter.lines)
        _timing_too(case, span)
    else:
        _whether(case, span)
    case.hands("test")
    if not case.line("undecidable") or len(options) > 1:
        page.add_once("counsel.decide.yours")
    case.goes_on("decide")


def _whether(case: Case, span: spans.Span) -> None:
    lean = case.season(span).lean
    # "Should I trust him?", after a question of business, asks for no yes to the business.
    is_aside = case.cues.fit("inherited i other stray !area:love")
    is_named = bool(matters_in(case.cues)) and not is_aside
    own = case.line("undecidable") if is_named else case.say("decide.unnamed")
    if own:
        case.begin(own)
        if is_named:
            case.add(f"decide.season_{lean}", span=case.named(span), life=case.teller.life)
        else:
            case.add(f"outlook.{lean}", span=case.named(span))
    else:
        ways = {name: case.line(name) for name in ("go", "wait")}
        case.lead(f"decide.{lean}", span=case.named(span), **ways)
        if case.matter.key in _OF_NAMED_THINGS and case.cues.fit("asks:either !asks:or_wait !told"):
            case.page.opening = case.say("decide.by_name")
        if not case.situation and matters_in(case.cues):
            case.page.write(case.line(lean))
    case.explain(span, lean)
    case.page.paragraph()
    best = case.peak(span)
    if not own and span.days > 250 and best.start > span.start and best.lean is not Lean.SLOW:
        case.add("outlook.best", start=best.start, end=best.end)
    elif lean is not Lean.SUPPORTIVE and not own:
        case.turn(span.start + dt.timedelta(days=31))
    case.record(span, None if own else lean)


def _timing_too(case: Case, span: spans.Span) -> None:
    case.page.paragraph()
    if case.earliest > case.today:
        return
    lean = case.season(span).lean
    case.add("decide.timing", told=case.say(f"outlook.{lean}", span=case.named(span)))
    if lean is not Lean.SUPPORTIVE:
        case.turn(span.start + dt.timedelta(days=31))
    case.record(span, lean)
