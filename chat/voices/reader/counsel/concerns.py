"""The pointed questions that people commonly bring, heard from her own plain words.

The heads say which part of life a message is about. They cannot tell "is it my fault?" from "when
will it end?", and a reading of the matter as a whole is no answer to either.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from charts.language.messages import read
from charts.language.patterns import Patterns
from charts.language.spelling import fold
from charts.language.words import word_lists
from chat.question.cues import Cues
from chat.question.query import Query
from chat.question.rules import MAX_CHARACTERS
from chat.voices.interface import Brief
from guardrails.rails import Rail

_MESSAGES_OF_A_STORY = 4
_WORDS_OF_A_STORY, _WORDS_OF_ITS_QUESTION = 30, 18
# What a concern may stand in for, unless it is firm. A fact that she asked for is still given.
_LOOSE = (
    *("reading", "overview", "timing", "decide", "outlook", "today", "remedy", "share", "feeling"),
    *("unknown", "told", "unsupported", "advice", "weigh", "meaning", "why", "okay", "disagree"),
)


@dataclass(frozen=True, slots=True)
class Concern:
    key: str
    matter: str = ""
    shows: str = ""
    option: str = ""
    of: str = ""
    under: str = ""
    firm: bool = False
    story: bool = False
    consoles: bool = False
    with_facts: bool = False


CONCERNS = {
    key: Concern(key, **row)
    for key, row in read(Path(__file__).with_name("concerns.toml"))["concerns"].items()
}


def concern_in(cues: Cues) -> Concern | None:
    return next(filter(None, map(CONCERNS.get, cues.values("concern"))), None)


def raised(brief: Brief, query: Query, *, is_unsure: bool) -> Iterator[Concern]:
    """Those that this message raises and that may be answered, the most telling first."""
    said = fold(brief.question[:MAX_CHARACTERS])
    matters = set(query.cues.values("matter")[:1] or [brief.thread.get("matter")])
    if brief.screening.rail is Rail.MEDICAL and not matters & {"children"}:
        matters.add("health")
    rail, words = brief.screening.rail, said.split()
    # A story names many things on its way to the question, which mostly comes last.
    is_story = len(words) > _WORDS_OF_A_STORY and query.act != "share"
    asked = " ".join(words[-_WORDS_OF_ITS_QUESTION:]) if is_story else said
    is_news = query.act == "share" and not is_unsure
    for each in CONCERNS.values():
        if (
            (each.firm or is_unsure or query.kind in _LOOSE)
            and (rail is Rail.OK or rail in each.under.split())
            and not (is_news and (query.cues.any("share:glad") or not _suits_news(each)))
            and _found("says", each.key, asked)
            and not _found("unless", each.key, said)
            and (each.key in brief.thread.get("story", ()) or _has_its_company(each, said, matters))
        ):
            yield each


def needs_no_birth(brief: Brief) -> bool:
    """ "Was it my fault?" has the same answer in any chart."""
    heard = list(raised(brief, brief.asked.queries[0], is_unsure=False))
    return bool(heard) and all(
        each.firm and each.consoles and each.shows in ("", "steady") for each in heard
    )


def story_so_far(brief: Brief) -> dict[str, int]:
    """The concerns that her last few messages have prepared for, and for how many more.

    Only their names are kept, since what she said may be private.
    """
    said = fold(brief.question[:MAX_CHARACTERS])
    earlier = {key: left - 1 for key, left in brief.thread.get("story", {}).items() if left > 1}
    told = (key for key, each in CONCERNS.items() if each.story and _found("with", key, said))
    return earlier | dict.fromkeys(told, _MESSAGES_OF_A_STORY)


def _suits_news(concern: Concern) -> bool:
    return concern.consoles or concern.firm


def _has_its_company(concern: Concern, text: str, matters: set[str | None]) -> bool:
    if not concern.of and concern.key not in word_lists("concerns")["with"]:
        return True
    return bool(matters & set(concern.of.split())) or _found("with", concern.key, text)


def _found(table: str, key: str, folded: str) -> bool:
    return _patterns(table, key).found_in(folded)


@cache
def _patterns(table: str, key: str) -> Patterns:
    return Patterns(word_lists("concerns")[table].get(key, ()))
