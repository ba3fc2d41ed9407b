"""Text that is used up as it is read, with number words already turned into digits."""

import re
from collections.abc import Iterator

from rapidfuzz import process
from rapidfuzz.distance import OSA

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
_MONTH, _DAY_PART = any_of(meanings("months")), any_of(meanings("day_parts"))
_FRACTION = any_of(meanings("fractions"))
_HINDI_NUMBERS = pattern(rf"{any_of(_HINDI)}(?: {any_of(_HINDI)})*")
_AFTER_DAY_PART = pattern(rf"{_DAY_PART}(?P<link> {cue('after_lead')})? $")
_AFTER_CLOCK_WORD = pattern(rf"(?:{_FRACTION}|{cue('and_minutes')}) $")
_AFTER_MONTH = pattern(rf"\d {_MONTH},? $")
_BEFORE_MONTH = pattern(rf" (?:{_MONTH}|{cue('day_word')}|(?:19|20)\d\d(?!\d))")
_BEFORE_CLOCK_WORD = pattern(
    f" (?:{'|'.join(map(cue, ('oclock', 'and_minutes', 'short_of', 'minutes')))})"
)
_BEFORE_DAY_PART = pattern(f" (?:{_DAY_PART}|{cue('at_a_time')})")
_MONTHS = meanings("months")
_LONG_MONTHS = [word for word in _MONTHS if len(word) >= 5]
_MAYBE_MONTH = pattern(r"(?<![a-z])[a-z]{5,10}(?=[ ,-]{1,2}(?:\d\d?(?:st|nd|rd|th)?,? )?\d{4})")
_FIXED_DAYS = meanings("fixed_days")
_FIXED_DAY = pattern(
    rf"(?P<day>{any_of(_FIXED_DAYS)})(?: baby)?(?=(?:,| of| in)? (?:19|20)\d\d(?!\d))"
)
_2K = pattern(rf"(?<!\d)2k(?P<year>[012]?\d)(?!\d){END}")
_HINDI_YEAR = pattern(
    rf"(?:(?P<nineteen>{cue('nineteen_hundred')})|{cue('two_thousand')})"
    rf"(?: (?P<rest>{any_of(_HINDI)})(?! {cue('oclock')})"
    # Before a number that we don't know, "do hazaar" is not the year 2000.
    rf"|(?(nineteen)(?!)|(?=[,.]|$| {cue('after_year')}| {_DAY_PART}| {_FRACTION})))"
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


def _hindi_numbers(match: re.Match[str]) -> str:
    """Only where they are of a date or a time, since "do" and "ek" are everyday words."""
    values = [int(_HINDI[word]) for word in match[0].lower().split(" ")]
    before, after = match.string[: match.start()][-40:], match.string[match.end() :][:40]
    digits, is_dated = " ".join(map(str, values)), _BEFORE_MONTH.match(after)
    day_part, is_clocked = _AFTER_DAY_PART.search(before), _BEFORE_CLOCK_WORD.match(after)
    is_year = _AFTER_MONTH.search(before) and values[0] >= 10
    is_timed = day_part or is_clocked or _BEFORE_DAY_PART.match(after)
    if len(values) == 2 and values[0] <= 12 and is_timed and not (is_dated or is_year):
        is_range = values[1] == values[0] + 1 and (is_clocked or not day_part)
        return f"{values[0]}-{values[1]}" if is_range else f"{values[0]}:{values[1]:02}"
    is_hour = day_part and (values[0] > 2 or not day_part["link"])
    is_plain = len(values) > 2 or (max(values) > 12 and not match[0].isascii())
    is_meant = is_dated or is_clocked or is_year or is_hour or _AFTER_CLOCK_WORD.search(before)
    return digits if is_meant or is_plain else match[0]


def _mend_month(match: re.Match[str]) -> str:
    """Put right a month that is one slip away, where a day and a year stand around it."""
    word = match[0].lower()
    has_day = re.search(r"\d(?:st|nd|rd|th)?(?: of)?[ -]$", match.string[: match.start()][-8:])
    if word in _MONTHS or not (has_day or len(word) > 6):
        return match[0]
    best = process.extractOne(word, _LONG_MONTHS, scorer=OSA.distance, score_cutoff=1)
    return best[0] if best else match[0]


def with_digits(text: str) -> str:
    text = _MAYBE_MONTH.sub(_mend_month, text)
    text = _ENGLISH_NUMBER.sub(_number, _SPOKEN_YEAR.sub(_year, text))
    text = _HINDI_YEAR.sub(_hindi_year, text)
    for _ in ("days", "years"):  # a year is known by the day before it
        text = _HINDI_NUMBERS.sub(_hindi_numbers, text)
    text = _2K.sub(lambda match: str(2000 + int(match["year"])), text)
    text = _FIXED_DAY.sub(lambda match: _FIXED_DAYS[match["day"].lower()], text)
    return _OH.sub(":0", text)


class Scan:
    """Each rule takes its matches out of `text`, so that no later rule reads them again."""

    def __init__(self, text: str) -> None:
        self.text = with_digits(tidy(text))
        self.whole = self.text

    @classmethod
    def of_tidy(cls, text: str) -> "Scan":
        """Of text that is tidy and has its digits, so that positions in it hold."""
        scan = cls("")
        scan.text = scan.whole = text
        return scan

    def use(self, match: re.Match[str]) -> None:
        start, end = match.span()
        self.text = self.text[:start] + USED * (end - start) + self.text[end:]

    def take(self, rule: re.Pattern[str]) -> Iterator[re.Match[str]]:
        """Every match, all of them used up at once whether or not they are looked at."""
        matches = list(rule.finditer(self.text))
        for match in matches:
            self.use(match)
        return iter(matches)
