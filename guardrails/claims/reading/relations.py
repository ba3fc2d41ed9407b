"""Who aspects, joins, opposes or rules whom in a clause."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from guardrails.claims.claims import How
from guardrails.claims.parsing.clauses import Clause
from guardrails.claims.parsing.phrase import ATTRIBUTES, BODIES, NOTHING, PLACES, Phrase
from guardrails.claims.parsing.roles import contains

_TARGETS = BODIES | PLACES | {"there", "sign_word"}
_VERBS = frozenset({"aspect", "conjunct", "opposite", "exchange", "rules", "ruled_by", "touches"})
_TAKING_WITH = ("conjunct", "exchange", "aspect", "opposite", "begin", "end")
_BEFORE_A_NOUN = ATTRIBUTES | {"dash", "of_post", "word"}
_HOW: dict[str, How] = {"conjunct": "conjunction", "opposite": "opposition", "exchange": "exchange"}
# Stands for the subject of an earlier clause, or for the place that it named.
CARRIED = -1


@dataclass(frozen=True, slots=True)
class Link:
    """Places in a clause. `agent` and `target` are equal where a list is related within itself."""

    how: How | Literal["lord"]
    verb: int
    agent: int
    target: int


def links(clause: Clause) -> Iterator[Link]:
    for at, phrase in enumerate(clause.phrases):
        found = None
        match phrase.kind:
            case "aspect":
                found = _aspect(clause, at)
            case "conjunct" | "opposite" | "exchange":
                found = _mutual(clause, at)
            case "with":
                found = _with(clause, at)
            case "on" | "moving" | "on_post":
                found = _upon(clause, at)
            case "rules" | "touches":
                found = _transitive(clause, at)
            case "ruled_by" if clause[at + 1].kind != "planet_word":
                if (lord := _near(clause, at, 1, BODIES, words=3)) is not None:
                    ruled = _near(clause, at, -1, _TARGETS, words=2)
                    if ruled is not None or not _has_own_subject(clause, at):
                        found = Link("lord", at, lord, CARRIED if ruled is None else ruled)
        if found:
            yield found


def _near(clause: Clause, at: int, step: int, kinds: frozenset[str], words: int) -> int | None:
    """The closest phrase of these kinds, unless too many plain words or another verb come first."""
    while (phrase := clause[at := at + step]) is not NOTHING:
        is_source = phrase.kind in PLACES and is_source_place(clause, at)
        if phrase.kind in kinds and not is_source and describes(clause, at) is None:
            return at
        words -= phrase.kind == "word"
        if words < 0 or (step > 0 and phrase.kind in _VERBS - {"conjunct"}):
            break
    return None


def is_source_place(clause: Clause, at: int) -> bool:
    """The place from which a graha acts: "from the 2nd"."""
    return clause[at - 1].kind == "from" or clause[at + 1].kind == "from_post"


def describes(clause: Clause, at: int) -> int | None:
    """The body that an attribute stands before, as in "Leo Moon" or "Singh ka Chandra"."""
    if clause[at].kind not in ATTRIBUTES:
        return None
    place, words = at + 1, 0
    shared = clause[at].det if clause[at].kind in ("dignity", "state") else ""
    while clause[place].kind in _BEFORE_A_NOUN and clause[place].det in ("", shared):
        words += clause[place].kind == "word"
        place += 1
    body = clause[place]
    if body.kind not in BODIES - {"pronoun"} or body.det not in ("", shared):
        return None
    if words > bool(clause[at].owner):
        return None
    if body.owner not in ("", clause[at].owner) and clause[place - 1].kind != "of_post":
        return None
    is_terse = clause[at - 1].kind in BODIES and clause[place + 1].kind in ATTRIBUTES
    return None if is_terse else place


def _has_own_subject(clause: Clause, at: int) -> bool:
    before = clause.phrases[:at]
    named = any(p.kind in ("you", "period", "dasha", "yoga", "dosha", "person") for p in before)
    return named or any(p.kind == "word" and (p.owner or p.det) for p in before[:1])


def _subject(clause: Clause, at: int, other: int | None = None) -> int | None:
    """The body that acts: the nearest before the verb, or one carried over."""
    before = [place for place in clause.places(*BODIES) if place < at and place != other]
    before = [place for place in before if not is_lagna_as_place(clause, place)] or before
    before = [place for place in before if not is_source_place(clause, place)] or before
    if before:
        return before[-1]
    return None if _has_own_subject(clause, at) else CARRIED


def is_lagna_as_place(clause: Clause, at: int) -> bool:
    """ "Rahu in your lagna" uses the lagna as a house."""
    if clause[at].kind != "lagna":
        return False
    before = clause[at - 1 - (clause[at - 1].kind == "sign")]
    governed = before.kind in ("in", "on", "placed", "moving", "enter", "with")
    holding = clause[at + 1].kind in ("in_post", "holds", "have", "empty")
    if before.kind == "with" and not clause.has("moving"):
        return holding
    return holding or (governed and before.text != "at") or _is_object(clause, at, before.kind)


def _is_object(clause: Clause, at: int, before: str) -> bool:
    return before == "word" and clause[at - 2].kind == "graha" and bool(clause[at].owner)


def _marked(clause: Clause) -> int | None:
    """The object that Hindi marks with "par" or "ko"."""
    return next(
        (at - 1 for at in clause.places("on_post") if clause[at - 1].kind in _TARGETS), None
    )


def _aspect(clause: Clause, at: int) -> Link | None:
    verb = clause[at]
    marked = _marked(clause)
    target = marked if marked is not None else _near(clause, at, 1, _TARGETS, words=2)
    if verb.key == "passive" or clause[at + 1].kind in ("of", "from"):
        agent = _near(clause, at, 1 if verb.text.isascii() else -1, BODIES, words=2)
        if agent is not None and (verb.key == "passive" or clause[at + 2].kind not in PLACES):
            return _aspected(clause, at, agent)
    possessor = _near(clause, at, -1, frozenset({"poss", "of_post"}), words=2)
    if possessor is not None and clause[possessor - 1].kind in BODIES:
        if marked is not None:
            return Link("aspect", at, possessor - 1, marked)
        return _aspected(clause, at, possessor - 1)
    agent = _subject(clause, at, marked)
    if agent is None:
        return None
    if target is None and clause[at - 1].text in ("through", "by", "with", "via"):
        target = next((place for place in clause.places("house") if agent < place < at), None)
    if target is not None and target < at:
        return Link("aspect", at, agent, target)
    if target is None:
        is_next_to = agent == at - 1 and clause[at + 1].kind not in ("on", "from", "word")
        is_pair = clause[agent].parts and (clause.has("mutual") or is_next_to)
        return Link("aspect", at, agent, agent) if is_pair else None
    return Link("aspect", at, agent, target)


def _aspected(clause: Clause, at: int, agent: int) -> Link | None:
    """ "The gaze of Saturn" falls on what follows, or else on what came before."""
    ahead = _near(clause, max(at, agent), 1, _TARGETS, words=2)
    if ahead is not None and {"on", "to"} & {*clause.kinds_between(max(at, agent), ahead)}:
        return Link("aspect", at, agent, ahead)
    behind = [place for place in clause.places(*_TARGETS) if place < min(at, agent)]
    behind = [
        p for p in behind if not is_source_place(clause, p) and clause[p + 1].kind != "in_post"
    ]
    if behind:
        bodies = [place for place in behind if clause[place].kind in BODIES]
        return Link("aspect", at, agent, (bodies or behind)[-1])
    if ahead is not None and clause[at + 1].kind in ("enter", "touches"):
        return Link("aspect", at, agent, ahead)
    is_received = clause[at].key == "passive" or clause[0].kind in ("receives", "in", "be")
    return Link("aspect", at, agent, CARRIED) if is_received else None


def _mutual(clause: Clause, at: int) -> Link | None:
    verb, how = clause[at], _HOW[clause[at].kind]
    is_postposed = not verb.text.isascii() or contains(verb.text, "postposition")
    other = None if is_postposed else _near(clause, at, 1, BODIES, words=1)
    if verb.key in ("shares", "together") and "with" not in clause.kinds_between(at, other or at):
        other = other if verb.key == "together" and clause[at + 1].kind == "as" else None
    before = [place for place in clause.places(*BODIES) if place < at]
    if other is not None and clause[other].kind == "pronoun" and len(before) == 2:
        other = None  # "your Moon has Saturn beside it"
    if other is None and verb.key == "with_post":
        if clause[at - 1].kind not in BODIES or clause.has("exchange"):
            return None
        after = _near(clause, at, 1, BODIES, words=1)
        agent = _subject(clause, at, at - 1) if after is None else after
        return None if agent is None else Link(how, at, agent, at - 1)
    if other is not None:
        if not before and clause[other].parts and clause[at + 1].kind in ("of", "about", "colon"):
            return Link(how, at, other, other)
        agent = _subject(clause, at)
        return None if agent is None else Link(how, at, agent, other)
    if verb.key == "shares" and clause[at + 1].kind not in ("sign_word", "house_word"):
        return None
    if how == "opposition" and verb.det == "the":
        return None  # "from the opposite house"
    if before and _is_plural(clause[before[-1]]):
        acts_as_one = verb.key == "together" and clause[at + 1].kind in ("word", "applied")
        if (acts_as_one and before[-1] == at - 1) or _words(clause, before[-1], at) > 2:
            return None
        if len(before) == 1 or verb.text not in ("for company", "company"):
            return Link(how, at, before[-1], before[-1])
    if len(before) == 1 and verb.text.startswith("same "):
        return Link(how, at, CARRIED, before[0]) if clause[0].kind == "with" else None
    if len(before) == 2 and _words(clause, before[0], at) <= 2:
        return Link(how, at, before[0], before[1])
    return None


def _is_plural(body: Phrase) -> bool:
    return (
        bool(body.parts or (body.kind == "lord_of" and body.of and body.of.parts))
        or body.key == "they"
    )


def _words(clause: Clause, one: int, other: int) -> int:
    return clause.kinds_between(one, other).count("word")


def _with(clause: Clause, at: int) -> Link | None:
    """ "With" joins two grahas only if the second is given no place of its own."""
    other = _near(clause, at, 1, BODIES | {"sign_word"}, words=1)
    if other is None or clause[at - 1].kind in _TAKING_WITH:
        return None
    if clause[other].kind == "sign_word" and not clause[other].owner:
        return None
    rest = clause.phrases[other + 1 :]
    if at == 0:
        is_joined = clause.opener.kind == "comma" or (clause.opener.kind, clause[0].text) == (
            "and",
            "over",
        )
        is_tail = is_joined and all(p.kind in ("placed", "there") for p in rest)
        is_bare = clause[other - 1].kind not in PLACES
        return Link("conjunction", at, CARRIED, other) if is_tail and is_bare else None
    agent = _subject(clause, at)
    is_loose = clause[other - 1].kind in PLACES or clause[at - 1].kind == "word"
    is_passing_over = clause[at].text != "with" and clause.has("moving")
    if agent is None or (is_loose and not is_passing_over):
        return None
    placed_before = any(p.kind in PLACES for p in clause.phrases[:at])
    says_more = any(p.kind in ATTRIBUTES | _VERBS | {"as"} for p in rest)
    if (says_more and placed_before) or (rest and clause[agent].kind == "lagna"):
        return None
    return Link("conjunction", at, agent, other)


def _upon(clause: Clause, at: int) -> Link | None:
    """ "Sitting on your Moon" and "crossing your Moon" are conjunctions."""
    kind = clause[at].kind
    other = at - 1 if kind == "on_post" else at + 1
    if clause[other].kind != "graha" or not (clause[other].owner or clause[other].scope):
        return None
    if kind == "on" and clause[at - 1].kind not in ("placed", "moving", "be", "time"):
        return None
    if clause.has("aspect", "touches") or (kind == "on_post" and not clause.has("scope", "moving")):
        return None
    agent = _subject(clause, at, other)
    return None if agent is None else Link("conjunction", at, agent, other)


def _transitive(clause: Clause, at: int) -> Link | None:
    is_rule = clause[at].kind == "rules"
    kinds = PLACES | {"lagna", "there", "sign_word"} if is_rule else frozenset({"house", "lagna"})
    marked = _marked(clause)
    target = _near(clause, at, 1, kinds, words=is_rule) if marked is None else marked
    if target is None or clause[target].kind not in kinds or clause[target - 1].kind == "in":
        return None
    if (clause[target].kind, clause[target].owner) == ("sign_word", "it"):
        return None  # "Saturn owns its sign" is not of the sign named last
    agent = _subject(clause, at, target)
    if agent == CARRIED and (clause[target + 1].kind, clause[target + 2].kind) == ("be", "graha"):
        agent = target + 2  # "the planet that rules it is Mars"
    return None if agent is None else Link("lord" if is_rule else "bearing", at, agent, target)
