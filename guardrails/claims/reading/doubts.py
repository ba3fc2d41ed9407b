"""What else a placement could mean, where its words bind loosely."""

from dataclasses import replace

from charts.jyotish.terms import Graha, Sign
from guardrails.claims.claims import (
    MOVING,
    At,
    Claim,
    DignityRule,
    Has,
    House,
    Is,
    Lord,
    Placement,
    Point,
    Related,
    Star,
    Test,
    Timing,
)
from guardrails.claims.parsing.clauses import Clause
from guardrails.claims.parsing.phrase import ATTRIBUTES, PLACES, RELATIONS
from guardrails.claims.reading import referents
from guardrails.claims.reading.context import Context, Said
from guardrails.claims.reading.relations import describes
from guardrails.claims.reading.timing import meanwhile, within

_GOVERNING = RELATIONS | {"on", "to", "from", "of", "about", "in", "rules", "touches", "ruled_by"}
_PLACING = ("in", "be", "placed", "colon", "enter", "moving", "open")
_OF_GRAHAS = ("dignity", "state")


def can_be(point: Point, test: Test) -> bool:
    """A house is not retrograde, aspects nothing, and is in no other house."""
    if not isinstance(point, House | Sign | Star):
        return True
    if isinstance(test, At) and isinstance(point, Sign) and isinstance(test.place, Sign):
        return False
    if isinstance(test, At):
        return not all(isinstance(p, House) and not p.origin for p in (point, test.place))
    return not isinstance(test, Related) and not (isinstance(test, Has) and test.what in _OF_GRAHAS)


def loosened(
    claim: Claim, placement: Placement, said: Said, clause: Clause, context: Context
) -> Claim:
    """Where the words bind loosely, a false claim is false of every graha that could be meant."""
    body = next((at for at, phrase in enumerate(clause.phrases) if phrase is said.body), None)
    readings = [placement]
    if said.words.kind == "house" and isinstance(said.tests[0], At) and not _is_in(said, clause):
        houses = (test.place for test in said.tests if isinstance(test, At))
        readings.append(replace(placement, tests=tuple(Related("bearing", h) for h in houses)))
    if any(map(str.isdecimal, claim.skies)):
        lords = (replace(p, at_birth=True) for p in placement.points if isinstance(p, Lord))
        readings += [replace(placement, points=(lord,)) for lord in lords]
    meant: tuple[Point, ...] = ()
    if said.body.kind == "pronoun" or (body is None and said.subject.each == context.topic.each):
        meant = context.salient
    elif body is not None and said.words.kind in ATTRIBUTES and _is_object(clause, body):
        meant = (*context.nearby, *context.subjects[:1])
    if meant and len(said.subject.each) == 1 and not isinstance(said.tests[0], Is):
        # Nothing is learnt from a graha's being with itself.
        meant = tuple(point for point in meant if point not in placement.mentioned[1:])
        readings += [replace(each, points=meant) for each in readings if meant]
    timings = (replace(claim, others=()), *claim.others)
    is_span = len(claim.timing.dates) > 1 and not clause.has("lasts", "enter")
    # Of "enters Cancer retrograde", only what stands beside the verb begins then.
    is_entered = (
        "enter" in (clause[said.at - 1].kind, clause[said.at + 1].kind)
        or clause[said.at + 1].kind == "in_post"
    )
    is_aside = (
        clause.has("enter") and clause.has("state") and clause.has(*PLACES) and not is_entered
    )
    if claim.timing.dates and (is_span or is_aside):
        timings += (replace(timings[0], timing=within(claim.timing)),)
    others = [replace(each, statement=reading) for reading in readings for each in timings]
    if said.words.kind == "dignity" and context.idle == 0 and not clause.has("sign"):
        # "Saturn aspects Aries, the sign of his fall" tells of the sign.
        signs = (place for place in context.places if isinstance(place, Sign))
        rules = (DignityRule(g, said.words.key, s) for s in signs for g in _grahas(placement))
        others += [replace(timings[0], statement=rule, owner="") for rule in rules]
    is_guessed = said.words.kind in PLACES and not _is_joined(said, clause, body)
    return replace(claim, others=tuple(others[1:]), guessed=is_guessed)


def _grahas(placement: Placement) -> list[Graha]:
    return [point for point in placement.points if isinstance(point, Graha)]


def _is_joined(said: Said, clause: Clause, body: int | None) -> bool:
    """Whether a verb or a preposition joins the place to its graha, or it is an adjective."""
    if clause[said.at] is not said.words and said.words not in clause[said.at].parts:
        return False
    before, after = clause[said.at - 1], clause[said.at + 1]
    is_governed = before.kind in _PLACING or after.kind in ("in_post", "be")
    return is_governed or (body is not None and abs(body - said.at) <= 2)


def _is_in(said: Said, clause: Clause) -> bool:
    before, after = clause[said.at - 1], clause[said.at + 1]
    if describes(clause, said.at) is not None:
        return True
    if after.kind in ("in_post", "on_post"):
        return after.key != "to_post"
    return before.kind not in ("word", "on", "to", "about", "with")


def _is_object(clause: Clause, body: int) -> bool:
    """Whether a graha is acted on, or only qualifies something else."""
    before, after = clause[body - 1], clause[body + 1]
    is_governed = before.kind in _GOVERNING and not (before.kind == "with" and body == 1)
    return is_governed or after.kind in ("poss", "from_post", "on_post") or after.key == "with_post"


def in_transit(
    claim: Claim, points: tuple[Point, ...], clause: Clause, context: Context
) -> tuple[Claim, ...]:
    """A graha that was just dated may be spoken of as it will be then."""
    if claim.negated or claim.timing.dates or clause.keys("time") & {"now", "today"}:
        return ()
    moving = replace(claim, skies=MOVING)
    # In a year, a quick graha is everywhere.
    is_told = clause.has("moving", "enter", "time") or set(points) <= set(referents.SLOW)
    is_brief = context.days and all((each.last - each.first).days < 31 for each in context.days)
    then = meanwhile(moving, clause, context) if is_told or is_brief else ()
    return then + tuple(
        replace(moving, timing=during(earlier.timing))
        for earlier in context.timeline
        if isinstance(earlier.statement, Placement) and set(earlier.statement.points) & set(points)
    )


def during(when: Timing) -> Timing:
    return replace(when, dates=within(when).dates[:1])
