"""What a clause claims of a value that a subject has named: "Saturn's shadbala is 412"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import get_origin

from charts.jyotish.terms import Graha, Sign
from charts.language.messages import LANGUAGES, messages
from charts.subjects.subject import subjects
from guardrails.claims.claims import Between, Claim, Clock, Option, Star, Stated, Timing
from guardrails.claims.fields import Described, describe, stated_by
from guardrails.claims.parsing.clauses import Clause, Mood
from guardrails.claims.parsing.phrase import NOTHING, Phrase, every
from guardrails.claims.parsing.words import words
from guardrails.claims.reading import referents
from guardrails.claims.reading.context import Context
from guardrails.claims.reading.cycles import cycle
from guardrails.claims.reading.timing import dated, timing

_MOST_WORDS_APART = 3
_ROUGHLY = 0.1
_MOVE = ("from", "to")  # from where the birth chart has it
_NOT_CLAUSES = ("called", "label", "meaning", "asked", "only_with")


def values(clause: Clause, context: Context) -> tuple[list[Claim], Clause]:
    """The claims, and the clause without the words that they used up."""
    claims: list[Claim] = []
    # A subject's own name comes last, and is left with what no finer name has claimed.
    for name in sorted(clause.places("value"), key=lambda at: _is_broad(clause[at])):
        described = describe(clause[name].key)
        if described.is_of_almanac:
            continue
        if described.field.shape == "periods":
            found, used = cycle(clause, name, described, context)
        else:
            found, used = _of_name(clause, name, context)
        claims += found if _is_claimed(clause, name, context) else []
        clause = _without(clause, used)
    return claims, clause


def with_openings(cut: list[Clause]) -> list[Clause]:
    """ "In the bhava chalit," is said of each graha that the rest of its sentence places."""
    opening: tuple[Phrase, ...] = ()
    result = []
    for clause in cut:
        if not clause.has("graha", "sign", "house") and clause.has("value"):
            names = [each for each in every(clause.phrases, "value") if _is_broad(each)]
            is_bare = len(clause.places("word")) <= 2 and not clause.has("be", "lasts", "have")
            opening = (*every(clause.phrases, "date"), *names) if names and is_bare else ()
        elif clause.opener.key == "but" or clause.has("scope", "varga", "value"):
            opening = ()
        is_covered = opening and clause.has("graha")
        result.append(replace(clause, phrases=opening + clause.phrases) if is_covered else clause)
    return result


def _is_broad(name: Phrase) -> bool:
    return bool(describe(name.key).field.under)


def _without(clause: Clause, used: Sequence[int]) -> Clause:
    blanked = (Phrase("word") if at in used else p for at, p in enumerate(clause.phrases))
    return replace(clause, phrases=tuple(blanked))


def _of_name(clause: Clause, name: int, context: Context) -> tuple[list[Claim], list[int]]:
    """Words that suit several of the name's values, as rupas and virupas do, may be any of them."""
    readings: dict[int, list[list[Claim]]] = {}
    year, used = _year(clause, name)
    for key in stated_by(clause[name].key):
        described = describe(key)
        beside = _arguments(clause, name, described)
        args = _settled([clause[at] for at in beside], described, context)
        if described.field.under and len(args) < len(described.takes):
            continue
        said = _stated(clause, name, described, [*beside, *(used[:1] if year else ())])
        # A graha stays, since the rest of the clause may place it.
        used += [*said, *(at for at in beside if clause[at].kind != "graha")] if said else []
        owned = next(filter(referents.person, (clause[at] for at in (name, *beside))), NOTHING)
        owner = referents.owner(clause, context, owned)
        when = Timing(dates=timing(_without(clause, used)).dates)
        for at in said:
            stated = Stated(key, (), args, year)
            claim = Claim(stated, clause[at], owner, (), when, clause.negates(at))
            found = stating(claim, _options(clause, at), possible=clause.possible)
            readings.setdefault(at, []).append(list(found))
    each_way = (claims for ways in readings.values() for claims in zip(*ways, strict=False))
    return [replace(first, others=tuple(others)) for first, *others in each_way], used


def _year(clause: Clause, name: int) -> tuple[int | None, list[int]]:
    """The "2028" of "your muntha for 2028" and its place, for a subject with years of its own."""
    if subjects()[clause[name].key.partition(".")[0]].years:
        for at, phrase in enumerate((*clause.phrases, *clause.fronted)):
            for first, last in ((days.first, days.last) for days in phrase.days[:1]):
                if (first.month, first.day, last.month, last.day) == (1, 1, 12, 31):
                    return first.year, [at]
    return None, []


def stating(claim: Claim, options: Sequence[Option], *, possible: bool) -> Iterator[Claim]:
    """A range or a choice must cover the truth, and if left to the birth time, invent nothing."""
    stated = claim.statement
    assert isinstance(stated, Stated)
    if claim.said.key == "and" and get_origin(describe(stated.key).returns) is tuple:
        yield from (replace(claim, statement=replace(stated, options=(o,))) for o in options)
        return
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
        kinds = ("graha", "house", "ordinal") if kind == "either" else (kind,)
        places = [
            at
            for at in clause.places(*kinds)
            if at not in found and not clause[at].parts
            if clause[at].kind not in described.stated_as
            or (at < name and not (kind == "either" and clause[at + 1].kind == "be"))
            or clause[at - 1].kind in ("of", "about")
        ]
        found += sorted(places, key=lambda at: abs(at - name))[:1]
    return found


def _settled(
    beside: list[Phrase], described: Described, context: Context
) -> tuple[Graha | int, ...]:
    """The arguments as values. In "its shadbala", the graha is the one last spoken of."""
    grahas = [Graha(phrase.key) for phrase in every(beside, "graha")]
    houses = [
        int(phrase.key) for phrase in every(beside, "house", "ordinal") if phrase.key.isdecimal()
    ]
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
        between = [each for each in between if not _is_of_same_subject(each, clause[name])]
        strange = sum(phrase.text not in own for phrase in between)
        # "It rests on six sources" counts something else.
        is_counting = clause[at].kind == "number" and clause[at + 1].kind == "word"
        is_near = strange <= _MOST_WORDS_APART
        if is_counting and clause[at + 1].text not in own:
            is_near = not strange and clause[at - 1].kind not in ("on", "in", "from", "with")
        if is_near and at not in beside and not every(between, "value"):
            found.append(at)
    if described.field.under and tuple(clause[at - 1].kind for at in found) == _MOVE:
        return found[1:]
    clocks = [at for at in found if clause[at].kind == "clock"]
    if clocks or len(described.stated_as) > 1:
        return clocks or found
    return sorted(found, key=lambda at: (at < name, abs(at - name)))[:1]


def _is_of_same_subject(other: Phrase, name: Phrase) -> bool:
    """As "KP" is in "the sub lord in KP is Venus"."""
    is_broad = other.kind == "value" and _is_broad(other)
    return is_broad and other.key.partition(".")[0] == name.key.partition(".")[0]


@cache
def _own_words(key: str) -> frozenset[str]:
    """Those of the field's own clauses, which are never too many to reach across."""
    owners = (key, describe(key).field.shares)
    texts = (
        text
        for lang in LANGUAGES
        for name, text in messages(lang).items()
        if name.rpartition(".")[0] in owners and name.rpartition(".")[2] not in _NOT_CLAUSES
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
    is_any = clause[name].det == "a" and clause[name - 1].kind != "have"
    return strange <= 1 and not is_any and not context.section.is_general


def _options(clause: Clause, at: int) -> list[Option]:
    is_rough = clause[at - 1].kind == "roughly" or clause[at].text == "roughly"
    if clause[at].kind == "date":
        return [dated(clause, at)]
    options = [option for member in clause[at].members for option in _meant(member, is_rough)]
    sign = clause[at - 1]
    if sign.kind == "dash" and sign.end == clause[at].start and clause[at - 2].end < sign.start:
        return [Between(-o.most, -o.least) if isinstance(o, Between) else o for o in options]
    return options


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
