"""Which of our three languages a message is written in."""

import re
import tomllib
from functools import cache
from pathlib import Path

from charts.language.messages import Lang
from guardrails.normalise import normalise

_DEVANAGARI_WORD = re.compile(r"[\u0900-\u0963]+")
# The "am" of "9:30 am" is no sign of English.
_LATIN_WORD = re.compile(r"(?<![a-z\d])(?!(?<=\d )am\b)[a-z]+(?:'[a-z]+)?")


def detect_language(text: str, default: Lang = "en") -> Lang:
    """Judge by grammar words, since nouns such as "kundli" and "job" belong to all three.

    `default` is returned when the text doesn't say, as with "ok", a date or a place.
    """
    text = normalise(text)
    devanagari = len(_DEVANAGARI_WORD.findall(text))
    english, hinglish = grammar_words(text)
    if devanagari and devanagari >= max(english, hinglish):
        return "hi"
    if hinglish and hinglish >= english:
        return "hinglish"
    # Hinglish borrows whole English clauses; English seldom borrows two Hindi grammar words.
    if hinglish >= 2 and 2 * hinglish >= english:
        return "hinglish"
    return "en" if english else default


def grammar_words(normalised: str) -> tuple[int, int]:
    """How many of the words are plainly English, and how many plainly Hinglish."""
    words = _LATIN_WORD.findall(normalised)
    english, hinglish = _markers("english"), _markers("hinglish")
    return sum(word in english for word in words), sum(word in hinglish for word in words)


@cache
def _markers(language: str) -> frozenset[str]:
    lists = tomllib.loads(Path(__file__).with_name("language.toml").read_text(encoding="utf-8"))
    return frozenset(lists[language].split())
