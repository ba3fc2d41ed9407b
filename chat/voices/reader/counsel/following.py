"""After a judged answer: "tell me more", "why?" and "is that good or bad?"."""

import datetime as dt
from typing import Any

from charts.jyotish.terms import Graha
from charts.subjects import dashas, houses, saturn
from charts.subjects.judgement.areas import Lean, total
from chat.question.cues import Cues
from chat.question.query import Query
from chat.voices.interface import Judged
from chat.voices.reader.counsel import grahas, remedies, spans, strands
from chat.voices.reader.counsel.case import Case
from chat.voices.reader.counsel.matters import MATTERS, matters_in, of_age
from chat.voices.reader.counsel.spans import Span
from chat.voices.reader.page import Page

_DAY = dt.timedelta(days=1)


def noted(judged: Judged | None) -> list[Any] | None:
    """For the thread. Whose it was is kept there already."""
    if judged is None:
        return None
    return [judged.area, str(judged.start), str(judged.end), judged.lean, judged.timing]


def _recalled(page: Page) -> Judged | None:
    if not (note := page.brief.thread.get("judged")) or page.known is None:
        return None
    area, start, end, lean, timing = note
    days = dt.date.fromisoformat(start), dt.date.fromisoformat(end)
    return Judged(page.person, area, *days, lean and Lean(lean), timing)


def deeper(page: Page, query: Query) -> None:
    """What the last answer left unsaid. Each call goes on from the one before."""
    cues = query.cues
    case = Case(page, cues, None if matters_in(cues) else MATTERS["nature"])
    page.judged = _recalled(page)
    if query.kind == "remedy":
        remedies.further(case)
        return
    if query.kind == "outlook" and not matters_in(cues):
        _more_of_life(case)
    elif cues.grahas and not matters_in(cues):
        strands.weave(case, f"sign:{cues.grahas[0]}")
        strands.weave(case, f"sign:{cues.grahas[0]}", field="more")
        page.add_once(f"custom.{cues.grahas[0]}.habit")
    else:
        more_of_matter(case)
    if page.text():
        case.goes_on(query.kind)
    else:
        page.lead("talk.nothing_to_add")


def more_of_matter(case: Case) -> None:
    page, judged = case.page, case.page.judged
    is_portrait = case.matter.key == "nature" or case.matter.limit
    for helps, opening in (
        ((True, "more.helps"), (False, "more.strains")) if not is_portrait else ()
    ):
        case.give(
            [r for r in case.pick(case.promise, helps, 2 - (not helps)) if case.is_fresh(r)],
            opening,
        )
    if judged and judged.timing and judged.area and not is_portrait:
        later = case.windows(spans.ahead(judged.end + 93 * _DAY, 96))[:2]
        if later and page.claim(f"counsel#{case.born}.{case.area}.later"):
            page.paragraph()
            case.add(
                "more.windows",
                windows=[case.say("more.window", start=w.start, end=w.end) for w in later],
            )
    if not strands.weave(case, most=1 + is_portrait):
        strands.weave(case, field="more")
    if case.matter.key != "nature":
        page.paragraph()
        case.hands("more")


def _more_of_life(case: Case) -> None:
    page = case.page
    span = case.span or spans.ahead(case.today, 12)
    moment = page.setting.on(span.start + _DAY * (span.days // 2)).at
    if (running := dashas.running(page.sky(moment)).known) and page.is_fresh(
        key := f"antardasha.{running[0].lord}.{running[1].lord}"
    ):
        page.write(page.item(dashas.running, running[1]))
        page.lore(key, "text")
    for matter in of_age(case.age_on(span.start))[:3]:
        each = Case(page, case.cues, matter)
        found = each.pick(each.reasons(span), each.season(span).lean is not Lean.SLOW)
        if fresh := [reason for reason in found if each.is_fresh(reason)]:
            page.paragraph()
            each.give(fresh)
            each.hands()


def why(page: Page, last: Query) -> bool:
    """Every reason that carried weight. False if the last answer was no judgement."""
    if (judged := _recalled(page)) is None:
        return False
    case, span = Case(page, last.cues), Span(judged.start, judged.end)
    page.judged, page.repeats = judged, True
    if not (judged.area or judged.timing):
        case.lead("why.day")
        return True
    if not judged.area:
        cases = [Case(page, last.cues, each) for each in of_age(case.age_on(span.start))]
        case.lead("why.whole")
        picked = ((c, c.pick(c.reasons(span), c.season(span).lean is not Lean.SLOW)) for c in cases)
        page.bullets(each.told(reasons[0]) for each, reasons in picked if reasons)
    else:
        case.area = judged.area
        reasons = case.reasons(span) if judged.timing else case.promise
        case.lead("why.season" if judged.timing else "why.birth", life=case.teller.life)
        for key, helps, most in (("why.for", True, 3), ("why.against", False, 2)):
            if side := case.pick(reasons, helps, most) or case.pick(case.promise, helps):
                page.paragraph()
                case.add(key)
                page.bullets([case.told(reason) for reason in side])
    case.add("why.ours")
    return True


def stand_by(page: Page, last: Query) -> bool:
    """To an objection: the verdict again, and what it rests on. False if none was given."""
    judged = _recalled(page)
    if not (judged and judged.lean and judged.area and judged.timing):
        return False
    case, span = Case(page, last.cues), Span(judged.start, judged.end)
    case.area, page.judged = judged.area, judged
    if last.kind == "timing" or span.start > case.today + 62 * _DAY:
        page.lead("talk.disagree_window", thing=case.line("thing"))
    else:
        page.opening = page.say("talk.disagree_season")
        case.lead(f"weigh.{judged.lean}", span=case.named(span))
    page.paragraph()
    page.repeats = True  # the weightiest reason, though she has heard it
    for reason in case.pick(case.reasons(span), judged.lean is not Lean.SLOW):
        page.add("talk.rests_on", told=case.told(reason))
    page.add("talk.go_by_facts")
    return True


def weigh(page: Page, last: Query) -> bool:
    """Good or bad, said straight. False if the last answer gives nothing to rate."""
    if page.known is None:
        return False
    case, judged = Case(page, last.cues), _recalled(page)
    if judged and judged.lean:
        page.judged = judged
        case.lead(f"weigh.{judged.lean}", span=case.named(Span(judged.start, judged.end)))
        if judged.area:
            case.area = judged.area
            page.write(case.line(judged.lean))
            if judged.lean is not Lean.SUPPORTIVE:
                case.turn(judged.end + _DAY)
    elif judged and judged.area and not case.matter.limit:
        page.judged = judged
        is_strong = total(case.promise) > 0
        case.lead("weigh.sound" if is_strong else "weigh.workable")
        case.give(case.pick(case.promise, helps=True))
    elif last.kind == "sade_sati" and (phase := saturn.phase(page.sheet)).is_known:
        case.lead("weigh.saturn_on" if phase.one else "weigh.saturn_off")
        case.add(f"graha.{grahas.standing(page, Graha.SATURN)}", graha=Graha.SATURN)
        grahas.grounds(case, Graha.SATURN)
    elif graha := _graha_meant(page, last):
        key = "weigh.period" if last.subject == "dasha" else "graha"
        case.lead(f"{key}.{grahas.standing(page, graha)}", graha=graha)
        grahas.grounds(case, graha)
        page.paragraph()
        page.add(f"custom.{graha}.habit")
    else:
        return False
    return True


def advise(page: Page, last: Query) -> bool:
    """ "So what should I do?" False if the last answer was about no matter."""
    if not matters_in(last.cues) or page.known is None:
        return False
    case = Case(page, last.cues)
    page.lead_with([case.line("more") or case.line("hands")])
    if not case.matter.limit:
        case.turn()
    return True


def _graha_meant(page: Page, last: Query) -> Graha | None:
    cues: Cues = last.cues
    if last.subject not in ("placement", "dasha", "varga") and last.kind != "reading":
        return None
    if cues.grahas:
        return cues.grahas[0]
    if last.subject == "dasha":
        step = ("next" in cues) - ("previous" in cues)
        if step or "level:2" not in cues:
            return dashas.lord_after(page.sheet, step).known
        return dashas.lord(page.sheet, 2).known
    if cues.houses or "lagna" in cues:
        return houses.lord(page.sheet, (*cues.houses, 1)[0]).known
    return Graha.MOON if cues.any("rashi", "nakshatra") else None
