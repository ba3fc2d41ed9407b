"""The words that point to each concern. They are shown to the heads, which weigh them."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path

from charts.language.messages import read
from charts.language.prepared import prepared
from charts.language.spelling import fold
from charts.language.words import listed

FILE = Path(__file__).parent / "data/telltales.toml"
_SHORTEST_STEM = 3
_GROUPS = ("subject", "point")

Signs = dict[str, tuple[float, ...]]
SIGNS = 6


def signs_in(text: str) -> Signs:
    """For each concern, how strongly and whether the text names its subject, point and both."""
    index = _index()
    strengths: dict[str, list[float]] = defaultdict(lambda: [0.0, 0.0])
    for form in set(_forms(fold(text).split())) & index.keys():
        # A word that many concerns share says little.
        strength = len({key for key, _ in index[form]}) ** -0.5
        for key, group in index[form]:
            strengths[key][group] = max(strengths[key][group], strength)
    return {
        key: (a, b, (a * b) ** 0.5, a > 0, b > 0, a * b > 0) for key, (a, b) in strengths.items()
    }


def _forms(words: list[str]) -> Iterator[str]:
    """Each word and pair of words, whole and as every stem that it begins with."""
    for phrase in (*words, *map(" ".join, pairwise(words))):
        yield phrase
        yield from (f"{phrase[:end]}*" for end in range(_SHORTEST_STEM, len(phrase) + 1))


@cache
@prepared
def _index() -> dict[str, list[tuple[str, int]]]:
    index: dict[str, set[tuple[str, int]]] = defaultdict(set)
    for key, groups in read(FILE).items():
        for group, name in enumerate(_GROUPS):
            for entry in listed(groups[name]):
                index[fold(entry) + "*" * entry.endswith("*")].add((key, group))
    return {form: sorted(owners) for form, owners in index.items()}
