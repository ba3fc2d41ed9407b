"""The particulars of a question, as cues: her situation, her options, a trait, a span of time.

They are kept with the query, so that "shorter" or "and my wife?" finds them again.
"""

import datetime as dt
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from charts.language.patterns import Patterns
from charts.language.spelling import fold
from charts.language.words import word_lists
from chat.question.cues import Cues
from chat.question.query import FACETS, Query
from chat.question.question import Question
from chat.question.rules import MAX_CHARACTERS
from chat.voices.reader.counsel import spans
from chat.voices.reader.counsel.matters import DATA, matters_in

KINDS = ("reading", "overview", "timing", "decide", "outlook", "today", "remedy", "share")
_OF_A_MATTER = ("situation", "option", "trait", "kin")


def with_particulars(ask: Question, text: str, last: Query | None, today: dt.date) -> Question:
    text = text[:MAX_CHARACTERS]
    queries = (
        Query(query.kind, _completed(query, text, last, today)) if query.kind in KINDS else query
        for query in map(_as_meant, ask.queries)
    )
    return replace(ask, queries=tuple(queries))


def _as_meant(query: Query) -> Query:
    """ "How does Saturn affect me?" asks for more than where it stands."""
    is_of_its_effect = query.cues.fit("act:reading graha personal !house !sign !star !where !varga")
    if query.kind == "placement" and is_of_its_effect and not query.cues.any(*FACETS, "rashi"):
        return Query("reading", query.cues)
    return query


def _completed(query: Query, text: str, last: Query | None, today: dt.date) -> Cues:
    folded, cues = fold(text), query.cues.without(*_OF_A_MATTER, "asks", "gem", "deeper", "told")
    matter = next((each.key for each in matters_in(cues)), "")
    heard = Cues(tuple(_heard(folded, matter)))
    if "situation" in heard:
        heard = heard.plus("told")  # in this very message, so the reply may open with it
    goes_on = last is not None and matters_in(last.cues)[:1] == matters_in(cues)[:1]
    if last and goes_on and "stray" not in cues and not heard.any(*_OF_A_MATTER):
        heard = heard.plus(*last.cues.only(*_OF_A_MATTER))
    if query.kind == "outlook" and matter == "job" and not heard.any("asks:seeking", "situation"):
        cues = cues.without("matter").plus("matter:career")  # the job that she has
    is_outlook = query.kind == "outlook"
    if span := spans.heard(text, today, past=is_outlook and "past" in cues, days=is_outlook):
        cues = cues.without(*spans.FAMILIES).plus(*span)
    return cues.plus(*heard.tags)


def _heard(folded: str, matter: str) -> Iterator[str]:
    possible = (key for key, of in DATA["situations"].items() if not of or matter in of.split())
    situation = next((key for key in possible if _patterns("situation")[key].found_in(folded)), "")
    if situation:
        yield f"situation:{situation}"
    yield from (f"option:{option}" for option in _options(folded, matter))
    for family in ("trait", "kin", "asks", "gem"):
        found = _patterns(family).items()
        yield from (f"{family}:{key}" for key, patterns in found if patterns.found_in(folded))


def _options(folded: str, matter: str) -> list[str]:
    """Those of one choice. Each uses its words up, so a "government job" is not also a job."""
    choices = []
    for choice in DATA["choices"].values():
        rest, named = folded, []
        for option in choice["options"].split() if matter in choice["matters"].split() else ():
            if (patterns := _patterns("option")[option]).found_in(rest):
                rest = patterns.removed_from(rest)
                named.append(option)
        choices.append(named)
    return max(choices, key=len)


@cache
def _patterns(family: str) -> dict[str, Patterns]:
    return {key: Patterns(each) for key, each in word_lists("counsel")[family].items()}
