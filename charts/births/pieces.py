"""A message as a row of pieces: dates, times, the words that join them, and all other words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from typing import Literal

from charts.births.clauses import BIRTH, TOKEN, ends_sentence
from charts.births.dates import DateText, take_dates, take_weekday
from charts.births.details import take_no_time
from charts.births.scan import USED, Scan, tidy, with_digits
from charts.births.terms import WORD
from charts.births.text import any_of, cue, meanings, pattern
from charts.births.times import take_clock, take_hints, take_offset, take_times

Kind = Literal[
    "date", "time", "no_time", "hint", "same_town", "birth", "link",
    "word", "number", "comma", "stop"
]  # fmt: skip

JOINING = ("hint", "link", "birth", "comma")
WORDS_IN_REACH = 4
_READINGS = 3  # the surest forms are read first, and would otherwise hide the rest
_LINKS = """link time_word before_time approximate before_place building district village
subdivision oclock day_word open_ended"""
_RULES: dict[Kind, re.Pattern[str]] = {
    "same_town": pattern(cue("same_town")),
    "birth": BIRTH,
    "link": pattern("|".join(map(cue, _LINKS.split()))),
    "word": WORD,
    "number": re.compile(r"\d+"),
    "comma": re.compile(r"[,;()|:]| [-/] "),
}
_DAY_PART = pattern(any_of(meanings("day_parts")))
_GREETING = pattern(cue("greeting"))


@dataclass(frozen=True, slots=True)
class Piece:
    kind: Kind
    text: str  # tidied, with digits for number words
    start: int  # in `Row.text`
    date: DateText | None = None

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class Row:
    def __init__(self, message: str) -> None:
        self._tokens = list(TOKEN.finditer(message))
        self._typed = [
            (word, at)
            for at, token in enumerate(self._tokens)
            for word in (tidy(token[0]) + "," * ("\n" in token[0]) or ",").split()
        ]
        self.text = with_digits(" ".join(word for word, _ in self._typed))
        self.pieces = sorted(self._found(), key=lambda piece: piece.start)

    def kind(self, at: int) -> str:
        return self.pieces[at].kind if 0 <= at < len(self.pieces) else "stop"

    def typed(self, at: int) -> str:
        return self.pieces[at].text if 0 <= at < len(self.pieces) else ""

    def words(self, pieces: Sequence[int]) -> str:
        return " ".join(map(self.typed, pieces))

    def gap(self, one: int, other: int) -> int:
        return sum(self.kind(at) not in JOINING for at in between(one, other))

    def near(self, at: int, step: int) -> list[int]:
        """The few pieces on one side, within the clause."""
        near: list[int] = []
        while len(near) < WORDS_IN_REACH and not self.is_break(at + step):
            at += step
            near.append(at)
        return sorted(near)

    def is_break(self, at: int) -> bool:
        return self.kind(at) in ("comma", "stop")

    def is_set_apart(self, first: int, last: int) -> bool:
        """Whether its clause holds nothing but details."""

        def is_closed(at: int, step: int) -> bool:
            while self.kind(at + step) in ("link", "hint", "birth"):
                at += step
            return self.is_break(at + step) or self.kind(at + step) in ("time", "date", "no_time")

        return is_closed(first, -1) and is_closed(last, 1)

    def typed_span(self, first: Piece, last: Piece) -> tuple[int, int]:
        """Where these pieces stand in the message, in whole words."""
        typed, words = [word for word, _ in self._typed], self.text.split(" ")
        origins: list[tuple[int, int]] = []
        for tag, a, b, c, d in SequenceMatcher(None, typed, words, autojunk=False).get_opcodes():
            is_word_for_word = tag == "equal" or b - a == d - c
            origins += [(a + n,) * 2 if is_word_for_word else (a, b - 1) for n in range(d - c)]
        start = min(origins[self.text.count(" ", 0, first.start)][0], len(typed) - 1)
        end = origins[self.text.count(" ", 0, last.end - 1)][1]
        return self._tokens[self._typed[start][1]].start(), self._tokens[self._typed[end][1]].end()

    def _found(self) -> Iterator[Piece]:
        scan = Scan.of_tidy(self.text)
        yield from self._taken("word", scan.take(_GREETING))
        for _ in range(_READINGS):
            before = scan.text
            for date in take_dates(scan):
                if (start := self._place_of(date.typed, before, scan.text)) >= 0:
                    before = (
                        before[:start] + USED * len(date.typed) + before[start:][len(date.typed) :]
                    )
                    yield Piece("date", date.typed, start, date)
        before = scan.text
        take_offset(scan), take_clock(scan), take_weekday(scan)
        yield from self._used(before, scan, "hint")
        before = scan.text
        for _ in range(_READINGS):
            take_times(scan)
        times = list(self._used(before, scan, "time"))
        for time in times:
            # In "12.15 noon" the word only tells the part of the day.
            is_hint = len(times) > 1 and _DAY_PART.fullmatch(time.text)
            yield replace(time, kind="hint") if is_hint else time
            if time.text.lower().endswith(("am.", "pm.")):
                yield Piece("stop", "", time.end)
        before = scan.text
        take_no_time(scan)
        yield from self._used(before, scan, "no_time")
        before = scan.text
        take_hints(scan)
        yield from self._used(before, scan, "hint")
        for word in re.finditer(r"\S+", self.text):
            if scan.text[word.end() - 1] != USED and ends_sentence(word[0]):
                yield Piece("stop", word[0][-1], word.end() - 1)
        for kind, rule in _RULES.items():
            yield from self._taken(kind, scan.take(rule))

    def _taken(self, kind: Kind, matches: Iterator[re.Match[str]]) -> Iterator[Piece]:
        return (Piece(kind, match[0], match.start()) for match in matches)

    def _used(self, before: str, scan: Scan, kind: Kind) -> Iterator[Piece]:
        marks = "".join(
            "x" if old != new else " " for old, new in zip(before, scan.text, strict=True)
        )
        for match in re.finditer("x+", marks):
            yield Piece(kind, self.text[match.start() : match.end()], match.start())

    @staticmethod
    def _place_of(typed: str, before: str, after: str) -> int:
        starts = (match.start() for match in re.finditer(re.escape(typed), before))
        return next((at for at in starts if not after[at : at + len(typed)].strip(USED)), -1)


def between(one: int, other: int) -> range:
    return range(min(one, other) + 1, max(one, other))
