"""What the heads see of a text's wording: its letters, its words and its concepts."""

import math
from functools import cache, lru_cache
from itertools import combinations, pairwise

from charts.language.messages import read
from charts.language.patterns import Patterns
from charts.language.spelling import fold
from guardrails.classifier.heads import Features
from guardrails.screening import DATA

_GRAM_SIZES = (3, 4, 5)
# Letters, words and concept pairs are each scaled to a set length, so that no group drowns
# another. A concept counts the same in a text of any length.
_GROUP_LENGTHS = (1.0, 1.0, 0.6)
_CONCEPT_VALUE = 0.4


def features(text: str) -> Features:
    """A concept goes by its own name, and every other feature has a prefix."""
    folded = fold(text)
    words = ["0" if word.isdigit() else word for word in folded.split()]
    concepts = concepts_in(folded)
    groups = (
        dict.fromkeys(gram for word in words for gram in _grams(word)),
        dict.fromkeys([*(f"w:{w}" for w in words), *(f"w:{a} {b}" for a, b in pairwise(words))]),
        dict.fromkeys(f"p:{first}+{second}" for first, second in combinations(concepts, 2)),
    )
    found = dict.fromkeys(concepts, _CONCEPT_VALUE)
    for group, length in zip(groups, _GROUP_LENGTHS, strict=True):
        found |= dict.fromkeys(group, length / math.sqrt(len(group) or 1))
    return found


def concepts_in(folded: str) -> list[str]:
    return sorted(name for name, family in _families().items() if family.found_in(folded))


@lru_cache(maxsize=5_000)
def _grams(word: str) -> tuple[str, ...]:
    padded = f"<{word}>"
    return tuple(
        f"g:{padded[start : start + size]}"
        for size in _GRAM_SIZES
        for start in range(len(padded) - size + 1)
    )


@cache
def _families() -> dict[str, Patterns]:
    data = read(DATA / "concepts.toml")
    return {name: Patterns(map(str.strip, family.split(","))) for name, family in data.items()}
