"""The cues that only the almanac reads: occasions, tithis, months and the like."""

from collections.abc import Iterator, Sequence
from functools import cache

from charts.language.words import listed, word_lists
from chat.question.words import Phrase, spell

_LONGEST = 5
_ASKING = {"hours": "hours", "eras": "hours", "balas": "balas", "festivals": "festival"}
_GRAVE = {"health": "surgery", "dispute": "court", "investing": "investment", "children": "birth"}


def tags_in(words: Sequence[str]) -> Iterator[str]:
    """In order. The longest phrase wins."""
    at = 0
    while at < len(words):
        phrases = (tuple(words[at : at + length]) for length in range(_LONGEST, 0, -1))
        phrase = next((each for each in phrases if each in _phrases()), ())
        yield from _phrases().get(phrase, ())
        at += len(phrase) or 1


def of_called(keys: Sequence[str]) -> Iterator[str]:
    """What the named values of the almanac's subjects ask for."""
    for subject, _, value in (key.partition(".") for key in keys):
        if subject == "muhurta":
            yield from ("muhurta", f"occasion:{value.partition('.')[2]}")
        elif subject in _ASKING:
            yield _ASKING[subject]


def barred(tags: Sequence[str]) -> str:
    """The kind of undertaking that no day is ever chosen for, if that is what is asked about."""
    named = [tag for tag in tags if tag.startswith(("barred:", "occasion:"))]
    matter = next((tag[7:] for tag in tags if tag.startswith("matter:")), "")
    kinds = [tag[7:] for tag in named if tag.startswith("barred:")]
    if kinds and (named[0].startswith("barred:") or matter in _GRAVE):
        return "birth" if kinds[0] == "surgery" and matter == "children" else kinds[0]
    if named:
        return ""
    # Unless she names a vehicle, a delivery may be a baby's.
    if "delivery" in tags:
        return "birth" if matter in ("children", "health") else "delivery"
    return _GRAVE.get(matter, "") if matter != "children" else ""


@cache
def small_words(name: str) -> frozenset[Phrase]:
    """A list under [grammar] in words/almanac.toml."""
    return frozenset(map(spell, listed(word_lists("almanac")["grammar"][name])))


@cache
def days_of_the_month() -> dict[str, int]:
    """Those that are written as words."""
    return {spell(w)[0]: int(n) for n, w in word_lists("almanac")["days_of_the_month"].items()}


@cache
def _phrases() -> dict[Phrase, tuple[str, ...]]:
    table: dict[Phrase, tuple[str, ...]] = {}
    for cues, listing in word_lists("almanac")["cues"].items():
        for phrase in map(spell, listed(listing)):
            table[phrase] = (*table.get(phrase, ()), *cues.split())
    return table
