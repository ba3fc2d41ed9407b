"""What a question asks for. Pure, and quick enough to run before anything else in a turn."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from chat.question.cues import Cues, completed, cues_of, family
from chat.question.following import follow_up
from chat.question.query import (
    ASKING,
    DATES,
    EASILY_SET_OFF,
    FACETS,
    OF_A_DAY,
    Query,
    classify,
    recalled,
)
from chat.question.question import Question
from chat.question.words import STOP, Heard, hear

MAX_CHARACTERS = 2000
MAX_QUERIES = 3
_NOTHING: Mapping[str, Any] = {}
_ASKED_APART = ("identity", "unsupported", "disagree")
_TIMES = ("day", "span", "year", "month", "next", "now", "months")
_SHARED = ("my", "other", "spouse", "relative", "day", "date", "weekday", "birth", "varga")


def understand(question: str, thread: Mapping[str, Any] = _NOTHING) -> Question:
    """`thread` is the reader's notes from the turn before."""
    heard = hear(question[:MAX_CHARACTERS])
    whole = cues_of(heard)
    queries = _queries(heard) or [classify(whole)]
    if len(queries) == 1 and (last := recalled(thread.get("last"))):
        queries = [follow_up(heard, queries[0], last)]
    if len(queries) == 1 and "?" not in question and _is_news(queries[0]):
        queries = [Query("told", whole)]
    feelings = whole.values("feeling") if whole.fit("i|my") or len(heard) < 6 else ()
    if queries[0].cues.any("topic:career", "topic:study"):  # "I work in the ICU"
        feelings = tuple(mood for mood in feelings if mood != "ill")
    if "stray" in whole:
        queries[0] = Query(queries[0].kind, queries[0].cues.plus("stray"))
    return Question(tuple(queries[:MAX_QUERIES]), next(iter(feelings), ""))


def _is_news(query: Query) -> bool:
    """ "I moved flats last week" asks for no reading of that week."""
    tells = query.cues.fit("i|my stray !horoscope !forecast !chart !transit !planets !help")
    return tells and query.kind in ("today", "outlook", "unknown") and not query.cues.any(*ASKING)


def _queries(heard: Sequence[Heard]) -> list[Query]:
    """One query for each thing asked, or nothing if the text is best taken whole."""
    found: list[Query] = []
    remarks: list[Cues] = []
    if any("contrast" in each.cues for each in heard):
        return found
    for clause in _clauses(heard):
        cues = cues_of(clause)
        if found:
            cues = _carried_over(found[-1].cues, cues)
        if remarks and classify(cues).kind in OF_A_DAY and not cues.any(*DATES):
            # "I married in 2021. Which dasha was that?"
            cues = cues.plus(*remarks[-1].only(*DATES))
        query = classify(cues)
        if query.kind == "feeling":
            remarks.append(cues)
        if query.subject in ("", "unknown") and query.kind not in _ASKED_APART:
            continue
        if query.is_remark:
            remarks.append(cues)
        elif found and (merged := _merged(found[-1], query)):
            found[-1] = merged
        else:
            found.append(query)
    if [query.kind for query in found] == ["term"]:  # "I'm just tired. What is a dasha?"
        return found
    if len(found) < 2 and not (remarks and found and found[0].kind not in EASILY_SET_OFF[:3]):
        return []
    return [_with_later_context(query, found[-1]) for query in found]


def _clauses(heard: Sequence[Heard]) -> Iterator[list[Heard]]:
    clause: list[Heard] = []
    for at, each in enumerate(heard):
        if {STOP, "and"}.isdisjoint(each.cues) or _joins_a_list(heard, at):
            clause.append(each)
        elif clause:
            yield clause
            clause = []
    if clause:
        yield clause


def _joins_a_list(heard: Sequence[Heard], at: int) -> bool:
    """Whether an "and" stands between two of a kind: "Sun and Mercury", "sign and house"."""
    if not 0 < at < len(heard) - 1:
        return False
    following = next((h for h in heard[at + 1 : at + 3] if h.cues != ("my",)), heard[at + 1])
    sides = [{family(cue) for cue in each.cues} for each in (heard[at - 1], following)]
    facets = {"house", "rashi", *FACETS}
    return all(side & facets and "graha" not in side for side in sides) or any(
        all(name in side for side in sides) for name in ("graha", "ordinal", "start", "limb")
    )


def _carried_over(earlier: Cues, cues: Cues) -> Cues:
    """ "Where is my Saturn, and is it strong?" is about her Saturn in both halves."""
    if not cues.any(*_SHARED, "now", "transit"):
        cues = cues.plus(*earlier.only(*_SHARED))
    if "my" in cues:
        cues = cues.without("term")
    about_it = cues.any(*FACETS, "aspect", "house", "lord", "when", "end", "ingress")
    about_it = about_it and not cues.fit("my nakshatra")
    about_it = about_it or cues.fit("where now") or ("planets" in cues and "lagna" in earlier)
    if about_it and not cues.any("graha", "lagna", "rashi", "dasha", "topic") and not cues.houses:
        houses = (f"house:{house}" for house in earlier.houses)
        cues = cues.plus(*earlier.only("graha", "lagna", "rashi"), *houses)
        cues = cues.plus(*(() if "called" in cues else earlier.only("called", "people")))
        if "lord" in cues:
            cues = cues.plus(*earlier.only("nakshatra", "zodiac"))
        if earlier.houses:
            cues = cues.plus(*earlier.only("lord"))
        if cues.any("when", "end"):
            cues = cues.plus(*earlier.only("dasha", "level", "sade_sati", "transit", "now", "next"))
    return cues


def _merged(first: Query, second: Query) -> Query | None:
    """The two as one, where a single answer covers both."""
    both = Query(first.kind, completed(first.cues.plus(*second.cues.tags)))
    if {first.kind, second.kind} in ({"outlook", "reading"}, {"outlook", "timing"}):
        times, topic = (first, second) if first.kind == "outlook" else (second, first)
        return Query(topic.kind, topic.cues.plus(*times.cues.only(*_TIMES)))
    if first.kind != second.kind:
        subsumed = first.kind in ("match", "western", "certainty") or second.kind == "overview"
        subsumed = subsumed or (second.kind == "outlook" and not second.cues.any(*_TIMES))
        return first if subsumed else None
    if first.about_other != second.about_other:
        return None
    if first.kind == "dasha" and ("next" in first.cues) != ("next" in second.cues):
        return None
    if first.kind == "placement" and first.cues.grahas != second.cues.grahas:
        return None
    return both


def _with_later_context(query: Query, last: Query) -> Query:
    """ "Lagna and Moon in my navamsa" names the chart only at the end."""
    if query is not last and "varga" in last.cues and query.cues.fit("!personal !varga"):
        return classify(query.cues.plus(*last.cues.only("varga")))
    return query
