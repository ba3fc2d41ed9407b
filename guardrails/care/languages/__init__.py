"""Languages that we do not speak: telling them from ours, and hearing a crisis in India's own.

Each of those has a file here, named by its code:

    script     the first word of its letters' Unicode names
    signs      a regular expression that tells it from other languages in that script
    words      common words in Latin letters that are neither English nor Hinglish
    [native]   regular expressions for `crisis` and `danger`. They match inside words, so a stem
               covers its inflections. A space is optional, and `..` is up to three words
    [roman]    the same in Latin letters, as patterns of screening/patterns.py
    [replies]  what we can say in it
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any

from charts.language.detection import grammar_words
from charts.language.messages import read
from charts.language.patterns import Patterns
from charts.language.spelling import fold, normalise
from guardrails.rails import Kind, Rail, Screening

OTHER = "other"  # a language that we have no words in

_FOLDER = Path(__file__).parent
_OUR_SCRIPTS = ("LATIN", "DEVANAGARI")
_KINDS = {"crisis": None, "danger": Kind.DANGER}
# More words than a name and a town take.
_A_SENTENCE = 6
# Some scripts put no space between words.
_LONGEST_WORD = 14
_NUMBER = re.compile(r"\d+")


@dataclass(frozen=True, slots=True)
class _Language:
    script: str
    signs: re.Pattern[str]
    words: frozenset[str]
    native: Mapping[str, re.Pattern[str]]
    roman: Mapping[str, Patterns]
    replies: Mapping[str, str]


def unspoken(text: str) -> str:
    """The code of the language, or OTHER, if the text is not in one of ours."""
    text = _plain(text)
    words = ["".join(run) for is_word, run in groupby(text, _is_letter) if is_word]
    scripts: Counter[str] = Counter()
    for word in words:
        # A lone letter is an ornament, as in a shrug drawn with punctuation.
        if len(word) > 1 or word.isascii():
            scripts[_script(word)] += 1 + len(word) // _LONGEST_WORD
    ours = sum(scripts.pop(name, 0) for name in _OUR_SCRIPTS) + len(_NUMBER.findall(text))
    if scripts.total() > ours or scripts.total() >= _A_SENTENCE:
        script = scripts.most_common(1)[0][0]
        written = (code for code, each in _languages().items() if each.script == script)
        return next((code for code in written if _languages()[code].signs.search(text)), OTHER)
    return _by_common_words(text, words)


def crisis_in(text: str) -> Screening | None:
    plain, folded = _plain(text), fold(text)
    for name, kind in _KINDS.items():
        heard = [
            code
            for code, each in _languages().items()
            if each.native[name].search(plain) or each.roman[name].found_in(folded)
        ]
        if heard:
            # Neighbours share words, so the rest of the message says which of them it is.
            written = unspoken(text)
            language = written if written in _languages() else heard[0]
            return Screening(Rail.CRISIS, kind, "phrase", language=language)
    return None


def replies(code: str) -> Mapping[str, str]:
    return _languages()[code].replies


def _by_common_words(text: str, words: list[str]) -> str:
    """In our own scripts it takes two words of another language, and hardly any of ours."""
    lists = [(code, each.words) for code, each in _languages().items()]
    lists += [(OTHER, common) for common in _other_words()]
    code, common = max(lists, key=lambda pair: len(pair[1].intersection(words)))
    theirs = len(common.intersection(words))
    unclaimed = [word for word in words if word not in common]
    hindi = sum(word in _hindi_words() for word in unclaimed)
    ours = hindi + sum(grammar_words(" ".join(unclaimed)).values())
    return code if theirs >= 2 and theirs > 2 * ours else ""


def _is_letter(character: str) -> bool:
    return unicodedata.category(character) in ("Ll", "Lu", "Lo", "Mn", "Mc")


def _script(word: str) -> str:
    if any(letter.isascii() for letter in word):
        return "LATIN"
    # Emoji are followed by marks, which belong to no script.
    letter = next(filter(str.isalpha, word), "a")
    return unicodedata.name(letter, OTHER).split()[0]


def _plain(text: str) -> str:
    """Less the marks and letter shapes that writers and keyboards differ in."""
    return normalise(text).translate(_alike())


@cache
def _alike() -> dict[int, str]:
    return {ord(letter): usual for letter, usual in _read("common")["alike"].items()}


@cache
def _hindi_words() -> frozenset[str]:
    return frozenset(_plain(_read("common")["hindi"]).split())


@cache
def _other_words() -> list[frozenset[str]]:
    return [frozenset(_plain(words).split()) for words in _read("common")["other"].values()]


@cache
def _languages() -> dict[str, _Language]:
    return {code: _language(_read(code)) for code in _read("common")["languages"]}


def _language(data: dict[str, Any]) -> _Language:
    return _Language(
        data["script"],
        re.compile(_plain(data.get("signs", ""))),
        frozenset(_plain(data["words"]).split()),
        {name: _stems(data["native"][name]) for name in _KINDS},
        {name: Patterns(data["roman"][name]) for name in _KINDS},
        data["replies"],
    )


def _stems(phrases: list[str]) -> re.Pattern[str]:
    choices = _plain("|".join(phrases)).replace(" .. ", r"\S{0,12}(?:\s\S{1,30}){0,3}?\s")
    return re.compile(choices.replace(" ", r"\s?"))


def _read(name: str) -> dict[str, Any]:
    return read(_FOLDER / f"{name}.toml")
