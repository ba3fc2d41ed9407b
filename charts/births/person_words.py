"""A message as tokens, each tagged with the lists of words/people.toml that it is in."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache

from charts.births.text import LETTER, entries, meanings
from charts.language.words import word_lists

_TOKEN = re.compile(rf"\d+(?:st|nd|rd)\b|[{LETTER}]+(?:'[a-z]{{1,2}}\b|(?<=s)')?|\d+|[,.;:?!।\n(]")
_LONGEST_PHRASE = 5
_MAX_TOKENS = 900


@dataclass(frozen=True, slots=True)
class Token:
    typed: str
    start: int
    tags: frozenset[str] = frozenset()

    def value(self, family: str) -> str:
        found = (tag.partition(":")[2] for tag in self.tags if tag.startswith(f"{family}:"))
        return next(found, "")


@cache
def _phrases() -> dict[tuple[str, ...], frozenset[str]]:
    lists = word_lists("people")
    tagged = [(f"relation:{key}", word) for word, key in meanings("relations").items()]
    for table, prefix in (("who", ""), ("around", ""), ("nth", "nth:"), ("stand_in", "")):
        tagged += [(prefix + key, w) for key, words in lists[table].items() for w in entries(words)]
    phrases: dict[tuple[str, ...], frozenset[str]] = {}
    for tag, phrase in tagged:
        key = tuple(phrase.lower().split())
        phrases[key] = phrases.get(key, frozenset()) | {tag}
    return phrases


def tokens_of(text: str, names: Collection[str]) -> Iterator[Token]:
    words = list(_TOKEN.finditer(text))[:_MAX_TOKENS]
    lowered = [word[0].lower() for word in words]
    at = 0
    while at < len(words):
        length, tags = _longest(lowered[at : at + _LONGEST_PHRASE], names)
        typed = text[words[at].start() : words[at + length - 1].end()]
        yield Token(typed, words[at].start(), tags)
        at += length


def _longest(words: list[str], names: Collection[str]) -> tuple[int, frozenset[str]]:
    phrases = _phrases()
    for length in range(len(words), 0, -1):
        *first, last = words[:length]
        tags = phrases.get((*first, last), frozenset())
        if tags:
            return length, tags
        stem = re.sub(r"(?:'s|s'|s)$", "", last)
        tags = phrases.get((*first, stem), frozenset())
        if any(tag.startswith(("relation:", "one")) for tag in tags):
            return length, tags | {"owns"} | ({"plural"} if last.endswith("s'") else set())
    word = words[0]
    for form in (word, re.sub(r"'?s?$", "", word)):
        if form in names:
            return 1, frozenset({f"name:{form}", *(["owns"] if form != word else [])})
    return 1, frozenset({"owns"} if word.endswith("'s") else ())


@cache
def grammar(key: str) -> frozenset[str]:
    return frozenset(entries(word_lists("people")["grammar"][key]))
