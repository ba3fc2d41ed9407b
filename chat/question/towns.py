"""The towns that a message names, as against everyday words, most of which are some village."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from charts.births.place import Candidate
from charts.births.places import PlaceIndex
from charts.births.terms import CITY, FILLER, METROPOLIS, OBSCURE_SCORE, WORD
from charts.births.text import entries, name_key
from charts.language.spelling import plain
from charts.language.words import word_lists
from chat.question.words import is_known

_LONGEST_NAME = 3  # words
_MAX_WORDS = 120
_HOME = "IN"


@dataclass(frozen=True, slots=True)
class Town:
    typed: str  # with any state or country after it
    start: int  # in the plain text
    end: int


def towns_in(text: str, places: PlaceIndex, *, expected: bool = False) -> list[Town]:
    """`expected` says that the text is known to speak of a place, so a small one will do."""
    text = plain(text)
    return list(_towns(text, list(WORD.finditer(text))[:_MAX_WORDS], places, expected))


def _towns(
    text: str, words: list[re.Match[str]], places: PlaceIndex, expected: bool
) -> Iterator[Town]:
    at = 0
    while at < len(words):
        for last in range(min(at + _LONGEST_NAME, len(words)) - 1, at - 1, -1):
            typed = text[words[at].start() : words[last].end()]
            if re.search(r"[,.;?!।\d]", typed) or _is_grammar(words[at][0], words[last][0]):
                continue
            if not (found := places.named(name_key(typed))):
                continue
            region = _region_after(text, words, last, found, places)
            is_marked = _follows(words, at - 1, "before") or _follows(words, last + 1, "after")
            is_alone = all(_is_grammar(w[0]) for w in (*words[:at], *words[last + 1 :]))
            is_proper = at > 0 and typed.istitle() and not text.istitle()
            if region > last or _is_meant(typed, found, is_marked or is_alone, expected, is_proper):
                start, end = words[at].start(), words[region].end()
                yield Town(text[start:end], start, end)
                at = region
                break
        at += 1


def _is_meant(
    typed: str, found: list[Candidate], is_marked: bool, expected: bool, is_proper: bool
) -> bool:
    """The less that a word looks like a town's name, the larger the town must be."""
    town = found[0]
    people, is_home = max(town.place.population, town.score), town.place.country_code == _HOME
    if len(typed) < 3:
        return False
    if typed.lower() in _markers("also_words"):
        return is_marked or (is_proper and expected)
    if typed.lower() in _our_words():
        return False
    if all(map(is_known, typed.split())):
        least = (CITY if is_proper else 5 * CITY) if is_home else METROPOLIS
        return town.main and not town.by_sound and people >= least and (is_marked or expected)
    if town.by_sound or not town.main:
        return is_home and people >= CITY
    if is_marked and is_proper:
        return True
    if is_marked or expected:
        return people >= (OBSCURE_SCORE if is_home else CITY)
    return people >= (CITY if is_home or typed.istitle() else METROPOLIS)


def _region_after(
    text: str, words: list[re.Match[str]], last: int, found: list[Candidate], places: PlaceIndex
) -> int:
    """The last word of "Aurangabad, Bihar"."""
    for end in range(min(last + 2, len(words) - 1), last, -1):
        typed = text[words[last + 1].start() : words[end].end()]
        is_joined = text[words[last].end() : words[last + 1].start()] in (" ", ", ", ",")
        codes = places.regions(name_key(typed)) if len(typed) > 2 or typed.isupper() else None
        if is_joined and codes and any(town.within(codes) for town in found):
            return end if not is_known(words[last][0]) or words[last][0].istitle() else last
    return last


def _is_grammar(*words: str) -> bool:
    return any(word.lower() in FILLER for word in words)


def _follows(words: list[re.Match[str]], at: int, side: str) -> bool:
    return 0 <= at < len(words) and words[at][0].lower() in _markers(side)


@cache
def _our_words() -> frozenset[str]:
    lists = (each for table in word_lists("people").values() for each in table.values())
    return frozenset(word for each in lists for word in entries(each))


@cache
def _markers(side: str) -> frozenset[str]:
    return frozenset(entries(word_lists("people")["towns"][side]))
