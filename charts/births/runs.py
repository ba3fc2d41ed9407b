"""Finds each birth in a story as a run: a date, with the time and the town that stand next to it.

Other years, times and towns in the message are then only talk, however much they look like details.
"""

from dataclasses import dataclass, replace

from charts.births.clauses import SOURCE
from charts.births.coordinates import search_coordinates
from charts.births.persons import IsWord, spoken_of
from charts.births.pieces import JOINING, WORDS_IN_REACH, Piece, Row, between
from charts.births.places import PlaceIndex
from charts.births.run_towns import Towns
from charts.births.text import cue, pattern

_WORDS_TO_A_TIME = 4
_WORDS_BEFORE = 2
_LONGEST_INTRODUCTION = 7  # pieces
_LINES_OF_A_FORM = 4
_MOST_DATES = 8
_LONGEST = 1500  # characters

_NO_TIME = ", time unknown,"
_TIME_WORD = pattern(cue("time_word"))
_YEAR_WORD = pattern(cue("year_word"))
_YEAR = pattern(r"(?:19|20)\d\d|[4-9]\d")
_ON = pattern(cue("on_a_day"))
_EVENT = pattern(f"{cue('event')}|{cue('almanac')}")
_OF_A_PERSON = frozenset(
    {"relation", "nth", "my", "our", "me", "i", "object", "he", "she", "that_one", "this_one"}
    | {"of", "named", "one", "fellow", "announcing", "pointing", "owns"}
)
_ALMANAC = pattern(cue("almanac"))
# "4 pm, sorry, 4 am" and "the 3rd or 4th" need the whole message read.
_SECOND_THOUGHT = pattern(
    rf"[ ,.(]*(?:(?:{cue('restart')}|no|not)(?:[ ,]+\S+){{0,3}}?|{cue('or')}(?: on| the)*)[ ,]*\d"
)


@dataclass(frozen=True, slots=True)
class Run:
    start: int  # in the message, with the words that introduce the person
    end: int
    details: str  # for the birth reader
    says_birth: bool
    is_prose: bool  # "on 3 May at 9 am in Pune", which could tell of anything
    is_full: bool


def find_runs(message: str, places: PlaceIndex, is_word: IsWord) -> list[Run]:
    """Empty where the message is a form, or is better read whole."""
    if message.count("\n") >= _LINES_OF_A_FORM or len(message) > _LONGEST:
        return []
    row = Row(message)
    if search_coordinates(row.text):
        return []
    return _Finder(row, places, is_word).runs()


class _Finder:
    def __init__(self, row: Row, places: PlaceIndex, is_word: IsWord) -> None:
        self.row, self.pieces, self.places, self.is_word = row, row.pieces, places, is_word
        self.start, self.end = 0, len(self.pieces)  # those that the present date may draw on

    @property
    def _towns(self) -> Towns:
        return Towns(self.row, self.places, self.is_word, self.start, self.end)

    def runs(self) -> list[Run]:
        dates = [at for at, piece in enumerate(self.pieces) if _has_day(piece)][:_MOST_DATES]
        runs: list[Run] = []
        shared = self._towns.shared() if len(dates) > 1 else []
        for date, following in zip(dates, [*dates[1:], len(self.pieces)], strict=False):
            self.end = following
            time = self._time(date)
            core = sorted({date, *time})
            town = self._towns.nearest(core)
            year = [] if _has_year(self.pieces[date]) else self._year(core)
            used = self._with_joining(sorted({*core, *town, *year}))
            run = self._run(date, used, has_time=bool(time), has_town=bool(town))
            if run and not town and shared:
                run = replace(run, details=f"{run.details}, {self._details(shared)}")
            if run and _SECOND_THOUGHT.match(self.row.text, self.pieces[used[-1]].end):
                return []
            runs += [run] if run and (not runs or run.end > runs[-1].end) else []
            self.start = (used[-1] if run else date) + 1
        return runs

    def _run(self, date: int, used: list[int], *, has_time: bool, has_town: bool) -> Run | None:
        first, last = used[0], used[-1]
        before, after = self.row.near(first, -1), self.row.near(last, 1)
        opening = self._introduction(first)
        says_birth = any(self.row.kind(at) == "birth" for at in (*used, *range(opening, first)))
        is_prose = any(_ON.fullmatch(self.row.typed(at)) for at in (date - 1, date + 1))
        is_full = has_time and has_town
        has_year = _has_year(self.pieces[date]) or "number" in map(self.row.kind, used)
        is_event = _EVENT.search(self.row.words(before)) or (
            _EVENT.search(self.row.words(after)) and (is_prose or not is_full)
        )
        is_timed_list = is_full and has_year and not is_prose and self.row.kind(first) != "link"
        if not says_birth:
            if is_event and not (is_timed_list and not _ALMANAC.search(self.row.words(before))):
                return None
            is_set_apart = self.row.is_break(opening - 1) and self.row.is_break(last + 1)
            if not is_full and (is_prose or not has_year):
                return None
            if not (has_time or has_town or is_set_apart):
                return None
        elif not (has_year or has_time or has_town):
            return None
        span = self.row.typed_span(self.pieces[opening], self.pieces[last])
        return Run(*span, self._details(used), says_birth, is_prose, is_full)

    def _year(self, core: list[int]) -> list[int]:
        """One that is told apart from its day: "96 born", "3 October, saal shayad 2000"."""
        for at in range(self.start, self.end):
            if self.row.kind(at) == "number" and _YEAR.fullmatch(self.row.typed(at)):
                beside = self.row.words((at - 2, at - 1, at + 1))
                is_next = len(self.row.typed(at)) > 2 and not min(self.row.gap(at, n) for n in core)
                if (
                    is_next
                    or _YEAR_WORD.search(beside)
                    or "birth" in map(self.row.kind, (at - 1, at + 1))
                ):
                    return [at]
        return []

    def _time(self, date: int) -> list[int]:
        """The nearest, with the part of the day that it is in."""
        found = [
            (self.row.gap(date, at) + (at < date and self.end == len(self.pieces)) / 2, at)
            for at in range(self.start, self.end)
            if self.row.kind(at) == "time" and self._is_within_reach(date, at)
        ]
        unknown = [at for at in range(self.start, self.end) if self.row.kind(at) == "no_time"]
        if not found or (unknown and min(found)[0] > _WORDS_BEFORE):
            return unknown[-1:]
        time = min(found)[1]
        hints = [at for at in range(self.start, self.end) if self.row.kind(at) == "hint"]
        beside = [at for at in hints if not self.row.gap(at, time)]
        return [time, *(beside or [at for at in hints if at in between(date, time)])]

    def _is_within_reach(self, date: int, time: int) -> bool:
        gap = self.row.gap(date, time)
        is_its_own = any(self.row.kind(at) == "birth" for at in self.row.near(time, -1))
        is_named = time > date and _TIME_WORD.search(self.row.words(between(date, time)))
        is_its_own = is_its_own or self.row.is_set_apart(time, time)
        is_its_own = is_its_own or bool(is_named and gap <= 2 * _WORDS_TO_A_TIME)
        if any(self.row.kind(at) == "stop" for at in between(date, time)):
            return is_its_own or (gap < _WORDS_TO_A_TIME and time > date)
        return is_its_own or gap <= (_WORDS_TO_A_TIME if time > date else _WORDS_BEFORE)

    def _with_joining(self, used: list[int]) -> list[int]:
        """With the little words among them, and those at either end."""
        first, last = used[0], used[-1]
        while first > self.start and self.row.kind(first - 1) in ("link", "birth", "hint"):
            first -= 1
        ahead = last
        while ahead + 1 < self.end and self.row.kind(ahead + 1) in JOINING:
            ahead += 1
            is_ours = self.row.kind(ahead) != "comma" and ahead == last + 1
            last = ahead if is_ours or self._is_closing_hint(ahead) else last
        return [at for at in range(first, last + 1) if at in used or self._joins(at, used)]

    def _is_closing_hint(self, at: int) -> bool:
        return self.row.kind(at) == "hint" and self.row.is_break(at + 1)

    def _joins(self, at: int, used: list[int]) -> bool:
        return self.row.kind(at) in JOINING and any(not self.row.gap(at, each) for each in used)

    def _introduction(self, first: int) -> int:
        """Where "my son Aarav," begins."""
        at = first
        while at > max(self.start, first - _LONGEST_INTRODUCTION) and self._introduces(at - 1):
            at -= 1
        while at < first and self.row.kind(at) in ("comma", "link"):
            at += 1
        return first if SOURCE.search(self.row.words(range(at - WORDS_IN_REACH, at))) else at

    def _introduces(self, at: int) -> bool:
        if self.row.kind(at) != "word":
            return self.row.kind(at) in ("link", "birth", "comma")
        typed = self.row.typed(at)
        tags = {tag.partition(":")[0] for tag in spoken_of(typed).tags}
        if tags & {"asks", "asks_late", "breaks"}:
            return False
        is_name = not self.is_word(typed) or (typed.istitle() and self.row.kind(at - 1) != "stop")
        return is_name or bool(tags & _OF_A_PERSON)

    def _details(self, used: list[int]) -> str:
        text = ""
        for previous, at in zip([used[0] - 2, *used], used, strict=False):
            gap = self.row.text[self.pieces[at - 1].end : self.pieces[at].start]
            said = _NO_TIME if self.row.kind(at) == "no_time" else self.row.typed(at)
            if self.row.kind(at) == "birth":
                said = ","  # or the town before it would be read as a name
            elif self.row.kind(at) == "number" and len(said) == 2:
                said = f"19{said}"
            text += (gap if at == previous + 1 else ", ") + said
        return text.strip(", ")


def _has_day(piece: Piece) -> bool:
    return piece.date is not None and any(p.day and p.month for p in piece.date.readings)


def _has_year(piece: Piece) -> bool:
    return piece.date is not None and any(p.year is not None for p in piece.date.readings)
