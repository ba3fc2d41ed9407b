"""What a clause claims of a value that a subject has named: "Saturn's shadbala is 412"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from charts.jyotish.terms import Graha, Sign
from charts.language.messages import LANGUAGES, messages
from guardrails.claims.claims import Between, Claim, Clock, Option, Star, Stated, Timing
from guardrails.claims.fields import Described, describe
from guardrails.claims.parsing.clauses import Clause, Mood
from guardrails.claims.parsing.phrase import NOTHING, Phrase, every
from guardrails.claims.parsing.words import words
from guardrails.claims.reading import referents
from guardrails.claims.reading.context import Context
from guardrails.claims.reading.timing import dated, timing

_MOST_WORDS_APART = 3
_ROUGHLY = 0.1


def values(clause: Clause, context: Context) -> tuple[list[Claim], Clause]:
    """The claims, and the clause without the words that they used up."""
    claims: list[Claim] = []
    for name in clause.places("value"):
        if (described := describe(clause[name].key)).is_of_almanac:
            continue
        beside = _arguments(clause, name, described)
        said = _stated(clause, name, described, beside)
        # A graha stays, since the rest of the clause may place it.
        used = [*said, *(at for at in beside if clause[at].kind == "house")] if said else []
        blanked = (Phrase("word") if at in used else p for at, p in enumerate(clause.phrases))
        rest = replace(clause, phrases=tuple(blanked))
        if _is_claimed(clause, name, context):
            owned = next(filter(referents.person, (clause[at] for at in (name, *beside))), NOTHING)
            owner = referents.owner(clause, context, owned)
            args = _settled([clause[at] for at in beside], described, context)
            when = Timing(dates=timing(rest).dates)
            for at in said:
                claim = Claim(
                    Stated(clause[name].key, (), args),
                    clause[at],
                    owner,
                    (),
                    when,
                    clause.negates(at),
                )
                claims += stating(claim, _options(clause, at), possible=clause.possible)
        clause = rest
    return claims, clause


def stating(claim: Claim, options: Sequence[Option], *, possible: bool) -> Iterator[Claim]:
    """A range or a choice must cover the truth, and if left to the birth time, invent nothing."""
    stated = claim.statement
    assert isinstance(stated, Stated)
    if len(options) > 1:
        whole, one, other = tuple(options), options[0], options[-1]
        if isinstance(one, Between) and isinstance(other, Between):
            whole = (Between(one.least, other.most),)
        yield replace(claim, statement=replace(stated, options=whole))
    for option in options if len(options) == 1 or (possible and not claim.negated) else ():
        yield replace(claim, statement=replace(stated, options=(option,)), possible=possible)


def _arguments(clause: Clause, name: int, described: Described) -> list[int]:
    """For each that the field takes, the nearest graha or house; but not one that it is."""
    found: list[int] = []
    for kind in described.takes:
        places = [at for at in clause.places(kind) if at not in found and not clause[at].parts]
        if kind in described.stated_as:
            places = [at for at in places if at < name or clause[at - 1].kind in ("of", "about")]
        found += sorted(places, key=lambda at: abs(at - name))[:1]
    return found


def _settled(
    beside: list[Phrase], described: Described, context: Context
) -> tuple[Graha | int, ...]:
    """The arguments as values. In "its shadbala", the graha is the one last spoken of."""
    grahas = [Graha(phrase.key) for phrase in every(beside, "graha")]
    houses = [int(phrase.key) for phrase in every(beside, "house") if phrase.key.isdecimal()]
    if "graha" in described.takes and not grahas and len(context.topic.points) == 1:
        grahas = [point for point in context.topic.points if isinstance(point, Graha)]
    return (*grahas, *houses)


def _stated(clause: Clause, name: int, described: Described, beside: list[int]) -> list[int]:
    """Where its value stands: the nearest of its kind, or every end of a span of time."""
    kinds = {*described.stated_as, *(["score"] if "number" in described.stated_as else [])}
    own = _own_words(described.field.key)
    found = []
    for at in clause.places(*kinds):
        between = every(clause.phrases[min(at, name) + 1 : max(at, name)], "word", "value")
        strange = sum(phrase.text not in own for phrase in between)
        # "It rests on six sources" counts something else.
        is_counting = clause[at].kind == "number" and clause[at + 1].kind == "word"
        is_near = strange <= _MOST_WORDS_APART
        if is_counting and clause[at + 1].text not in own:
            is_near = not strange and clause[at - 1].kind not in ("on", "in", "from", "with")
        if is_near and at not in beside and not every(between, "value"):
            found.append(at)
    clocks = [at for at in found if clause[at].kind == "clock"]
    if clocks or len(described.stated_as) > 1:
        return clocks or found
    return sorted(found, key=lambda at: (at < name, abs(at - name)))[:1]


@cache
def _own_words(key: str) -> frozenset[str]:
    """Those of the field's own clauses, which are never too many to reach across."""
    texts = (
        messages(lang).get(f"{key}.{n}", "") for lang in LANGUAGES for n in ("clause", "range")
    )
    plain = re.sub(r"\{.*?\}", "", " ".join(texts))
    return frozenset(word.text for word in words(plain, {}, astrological=True))


def _is_claimed(clause: Clause, name: int, context: Context) -> bool:
    """Whether it is said of someone or of a day, and not taught, asked or supposed."""
    if clause.has("yardstick") or context.section.is_supposed:
        return False
    if clause.mood is not Mood.UNMARKED:
        return clause.mood is Mood.ASSERTED
    own = _own_words(describe(clause[name].key).field.key)
    strange = sum(word.text not in own for word in every(clause.phrases, "word"))
    return strange <= 1 and clause[name].det != "a" and not context.section.is_general


def _options(clause: Clause, at: int) -> list[Option]:
    is_rough = clause[at - 1].kind == "roughly" or clause[at].text == "roughly"
    if clause[at].kind == "date":
        return [dated(clause, at)]
    return [option for member in clause[at].members for option in _meant(member, is_rough)]


def _meant(phrase: Phrase, is_rough: bool) -> list[Option]:
    match phrase.kind:
        case "graha":
            return [Graha(phrase.key)]
        case "sign":
            return [Sign(int(phrase.key))]
        case "nakshatra":
            return [Star(int(phrase.key))]
        case "house":
            return list(map(int, phrase.key.split()))
        case "clock":
            return [Clock(int(phrase.amounts[0]))]
        case "degree":
            return [Between(*phrase.amounts)]
        case "number" | "score":
            written = f"{phrase.amounts[0]:g}" if phrase.amounts else phrase.key
            number, step = float(written), 10 ** -len(written.partition(".")[2])
            slack = number * _ROUGHLY if is_rough else 0
            # It may have been rounded or cut short.
            return [Between(number - step / 2 - slack, number + step * 0.999 + slack)]
    return []
