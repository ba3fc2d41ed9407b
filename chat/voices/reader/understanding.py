"""What a question asks for. Pure, and quick enough to run before anything else in a turn."""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from chat.voices.reader.cues import Cues, completed, cues_of, family
from chat.voices.reader.words import DATA, STOP, Heard, hear

MAX_CHARACTERS = 2000
MAX_QUERIES = 3
_NOTHING: Mapping[str, Any] = {}
_TALK = ("unknown", "greeting", "thanks", "okay", "bye", "help", "more", "why", "again", "feeling")
# Kinds that a passing word can set off, as in "my exam is tomorrow" or "we won last year".
_EASILY_SET_OFF = ("today", "outlook", "overview", "reading", "term")
_ASKING = ("what", "which", "how", "when", "where", "why", "yes_no", "future", "decide", "define")
_DATES = ("date", "day", "month", "year", "age")
_TIMES = ("day", "span", "year", "month", "next", "now", "months")
# What a follow-up may swap in the last question: "and Venus?", "what about the 5th?"
_SWAPPED = (
    ("graha", "lagna", "rashi"),
    ("house",),
    ("topic", "marry", "children"),
    ("varga",),
    ("yoga",),
    ("day", "date", "weekday", "span", "year", "month", "now"),
    ("other", "spouse", "relative", "my"),
)
_OF_A_DAY = ("today", "outlook", "panchang", "transit", "sky", "sky_retrograde", "dasha", "reading")
_FACETS = ("zodiac", "nakshatra", "pada", "degree", "dignity", "combust", "retrograde")
_SHARED = ("my", "other", "spouse", "relative", "day", "date", "weekday", "birth", "varga")


@dataclass(frozen=True, slots=True)
class Query:
    kind: str
    cues: Cues = field(default_factory=Cues)

    @property
    def about_other(self) -> bool:
        """Whether it is about the second person's chart."""
        if self.kind in ("reading", "timing", "overview"):
            patterns = (
                "other !my",
                "spouse chart !future !topic",
                "relative:owner",
                "relative chart",
                "spouse:owner !future !topic:love",
            )
            return any(map(self.cues.fit, patterns))
        return self.cues.any("other", "spouse", "relative") and _kinds()[self.kind][1] == "chart"

    @property
    def needs_chart(self) -> bool:
        """Whether it cannot be answered without her own."""
        if self.kind in ("transit", "ingress"):
            return "my" in self.cues
        return _kinds()[self.kind][1] != "none" and not self.about_other

    @property
    def needs_both(self) -> bool:
        return _kinds()[self.kind][1] == "both"


@dataclass(frozen=True, slots=True)
class Ask:
    queries: tuple[Query, ...]
    feeling: str = ""  # low, worried, stuck or glad, where she has said how she feels

    @property
    def language(self) -> str:
        """The one that she asked to be answered in, if any."""
        return next((each for query in self.queries for each in query.cues.values("language")), "")

    @property
    def subjects(self) -> frozenset[str]:
        return frozenset(_kinds()[query.kind][0] for query in self.queries) - {""}

    @property
    def simple(self) -> bool:
        """A greeting, thanks or small talk."""
        return not self.subjects

    @property
    def needs_chart(self) -> bool:
        return any(query.needs_chart for query in self.queries)

    @property
    def only_facts(self) -> bool:
        """Whether it asks for facts of the chart or the sky, and speaks of nothing else."""
        asks_more = ("stray", "topic", "feeling", "decide", "define", "future")
        return not self.subjects & {"topic", "unknown"} and not any(
            query.cues.any(*asks_more) for query in self.queries
        )

    @property
    def needs_partner(self) -> bool:
        # A bare "his" may mean the only chart there is, which the voice can tell and we cannot.
        return any(
            query.needs_both or (query.about_other and "spouse" in query.cues)
            for query in self.queries
        )


def understand(question: str, thread: Mapping[str, Any] = _NOTHING) -> Ask:
    """`thread` is the reader's notes from the turn before."""
    heard = hear(question[:MAX_CHARACTERS])
    whole = cues_of(heard)
    queries = _queries(heard) or [classify(whole)]
    if len(queries) == 1 and (last := recalled(thread.get("last"))):
        queries = [_follow_up(heard, queries[0], last)]
    feelings = whole.values("feeling") if whole.fit("i|my") or len(heard) < 6 else ()
    if "stray" in whole:
        queries[0] = Query(queries[0].kind, queries[0].cues.plus("stray"))
    return Ask(tuple(queries[:MAX_QUERIES]), next(iter(feelings), ""))


def classify(cues: Cues) -> Query:
    cues = completed(cues)
    kind = next((kind for kind, pattern in _rule_file()["rules"] if cues.fit(pattern)), "unknown")
    return Query(kind, cues)


def noted(query: Query) -> list[str]:
    """A query as JSON, for the thread."""
    return [query.kind, *query.cues.tags]


def recalled(note: Sequence[str] | None) -> Query | None:
    return Query(note[0], Cues(tuple(note[1:]))) if note and note[0] in _kinds() else None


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
        if remarks and classify(cues).kind in _OF_A_DAY and not cues.any(*_DATES):
            # "I married in 2021. Which dasha was that?"
            cues = cues.plus(*remarks[-1].only(*_DATES))
        query = classify(cues)
        if query.kind in _TALK:
            continue
        if query.kind in _EASILY_SET_OFF and _is_remark(cues):
            remarks.append(cues)
        elif found and (merged := _merged(found[-1], query)):
            found[-1] = merged
        else:
            found.append(query)
    if len(found) < 2 and not (remarks and found and found[0].kind not in _EASILY_SET_OFF[:3]):
        return []
    return [_with_later_context(query, found[-1]) for query in found]


def _is_remark(cues: Cues) -> bool:
    dated = cues.any(*_DATES) and cues.any("my", "topic")
    return (dated or cues.any("stray", "i", "past")) and not cues.any(*_ASKING)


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
    facets = {"house", "rashi", *_FACETS}
    return all(side & facets and "graha" not in side for side in sides) or any(
        all(name in side for side in sides) for name in ("graha", "ordinal", "start", "limb")
    )


def _carried_over(earlier: Cues, cues: Cues) -> Cues:
    """ "Where is my Saturn, and is it strong?" is about her Saturn in both halves."""
    if not cues.any(*_SHARED, "now", "transit"):
        cues = cues.plus(*earlier.only(*_SHARED))
    if "my" in cues:
        cues = cues.without("term")
    about_it = cues.any(*_FACETS, "aspect", "house", "lord", "when", "end", "ingress")
    about_it = about_it and not cues.fit("my nakshatra")
    about_it = about_it or cues.fit("where now") or ("planets" in cues and "lagna" in earlier)
    if about_it and not cues.any("graha", "lagna", "rashi", "dasha", "topic") and not cues.houses:
        houses = (f"house:{house}" for house in earlier.houses)
        cues = cues.plus(*earlier.only("graha", "lagna", "rashi"), *houses)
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


def _follow_up(heard: Sequence[Heard], query: Query, last: Query) -> Query:
    cues = query.cues
    if ("short" not in cues and query.kind != "unknown") or "stray" in cues:
        return query
    said = {family(tag) for each in heard for tag in each.cues}
    said -= {"and", "also", STOP, "what", "how", "okay", "ignore", "on", "number", "thanks"}
    if said & {"next", "previous"} and said <= {
        "next",
        "previous",
        "when",
        "which",
        "start",
        "past",
        "future",
    }:
        return _stepped(last, cues)
    if said and said <= {"when", "end", "start", "future", "past", "ingress"}:
        asked = last.cues.without("end", "start", "yes_no").plus("when", *cues.only(*said))
        return classify(asked)
    if query.kind == "term" and "define" in cues:
        return query
    if swapped := _swapped(last, cues, said - {"ordinal", "month"}, heard):
        return swapped
    words = {word for each in heard for word in each.words}
    refers_back = not words.isdisjoint(("it", "its", "that", "there", "wo", "woh", "वह", "वो"))
    facet_alone = bool(said) and said <= {*_FACETS, "house", "lord", "which", "where", "placed"}
    if (refers_back or facet_alone) and not cues.any("graha", "lagna", "house_number", "more"):
        houses = (f"house:{house}" for house in last.cues.houses)
        points = last.cues.only("graha", "lagna", "rashi", "other", "spouse", "my", "varga")
        if cues.any(*_FACETS, "house", "lord", "aspect", "conjunct", "with", "planets", "where"):
            moving = last.cues.only("now", "day", "transit")
            points += {"lord": ("lord",), "placement": ("birth",)}.get(last.kind, ())
            return classify(cues.without("term").plus(*points, *moving, *houses))
    return query


def _swapped(last: Query, cues: Cues, said: set[str], heard: Sequence[Heard]) -> Query | None:
    """The last question about something else, if that is all that was said."""
    if said - {name for group in _SWAPPED for name in group} - {"next", "yogas", "now"}:
        return None
    continues = any({"and", "also"} & set(each.cues) for each in heard) or len(heard) <= 3
    groups = [group for group in _SWAPPED if any(cues.values(name) for name in group)]
    if cues.any("other", "spouse") or (not groups and "my" in cues and len(said) == 1):
        groups.append(_SWAPPED[-1])
    if not groups or not continues:
        return None
    if _SWAPPED[5] in groups and (last.kind not in _OF_A_DAY or cues.fit("my day|span")):
        return None
    if _SWAPPED[3] in groups and last.kind not in ("placement", "lagna", "house", "lord", "varga"):
        return None
    same_sort = all(last.cues.any(*group) or group in _SWAPPED[3:] for group in groups)
    if not same_sort and not (last.kind in ("dasha", "varga") and cues.grahas):
        return None
    dropped = (name for group in groups for name in group)
    kept = last.cues.without(*dropped, "yes_no", "sign", "star", "next", "previous", "step")
    if cues.grahas and last.kind == "placement":
        kept = kept.without("house").plus(*(["house"] if last.cues.any("house") else []))
    if last.kind == "term":
        return classify(cues_of([Heard(("define",), ("define",)), *heard]))
    return classify(kept.plus(*cues.without("term", "short").tags))


def _stepped(last: Query, cues: Cues) -> Query:
    """ "And the next one?" moves one further from wherever the last answer stood."""
    stood = sum(last.cues.numbers("step")) or ("next" in last.cues) - ("previous" in last.cues)
    step = stood + (1 if "next" in cues else -1)
    kept = last.cues.without("next", "previous", "step", "yes_no", "end", "start", "now")
    direction = ("next",) if step > 0 else ("previous",) if step < 0 else ()
    if last.kind in ("transit", "ingress"):
        return Query("ingress", kept.plus(f"step:{step}", *direction))
    if last.kind in ("today", "panchang"):
        day = sum(kept.numbers("day")) + (1 if "next" in cues else -1)
        return Query(last.kind, kept.without("day").plus(f"day:{day}"))
    if last.kind in ("dasha", "sade_sati", "outlook", "station"):
        return Query(last.kind, kept.plus(f"step:{step}", *direction))
    return Query("more", cues)


@cache
def _rule_file() -> dict[str, Any]:
    return tomllib.loads((DATA / "rules.toml").read_text(encoding="utf-8"))


def _kinds() -> dict[str, list[str]]:
    kinds: dict[str, list[str]] = _rule_file()["kinds"]
    return kinds
