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
from guardrails.claims.parsing.roles import role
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
    # In "the lords of both, Mars (2nd) and the Sun (11th)", the houses are those ruled.
    is_glossed = context.is_about_lords and clause[said.at - 1].kind == "open"
    is_house = said.words.kind == "house" and isinstance(said.tests[0], At)
    if is_house and (is_glossed or not _is_in(said, clause)):
        houses = (test.place for test in said.tests if isinstance(test, At))
        readings.append(replace(placement, tests=tuple(Related("bearing", h) for h in houses)))
    if any(map(str.isdecimal, claim.skies)):
        lords = (replace(p, at_birth=True) for p in placement.points if isinstance(p, Lord))
        readings += [replace(placement, points=(lord,)) for lord in lords]
    if said.words.kind == "there":
        # "There" may be where this graha was last said to move, and not the place named last.
        moves = (each.statement for each in context.timeline)
        own = (m for m in moves if isinstance(m, Placement) and m.points == placement.points)
        readings += [replace(placement, tests=move.tests) for move in own]
        if said.words.text in role("here"):
            readings.append(replace(placement, tests=tuple(map(At, context.trail)) or said.tests))
    if said.is_unsaid and (meant_lords := rulers(said, clause, context)):
        readings.append(replace(placement, points=meant_lords))
    meant: tuple[Point, ...] = ()
    if said.body.kind == "pronoun" or (body is None and said.subject.each == context.topic.each):
        meant = context.salient
    elif body is not None and said.words.kind in ATTRIBUTES and _is_object(clause, body):
        meant = (*context.nearby, *context.subjects[:1])
    if meant and len(said.subject.each) == 1 and not isinstance(said.tests[0], Is):
        # Nothing is learnt from a graha's being with itself.
        meant = tuple(point for point in meant if point not in placement.mentioned[1:])
        if claim.timing.dates and Graha.MOON not in placement.points:
            meant = tuple(point for point in meant if point is not Graha.MOON)
        readings += [replace(each, points=meant) for each in readings if meant]
    timings = (replace(claim, others=()), *claim.others)
    is_span = len(claim.timing.dates) > 1 and not clause.has("lasts", "enter")
    # Of "enters Cancer retrograde", only what stands beside the verb begins then.
    is_entered = (
        "enter" in (clause[said.at - 1].kind, clause[said.at + 1].kind)
        or clause[said.at + 1].kind == "in_post"
    )
    is_entered = is_entered or clause[said.at - 1].kind == "end"
    is_aside = clause.has("enter", "end") and clause.has("state") and clause.has(*PLACES)
    is_aside = is_aside and not is_entered
    if claim.timing.dates and (is_span or is_aside):
        timings += (replace(timings[0], timing=within(claim.timing)),)
    others = [replace(each, statement=reading) for reading in readings for each in timings]
    if said.words.kind == "dignity" and context.idle == 0 and not clause.has("sign"):
        # "Saturn aspects Aries, the sign of his fall" tells of the sign.
        signs = (place for place in context.places if isinstance(place, Sign))
        rules = (DignityRule(g, said.words.key, s) for s in signs for g in _grahas(placement))
        others += [replace(timings[0], statement=rule, owner="") for rule in rules]
    if placement.continues and not referents.stated_skies(clause, context):
        # "The Sun, weak at birth, moves to Leo" is of the varga that she asked about.
        others += [replace(timings[0], skies=(varga,)) for varga in context.question.vargas]
    is_guessed = said.words.kind in PLACES and not _is_joined(said, clause, body)
    return replace(claim, others=tuple(others[1:]), guessed=is_guessed)


def without_the_moon(points: tuple[Point, ...]) -> tuple[Point, ...]:
    """Any month's date is true of the Moon, so beside a slow graha "it" is the slow one."""
    is_slow = not set(points).isdisjoint(referents.SLOW)
    return tuple(point for point in points if point is not Graha.MOON) if is_slow else points


def rulers(said: Said, clause: Clause, context: Context) -> tuple[Point, ...]:
    """Whom "its lord" could mean besides the nearest, which is in doubt only across kinds."""
    nearest = {type(point.of) for point in said.subject.points if isinstance(point, Lord)}
    places = (place for place in context.trail if type(place) not in nearest)
    earlier = (clause[at] for at in clause.places("graha") if at < said.at)
    grahas = (p for graha in earlier for p in referents.points(graha, clause, context))
    ruled = (*places, *(graha for graha in grahas if Is(graha) not in said.tests))
    return tuple(Lord(each, isinstance(each, Star)) for each in ruled)


def _grahas(placement: Placement) -> list[Graha]:
    return [point for point in placement.points if isinstance(point, Graha)]


def _is_joined(said: Said, clause: Clause, body: int | None) -> bool:
    """Whether a verb or a preposition joins the place to its graha, or it is an adjective."""
    if clause[said.at] is not said.words and said.words not in clause[said.at].parts:
        return False
    before, after = clause[said.at - 1], clause[said.at + 1]
    is_governed = before.kind in _PLACING or after.kind in ("in_post", "be")
    is_governed = is_governed or (before.text == "for" and clause.has("end"))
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
    is_governed = is_governed or (after.kind, clause[body + 2].kind) == ("of_post", "word")
    is_governed = is_governed or (before.owner == "it" and clause[body - 2].kind == "of")
    return is_governed or after.kind in ("poss", "from_post", "on_post") or after.key == "with_post"


def in_transit(
    claim: Claim, points: tuple[Point, ...], clause: Clause, context: Context
) -> tuple[Claim, ...]:
    """A graha that was just dated may be spoken of as it will be then."""
    if claim.negated or claim.timing.dates or clause.keys("time") & {"now", "today"}:
        return ()
    moving = replace(claim, skies=MOVING)
    # In a year, a quick graha is everywhere.
    is_seated = context.is_about_lords or (clause.has("placed") and context.is_about_dashas)
    is_slow = set(points) <= set(referents.SLOW) and not is_seated
    is_told = clause.has("moving", "enter", "time") or is_slow
    is_brief = context.days and all((each.last - each.first).days < 31 for each in context.days)
    then = meanwhile(moving, clause, context) if is_told or is_brief else ()
    return then + tuple(
        replace(moving, timing=during(earlier.timing))
        for earlier in context.timeline
        if isinstance(earlier.statement, Placement) and set(earlier.statement.points) & set(points)
    )


def during(when: Timing) -> Timing:
    return replace(when, dates=within(when).dates[:1])
