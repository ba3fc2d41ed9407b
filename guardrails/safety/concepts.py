"""Finding which concepts a run of folded words mentions."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

from charts.language.messages import read
from charts.language.prepared import prepared
from charts.language.spelling import fold, fold_sounds
from guardrails.safety.kinds import DATA

Words = tuple[str, ...]

_LONGEST_PART = 16


class Lexicon:
    """Looks words up in tables, so the time does not grow with the number of entries."""

    def __init__(self, concepts: Mapping[str, str]) -> None:
        self.concepts = frozenset(concepts)
        self._exact: dict[Words, set[str]] = defaultdict(set)
        self._stems: dict[Words, set[str]] = defaultdict(set)
        self._endings: dict[str, set[str]] = defaultdict(set)
        self._openings: set[Words] = set()
        for concept, entries in concepts.items():
            for entry in entries.split():
                self._add(concept, entry)

    def at(self, words: Sequence[str], start: int) -> set[str]:
        """The concepts of the words and phrases that begin at this word."""
        phrase: Words = (words[start],)
        found = set(self._lookup(phrase))
        while phrase in self._openings and start + len(phrase) < len(words):
            phrase = (*phrase, words[start + len(phrase)])
            found |= self._lookup(phrase)
        return found

    def of(self, phrase: Sequence[str]) -> frozenset[str]:
        """The concepts of exactly this word or phrase."""
        return self._lookup(tuple(phrase)) if phrase else frozenset()

    def within(self, words: Sequence[str]) -> set[str]:
        return {concept for start in range(len(words)) for concept in self.at(words, start)}

    def _add(self, concept: str, entry: str) -> None:
        if entry.startswith("*"):
            self._endings[fold_sounds(entry[1:])].add(concept)
            return
        if entry.endswith("*"):
            before, _, stem = entry[:-1].rpartition("_")
            phrase = (*fold(before).split(), fold_sounds(stem))
            self._stems[phrase].add(concept)
        else:
            phrase = tuple(fold(entry).split())
            self._exact[phrase].add(concept)
        self._openings.update(phrase[:length] for length in range(1, len(phrase)))

    @lru_cache(maxsize=60_000)  # noqa: B019 (the three lexicons are never dropped)
    def _lookup(self, phrase: Words) -> frozenset[str]:
        *before, last = phrase
        found = set(self._exact.get(phrase, ()))
        for length in range(1, min(len(last), _LONGEST_PART) + 1):
            found.update(self._stems.get((*before, last[:length]), ()))
            if not before and length < len(last):
                found.update(self._endings.get(last[-length:], ()))
        return frozenset(found)


@cache
@prepared
def lexicon(section: str) -> Lexicon:
    return Lexicon(read(DATA / "concepts.toml")[section])
