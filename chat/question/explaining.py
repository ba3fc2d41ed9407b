"""Which explanation a question asks for: of a term, a convention, or how far to trust it all."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from charts.language import conventions
from charts.language.messages import read
from charts.language.patterns import Patterns
from charts.language.spelling import fold
from charts.language.words import word_lists
from chat.question.cues import Cues, completed, cues_of
from chat.question.parts import asking_parts
from chat.question.query import Query, classify
from chat.question.question import Question
from chat.question.rules import MAX_CHARACTERS
from chat.question.words import DATA, hear, naming

_TABLES = read(DATA / "explain.toml")
_MOST_TERMS = 2
_LEFT_ALONE = ("again", "remember", "forget")
# These would answer about a planet or the chart at large, passing over the term that she named.
_NEIGHBOURS = ("unknown", "positions", "placement", "signs", "lagna")
# The rules that choose these are exact, so a term in the question does not overrule them.
_SETTLED = ("rule_of_thumb", "in_general", "western", "conventions", "science", "certainty")
# "A pandit says that she is manglik. Is it true?" doubts the pandit, and the chart can settle it.
_HEARSAY = (
    "about:elsewhere about:real my|i|other|spouse|relative"
    " !topic:love|topic:career|topic:money|topic:children"
    " !why !define !cancel !about:age !about:partial !about:rule"
)
_CHECKABLE = frozenset({"manglik", "sade_sati", "yoga"})


def with_explanation(
    heard: Question, text: str, likeliest_act: str, last: Query | None = None
) -> Question:
    """`heard` as it was, unless it asks for an explanation. The heads chose `likeliest_act`."""
    first, text = heard.queries[0], text[:MAX_CHARACTERS]
    if first.kind in _LEFT_ALONE:
        return heard
    cues = _cues(text).plus(f"heard:{first.act}")
    found = _by_rule(cues, "always") or (last and _of_the_last_term(first, cues, last))
    # The rules take "is Rahu a real planet?" for a question about her own Rahu.
    is_general = likeliest_act == "explain" and not cues.any("my", "now", "dated")
    if found is None and (first.act == "explain" or is_general):
        found = _of_explain(heard, cues, text)
    elif found is None and first.kind == "doshas" and "nakshatra" in cues:  # "a dosha in her star"
        found = Query("called_chart", first.cues.plus(*naming("newborn.gandamoola")))
    elif found is None and first.act == "fact" and first.kind in _NEIGHBOURS:
        found = _not_worked_out(first, cues)
    if found and found.kind == "term" and cues.fit(_HEARSAY):
        claim = classify(cues.without("term", "heard", "about"), _CHECKABLE)
        if claim.kind in _CHECKABLE:
            return replace(
                heard, queries=(Query(claim.kind, claim.cues.plus("act:fact")),), choices=()
            )
    hers = (each for each in heard.queries[1:] if each.act == "fact" and "my" in each.cues)
    return replace(heard, queries=(found, *hers), choices=()) if found else heard


def _of_the_last_term(first: Query, cues: Cues, last: Query) -> Query | None:
    """ "How is that formed?" and "why is it needed?" name no term of their own."""
    is_lost = first.kind in ("unknown", "reading", "decide") and not first.area
    is_own = any(_rank(key) < 2 for key in _named(cues))
    if "about:formed" not in cues or not is_lost or is_own or last.act not in ("fact", "almanac"):
        return None
    keys = [key for key in _terms(last.cues, last.cues) if _rank(key) < 2]
    return Query("term", Cues(("act:explain", f"term:{keys[0]}"))) if keys else None


def _not_worked_out(asked: Query, cues: Cues) -> Query | None:
    """ "Which planets have digbala?", while no subject goes by that name."""
    keys = [key for key in cues.values("named") if _rank(key) == 0]
    if "methods.functional" in keys:
        return Query("helpers", asked.cues)
    if not keys or "called" in cues:
        return None
    return Query("unsupported", asked.cues.plus(f"named:{keys[0]}"))


def _of_explain(heard: Question, cues: Cues, text: str) -> Query | None:
    first = heard.queries[0]
    is_season = any(key.startswith("festivals.season") for key in cues.values("called"))
    if is_season and cues.fit("end|when !define !why"):  # "Kharmas is over, isn't it?"
        return Query("festival", cues.without("term", "heard").plus("act:almanac"))
    if found := _by_rule(cues, "rules"):
        return found
    asked = Cues(tuple(tag for part in asking_parts(text) for tag in _cues(part).tags))
    keys = _terms(asked, cues)
    is_plain = "stray" not in cues and (first.kind in _SETTLED or "term" in first.cues)
    if (is_plain or first.kind in _SETTLED) and not (keys and _rank(keys[0]) == 0):
        return None
    if not keys:
        return None if first.kind != "term" else Query("unknown", Cues(("act:explain",)))
    # We have the word, but perhaps not what she asked about it.
    is_naming = keys[0].removeprefix("glossary.") in _TABLES["naming"]
    wants_more = is_naming or not asked.any("about:meaning", "define")
    is_near = _rank(keys[0]) > 1 and "stray" in asked and wants_more
    tags = ("act:explain", *(f"term:{key}" for key in keys), *["nearly"] * is_near)
    return Query("term", Cues((*tags, *cues.only("language"))))


def _cues(text: str) -> Cues:
    folded = fold(text)
    concepts = (f"about:{key}" for key, each in _concepts().items() if each.found_in(folded))
    named = (f"convention:{each}" for each in conventions.named_in(text))
    cues = completed(cues_of(hear(text))).plus(*concepts, *named)
    # The short word for a sub-period is also the everyday word for a difference.
    return cues.without("dasha", "level") if cues.fit("about:differ !about:dasha") else cues


def _by_rule(cues: Cues, table: str) -> Query | None:
    answer = next((answer for answer, pattern in _TABLES[table] if cues.fit(pattern)), None)
    if answer is None:
        return None
    kept = cues.without("term", "heard", "feeling", "topic", "marry", "children", "bond")
    if "." in answer:
        return Query("term", kept.plus("act:explain", *(f"term:{k}" for k in answer.split())))
    return Query(answer, kept.plus("act:explain"))


def _terms(asked: Cues, whole: Cues) -> list[str]:
    """The most particular ones named, in the question itself for choice."""
    in_question = list(_named(asked))
    ranked = {key: (_rank(key), key not in in_question) for key in (*in_question, *_named(whole))}
    best = min(ranked.values(), default=None)
    keys = [key for key, rank in ranked.items() if rank == best]
    if asked.any("contrast", "about:differ"):
        keys += [key for key in in_question if key not in keys and _rank(key) < 3]
    return keys[: _MOST_TERMS if asked.any("and", "or", "contrast", "about:differ") else 1]


def _named(cues: Cues) -> Iterator[str]:
    yield from cues.values("named")
    yield from (f"yoga.{key}" for key in cues.values("yoga"))
    yield from (f"glossary.house_{house}" for house in cues.houses)
    yield from (f"star.{star}" for star in cues.values("star"))
    for koota in cues.values("koota"):
        is_dosha = "doshas" in cues and koota in ("nadi", "gana", "bhakoot")
        yield f"{'dosha' if is_dosha else 'koota'}.{koota}"
    yield from (key for pattern, key in _TABLES["terms"].items() if cues.fit(pattern))
    yield from (f"called.{key}" for key in cues.values("called"))
    if cues.fit("hora !varga !chart"):
        yield "called.hours.hora"


def _rank(key: str) -> int:
    """0 for the most particular."""
    family, _, name = key.partition(".")
    if family in ("methods", "customs"):
        return 0
    if family == "glossary" and name in _TABLES["commonplace"]:
        return 3
    return 2 if family == "star" or (family == "glossary" and name in _TABLES["broad"]) else 1


@cache
def _concepts() -> dict[str, Patterns]:
    return {key: Patterns(each) for key, each in word_lists("explain").items()}
