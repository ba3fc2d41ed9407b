"""Text that is used up as it is read, with number words already turned into digits."""

import re
from collections.abc import Iterator

from charts.births.text import END, LETTER, START, any_of, cue, meanings, pattern
from charts.language.spelling import plain

USED = "\0"  # stands in for each character that has been read

_ENGLISH = meanings("english_numbers")
_ORDINALS = meanings("english_ordinals")
_HINDI = meanings("other_numbers")

_DECORATION = re.compile(r"[*`]|(?<![a-z])_|_(?![A-Z])")
_SYMBOLS = re.compile(rf"""[^\d{LETTER}\s.,:;'"/\\()?!+=&@~°_-]+""")
_SPACES = re.compile(r"[^\S\n]+")
_LINE_BREAKS = re.compile(r" ?\n\s*")

_TENS = any_of(word for word, value in _ENGLISH.items() if int(value) >= 20)
_UNITS = any_of(word for word, value in (_ENGLISH | _ORDINALS).items() if int(value) < 10)
_NUMBER = rf"(?:{_TENS}[ -]{_UNITS}|{any_of(_ENGLISH | _ORDINALS)})"
_ENGLISH_NUMBER = pattern(_NUMBER)
_SPOKEN_YEAR = pattern(
    rf"{START}(?:(?P<century>eighteen|nineteen|twenty(?![ -]{_UNITS}))"
    rf"(?! nineteen {_TENS})(?: hundred)?|two thousand)"
    rf"(?:[ -](?:and |oh |o )?(?P<rest>{_NUMBER}))?{END}"
)
_OH = pattern(r"(?<=\d) (?:oh|o|zero) (?=\d(?!\d))")
_BEFORE_HINDI = f"{any_of(meanings('fractions') | meanings('day_parts'))}|{cue('and_minutes')}"
_AFTER_HINDI = "|".join(
    [
        any_of(meanings("months")),
        *map(cue, ("oclock", "and_minutes", "short_of", "minutes", "day_word")),
    ]
)
_HINDI_NUMBER = pattern(
    rf"(?P<lead>(?:{_BEFORE_HINDI}) )?(?P<number>{any_of(_HINDI)})"
    rf"(?(lead)|(?= (?:{_AFTER_HINDI})))"
)
_HINDI_YEAR = pattern(
    rf"(?:(?P<nineteen>{cue('nineteen_hundred')})|{cue('two_thousand')})"
    rf"(?: (?P<rest>{any_of(_HINDI)})(?! {cue('oclock')})"
    # Before a number that we don't know, "do hazaar" is not the year 2000.
    rf"|(?(nineteen)(?!)|(?=[,.]|$| {cue('after_year')})))"
)


def tidy(text: str) -> str:
    """Plain text with single spaces, and a comma for each emoji or other symbol."""
    text = _SYMBOLS.sub(",", _DECORATION.sub(" ", plain(text)))
    return _LINE_BREAKS.sub("\n", _SPACES.sub(" ", text)).strip()


def _english(words: str) -> int:
    return sum(int((_ENGLISH | _ORDINALS)[word]) for word in re.split("[ -]", words.lower()))


def _year(match: re.Match[str]) -> str:
    if not match["century"]:
        return str(2000 + (_english(match["rest"]) if match["rest"] else 0))
    if not match["rest"]:
        return match[0]
    return f"{_english(match['century'])}{_english(match['rest']):02}"


def _hindi_year(match: re.Match[str]) -> str:
    rest = int(_HINDI[match["rest"].lower()]) if match["rest"] else 0
    return str((1900 if match["nineteen"] else 2000) + rest)


def _number(match: re.Match[str]) -> str:
    is_ordinal = re.split("[ -]", match[0].lower())[-1] in _ORDINALS
    return f"{_english(match[0])}{'th' if is_ordinal else ''}"


def with_digits(text: str) -> str:
    text = _ENGLISH_NUMBER.sub(_number, _SPOKEN_YEAR.sub(_year, text))
    text = _HINDI_YEAR.sub(_hindi_year, text)
    text = _HINDI_NUMBER.sub(lambda m: (m["lead"] or "") + _HINDI[m["number"].lower()], text)
    return _OH.sub(":0", text)


class Scan:
    """Each rule takes its matches out of `text`, so that no later rule reads them again."""

    def __init__(self, text: str) -> None:
        self.text = with_digits(tidy(text))
        self.whole = self.text

    def use(self, match: re.Match[str]) -> None:
        start, end = match.span()
        self.text = self.text[:start] + USED * (end - start) + self.text[end:]

    def take(self, rule: re.Pattern[str]) -> Iterator[re.Match[str]]:
        """Every match, all of them used up at once whether or not they are looked at."""
        matches = list(rule.finditer(self.text))
        for match in matches:
            self.use(match)
        return iter(matches)
