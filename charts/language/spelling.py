"""What the spellings of one word have in common.

Characters are made uniform by `normalise` for the classifiers, by `plain` for births and the place
index, and by `letters` for terms. Words are made uniform by `fold`, across scripts, and more
loosely by `sound`, for terms. The classifiers' weights hold what `normalise` and `fold` give, and
the place index what `plain` gives, so a change to those needs a new fit or a new index.
"""

import re
import unicodedata
from functools import cache, lru_cache

from charts.language.messages import read
from charts.language.romanising import NUKTA, SPELLINGS, VIRAMA, romanise

# `\w` and `\b` break Indian words at every vowel sign, so their scripts are spelt out.
INDIC = r"\u0900-\u0963\u0971-\u0d7f"
WORD = re.compile(r"[a-z]+(?:'[a-z]+)*|[\u0900-\u0963]+|\d+")

_PUNCTUATION = str.maketrans("‘’‚‛ʼ`´“”„‐‑‒–—−", "'''''''\"\"\"------")
# Format marks (zero-width and directional), control codes and lone surrogates.
_INVISIBLE = {"Cf", "Cc", "Cs"}
_ANUSVARA, _CANDRABINDU = "\u0902", "\u0901"
_NASAL = "[\u0919\u091e\u0923\u0928\u092e]"
_HALF_NASAL = re.compile(f"{_NASAL}{VIRAMA}(?=[\u0915-\u092d])")
_ACCENT = re.compile("[\u0300-\u036f]")
_UNSEEN = re.compile(f"[\u0300-\u036f{NUKTA}\u200b-\u200f\ufe0f\ufeff\u00ad]")
_DIGIT = re.compile(r"(?![0-9])\d")
_PLAIN_MARKS = str.maketrans("’‘′`´ʼ“”″–—−º˚।", "''''''\"\"\"---°°.")
# Long i and u become short, the moon-dot a dot, and the English o an a.
_PLAIN_LETTERS = str.maketrans(
    "\u0940\u0942\u0908\u090a\u0901\u0949\u0911łŁøØıđĐ",
    "\u093f\u0941\u0907\u0909\u0902\u093e\u0906lLoOidD",
)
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
_LONG_VOWELS = {"aa": "a", "ee": "i", "oo": "u", "\u0940": "\u093f", "\u0942": "\u0941"}
_LOOSE_SOUNDS = (
    (re.compile("\u0937"), "\u0936"),  # the two letters for "sh"
    (re.compile(r"(?<=[bcdgjkpst])h+"), ""),
    (re.compile(r"(?<=[bdkmv])ru"), "ri"),
    (re.compile(r"(?<=...)a$|(?<=.{5})am$"), ""),
)


def normalise(text: str) -> str:
    """Lower case, straight quotes, single spaces, and nothing invisible."""
    text = unicodedata.normalize("NFKC", text.translate(_PUNCTUATION)).casefold()
    if not text.isprintable():
        text = "".join(c for c in text if c.isspace() or unicodedata.category(c) not in _INVISIBLE)
    return " ".join(text.split())


def plain(text: str) -> str:
    """Drop accents and unify digits, quotes and Devanagari spelling variants. Case is kept."""
    if text.isascii():
        return text
    text = unicodedata.normalize("NFKD", text.translate(_PLAIN_MARKS))
    text = _UNSEEN.sub("", text).translate(_PLAIN_LETTERS).replace("ß", "ss")
    text = _DIGIT.sub(lambda digit: str(int(digit[0])), text)
    return _HALF_NASAL.sub(_ANUSVARA, text)


@lru_cache(maxsize=16_384)
def letters(text: str) -> str:
    """One form for the spellings that differ in case, accents or how a nasal is written."""
    bare = _UNSEEN.sub("", unicodedata.normalize("NFKD", text).casefold())
    return _HALF_NASAL.sub(_ANUSVARA, bare.replace(_CANDRABINDU, _ANUSVARA).replace("’", "'"))


def words(text: str) -> list[str]:
    """The words of a text as they were typed, less case and accents."""
    text = normalise(text)
    return WORD.findall(
        text if text.isascii() else _ACCENT.sub("", unicodedata.normalize("NFD", text))
    )


def fold(text: str) -> str:
    """The words of a text in Latin letters and one spelling, with a space between each."""
    return " ".join(filter(None, map(fold_word, words(text))))


@lru_cache(maxsize=50_000)
def fold_word(word: str) -> str:
    if word.isdigit():
        return str(unicodedata.digit(word)) if len(word) == 1 else word
    sounded = fold_sounds(romanise(word))
    return _variants().get(sounded, sounded)


def fold_sounds(word: str) -> str:
    for pattern, replacement in _SOUNDS_ALIKE:
        word = pattern.sub(replacement, word)
    return word


def shortened(word: str) -> str:
    """What "shanee" and "shani" have in common, or "swaati" and "svati"."""
    for long, short in _LONG_VOWELS.items():
        word = word.replace(long, short)
    return word.replace("w", "v")


@lru_cache(maxsize=16_384)
def sound(word: str) -> str:
    """What "brihaspati" and "bruhaspathi" have in common."""
    word = fold_sounds(shortened(word))
    for pattern, heard in _LOOSE_SOUNDS:
        word = pattern.sub(heard, word)
    return word


@cache
def _variants() -> dict[str, str]:
    return {
        fold_sounds(variant): " ".join(map(fold_sounds, usual.split()))
        for usual, others in read(SPELLINGS)["variants"].items()
        for variant in others.split()
    }
