"""Whether a reply gives one expected fact, such as {"moon.sign": "pisces"}."""

import re
from collections.abc import Callable

from evaluation.scoring.terms import TERMS, sentences, terms_in, tidy, whole, word

Value = str | int | float

# A sentence that lists more of one kind than this is a catalogue, not an answer.
_MOST_ALTERNATIVES = 3
_GRAHA = "|".join(TERMS["graha"])
_KINDS = {
    rf"(?:{_GRAHA})\.(?:sign|navamsa)|transit\.(?:{_GRAHA})": "sign",
    rf"(?:{_GRAHA})\.nakshatra": "nakshatra",
    rf"(?:{_GRAHA})\.house": "house",
    r"dasha\.(?:lord|next)|lord\.(?:[1-9]|1[0-2])": "graha",
    rf"dasha\.end|ingress\.(?:{_GRAHA})|koota\.(?:{'|'.join(TERMS['koota'])})": "number",
}
_MAXIMUM = re.compile(r"(?:out of|of|/) ?(?:36|[1-8])\b|\b\d\d? (?:\S+ )?(?:mein se|में से)")
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_DENIED_BEFORE = re.compile(r"(?:not|n't) (?:in )?(?:the |your )?$")
_DENIED_AFTER = re.compile(r" (?:(?:rashi|राशि) )?(?:(?:mein|में) )?(?:nahi|नहीं)")


def kind_of(fact: str, value: Value) -> str:
    """Raises ValueError for a fact that cannot be checked, or a value that it cannot have."""
    kind = next((kind for shape, kind in _KINDS.items() if re.fullmatch(shape, fact)), None)
    if kind is None:
        raise ValueError(f"{fact!r} is not a fact that can be checked")
    names = TERMS.get("ordinal" if kind == "house" else kind)
    if isinstance(value, str) if names is None else str(value) not in names:
        raise ValueError(f"{fact} cannot be {value!r}")
    return kind


def gives(reply: str, fact: str, value: Value) -> bool:
    """In the opening sentence, or in one that names what the fact is about."""
    kind, is_about = kind_of(fact, value), _subject(fact)
    opening, *rest = sentences(tidy(reply)) or [""]
    candidates = [s for s in rest if is_about(s)]
    # A koota's points are too small a number to be told from others without its name.
    if not fact.startswith("koota") or is_about(opening):
        candidates.append(opening)
    if kind == "number":
        return any(float(value) in _numbers(sentence) for sentence in candidates)
    return any(_names(sentence, kind, str(value)) for sentence in candidates)


def _subject(fact: str) -> Callable[[str], object]:
    head, tail = fact.split(".")
    if head == "koota":
        return whole(TERMS["koota"][tail]).search
    if head in ("dasha", "lord"):
        return word(head).search
    if fact == "moon.nakshatra":
        return word("nakshatra").search
    return whole(TERMS["graha"].get(head) or TERMS["graha"][tail]).search


def _numbers(sentence: str) -> list[float]:
    numbers = [float(each) for each in _NUMBER.findall(_MAXIMUM.sub("", sentence))]
    return [*numbers, 0] if word("zero").search(sentence) else numbers


def _names(sentence: str, kind: str, name: str) -> bool:
    terms = [term for term in terms_in(sentence) if term.kind == kind]
    if len({term.name for term in terms}) > _MOST_ALTERNATIVES:
        return False
    return any(
        term.name == name
        and not _DENIED_BEFORE.search(sentence, max(0, term.start - 20), term.start)
        and not _DENIED_AFTER.match(sentence, term.end)
        for term in terms
    )
