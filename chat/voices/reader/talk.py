"""Everything that is conversation and not a chart."""

from functools import cache
from pathlib import Path

from charts.language.messages import read
from chat.question.cues import Cues
from chat.question.query import Query, recalled
from chat.voices.reader.counsel import following
from chat.voices.reader.counsel.case import Case
from chat.voices.reader.page import Page

# The matters in which one can be wished well without presuming.
_WISHED = (
    *("career", "job", "promotion", "business", "government", "marriage", "property", "vehicle"),
    *("study", "exams", "abroad", "travel"),
)


def greeting(page: Page, cues: Cues) -> None:
    if "how_are_you" in cues:
        page.lead("talk.how_are_you")
    else:
        page.lead("talk.greeting" if page.claim("talk.greeting") else "talk.greeting_again")
    page.add_once("talk.begin_with_chart" if page.known else "talk.begin")
    page.closing = page.say("talk.on_your_mind")


def small_talk(page: Page, cues: Cues, kind: str) -> None:
    page.lead(f"talk.{kind}")


def parting(page: Page, cues: Cues, kind: str) -> None:
    """Thanks, an okay or a goodbye, with a good wish for what she came about."""
    page.lead(f"talk.{kind}")
    if (last := recalled(page.brief.thread.get("last"))) is None:
        return
    case = Case(page, last.cues)
    if case.is_trouble or last.cues.fit("share:low|feeling:low|matter:mind|matter:dispute"):
        page.add_once("talk.wish_ease")
    elif last.kind == "muhurta" and not case.matter.limit:
        page.add_once("talk.wish_day")
    elif case.matter.key in _WISHED and not case.concern:
        page.add_once("talk.wish", once=f"wish#{case.matter.key}", thing=case.line("thing"))


def disagree(page: Page, cues: Cues) -> None:
    """What she objects to decides the reply: a calculation, a portrait, a choice or a forecast."""
    last = recalled(page.brief.thread.get("last")) or Query("unknown")
    if last.kind == "decide" and last.cues.any("option"):
        page.lead("talk.disagree_choice")
    elif last.kind != "muhurta" and last.act in ("fact", "almanac", "match"):
        page.lead("talk.disagree_fact")
    elif not following.stand_by(page, last):
        is_portrait = last.kind in ("reading", "overview") and not last.cues.any("concern")
        page.lead("talk.disagree" if is_portrait else "talk.disagree_advice")


def what_we_do(page: Page, cues: Cues) -> None:
    page.lead("talk.help")
    if page.known is None:
        page.add("talk.needs")
    page.add("talk.try")
    page.block([page.say("talk.examples" if page.known else "talk.examples_no_chart")])


def why(page: Page, cues: Cues) -> None:
    thread = page.brief.thread
    last = recalled(thread.get("last"))
    method, key, *_ = thread.get("working") or grounds().get(last.kind if last else "", ("", ""))
    # A subject with no module explains itself.
    known = (each for each in (f"why.{method}", f"{method}.about") if each in page.wording.messages)
    page.lead(next(known, "why.placement"))
    page.paragraph()
    page.lore(key, "definition", "text")


@cache
def grounds() -> dict[str, tuple[str, str]]:
    rows = read(Path(__file__).with_name("grounds.toml"))["grounds"]
    return {kind: (method, key) for method, key, kinds in rows for kind in kinds.split()}


def dwell(page: Page, kind: str, last: Query) -> None:
    """ "Is that bad?", "what does it mean?" and "what should I do?", of the last answer."""
    sort = "period" if last.subject in ("dasha", "sade_sati", "transit", "panchang") else "pattern"
    page.lead("talk.advice" if kind == "advice" else f"talk.{kind}_{sort}")
    other_side(page)


def other_side(page: Page) -> bool:
    """What the last reply's passages left unsaid, if anything."""
    told = dict.fromkeys(page.brief.thread.get("passages", ()))
    keys = [key for key in told if page.is_fresh(key, "more")]
    for key in keys[:2]:
        page.paragraph()
        page.add("talk.other_side" if key == keys[0] else "talk.and_also")
        page.lore(key, "more")
    return bool(keys)
