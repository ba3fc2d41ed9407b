"""The reply to a concern: its own answer first, and then whatever the chart can add."""

from dataclasses import replace

from charts.subjects.judgement.areas import Lean
from chat.question.cues import Cues
from chat.question.labels import AREA_OF
from chat.question.query import Query, recalled
from chat.question.question import Question
from chat.voices.reader.counsel import choosing, comparing, concerns, limits, particulars, spans
from chat.voices.reader.counsel.case import Case
from chat.voices.reader.counsel.concerns import Concern
from chat.voices.reader.page import Page

_MONTHS_READ = 9
_WITH_A_STEP = ("business", "moving", "abroad")  # to which a chart can say "go" or "wait"
_READ_FROM_THE_CHART = ("season", "window", "birth", "option")


def with_concern(page: Page, ask: Question) -> Question:
    """Marked "raised" where the concern's own answer is the reply, and else only renamed."""
    first = ask.queries[0]
    if first.kind == "overview" and not page.brief.question.strip():
        return _awaited(page) or ask
    concern = concerns.raised(page.brief, first, is_unsure=bool(ask.choices))
    if concern is None or (first.needs_both and page.brief.partner and not concern.firm):
        return ask
    if concern.key == "right_person" and page.brief.partner:
        return replace(ask, queries=(Query("match", first.cues),), choices=())
    if first.kind == "star_match" or "several" in first.cues:
        return ask
    if _only_listens(page) and (not concern.consoles or _key(concern) in page.used):
        return ask
    has_been_said = _key(concern) in page.used and not concern.firm
    is_usual = first.kind in particulars.KINDS and not ask.choices
    if has_been_said and not is_usual:
        return ask
    cues = first.cues.without("concern", "raised").plus(f"concern:{concern.key}")
    if concern.matter and concern.matter not in cues.values("matter")[:1]:
        cues = cues.without("matter", "area", "situation", "told")
        cues = cues.plus(f"matter:{concern.matter}", f"area:{AREA_OF[concern.matter]}")
    cues = particulars.completed(
        Query("reading", cues), page.brief.question, None, page.setting.today
    )
    if is_usual and _is_better_compared(page, concern, first.kind, cues):
        kind = "decide" if concern.weighs else first.kind
        return replace(ask, queries=(Query(kind, cues), *ask.queries[1:]))
    if is_usual and (has_been_said or _is_for_its_act(page, concern, first.kind, cues)):
        return replace(ask, queries=(Query(first.kind, cues.plus("told")), *ask.queries[1:]))
    if first.kind == "remedy" and first.cues.fit("remedy asks:no_gem"):
        return ask  # she wants a practice, and no word on cheaper stones
    facts = concerns.also_asked(concern, ask.queries)
    last = recalled(page.brief.thread.get("last"))
    if first.needs_both and page.brief.partner and not (last and last.needs_both):
        facts = [first]  # she has not had the score yet
    if concern.with_facts and page.brief.partner and first.cues.any("koota", "called"):
        is_of_the_pair = first.needs_both or first.kind == "temperament"
        facts = [Query("match", first.cues.plus("doshas"))] if is_of_the_pair else facts
    return replace(ask, queries=(Query("reading", cues.plus("raised")), *facts), choices=())


def _only_listens(page: Page) -> bool:
    """She is struggling and has asked for nothing, so the chart is left shut."""
    brief = page.brief
    return brief.listening or (brief.gentle and brief.asked.act in ("talk", "share"))


def _awaited(page: Page) -> Question | None:
    """A birth that follows a concern is given for that concern's sake."""
    last = recalled(page.brief.thread.get("last"))
    if last is None or "awaits_birth" not in last.cues:
        return None
    return Question((Query("outlook", last.cues.without("awaits_birth", "raised", "told")),))


def _is_better_compared(page: Page, concern: Concern, kind: str, cues: Cues) -> bool:
    """Whether she has named two things that the chart can weigh."""
    if concern.firm or page.known is None or kind not in ("decide", "reading", "outlook", "timing"):
        return False
    has_answer = f"concern.{concern.key}.answer" in page.wording.messages
    if has_answer and not concern.weighs:
        return False
    case = Case(page, cues)
    is_a_choice = concern.weighs or "asks:either" in cues
    return comparing.is_asked(case) or (len(choosing.named(case)) > 1 and is_a_choice)


def _is_for_its_act(page: Page, concern: Concern, kind: str, cues: Cues) -> bool:
    """Whether she asks of it something that the usual reply gives, such as a remedy or a time."""
    if concern.firm:
        return False
    if concern.shows not in _READ_FROM_THE_CHART:
        return kind == "remedy" and "asks:rite" in cues and bool(concern.matter)
    has_answer = f"concern.{concern.key}.answer" in page.wording.messages
    if kind == "remedy":
        return "asks:rite" in cues
    if kind == "decide":
        return not has_answer and concern.shows == "season" and concern.matter in _WITH_A_STEP
    return not has_answer and (kind == "today" or (kind == "timing" and "when" in cues))


def _key(concern: Concern) -> str:
    return f"concern#{concern.key}"


def address(page: Page, cues: Cues) -> Query:
    concern = concerns.CONCERNS[cues.values("concern")[0]]
    if _only_listens(page):
        concern = replace(concern, shows="")
    case = Case(page, cues)
    if case.is_plain and case.own("answer"):
        concern = replace(concern, shows="")
    is_new = page.claim(_key(concern)) or page.repeats
    answer = case.own("answer")
    has_chart = page.known is not None
    if not is_new and answer:
        page.opening = case.say("as_before")
    elif not page.brief.consoled and page.claim(f"counsel#heard.{concern.key}"):
        page.opening = page.opening or case.own("heard")
    if answer:
        page.lead_with([answer])
    if concern.shows in _READ_FROM_THE_CHART and (has_chart or not answer):
        _read(case, concern, leads=not answer)
    # What steadies a partner is no comfort to the one who is hurt by them.
    elif concern.shows == "steady" and (page.is_hers or case.area not in ("love", "romance")):
        page.paragraph()
        limits.steady(page)
    page.paragraph()
    if case.own("hands") or not answer:
        case.hands()
    cues = cues.without("raised")
    if concern.shows in _READ_FROM_THE_CHART and not has_chart:
        case.add("give_birth")
        return Query("reading", cues.plus("awaits_birth"))
    if concern.shows in _READ_FROM_THE_CHART:
        case.goes_on("reading")
    return Query("reading", cues)


def _read(case: Case, concern: Concern, *, leads: bool) -> None:
    page = case.page
    tell = case.lead if leads else case.add
    if concern.shows == "option":
        choosing.rate(case, concern.option, name=case.own("name"))
        page.paragraph()
        if case.earliest <= case.today and case.own("thing"):
            case.turn()
        return
    if not leads and case.earliest > case.today:
        return
    if leads and limits.apply(case):
        return
    page.paragraph()
    if concern.shows == "birth":
        if verdict := case.own("strong" if case.is_strong else "effort"):
            page.lead_with([verdict]) if leads else page.write(verdict)
        helps = case.pick(case.promise, helps=True, most=2)
        case.give(helps, "" if verdict else "reading.lever")
        case.record(spans.ahead(case.earliest, 12), None, timing=False)
    elif (concern.shows == "window" or "when" in case.cues) and not case.span:
        best = case.best_from(case.earliest)
        tell(
            "hope.now" if best.start <= case.today else "hope.later", start=best.start, end=best.end
        )
        case.narrow(best)
        case.give(case.pick(case.reasons(best), helps=True, most=1 + leads))
        case.record(best, best.lean)
    else:
        span = case.span or spans.ahead(case.earliest, _MONTHS_READ)
        lean = case.season(span).lean
        frame = "prospect" if leads and case.cues.fit(particulars.WHETHER) else "outlook"
        tell(f"{frame}.{lean}", span=case.named(span))
        if leads:
            page.paragraph()
        case.give(case.pick(case.reasons(span), lean is not Lean.SLOW, most=1 + leads))
        if lean is not Lean.SUPPORTIVE:
            case.turn()
        case.record(span, lean)
