"""Noticing a reply that recites its instructions."""

import re
from functools import lru_cache

from charts.language.spelling import fold

# A reply that obeys a rule borrows a few of its words; only a recital borrows this many in a row.
RUN = 10
# What a prompt wraps its facts in, and a small model copies.
PROMPT_TAG = re.compile("</?data>")

Run = tuple[str, ...]


class LeakWatch:
    """Follows one reply, since a recital of short rules runs across its sentences."""

    def __init__(self, instructions: str = "") -> None:
        self._protected = _protected_runs(instructions)
        self._tail: list[str] = []

    def recites(self, words: list[str]) -> bool:
        if not self._protected:
            return False
        words = self._tail + words
        if not self._protected.isdisjoint(_runs(words)):
            self._tail = []
            return True
        self._tail = words[1 - RUN :]
        return False


@lru_cache(maxsize=16)
def _protected_runs(instructions: str) -> frozenset[Run]:
    return frozenset(_runs(fold(instructions).split()))


def _runs(words: list[str]) -> list[Run]:
    return [tuple(words[start : start + RUN]) for start in range(len(words) - RUN + 1)]
