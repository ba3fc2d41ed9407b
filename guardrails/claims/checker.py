"""The claim checker: one sentence in, one verdict out."""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from functools import partial
from itertools import chain

from charts.language.conventions import supposed_by, under, without_opening
from charts.person import Person
from charts.subjects.sheet import Given
from guardrails.claims.claims import MOVING, NATAL, At, Claim, House, Placement, Point
from guardrails.claims.judging.judge import Judge, Ruling
from guardrails.claims.judging.people import People
from guardrails.claims.judging.rules import rule_of_test
from guardrails.claims.judging.sky import is_graha
from guardrails.claims.judging.truths import finding
from guardrails.claims.parsing.phrase import NOTHING, PLACES
from guardrails.claims.reading.context import Context
from guardrails.claims.reading.extractor import ClaimExtractor
from guardrails.verdict import Facts, Finding, Mark, Verdict

# A model needs no more than this to mend a sentence.
_MOST_FINDINGS = 5


class ClaimChecker:
    """Judges the sentences of one reply, in order."""

    def __init__(self, facts: Facts, question: str = "") -> None:
        self._question = question
        self._context = Context(owner="you" if facts.main == facts.subject else "main")
        self._placed: set[object] = set()
        self.learn(facts)
        if question:
            self._extractor.note_question(question, self._context)

    def learn(self, facts: Facts) -> None:
        """Judge what follows against these facts, as when a tool has brought in another chart."""
        people = People(facts, self._question)
        self._judge = Judge(facts, people)
        born = facts.main.birth.date if facts.main else None
        self._extractor = ClaimExtractor(facts.setting.today, born, people.names)
        self._rulings: dict[Claim, Ruling] = {}

    def check(self, sentence: str) -> Verdict:
        facts = self._judge.facts
        if (supposed := _supposing(facts, sentence)) == facts:
            return self._check(sentence)
        # It speaks of a chart that is not the one drawn, so it marks nothing and leaves no trace.
        aside = copy(self)
        aside._context = copy(self._context)
        aside.learn(supposed)
        return Verdict(aside._check(without_opening(sentence)).findings)

    def _check(self, sentence: str) -> Verdict:
        """A rejected sentence is never shown, so it leaves no trace on those that follow."""
        context = copy(self._context)
        findings: dict[Finding, None] = {}
        marks: dict[int, Mark] = {}
        found_in: dict[object, tuple[str, ...]] = {}
        placed = set(self._placed)
        claims = self._extractor.claims(sentence, context)
        for claim in sorted(claims, key=lambda claim: claim.guessed):
            about = _about(claim)
            continues = isinstance(claim.statement, Placement) and claim.statement.continues
            settled = found_in.get(about, context.settled if continues else ())
            claim, ruling = self._best(
                [_narrowed(each, settled) for each in (claim, *claim.others)]
            )
            if not ruling.skies and claim.guessed and _placing(claim) in placed:
                continue  # the reply has placed it truly, so the guess is what is wrong
            if not ruling.skies:
                findings[finding(claim, ruling, self._judge)] = None
                if len(findings) == _MOST_FINDINGS:
                    break
            elif isinstance(claim.statement, Placement) and claim.owner and not claim.negated:
                placed.add(_placing(claim))
                context.settled = found_in[about] = ruling.skies
                for mark in self._marks(claim, claim.statement, ruling):
                    marks.setdefault(mark.start, mark)
        if findings:
            self._context.columns = context.columns
            return Verdict(tuple(findings))
        self._context, self._placed = context, placed
        return Verdict(marks=tuple(marks[start] for start in sorted(marks)))

    def _best(self, readings: list[Claim]) -> tuple[Claim, Ruling]:
        """The first reading that is true, or else the likeliest."""
        ruled = ((each, self._rule(each)) for each in readings)
        likeliest = next(ruled)
        return next((pair for pair in chain([likeliest], ruled) if pair[1].skies), likeliest)

    def _rule(self, claim: Claim) -> Ruling:
        unworded = replace(claim, said=NOTHING, others=())
        if unworded not in self._rulings:
            self._rulings[unworded] = self._judge.rule(claim)
        return self._rulings[unworded]

    def _marks(self, claim: Claim, placement: Placement, ruling: Ruling) -> Iterator[Mark]:
        sheet, said = ruling.sheet, claim.said
        is_hers = bool(sheet.people) and sheet.people[0] == self._judge.facts.main
        if not is_hers or NATAL not in ruling.skies:
            return
        if claim.possible or said.parts or said.kind not in PLACES or said.start == said.end:
            return

        def mark(point: Point, given: Given) -> Mark | None:
            sky = self._judge.sky(NATAL, sheet, given)
            if not sky.holds_any((point,), placement.tests):
                return None
            graha = sky.graha(point) if is_graha(point) else None
            return Mark(said.start, said.end, sky.sign(point), graha)

        found = (sheet.resolve(partial(mark, point), countless=True) for point in placement.points)
        yield from (each.known for each in found if each.known)


def _placing(claim: Claim) -> object:
    """Equal for the claims that give one graha a sign, or a house."""
    assert isinstance(claim.statement, Placement)
    test = claim.statement.tests[0]
    origin = test.place.origin if isinstance(test, At) and isinstance(test.place, House) else None
    return claim.statement.points[0], claim.owner, type(test), rule_of_test(test), origin


def _supposing(facts: Facts, sentence: str) -> Facts:
    """The facts as they would be under any convention that the sentence opens with."""
    if not (conventions := supposed_by(sentence)):
        return facts

    def recast(person: Person) -> Person:
        return replace(person, options=under(person.options, *conventions))

    return replace(
        facts,
        setting=replace(facts.setting, options=under(facts.setting.options, *conventions)),
        subject=facts.subject and recast(facts.subject),
        others=tuple(map(recast, facts.others)),
        about=tuple(map(recast, facts.about)),
    )


def _about(claim: Claim) -> object:
    """Equal for the claims that one breath makes of one graha."""
    points = claim.statement.points if isinstance(claim.statement, Placement) else None
    return points, claim.owner, claim.skies, claim.timing


def _narrowed(claim: Claim, settled: tuple[str, ...]) -> Claim:
    """ "In Leo, and retrograde" cannot be half natal and half in transit."""
    shared = tuple(sky for sky in claim.skies if sky in settled or {sky, *settled} <= set(MOVING))
    return replace(claim, skies=shared) if settled and shared else claim
