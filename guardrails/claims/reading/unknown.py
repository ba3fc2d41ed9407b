"""Values given for what we do not compute. To name such a thing, or to decline it, is no claim."""

from collections.abc import Iterator
from dataclasses import replace

from charts.language.words import word_lists
from guardrails.claims.claims import Claim, Uncomputed
from guardrails.claims.parsing.clauses import Clause, Mood
from guardrails.claims.parsing.phrase import ATTRIBUTES, Phrase, every
from guardrails.claims.parsing.roles import contains
from guardrails.claims.reading.context import Context
from guardrails.claims.reading.referents import person

_VALUES = ATTRIBUTES | {"graha", "period", "number", "score", "date", "clock", "length", "pair"}
_IN_FORCE = ("forms", "running", "absent", "cancelled")


def uncomputed(cut: list[Clause], context: Context) -> Iterator[Claim]:
    for at, clause in enumerate(cut):
        for place in clause.places("uncomputed"):
            # A label, or an opening such as "In numerology,", is about what follows it.
            is_label = at == 0 and len(clause.places("word")) <= 1 and len(cut) > 1
            whole = clause
            if is_label and not clause.has("be", "have", *_VALUES):
                whole = replace(cut[1], phrases=clause.phrases + cut[1].phrases)
            if _is_given(whole, place, context):
                yield Claim(Uncomputed(clause[place].key), clause[place], "")


def _is_given(clause: Clause, at: int, context: Context) -> bool:
    name = clause[at]
    is_hers = bool(person(name))
    is_open = clause.mood in (Mood.ASKED, Mood.CONDITION) or clause.has("reported", "would")
    if is_open or contains(" ".join(phrase.text for phrase in clause.phrases), "declining"):
        return False
    if word_lists("uncomputed").get(name.key, {}).get("dated"):
        return _is_dated(clause, at)
    if clause.mood in (Mood.GENERAL, Mood.SUPPOSED) and not (is_hers or clause.is_personal):
        return False
    is_addressed = clause.is_personal or clause.has("you", "person") or is_hers
    if not is_addressed and (context.question.terms or context.section.is_general):
        return clause.has("number", "date") and clause.mood is Mood.ASSERTED
    is_had = clause[at - 1].kind in ("neg", "colon")
    is_had = is_had or any(p.text in ("have", "has") for p in clause.phrases[max(at - 3, 0) : at])
    is_had = is_had or clause.has(*_IN_FORCE) or "chart" in clause.keys("scope")
    is_had = is_had or (clause.has("you") and clause.phrases[-1].kind == "be")
    after = clause[at + 1 + (clause[at + 1].kind == "points")]
    is_told = is_hers and after.kind in ("be", "colon", "placed")
    is_told = is_told or (after.kind == "colon" and clause[at + 2].kind in ("yes", "neg", "forms"))
    is_formed = clause.has("forms") and context.is_personal and "yoga" in f"{name.key} {name.text}"
    return clause.has(*_VALUES) or is_told or is_formed or (is_had and is_addressed)


def _is_dated(clause: Clause, at: int) -> bool:
    """ "By Diwali 2027" only tells the season."""
    near: list[Phrase] = every(clause.phrases, "date", "clock", "sign", "house", "nakshatra")
    is_season = clause[at - 1].kind in ("about", "after", "until", "from", "roughly")
    is_season = is_season or clause[at + 1].kind in ("until_post", "after", "roughly")
    is_exact = any(p.kind != "date" or not p.key.startswith(("year", "relative")) for p in near)
    return is_exact and not is_season
