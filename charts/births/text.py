"""Spelling made uniform, and the data files that hold this package's words."""

import re
from collections.abc import Iterable
from functools import cache, cached_property
from pathlib import Path
from typing import Any, cast

from charts.language.messages import read
from charts.language.prepared import compiled
from charts.language.spelling import INDIC, plain
from charts.language.words import listed, word_lists

DATA = Path(__file__).parent / "data"
SOUND_MARK = "~"  # begins a sound key, which no name can

LETTER = rf"A-Za-z\u00c0-\u024f{INDIC}"
START = rf"(?<![{LETTER}])"
END = rf"(?![{LETTER}])"

_NOT_A_LETTER = re.compile(f"[^0-9{LETTER}]+")
_SAINT = re.compile(r"^st\b")


def name_key(name: str) -> str:
    """The form in which place names are compared: "Yamuna Nagar" is "Yamunānagar"."""
    return _NOT_A_LETTER.sub("", _SAINT.sub("saint", plain(name).lower().strip()))


def sound_key(key: str) -> str:
    """A `name_key` by its rough sound, which is the same for Gwalior in either script."""
    return sound_keys([key])[0]


def sound_keys(keys: list[str]) -> list[str]:
    """Many at once, which is several times faster than one by one."""
    text = "\n".join(keys).translate(_sound_of_letter())
    for spelling, sound in load("sounds")["spellings"]:
        text = re.sub(spelling, sound, text, flags=re.MULTILINE)
    return [SOUND_MARK + key for key in text.split("\n")]


def romanised(key: str) -> re.Pattern[str]:
    """The Roman spellings of a name in Devanagari, more strictly than by its `sound_key`."""
    close, roman = load("romanising")["letters"], load("romanising")["sounds"]
    sounds = (close.get(each) or each.translate(_sound_of_letter()) for each in key)
    return re.compile("a*" + "a*".join(roman.get(s, s) for s in sounds if s.strip("a")) + "[aeh]*")


@cache
def _sound_of_letter() -> dict[int, str]:
    return {ord(letter): sound for letter, sound in load("sounds")["letters"].items()}


def load(name: str) -> dict[str, Any]:
    return read(DATA / f"{name}.toml")


def entries(listing: str) -> list[str]:
    """The comma-separated entries of one line of a data file."""
    return listed(plain(listing))


def any_of(phrases: Iterable[str]) -> str:
    """A pattern for any of these whole phrases, the longest first."""
    ordered = sorted(set(phrases), key=lambda phrase: (-len(phrase), phrase))
    return f"{START}(?:{'|'.join(re.escape(phrase) for phrase in ordered)}){END}"


def cue(name: str) -> str:
    """A pattern for one list under [cues] in words/births.toml."""
    return any_of(entries(word_lists("births")["cues"][name]))


def meanings(table: str) -> dict[str, str]:
    """Each spelling in a table of words/births.toml, with the key that it stands under."""
    keys = word_lists("births")[table]
    return {word: key for key, words in keys.items() for word in entries(words)}


class _LazyPattern:
    def __init__(self, source: str) -> None:
        self._source = source

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        return compiled(self._source, re.IGNORECASE | re.ASCII)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._compiled, name)


def pattern(source: str) -> re.Pattern[str]:
    """Compiled at first use: unprepared, they would add a second to every start."""
    return cast(re.Pattern[str], _LazyPattern(source))
