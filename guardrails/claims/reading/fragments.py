"""Claims whose parts lie in different clauses of a sentence."""

from collections.abc import Iterator
from dataclasses import replace

from guardrails.claims.claims import At, Is, Related, Test
from guardrails.claims.parsing.clauses import Clause, Mood
from guardrails.claims.parsing.phrase import NAMED, PLACES, Phrase, every
from guardrails.claims.reading.attributes import said_of, tests
from guardrails.claims.reading.context import Context, Said, Topic
from guardrails.claims.reading.referents import person, points, topic
from guardrails.claims.reading.relations import Link

_VERBS = ("word", "be", "placed", "holds", "have", "rising")
_OPENINGS = ("in", "on", "from", "placed", "dignity", "state")
# A clause of nothing but these names a body and says nothing of it.
_NAMING = frozenset({"graha", "lagna", "sign_word", "star_word", "be", "neg", "neg_post", "close"})
_MOST_HELD = 5


class Fragments:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._held: list[tuple[Clause, int]] = []  # attributes whose body is yet to come
        self._unfilled: list[Phrase] = []  # places whose occupants are yet to come
        self._latest: Said | None = None
        self._idle_houses: list[tuple[Clause, int]] = []
        self._grahas: dict[Phrase, Topic] = {}
        self._idle_signs: list[tuple[Clause, int]] = []
        self._is_silent = True  # nothing at all has been said of anything
        self._is_explained = False  # some graha has been given a house, or linked to one

    def hold(self, clause: Clause, at: int) -> None:
        self._held = [*self._held, (clause, at)][-_MOST_HELD:]

    def completed(self, clause: Clause, topics: dict[int, Topic], *, is_linked: bool) -> list[Said]:
        """What earlier clauses began, as in "At 19° Aries, your Sun", now that a body has come."""
        implied = [at for at in clause.places("sign_word", "star_word") if person(clause[at])]
        if not topics and not (implied and len(clause.phrases) == 1):
            return []
        at = min(topics or implied)
        subject = topics.get(at) or topic(clause[at], clause, self._context)
        is_naming = all(phrase.kind in _NAMING for phrase in clause.phrases)
        held, self._held = self._held, []
        said = [
            replace(each, at=at)
            for earlier, place in held
            if subject and _takes(clause, at, earlier, place, is_naming, is_linked)
            for each in said_of(subject, earlier, place, clause[at], self._context)
        ]
        if clause[0].kind in ("pronoun", "holds") and clause[at - 1].kind == "holds":
            places = tuple(map(At, self._context.places))
            return [Said(subject, places, clause[at], at, clause[at])]
        if said or is_linked or clause[at].of or clause.has(*PLACES):
            return said
        is_placing = all(p.kind in _NAMING | {"placed", "time", "scope"} for p in clause.phrases)
        if clause.opener.key == "where" and is_placing:
            places = tuple(map(At, self._context.places))
            return [Said(subject, places, clause[at], at, clause[at])]
        return self._named_again(clause, at, subject) if is_naming else []

    def _named_again(self, clause: Clause, at: int, subject: Topic) -> list[Said]:
        """A graha on its own fills a place just named, or echoes: "and so is Venus"."""
        body, latest = clause[at], self._latest
        if body.kind != "graha":
            return []
        if self._unfilled and clause.opener.kind in ("colon", "dash", "comma", "open"):
            options = (tests(place, clause, self._context) for place in self._unfilled)
            return [Said(subject, option, body, at) for option in options]
        is_denied = clause.has("neg", "neg_post") or clause.denied
        is_echo = is_denied or clause.has("be") or clause.opener.key == "but"
        if latest is None or not is_echo or len(clause.phrases) > 3:
            return []
        if isinstance(latest.tests[0], Is):
            lords = tuple(map(Is, subject.points))
            return [Said(latest.subject, lords, body, at, denied=is_denied)]
        inherited = replace(subject, skies=subject.skies or latest.subject.skies)
        return [Said(inherited, latest.tests, body, at, denied=is_denied)]

    def note(
        self, clause: Clause, topics: dict[int, Topic], found: list[Link], said: list[Said]
    ) -> None:
        self._latest = next((each for each in reversed(said) if each.tests), self._latest)
        has_room = clause.has("count", "planet_word", "holds", "have") and not topics
        if has_room or topics or clause.has(*PLACES):
            is_filled = not has_room or clause.has("neg", "neg_post")
            self._unfilled = [] if is_filled else every(clause.phrases, *PLACES, "dignity", "state")
        self._grahas |= {clause[at]: topics[at] for at in topics if clause[at].kind == "graha"}
        is_housed = any(each.words.kind in ("house", "lord_of", "graha") for each in said)
        self._is_explained |= is_housed or bool(found) or clause.has("lord_of", "empty", *NAMED)
        self._is_silent &= not (said or found or clause.has("neg", "neg_post", *NAMED))
        if clause.mood in (Mood.ASSERTED, Mood.CONDITION) and clause.has("you", "scope"):
            governed = (
                at for at in clause.places("sign", "nakshatra") if clause[at - 1].kind == "in"
            )
            self._idle_signs += [(clause, at) for at in governed]
        self._idle_houses += [
            (clause, at)
            for at in clause.places("house")
            if person(clause[at])
            and clause.mood is Mood.ASSERTED
            and not clause.has("neg", "neg_post")
        ]

    def leftovers(self) -> Iterator[tuple[Said, Clause]]:
        """One graha and one place in someone's chart, joined somehow, must belong together."""
        if self._is_silent and len(self._grahas) == len(self._idle_signs) == 1:
            (body, subject), (clause, at) = *self._grahas.items(), self._idle_signs[0]
            if clause.mood is Mood.ASSERTED or person(body):
                for said in said_of(subject, clause, at, body, self._context):
                    yield said, replace(clause, mood=Mood.ASSERTED)
        if self._is_explained or len(self._grahas) != 1 or len(self._idle_houses) != 1:
            return
        (body, subject), (clause, at) = *self._grahas.items(), self._idle_houses[0]
        is_inside = clause[at - 1].kind == "in" or clause[at + 1].kind == "in_post"
        is_acted_on = clause.has("touches") or any(phrase is body for phrase in clause.phrases)
        houses = points(clause[at], clause, self._context)
        options: tuple[Test, ...] = tuple(
            At(house) if is_inside else Related("bearing", house) for house in houses
        )
        if (is_inside or is_acted_on) and clause[at + 1].kind != "matters":
            yield Said(subject, options, clause[at], at, body), clause


def _takes(
    clause: Clause, at: int, earlier: Clause, place: int, is_naming: bool, is_linked: bool
) -> bool:
    """Whether the first body of a clause is the one that a held attribute was waiting for."""
    is_its_lord = clause[at].of is not None and person(clause[at]) == "" and len(clause.phrases) < 3
    if clause.has(earlier[place].kind) or is_its_lord or clause[at + 1].kind in ("poss", "close"):
        return False
    if is_naming and earlier[place].kind == "house" and earlier[0].kind not in _OPENINGS:
        return clause.opener.kind not in ("comma", "and")  # or else it is a list
    is_opening = earlier[0].kind in _OPENINGS and at <= 1 and earlier.opener.kind != "if"
    return is_opening or is_naming or (at > 0 and clause[0].kind in _VERBS and not is_linked)
