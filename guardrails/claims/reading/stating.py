"""Whether something said of a graha is a claim at all, and if so of whom, which sky and when."""

from collections.abc import Iterator
from dataclasses import replace

from charts.jyotish.terms import Graha, Sign
from guardrails.claims.claims import (
    MOVING,
    NOW,
    At,
    Claim,
    DignityRule,
    Has,
    Is,
    Lord,
    Placement,
    Point,
    Star,
    Timing,
)
from guardrails.claims.parsing.clauses import Clause, Mood, is_finite
from guardrails.claims.parsing.phrase import ATTRIBUTES, NOTHING, PLACES
from guardrails.claims.reading import referents
from guardrails.claims.reading.context import Context, Said, Topic
from guardrails.claims.reading.doubts import (
    can_be,
    during,
    in_transit,
    loosened,
    rulers,
    without_the_moon,
)
from guardrails.claims.reading.timing import timing

# Characters from an adjective to its noun, as in "Leo ascendant" or "Singh rashi ke Shukra".
_NEAR = 24


def state(said: Said, clause: Clause, context: Context) -> Iterator[Claim]:
    if clause.mood is Mood.SUPPOSED or context.section.is_supposed or not said.tests:
        return
    negated = _is_negated(said, clause)
    if _is_teaching(said, clause, context):
        context.teaching = context.teaching or not all(map(_is_fixed, said.subject.points))
        if clause.mood not in (Mood.ASKED, Mood.CONDITION):
            yield from _universal(said, clause, context, negated)
        return
    subject = said.subject
    is_loose = said.body is NOTHING and said.words.kind in PLACES
    if is_loose and clause.has("word", "ordinal", "number", "kind_of"):
        subject = replace(
            subject, each=(subject.points,)
        )  # "one in the 6th, the other in the 12th"
    owner = referents.owner(clause, context, said.body, subject.owner)
    is_echo = said.body is NOTHING and said.words.kind in ("sign", "nakshatra")
    if is_echo and clause[0] is said.words and clause.opener.key in ("and", "but"):
        owner = referents.owner(clause, context, said.words, subject.owner)  # "and hers Pisces"
    owned = replace(said.body, owner=subject.owner) if said.body.kind != "graha" else said.body
    skies = subject.skies or referents.likely_skies(clause, context, owned)
    is_same = subject.each == context.placed.each and said.body.kind in ("nothing", "pronoun")
    if is_same and not subject.skies and not clause.has("enter", "moving"):
        skies = context.placed.skies
    if negated and not subject.skies and set(context.skies) <= {"natal"}:
        skies = skies[:1]  # nearly any denial is true of one sky or another
    is_lordship = isinstance(said.tests[0], Is)
    when = _when(said, clause) if set(skies) & set(MOVING) and not is_lordship else NOW
    continues = said.body.kind in ("nothing", "pronoun") and not clause.has(
        "scope", "varga", "time"
    )
    if continues and set(skies) & set(MOVING) and when == Timing("any"):
        when = _inherited(context)
    elif said.body.kind == "pronoun" and context.fresh and when == Timing("unfinished"):
        when = _inherited(context) if context.days and not clause.has("enter", "lasts") else when
    context.placed = Topic(subject.each, owner, skies)
    # A list of possibilities has to cover them all.
    possible = (clause.possible or clause.opener.kind == "or") and not said.words.parts
    for points in subject.each:
        # "It is in the 7th" is not about the 7th.
        points = tuple(point for point in points if At(point) not in said.tests) or points
        if continues and not is_lordship:
            points = tuple(point for point in points if can_be(point, said.tests[0]))
            points = points or (() if said.body is NOTHING else context.subjects[:1])
        if continues and when.dates and not is_lordship:
            points = without_the_moon(points)
        if not points:
            continue
        placement = Placement(points, said.tests, continues)
        claim = Claim(placement, said.words, owner, skies, when, negated, possible)
        is_free = said.body.kind == "graha" and not referents.person(said.body)
        is_free = is_free or (said.body is NOTHING and continues and not subject.owner)
        if set(skies) & set(MOVING) or (is_free and not subject.skies and not context.at_birth):
            claim = replace(claim, others=in_transit(claim, points, clause, context))
        if not negated:
            claim = loosened(claim, placement, said, clause, context)
        yield claim
        # And it must offer no graha that the birth time could not give.
        if said.words.kind == "graha" and said.words.key == "or" and clause.possible:
            for test in said.tests:
                yield replace(claim, statement=Placement(points, (test,)), possible=not negated)


def _inherited(context: Context) -> Timing:
    """ "Jupiter enters Cancer in June, your 5th house" is all about June."""
    if context.timed is None or not isinstance(context.timed.statement, Placement):
        return NOW
    return during(context.timed.timing)


def _is_adjective(said: Said, clause: Clause) -> bool:
    """The "Leo" of "your Leo Moon"."""
    is_before = said.words.kind in ATTRIBUTES and 0 < said.body.start - said.words.end <= _NEAR
    return is_before and bool(
        said.words.owner or (said.body.owner and clause[said.at + 1] is said.body)
    )


def _is_negated(said: Said, clause: Clause) -> bool:
    if said.denied is not None:
        return said.denied
    # What "isn't happy in Virgo" is there all the same.
    is_manner = [clause[said.at - back].kind for back in (3, 2, 1)] == ["neg", "word", "in"]
    if _is_adjective(said, clause) or (is_manner and clause[said.at - 3].text in ("isn't", "not")):
        return False
    if said.body.start > said.words.start and "except" in clause.kinds_between(
        said.at, len(clause.phrases)
    ):
        return not clause.negates(said.at)  # "all are direct except Jupiter"
    if clause.negates(said.at):
        return True
    later = [at for at, phrase in enumerate(clause.phrases) if phrase is said.body and at > said.at]
    return any(clause.negates(at) for at in later)


def _when(said: Said, clause: Clause) -> Timing:
    when = timing(clause)
    before, after = clause[said.at - 1], clause[said.at + 1]
    is_left = before.kind in ("end", "from") or after.kind == "from_post"
    if clause.has("enter", "end", "moving") and sum(map(clause.has, ("sign", "house"))):
        role = "end" if is_left else "start"
        if is_left or clause.has("end"):
            dates = (replace(d, role=role) if d.role != "during" else d for d in when.dates)  # type: ignore[arg-type]
            tense = "future" if not is_left and when.tense == "unfinished" else when.tense
            tense = "ended" if is_left and tense == "begun" else tense
            return Timing("unfinished" if is_left and tense == "future" else tense, tuple(dates))
    return when


def _is_teaching(said: Said, clause: Clause, context: Context) -> bool:
    """Whether it is said of anyone with such a chart, or merely asked."""
    subject, mood = said.subject, clause.mood
    is_stated = is_finite(clause, said.at) or said.words.kind not in ATTRIBUTES
    if mood is Mood.CONDITION:
        is_habit = (
            clause.opener.key == "when" and not is_stated and clause[said.at - 1].kind == "in"
        )
        is_habit = is_habit and not clause.has("moving", "enter", "scope", "placed")
        return not (_is_adjective(said, clause) or (is_habit and clause.is_personal))
    if mood is Mood.ASKED:
        is_hers = any(phrase.text in ("being", "having") for phrase in clause.phrases[: said.at])
        if _is_adjective(said, clause) or (
            is_hers and _is_addressed(clause) and not clause.has("would")
        ):
            return False
        is_predicate = said.words.start > said.body.start and not clause.has("word")
        return not subject.owner or is_stated or is_predicate
    if all(map(_is_fixed, subject.points)):
        return True
    if subject.owner and said.body.kind in ("nothing", "pronoun"):
        return mood is Mood.GENERAL and not _follows_on(said, clause)
    if clause.is_personal and mood is Mood.ASSERTED:
        return False
    if mood is Mood.GENERAL or context.section.is_general:
        return True
    if _dignity_rules(said, clause, context) and not subject.skies:
        # Hindi would teach with a verb of habit, and English would draw no conclusion.
        is_told = context.in_item or clause.goes_on or clause.has("in_post", "placed")
        is_read = (context.is_personal and is_told) or clause.has("house") or bool(said.body.of)
        return (mood is Mood.UNMARKED and not is_read) or clause.contrasted
    if mood is Mood.UNMARKED and not subject.skies and _is_habitual(said, clause, context):
        return True
    if mood is Mood.ASSERTED:
        return _is_asked_about(said, context) and not clause.has("have")
    is_label = clause[said.at + 1] is NOTHING and clause.has("colon")
    if subject.skies or is_label or not clause.has("word"):
        return _is_asked_about(said, context)
    if said.body.det == "a" or said.words.det == "a" or _is_asked_about(said, context):
        return True
    return not (is_stated or context.is_personal) and clause.is_gnomic


def _is_habitual(said: Said, clause: Clause, context: Context) -> bool:
    """Wording that suits a rule: "Mars sees the 4th and 8th"."""
    if context.teaching and (clause.has("dignity") or not is_finite(clause, said.at)):
        return True
    return said.words.kind == "house" and bool(said.words.parts) and not clause.has("in", "in_post")


def _is_addressed(clause: Clause) -> bool:
    return any(phrase.kind == "you" or phrase.owner == "you" for phrase in clause.phrases)


def _follows_on(said: Said, clause: Clause) -> bool:
    return is_finite(clause, said.at) and not clause.has("general")


def _is_asked_about(said: Said, context: Context) -> bool:
    return f"{said.words.kind} {said.words.key}" in context.question.terms


def _is_fixed(point: Point) -> bool:
    """The lord of a sign or a nakshatra is the same for everyone."""
    return isinstance(point, Lord) and isinstance(point.of, Sign | Star)


def _dignity_rules(said: Said, clause: Clause, context: Context) -> list[DignityRule]:
    """ "Saturn is exalted in Libra", read as teaching."""
    dignities, signs = clause.places("dignity"), clause.places("sign") or clause.places("there")
    if len(dignities) != 1 or len(signs) != 1 or said.at not in (*dignities, *signs):
        return []
    dignity, sign = clause[dignities[0]], clause[signs[0]]
    grahas = [each[0] for each in said.subject.each if isinstance(each[0], Graha)]
    if dignity.parts or len(grahas) != 1:
        return []
    named = referents.points(sign, clause, context)
    return [DignityRule(grahas[0], dignity.key, one) for one in named if isinstance(one, Sign)]


def _universal(said: Said, clause: Clause, context: Context, negated: bool) -> Iterator[Claim]:
    """The part of teaching that can be checked."""
    if all(isinstance(test, Is) and isinstance(test.graha, Graha) for test in said.tests):
        for points in said.subject.each:
            if all(map(_is_fixed, points)) and not clause.has("maybe"):
                if said.is_unsaid and not negated:
                    points += tuple(filter(_is_fixed, rulers(said, clause, context)))
                yield Claim(Placement(points, said.tests), said.words, "", MOVING, NOW, negated)
    elif isinstance(said.tests[0], Has) and clause.has("sign", "there"):
        for rule in _dignity_rules(said, clause, context):
            yield Claim(rule, said.words, "", negated=negated)
