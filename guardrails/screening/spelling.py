"""One spelling for Hindi and Hinglish, so that "नहीं", "nahin" and "nhi" are the same word."""

import re
import tomllib
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from guardrails.normalise import normalise

DATA = Path(__file__).with_name("data")
WORD = re.compile(r"[a-z]+(?:'[a-z]+)*|[\u0900-\u0963]+|\d+")

_VIRAMA, _NUKTA = "\u094d", "\u093c"
_ACCENTS = re.compile(r"[\u0300-\u036f]")
_SOUNDS_ALIKE = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"'", ""),
        (r"ee+", "i"),
        (r"oo+", "u"),
        (r"(.)\1+", r"\1"),
        (r"chch", "ch"),
        (r"ph", "f"),
        (r"w", "v"),
        (r"z", "j"),
        (r"q", "k"),
        (r"(?<=[aeiou])y(?=[ei])", ""),  # gayi, gai
        (r"(?<=..[aeo])[ou]n$", "u"),  # jaaun, jau
    )
]


@dataclass(frozen=True, slots=True)
class _Tables:
    consonants: dict[str, str]
    vowels: dict[str, str]
    vowel_signs: dict[str, str]
    codas: dict[str, str]
    variants: dict[str, str]


@dataclass(slots=True)
class _Syllable:
    consonant: str
    vowel: str = "a"
    inherent: bool = True  # the unwritten "a", which speech often drops
    coda: str = ""


def words(text: str) -> list[str]:
    """The words of a text as they were typed, less case and accents."""
    return WORD.findall(_ACCENTS.sub("", unicodedata.normalize("NFD", normalise(text))))


def fold(text: str) -> str:
    """The words of a text in Latin letters and one spelling, with a space between each."""
    return " ".join(filter(None, map(fold_word, words(text))))


@lru_cache(maxsize=50_000)
def fold_word(word: str) -> str:
    if word.isdigit():
        return str(unicodedata.digit(word)) if len(word) == 1 else word
    plain = fold_sounds(romanise(word))
    return _tables().variants.get(plain, plain)


def fold_sounds(word: str) -> str:
    for pattern, replacement in _SOUNDS_ALIKE:
        word = pattern.sub(replacement, word)
    return word


def romanise(word: str) -> str:
    """Spell a Devanagari word as a Hinglish writer would. Other words are left alone."""
    if word.isascii():
        return word
    syllables = _syllables(word.replace("ज्ञ", "ग्य").replace(_NUKTA, ""))
    _drop_silent_vowels(syllables)
    return "".join(s.consonant + s.vowel + s.coda for s in syllables)


def _syllables(word: str) -> list[_Syllable]:
    tables = _tables()
    syllables: list[_Syllable] = []
    for letter in word:
        if letter in tables.consonants:
            syllables.append(_Syllable(tables.consonants[letter]))
        elif letter in tables.vowels:
            syllables.append(_Syllable("", tables.vowels[letter], inherent=False))
        elif syllables and letter in tables.codas:
            syllables[-1].coda = tables.codas[letter]
        elif syllables and (letter == _VIRAMA or letter in tables.vowel_signs):
            syllables[-1].vowel = tables.vowel_signs.get(letter, "")
            syllables[-1].inherent = False
    return syllables


def _drop_silent_vowels(syllables: list[_Syllable]) -> None:
    """Hindi drops the inherent vowel at the end of a word, and between two sounded syllables."""
    for index in range(len(syllables) - 1, 0, -1):
        this, before, after = syllables[index], syllables[index - 1], syllables[index + 1 :]
        if not this.inherent or this.coda:
            continue
        if not after:
            this.vowel = "a" if this.consonant == "y" and not before.vowel else ""
        elif before.vowel and not before.coda and after[0].consonant and after[0].vowel:
            this.vowel = ""


@cache
def _tables() -> _Tables:
    data = tomllib.loads((DATA / "spelling.toml").read_text(encoding="utf-8"))
    variants = {
        fold_sounds(variant): " ".join(map(fold_sounds, usual.split()))
        for usual, others in data.pop("variants").items()
        for variant in others.split()
    }
    letters = {
        name: dict(pair.split("=") for pair in pairs.split()) for name, pairs in data.items()
    }
    return _Tables(**letters, variants=variants)
