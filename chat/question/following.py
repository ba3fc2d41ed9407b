"""A follow-up, read in the light of the question before it."""

from collections.abc import Sequence

from chat.question.cues import Cues, cues_of, family
from chat.question.query import FACETS, OF_A_DAY, Query, classify
from chat.question.words import STOP, Heard, hear, little_words

# What a follow-up may swap in the last question: "and Venus?", "what about the 5th?"
_SWAPPED = (
    ("graha", "lagna", "rashi"),
    ("house",),
    ("topic", "marry", "children"),
    ("called", "people"),
    ("varga",),
    ("yoga",),
    ("day", "date", "weekday", "span", "year", "month", "now"),
    ("other", "spouse", "relative", "my"),
)
_LONGEST = 10  # words and marks
_ASIDES = frozenset(
    {"and", "also", STOP, "what", "how", "okay", "ignore", "on", "number", "thanks"}
)
# Cues that put a question without saying what it is about.
_FRAME = frozenset(
    {"which", "when", "where", "why", "count", "yes_no", "past", "future", "my", "i", "other"}
    | {"or", "not", "from", "with", "now", "start", "end", "next", "previous", "ingress"}
    | {"define", "indefinite", "more", "weigh", "decide", "cancel", "good_time", "remedy"}
)
_SOMEBODY = ("my", "i", "other", "spouse", "relative", "both")
_NAMED_BY_A_CUE = ("dasha", "sade_sati", "manglik", "yogas")
_TROUBLE = "feeling|share:low !feeling:glad"
_REMEDIED = ("manglik", "sade_sati", "doshas")


def points_back(text: str) -> bool:
    """Whether a message is only about "it", as "how long will it go on?" is."""
    heard = hear(text[:200])
    cues = cues_of(heard)
    is_bare = _said(heard) <= _FRAME and not cues.any("stray", *_SOMEBODY)
    return len(heard) <= _LONGEST and is_bare and _has_pronoun(heard)


def follow_up(heard: Sequence[Heard], query: Query, last: Query) -> Query:
    cues = query.cues
    if "stray" in cues or (len(heard) > _LONGEST and query.kind != "unknown"):
        return query
    if last.kind in _NAMED_BY_A_CUE:  # "yes" can lead to one without its word being said
        last = Query(last.kind, last.cues.plus(last.kind))
    said = _said(heard)
    if said <= _FRAME and (about_it := _about_it(heard, query, last, said)):
        return about_it
    if ("short" not in cues and query.kind != "unknown") or cues.fit("term define"):
        return query
    if swapped := _swapped(last, cues, said - {"ordinal", "month"}, heard):
        return swapped
    # "Who rules mine?", after a house has been explained.
    rest = said - {"my"} if last.kind == "term" else said
    facet_alone = bool(rest) and rest <= {*FACETS, "house", "lord", "which", "where", "placed"}
    if (_has_pronoun(heard) or facet_alone) and not cues.any("graha", "lagna", "house_number"):
        return _facet(query, last) or query
    return query


def _said(heard: Sequence[Heard]) -> set[str]:
    return {family(tag) for each in heard for tag in each.cues} - _ASIDES


def _has_pronoun(heard: Sequence[Heard]) -> bool:
    return any(word in little_words("pronoun") for each in heard for word in each.words)


def _about_it(heard: Sequence[Heard], query: Query, last: Query, said: set[str]) -> Query | None:
    """For a question that names no subject of its own."""
    cues = query.cues
    if "remedy" in cues or ("decide" in cues and last.kind in _REMEDIED):
        return Query("remedy", cues.plus(*last.cues.only("graha", *_REMEDIED)))
    if "cancel" in cues and last.kind in ("manglik", "both_manglik", "yoga"):
        return Query(last.kind, last.cues.without("yes_no").plus("cancel"))
    if cues.any("weigh", "decide") and "when" not in cues:
        return Query("weigh" if "weigh" in cues else "advice", cues)
    if last.kind == "term" and cues.any("my", "i"):  # "which one am I in?"
        return Query("more", cues)
    if cues.any("next", "previous") and not cues.any("my", "i"):
        return _stepped(last, cues)
    if cues.any("when", "end", "start", "ingress", "good_time") and not cues.any("my", "i"):
        if last.kind in ("feeling", "share") and last.cues.fit(_TROUBLE):
            return Query("feeling", last.cues.plus("feeling:low", "when"))
        timed = ("when", *cues.only("end", "start", "future", "past", "ingress"))
        return classify(last.cues.without("end", "start", "yes_no", "term").plus(*timed))
    if "why" in cues:
        return Query("why", cues)
    if said == {"other", "where"} and not last.about_other:  # a graha is often "he"
        return last
    if said == {"which"} and last.kind == "house":  # "who's in it?"
        return last
    asks_meaning = "define" in cues or (
        not said and cues.any("what", "how") and _has_pronoun(heard)
    )
    if asks_meaning and "more" not in cues and last.kind != "term":
        return Query("meaning", cues)
    if cues.fit("other future") and "topic:love" in last.cues:  # "what will he be like?"
        return Query("reading", Cues(("topic:love", "future", "what")))
    if query.kind == "unknown" and "where" not in cues and (said - set(_SOMEBODY)):
        return Query("more", cues) if _has_pronoun(heard) or "which" in cues else None
    return None


def _facet(query: Query, last: Query) -> Query | None:
    """ "Is it strong?", "who rules it?", "which pada?" """
    cues = query.cues
    asks = (*FACETS, "house", "lord", "aspect", "conjunct", "with", "planets", "where")
    if "more" in cues or not cues.any(*asks):
        return None
    points = last.cues.only("graha", "lagna", "rashi", "other", "spouse", "my", "varga")
    if cues.fit("dignity !dignity:exalted") and last.subject not in ("placement", "varga", "term"):
        return Query("weigh", cues)
    points += {"lord": ("lord",), "placement": ("birth",)}.get(last.kind, ())
    if cues.fit("lord !house !zodiac"):
        points += last.cues.only("nakshatra")
    houses = (f"house:{house}" for house in last.cues.houses)
    moving = last.cues.only("now", "day", "transit")
    return classify(cues.without("term").plus(*points, *moving, *houses))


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
    if _SWAPPED[6] in groups and (last.kind not in OF_A_DAY or cues.fit("my day|span")):
        return None
    if _SWAPPED[4] in groups and last.kind not in ("placement", "lagna", "house", "lord", "varga"):
        return None
    same_sort = all(last.cues.any(*group) or group in _SWAPPED[4:] for group in groups)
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
    if last.kind in ("today", "panchang", "hours", "balas"):
        day = sum(kept.numbers("day")) + (1 if "next" in cues else -1)
        return Query(last.kind, kept.without("day").plus(f"day:{day}"))
    if last.kind in ("dasha", "sade_sati", "outlook", "station", "festival", "called_chart"):
        return Query(last.kind, kept.plus(f"step:{step}", *direction))
    return Query("more", cues)
