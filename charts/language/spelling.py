"""What the spellings of one word have in common."""

import re
import unicodedata
from functools import lru_cache

# `\w` and `\b` break Indian words at every vowel sign, so their scripts are spelt out.
INDIC = r"\u0900-\u0963\u0971-\u0d7f"

_NUKTA, _VIRAMA, _ANUSVARA, _CANDRABINDU = "\u093c", "\u094d", "\u0902", "\u0901"
_ACCENT = re.compile(f"[\u0300-\u036f{_NUKTA}]")
_NASAL = "[\u0919\u091e\u0923\u0928\u092e]"
_HALF_NASAL = re.compile(f"{_NASAL}{_VIRAMA}(?=(?!{_NASAL})[\u0915-\u092d])")
_LONG_VOWELS = {"aa": "a", "ee": "i", "oo": "u", "\u0940": "\u093f", "\u0942": "\u0941"}
_LOOSE_SOUNDS = (
    ("z", "j"),
    ("ph", "f"),
    ("\u0937", "\u0936"),  # the two letters for "sh"
    (r"(?<=[bcdgjkpst])h+", ""),
    (r"(?<=[bdkmv])ru", "ri"),
    (r"(.)\1+", r"\1"),
    (r"(?<=...)a$|(?<=.{5})am$", ""),
)


@lru_cache(maxsize=16_384)
def letters(text: str) -> str:
    """One form for the spellings that differ in case, accents or how a nasal is written."""
    bare = _ACCENT.sub("", unicodedata.normalize("NFKD", text).casefold())
    return _HALF_NASAL.sub(_ANUSVARA, bare.replace(_CANDRABINDU, _ANUSVARA).replace("’", "'"))


def shortened(word: str) -> str:
    """What "shanee" and "shani" have in common, or "swaati" and "svati"."""
    for long, short in _LONG_VOWELS.items():
        word = word.replace(long, short)
    return word.replace("w", "v")


@lru_cache(maxsize=16_384)
def sound(word: str) -> str:
    """What "brihaspati" and "bruhaspathi" have in common."""
    word = shortened(word)
    for pattern, heard in _LOOSE_SOUNDS:
        word = re.sub(pattern, heard, word)
    return word
