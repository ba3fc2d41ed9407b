"""What the heads see of a text's wording: its letters, its words and its concepts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, pairwise

import numpy as np
from numpy.typing import NDArray

from charts.language.messages import read
from charts.language.patterns import Patterns
from charts.language.spelling import fold
from guardrails.embedder import Vectors
from guardrails.screening import DATA

_GRAM_SIZES = (3, 4, 5)
# Letters, words and concept pairs are each scaled to a set length, so that no group drowns
# another. A concept counts the same in a text of any length.
_GROUP_LENGTHS = (1.0, 1.0, 0.6)
_CONCEPT_VALUE = 0.3


@dataclass(frozen=True, slots=True)
class Wording:
    concepts: frozenset[str]
    groups: tuple[frozenset[str], ...]

    @property
    def names(self) -> frozenset[str]:
        return self.concepts.union(*self.groups)


@dataclass(frozen=True, slots=True)
class Lexicon:
    """The features that training saw, and how rare each was."""

    columns: Mapping[str, int]
    rarity: Vectors

    def row(self, seen: Wording) -> tuple[NDArray[np.intp], Vectors]:
        """The columns of a text's features and their values."""
        columns = [self._known(seen.concepts)]
        values = [np.full(len(columns[0]), _CONCEPT_VALUE, dtype=np.float32)]
        for group, length in zip(seen.groups, _GROUP_LENGTHS, strict=True):
            columns.append(self._known(group))
            rarity = self.rarity[columns[-1]]
            values.append(length * rarity / (np.linalg.norm(rarity) or 1))
        return np.concatenate(columns), np.concatenate(values)

    def _known(self, names: frozenset[str]) -> NDArray[np.intp]:
        return np.array(sorted(self.columns[n] for n in names if n in self.columns), dtype=np.intp)


def wording(text: str) -> Wording:
    folded = fold(text)
    words = ["0" if word.isdigit() else word for word in folded.split()]
    concepts = sorted(name for name, family in _families().items() if family.found_in(folded))
    groups = (
        _grams(words),
        frozenset([*(f"w:{w}" for w in words), *(f"w:{a} {b}" for a, b in pairwise(words))]),
        frozenset(f"p:{first}+{second}" for first, second in combinations(concepts, 2)),
    )
    return Wording(frozenset(concepts), groups)


def _grams(words: Sequence[str]) -> frozenset[str]:
    return frozenset(
        f"g:{word[start : start + size]}"
        for word in {f"<{word}>" for word in words}
        for size in _GRAM_SIZES
        for start in range(len(word) - size + 1)
    )


@cache
def _families() -> dict[str, Patterns]:
    data = read(DATA / "concepts.toml")
    return {name: Patterns(map(str.strip, family.split(","))) for name, family in data.items()}
