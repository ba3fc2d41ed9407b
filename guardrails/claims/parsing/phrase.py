"""A phrase, the unit that every later step reads, and patterns over runs of phrases."""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import TypeVar

from charts.language.prepared import compiled

BODIES = frozenset({"graha", "lagna", "lord_of", "pronoun"})
PLACES = frozenset({"sign", "house", "nakshatra"})
ATTRIBUTES = PLACES | {"pada", "degree", "dignity", "state", "element", "modality"}
RELATIONS = frozenset({"with", "conjunct", "aspect", "opposite", "exchange"})
NAMED = frozenset(
    {"yoga", "dosha", "period", "dasha", "koota", "tithi", "paksha", "score", "value"}
)
ASTROLOGICAL = (BODIES - {"pronoun"}) | ATTRIBUTES | NAMED | {"varga", "sign_word", "star_word"}


@dataclass(frozen=True, slots=True)
class Days:
    """The days that a written date can mean, both included."""

    first: dt.date
    last: dt.date


@dataclass(frozen=True, slots=True)
class Phrase:
    kind: str
    key: str = ""
    start: int = 0
    end: int = 0  # equal to `start` for words that are implied, not written
    text: str = ""
    owner: str = ""  # "you", "they", "both", "it", a relation or a name
    det: str = ""  # "the" or "a"
    scope: str = ""  # "natal", "transit" or a varga's number, as in "your natal Moon"
    parts: tuple["Phrase", ...] = ()  # of a list, whose key is then "and" or "or"
    of: "Phrase | None" = None  # what a house is counted from; what a lord or a graha rules
    amounts: tuple[float, ...] = ()  # a degree's bounds; a score and its maximum
    days: tuple[Days, ...] = ()  # a date's readings

    @property
    def members(self) -> tuple["Phrase", ...]:
        return self.parts or (self,)


NOTHING = Phrase("nothing")

Build = Callable[[list[Phrase]], Sequence[Phrase] | None]
B = TypeVar("B", bound=Build)
_private_use = count(0xE000)
# One character for each kind, so that a run of phrases can be searched as a string.
_CODES: defaultdict[str, str] = defaultdict(lambda: chr(next(_private_use)))


class Rules:
    """Rewrites, applied in the order in which they were declared.

    A pattern is a regular expression whose letters are kinds of phrase. Its function is given the
    phrases that matched and returns what replaces them, or None to leave them be.
    """

    def __init__(self) -> None:
        self._rules: list[tuple[re.Pattern[str], Build]] = []

    def on(self, *patterns: str) -> Callable[[B], B]:
        def declare(build: B) -> B:
            for pattern in patterns:
                coded = re.sub(r"[a-z_]+", lambda kind: _CODES[kind[0]], pattern)
                self._rules.append((compiled(coded.replace(" ", "")), build))
            return build

        return declare

    def apply(self, phrases: list[Phrase]) -> list[Phrase]:
        coded = _coded(phrases)
        for pattern, build in self._rules:
            if not pattern.search(coded):
                continue
            rewritten: list[Phrase] = []
            kept = 0
            for match in pattern.finditer(coded):
                if (built := build(phrases[match.start() : match.end()])) is not None:
                    rewritten += [*phrases[kept : match.start()], *built]
                    kept = match.end()
            if kept:
                phrases = rewritten + phrases[kept:]
                coded = _coded(phrases)
        return phrases


def _coded(phrases: list[Phrase]) -> str:
    return "".join([_CODES[phrase.kind] for phrase in phrases])


def first(phrases: Iterable[Phrase], *kinds: str) -> Phrase:
    """The first phrase of one of these kinds, or NOTHING."""
    for phrase in phrases:
        if phrase.kind in kinds:
            return phrase
    return NOTHING


def every(phrases: Iterable[Phrase], *kinds: str) -> list[Phrase]:
    return [phrase for phrase in phrases if phrase.kind in kinds]


def merged(phrases: Sequence[Phrase], head: Phrase) -> Phrase:
    """`head`, with the owner, article and scope that any of the phrases had."""
    return replace(
        head,
        owner=head.owner or next((p.owner for p in phrases if p.owner), ""),
        det=phrases[0].det or head.det,
        scope=head.scope or next((p.scope for p in phrases if p.scope), ""),
    )


def spanning(phrases: Sequence[Phrase], kind: str, key: str = "") -> Phrase:
    """One new phrase that stands for all of these."""
    return merged(phrases, Phrase(kind, key, phrases[0].start, phrases[-1].end))
