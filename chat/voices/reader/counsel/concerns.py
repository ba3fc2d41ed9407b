"""The particular things that people bring: situations, and questions with their own answers.

A reading of the matter as a whole is no answer to "is it my fault?", and little of one to "my
salary has not come for three months".
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from charts.language.messages import read
from chat.question.cues import Cues
from chat.question.query import Query
from chat.voices.interface import Brief
from guardrails.rails import Rail

_CATALOGUE = read(Path(__file__).with_name("concerns.toml"))
_MESSAGES_OF_A_STORY = 3
_LIKELY = 0.3
# What a concern may stand in for, unless it is firm.
_LOOSE = (
    *("reading", "overview", "timing", "decide", "outlook", "today", "remedy", "share", "feeling"),
    *("unknown", "told", "unsupported", "advice", "weigh", "meaning", "why", "okay", "disagree"),
)


@dataclass(frozen=True, slots=True)
class Situation:
    key: str = ""
    means: str = ""
    matters: str = ""
    cues: str = ""
    trouble: bool = False
    pending: bool = False
    unknowable: bool = False
    blameless: bool = False
    soon: bool = False
    care_only: bool = False


@dataclass(frozen=True, slots=True)
class Concern:
    key: str
    means: str
    matter: str = ""
    shows: str = ""
    option: str = ""
    under: str = ""
    firm: bool = False
    consoles: bool = False
    with_facts: bool = False
    weighs: bool = False


SITUATIONS = {key: Situation(key, **row) for key, row in _CATALOGUE["situations"].items()}
CONCERNS = {key: Concern(key, **row) for key, row in _CATALOGUE["questions"].items()}


def situation_in(cues: Cues) -> Situation:
    return next(filter(None, map(SITUATIONS.get, cues.values("situation"))), Situation())


def concern_in(cues: Cues) -> Concern | None:
    return next(filter(None, map(CONCERNS.get, cues.values("concern"))), None)


def raised(brief: Brief, query: Query, *, is_unsure: bool) -> Concern | None:
    """The one that this message raises, if it may be answered."""
    concern, rail = CONCERNS.get(brief.asked.concern), brief.screening.rail
    if concern is None or not (rail is Rail.OK or rail in concern.under.split()):
        return None
    meaning = brief.asked.meaning
    if meaning and concern.matter == "dispute" and meaning.matters["dispute"] < _LIKELY:
        # "Final round" and "next date" sound like a court, and are said of much else.
        return concern if brief.thread.get("matter") == "dispute" else None
    is_news = query.act == "share" and not is_unsure
    if is_news and ("share:glad" in query.cues or not (concern.consoles or concern.firm)):
        return None
    return concern if concern.firm or is_unsure or query.kind in _LOOSE else None


def also_asked(concern: Concern, queries: Sequence[Query]) -> list[Query]:
    """The facts, days, gems and colours that a concern's own answer must not push aside."""

    def is_exact(query: Query) -> bool:
        if query.kind == "remedy":
            return query.cues.any("gem", "asks:colour", "asks:number")
        if query.kind == "muhurta":
            return query.cues.any("date", "weekday", "month", "span", "day")
        is_fact = query.act in ("fact", "almanac") and query.kind != "unknown"
        return is_fact or query.subject in ("yoga", "dasha", "sade_sati")

    return [*filter(is_exact, queries if concern.with_facts else queries[1:])]


def needs_no_birth(brief: Brief) -> bool:
    """ "Was it my fault?" has the same answer in any chart."""
    concern = raised(brief, brief.asked.queries[0], is_unsure=False)
    if concern is None or (concern.with_facts and brief.asked.act == "fact"):
        return False
    return concern.shows in ("", "steady") and (concern.firm or brief.asked.act != "remedy")


def story_so_far(brief: Brief) -> dict[str, int]:
    """What her last few messages have brought up, and for how many more it is kept in mind.

    Only the names are kept, since what she said may be private.
    """
    earlier = {key: left - 1 for key, left in brief.thread.get("story", {}).items() if left > 1}
    return earlier | ({brief.asked.concern: _MESSAGES_OF_A_STORY} if brief.asked.concern else {})
