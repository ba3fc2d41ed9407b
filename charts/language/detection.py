"""Which of our languages a message is written in."""

import re
import unicodedata

from charts.language.messages import FOLDER, LANGUAGES, Lang, read
from charts.language.spelling import normalise

_SIGNS = {lang: read(FOLDER / lang / "words/detection.toml") for lang in LANGUAGES}
_SCRIPTS = {lang: re.compile(f"{s['script']}+") for lang, s in _SIGNS.items() if "script" in s}
_WORDS = {lang: frozenset(s["words"].split()) for lang, s in _SIGNS.items() if "words" in s}
# The "am" of "9:30 am" is no sign of English.
_LATIN_WORD = re.compile(r"(?<![a-z\d])(?!(?<=\d )am\b)[a-z]+(?:'[a-z]+)?")


def detect_language(text: str, default: Lang = "en") -> Lang:
    """Judge by grammar words, since nouns such as "kundli" and "job" belong to every language.

    `default` is returned when the text doesn't say, as with "ok", a date or a place.
    """
    text = normalise(text)
    in_script, native = max((len(word.findall(text)), lang) for lang, word in _SCRIPTS.items())
    counts = grammar_words(text)
    if in_script and in_script >= max(counts.values()):
        return native
    english = counts.pop("en")
    in_latin, mixed = max((count, lang) for lang, count in counts.items())
    # Hinglish borrows whole English clauses; English seldom borrows two Hindi grammar words.
    if (in_latin and in_latin >= english) or (in_latin >= 2 and 2 * in_latin >= english):
        return mixed
    return "en" if english else default


def grammar_words(normalised: str) -> dict[Lang, int]:
    """For each language in Latin letters, how many of the words are plainly its own."""
    words = _LATIN_WORD.findall(normalised)
    return {lang: sum(word in own for word in words) for lang, own in _WORDS.items()}


def is_readable(text: str) -> bool:
    """Whether every letter is Latin, or in the script of one of our languages."""
    letters = (c for c in text if not c.isascii() and unicodedata.category(c) in ("Ll", "Lu", "Lo"))
    return all(
        "LATIN" in unicodedata.name(unicodedata.normalize("NFKD", letter)[0], "")
        or any(script.match(letter) for script in _SCRIPTS.values())
        for letter in letters
    )
