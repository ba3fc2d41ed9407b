"""Which body each sign, house, degree or dignity in a clause is said of."""

from dataclasses import replace

from guardrails.claims.claims import At, Degree, Has, Related, Test
from guardrails.claims.parsing.clauses import Clause, Mood
from guardrails.claims.parsing.phrase import ATTRIBUTES, BODIES, NAMED, NOTHING, PLACES, Phrase
from guardrails.claims.parsing.roles import role
from guardrails.claims.reading.context import Context, Said, Topic
from guardrails.claims.reading.linking import in_chart_of
from guardrails.claims.reading.referents import is_human, person, points
from guardrails.claims.reading.relations import (
    CARRIED,
    Link,
    describes,
    is_lagna_as_place,
    is_source_place,
)

_PREPOSITIONS = frozenset({"in", "on", "placed", "enter", "moving", "end", "lasts", "colon", "be"})
# What may lead up to an attribute in a clause whose subject was left unsaid.
_LEADING = (
    _PREPOSITIONS
    | ATTRIBUTES
    | {"neg", "time", "scope", "varga", "roughly", "sign_word", "star_word", "of", "to", "maybe"}
    | {"label", "from", "origin", "date", "open", "close", "dash", "in_post", "of_post", "about"}
    | {"until", "from_post", "there", "forms", "would", "conjunct", "with", "house_word"}
)
_PREDICATES = frozenset(
    {"word", "holds", "have", "rules", "ruled_by", "placed", "poss", "general", "forms", "applied"}
    | {"empty", "receives", "touches", "colon", "lasts"}
)
_MOST_WORDS_APART = 3


def bodies(clause: Clause, found: list[Link]) -> list[int]:
    """The phrases that attributes can belong to."""
    named = [at for at in clause.places(*BODIES) if not is_human(clause, at)]
    others = [at for at in named if not is_lagna_as_place(clause, at)]
    # "Aries is on your lagna" is about the lagna itself.
    named = others if others or not clause.has("sign") else named
    real = [at for at in named if clause[at].kind != "pronoun"]
    named = [at for at in named if at in real or clause[at + 1].kind != "holds"]
    acting = {link.agent for link in found}
    # Beside a named graha, "it" is usually idle: "it is Mars that sits in Leo".
    return [at for at in named if at in real or not real or at in acting or _leads(clause, at)]


def _leads(clause: Clause, at: int) -> bool:
    return clause[at + 1].kind in _PREPOSITIONS and clause[at + 2].kind in ATTRIBUTES | {"in"}


def body_of(clause: Clause, at: int, candidates: list[int], found: list[Link]) -> int | None:
    if (described := describes(clause, at)) is not None:
        return described
    if _is_only_mentioned(clause, at):
        return None
    if is_source_place(clause, at) and found:
        return None if found[0].agent == CARRIED else found[0].agent
    before = [place for place in candidates if place < at]
    after = [place for place in candidates if place > at and clause[place - 1].kind != "ruled_by"]
    after = [
        p
        for p in after
        if not any(x.agent == p and clause[x.verb].kind == "ruled_by" for x in found)
    ]
    if len(before) > 1 and clause[before[-1] + 1].kind in ("on_post", "from_post", "conjunct"):
        before.pop()
    elif len(before) > 1 and clause[before[-1]].text == "sign_word":
        # "Saturn leaves your Moon sign for Aries".
        before = before[:-1] if clause[before[-1] - 1].kind == "end" else before
    for body in (*before[-1:], *after[:1]):
        if _is_within_reach(clause, body, at):
            return body
    return None


def _is_only_mentioned(clause: Clause, at: int) -> bool:
    """ "The themes of the 7th house" and "7th-house matters" place nothing."""
    phrase, before, after = clause[at], clause[at - 1], clause[at + 1]
    if phrase.kind not in PLACES:
        return False
    if (
        after.kind == "from"
        and phrase.kind == "house"
        and clause[at + 2].kind not in ("date", "scope", "sign", "house")
    ):
        return True
    if "bindus" in clause.keys("points") and (
        before.kind in ("points", "to") or after.kind == "on_post"
    ):
        return True  # "Mars gives 5 bindus to the 7th"
    if before.kind == "of":
        return clause[at - 2].kind == "word" and phrase.kind == "house"
    if before.kind == "about":
        return not (before.text == "between" or clause.has("end"))
    if after.kind == "of_post":
        return phrase.kind == "house" and clause[at + 2].kind == "word"
    return after.kind == "matters"


def _is_within_reach(clause: Clause, body: int, at: int) -> bool:
    between = clause.kinds_between(body, at)
    is_measured = "distance" in between and between[-2:] != ["apart", "in"]
    if NAMED.intersection(between) - {"yoga", "dosha"} or is_measured:
        return False
    words, phrase = between.count("word"), clause[at]
    is_governed = clause[at - 1].kind in _PREPOSITIONS or clause[at + 1].kind == "in_post"
    is_qualified = clause[at - 1].kind == "word" and clause[at - 2].kind == "in"
    is_governed = is_governed or (is_qualified and phrase.kind == "sign")
    if phrase.kind == "there":
        is_idle = phrase.text in role("here") or body > at
        is_unplaced = clause[body].kind == "pronoun" and clause[body + 1].kind == "word"
        if body > at and (phrase.text == "here" or is_unplaced):
            return False
        is_idle = is_idle or clause.mood is Mood.ASKED
        return words <= (0 if is_idle or "be" in between else 1) and (
            "have" not in between or "moving" in between
        )
    if clause[body].kind == "pronoun":
        is_said = is_governed or phrase.kind not in PLACES or not words or "with" in between
        is_said = is_said and (body < at or is_governed)
        return is_said and words <= 1 and "you" not in between[1:]
    if body > at and "open" in between and clause[body].of:
        return False
    if body > at:
        return words <= _MOST_WORDS_APART - 1 and not {"about", "of"} & {clause[body - 1].kind}
    return words <= _MOST_WORDS_APART + 2 * is_governed


def continues_subject(clause: Clause, at: int) -> bool:
    """Whether an attribute, in a clause with no body, goes on about the one before."""
    before, phrase = clause.phrases[:at], clause[at]
    if _is_only_mentioned(clause, at):
        return False
    if at > 1 and phrase.kind == before[0].kind == "house" and before[-1].kind == "be":
        return False  # "the 2nd is the house of speech"
    others = [p for p in before if p.kind not in _LEADING]
    if (
        any(p.kind != "word" or p.owner == "you" or (p.det and at > 2) for p in others)
        or len(others) > 2
    ):
        return False
    if (
        clause[at - 1].kind in _PREPOSITIONS | {"from", "of", "to"}
        or clause[at + 1].kind == "in_post"
    ):
        rest = clause.phrases[at + 1 :]
        return not any(p.kind in ("planet_word", "count", "empty") for p in (*before, *rest))
    if clause[at - 1].kind == "with":
        return False
    return is_bare(clause, at) and (not others or phrase.kind != "house" or bool(phrase.owner))


def is_bare(clause: Clause, at: int) -> bool:
    """Whether an attribute is not the subject of what follows it."""
    after = clause[at + 1]
    if clause[at].kind not in PLACES:
        return after.kind not in ("word", "planet_word", "be") or clause[at + 2] is NOTHING
    if after.kind == "be":
        return clause[at + 2] is NOTHING
    return after.kind not in _PREDICATES


def tests(phrase: Phrase, clause: Clause, context: Context) -> tuple[Test, ...]:
    """What an attribute says. Any one of the tests will do."""
    if phrase.kind == "degree":
        return (Degree(*phrase.amounts),)
    if phrase.kind in ("dignity", "state", "pada", "element", "modality"):
        return tuple(Has(phrase.kind, member.key) for member in phrase.members)
    return tuple(At(point) for point in points(phrase, clause, context))


def said_of(subject: Topic, clause: Clause, at: int, body: Phrase, context: Context) -> list[Said]:
    """What one attribute, or a list of them, says of a subject."""
    phrase = clause[at]
    members = phrase.members if phrase.key == "and" else (phrase,)
    options = [tests(member, clause, context) for member in members]
    if len(members) > 1:
        is_inside = clause.has("in", "in_post") and phrase.kind in PLACES
        if len(subject.each) == 1 and is_inside and (len(members) > 2 or clause.has("moving")):
            return []  # a route or a rule, since nothing is in them all
        if len(members) == len(subject.each) and not clause.has("axis", "mutual", "exchange"):
            paired = zip(subject.each, options, members, strict=True)
            return [Said(replace(subject, each=(e,)), o, m, at, body) for e, o, m in paired]
        if len(subject.each) > 1 or clause.has("about", "maybe", "enter"):
            options = [tuple(test for option in options for test in option)]
        elif phrase.kind == "house" and not clause.has("in", "in_post"):
            options = [
                tuple(Related("bearing", house) for house in points(member, clause, context))
                for member in members
            ]
    whose = person(phrase) if phrase.kind in ("house", "lagna") else ""
    if whose and subject.owner not in ("", whose):
        options = [tuple(in_chart_of(test, whose) for test in option) for option in options]
    return [Said(subject, option, phrase, at, body) for option in options]
