"""Finds each birth in a story as a run: a date, with the time and the town that stand next to it.

Other years, times and towns in the message are then only talk, however much they look like details.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

from charts.births.clauses import SOURCE
from charts.births.coordinates import search_coordinates
from charts.births.persons import IsWord, spoken_of
from charts.births.pieces import Piece, Pieces
from charts.births.places import PlaceIndex
from charts.births.rural import PIN
from charts.births.terms import CITY, FILLER, OBSCURE_SCORE
from charts.births.text import any_of, cue, entries, name_key, pattern
from charts.language.words import word_lists

_JOINING = ("hint", "link", "birth", "comma")
_CLOSING = ("time", "no_time", "link", "hint")
_BREAKS = ("comma", "stop")
_WORDS_TO_A_TIME = 4
_WORDS_TO_A_TOWN = 2
_WORDS_TO_A_CUE = 4
_LONGEST_INTRODUCTION = 7  # pieces
_LONGEST_NAME = 3  # words
_LINES_OF_A_FORM = 4
_SIZEABLE = 20_000  # people
_MOST_DATES = 8

_NO_TIME = ", time unknown,"
_TIME_WORD = pattern(cue("time_word"))
_YEAR_WORD = pattern(cue("year_word"))
_YEAR = pattern(r"(?:19|20)\d\d|[4-9]\d")
_ON = pattern(cue("on_a_day"))
_EVENT = pattern(f"{cue('event')}|{cue('almanac')}")
_RESIDENCE = pattern(cue("residence"))
_ADDRESS_WORD = pattern(
    "|".join(map(cue, ("building", "district", "village", "subdivision", "generic_place", "near")))
)
_BOTH = pattern(any_of(entries(word_lists("people")["who"]["both"])))
# "4 pm, sorry, 4 am" and "the 3rd or 4th" need the whole message read.
_SECOND_THOUGHT = pattern(
    rf"[ ,.(]*(?:(?:{cue('restart')}|no|not)(?:[ ,]+\S+){{0,3}}?|{cue('or')}(?: on| the)*)[ ,]*\d"
)


class _Look(IntEnum):
    """How much some words look like a town."""

    NO = 0
    STRANGE = 1  # no word that we know: a village, a slip or a name
    POSSIBLY = 2
    SURELY = 3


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
    if message.count("\n") >= _LINES_OF_A_FORM:
        return []
    pieces = Pieces(message)
    if search_coordinates(pieces.text):
        return []
    return _Finder(pieces, places, is_word).runs()


class _Finder:
    def __init__(self, pieces: Pieces, places: PlaceIndex, is_word: IsWord) -> None:
        self.pieces, self.row, self.places, self.is_word = pieces, pieces.row, places, is_word
        self.start, self.end = 0, len(self.row)  # the pieces that this date may draw on

    def runs(self) -> list[Run]:
        dates = [at for at, piece in enumerate(self.row) if _has_day(piece)][:_MOST_DATES]
        runs: list[Run] = []
        shared = self._shared_town() if len(dates) > 1 else []
        for date, following in zip(dates, [*dates[1:], len(self.row)], strict=False):
            self.end = following
            time = self._time(date)
            core = sorted({date, *time})
            town = self._town(core)
            year = [] if _has_year(self.row[date]) else self._year(core)
            used = self._with_joining(sorted({*core, *town, *year}))
            run = self._run(date, used, has_time=bool(time), has_town=bool(town))
            if run and not town and shared:
                run = replace(run, details=f"{run.details}, {self._details(shared)}")
            if run and _SECOND_THOUGHT.match(self.pieces.text, self.row[used[-1]].end):
                return []
            runs += [run] if run and (not runs or run.end > runs[-1].end) else []
            self.start = (used[-1] if run else date) + 1
        return runs

    def _run(self, date: int, used: list[int], *, has_time: bool, has_town: bool) -> Run | None:
        first, last = used[0], used[-1]
        before, after = self._near(first, -1), self._near(last, 1)
        opening = self._introduction(first)
        says_birth = any(self._kind(at) == "birth" for at in (*used, *range(opening, first)))
        is_prose = any(_ON.fullmatch(self._text(at)) for at in (date - 1, date + 1))
        is_full = has_time and has_town
        has_year = _has_year(self.row[date]) or "number" in map(self._kind, used)
        is_event = _EVENT.search(self._words(before)) or (
            _EVENT.search(self._words(after)) and (is_prose or not is_full)
        )
        is_timed_list = is_full and has_year and not is_prose and self._kind(first) != "link"
        if not says_birth:
            if is_event and not (is_timed_list and not _is_of_the_almanac(self._words(before))):
                return None
            is_set_apart = self._is_break(opening - 1) and self._is_break(last + 1)
            if not is_full and (is_prose or not has_year):
                return None
            if not (has_time or has_town or is_set_apart):
                return None
        elif not (has_year or has_time or has_town):
            return None
        span = self.pieces.typed_span(self.row[opening], self.row[last])
        return Run(*span, self._details(used), says_birth, is_prose, is_full)

    def _year(self, core: list[int]) -> list[int]:
        """One that is told apart from its day: "96 born", "3 October, saal shayad 2000"."""
        for at in range(self.start, self.end):
            if self._kind(at) == "number" and _YEAR.fullmatch(self._text(at)):
                beside = self._words((at - 2, at - 1, at + 1))
                is_next = len(self._text(at)) > 2 and not min(self._gap(at, n) for n in core)
                if (
                    is_next
                    or _YEAR_WORD.search(beside)
                    or "birth" in map(self._kind, (at - 1, at + 1))
                ):
                    return [at]
        return []

    # The time

    def _time(self, date: int) -> list[int]:
        """The nearest, with the part of the day that it is in."""
        found = [
            (self._gap(date, at) + (at < date and self.end == len(self.row)) / 2, at)
            for at in range(self.start, self.end)
            if self._kind(at) == "time" and self._is_within_reach(date, at)
        ]
        unknown = [at for at in range(self.start, self.end) if self._kind(at) == "no_time"]
        if not found or (unknown and min(found)[0] > _WORDS_TO_A_TOWN):
            return unknown[-1:]
        time = min(found)[1]
        hints = [at for at in range(self.start, self.end) if self._kind(at) == "hint"]
        beside = [at for at in hints if not self._gap(at, time)]
        return [time, *(beside or [at for at in hints if self._is_between(at, date, time)])]

    def _is_within_reach(self, date: int, time: int) -> bool:
        gap = self._gap(date, time)
        is_its_own = any(self._kind(at) == "birth" for at in self._near(time, -1))
        is_named = time > date and _TIME_WORD.search(self._words(_between(date, time)))
        is_its_own = is_its_own or self._is_set_apart(time, time)
        is_its_own = is_its_own or bool(is_named and gap <= 2 * _WORDS_TO_A_TIME)
        if any(self._kind(at) == "stop" for at in _between(date, time)):
            return is_its_own or (gap < _WORDS_TO_A_TIME and time > date)
        return is_its_own or gap <= (_WORDS_TO_A_TIME if time > date else _WORDS_TO_A_TOWN)

    def _is_between(self, at: int, one: int, other: int) -> bool:
        return at in _between(one, other)

    # The town

    def _town(self, core: list[int]) -> list[int]:
        core = [at for at in core if self._kind(at) != "no_time" or not self._gap(core[0], at)]
        ranked = sorted(self._addresses(core))
        return list(ranked[0][1]) if ranked else []

    def _shared_town(self) -> list[int]:
        """As in "both in Pune"."""
        for at in range(len(self.row)):
            if _BOTH.fullmatch(self._text(at)):
                towns = (n for n in self._near(at, 1) if self._look(n)[0] > self._least(n))
                if (town := next(towns, None)) is not None and not self._gap(at, town):
                    return list(range(town, self._look(town)[1] + 1))
        return []

    def _least(self, at: int) -> _Look:
        """A strange word will do for a town only with an "in" after it."""
        return _Look.NO if self._kind(at + 1) == "link" else _Look.STRANGE

    def _addresses(self, core: list[int]) -> Iterator[tuple[tuple[int, int], Sequence[int]]]:
        """Each that could be the birthplace, with its rank. The lowest is the likeliest."""
        at = self.start
        while at < self.end:
            is_near = min(self._gap(at, each) for each in core) <= _WORDS_TO_A_TOWN + _LONGEST_NAME
            is_cued = (
                self._is_born_there(at, self._look(at)[1]) if self._kind(at) == "word" else False
            )
            if not (is_near or is_cued) or self._look(at)[0] is _Look.NO:
                at += 1
                continue
            address = self._address(at)
            if at < core[0]:  # a name may stand before the town
                address = next((a for n in address if (a := self._town_from(n))), address)
            if (rank := self._rank(address, core)) is not None:
                yield (rank, min(abs(address[0] - each) for each in core)), address
            at = address[-1] + 1

    def _town_from(self, at: int) -> list[int]:
        is_placed = self._kind(at - 1) in ("link", "birth")
        return (
            self._address(at)
            if self._look(at)[0] > (_Look.NO if is_placed else _Look.STRANGE)
            else []
        )

    def _rank(self, address: list[int], core: list[int]) -> int | None:
        first, last = address[0], address[-1]
        look = max(self._look(at)[0] for at in address)
        is_after = first > core[0]
        edge = max(at for at in core if at < first) if is_after else core[0]
        between = _between(edge, first if is_after else last)
        gap = sum(self._kind(at) not in (*_JOINING, "stop") for at in between)
        is_same_sentence = all(self._kind(at) != "stop" for at in between)
        is_lived_in = _RESIDENCE.search(self._words(self._near(first, -1)[-2:]))
        is_born_there = self._is_born_there(first, last)
        is_next = not gap and (is_same_sentence or self._is_set_apart(first, last))
        is_closed = self._is_break(last + 1) or self._kind(last + 1) in _CLOSING
        is_anothers = self.end < len(self.row) and not self._gap(last, self.end)
        is_vague = self._kind(first) == "same_town" and not is_next
        if (is_lived_in and not is_next) or (is_anothers and (gap or not is_same_sentence)):
            return None
        if is_vague:
            return 8 if is_born_there or (is_after and gap <= _WORDS_TO_A_TOWN) else None
        if look is _Look.SURELY:
            if is_next:
                return 0 if is_after else 1 if is_born_there else 4
            runs_on = is_same_sentence or not (gap or self._kind(last + 1) == "link")
            is_close = is_after and runs_on and gap <= _WORDS_TO_A_TOWN
            return 2 if is_born_there else 6 if is_close else None
        if is_next and is_after:
            # In a story, whatever follows "time unknown" is a new thought.
            is_apart = self._kind(edge) == "no_time" or self._is_break(first - 1)
            if is_apart and not is_closed and look is _Look.STRANGE:
                return None
            return 3 if is_closed else 5 if look is _Look.POSSIBLY else 7
        is_marked = is_born_there or self._kind(first - 1) == "link"
        return 5 if is_next and is_marked else None

    def _is_born_there(self, first: int, last: int) -> bool:
        def reaches_birth(at: int, step: int) -> bool:
            while self._kind(at + step) == "link" or self._text(at + step) == ":":
                at += step
            return self._kind(at + step) == "birth"

        # In "Anand born 3 May" the word before is a name.
        is_postposed = self._kind(last + 1) == "link" and self._text(last + 1).lower() != "was"
        return reaches_birth(first, -1) or (is_postposed and reaches_birth(last, 1))

    def _address(self, first: int) -> list[int]:
        """A town, with any village or hospital before it and any district or state after it."""
        look, last = self._look(first)
        at = last + 1
        while at < self.end:
            if self._kind(at) == "comma" or _ADDRESS_WORD.fullmatch(self._text(at)):
                last = at if self._kind(at) != "comma" and at == last + 1 else last
                at += 1
                continue
            if self._text(at) == "in" and self._is_sure_at(at + 1) and self._is_break(at + 2):
                return list(range(first, at + 2))
            if PIN.fullmatch(self._text(at)):
                return list(range(first, at + 1))
            more, end = self._look(at)
            is_region = self._is_region(at)
            introduces = self._kind(self._past_commas(end)) == "date" and self.end < len(self.row)
            is_loose = more < _Look.SURELY and look >= _Look.POSSIBLY
            is_loose = is_loose and not (self._is_break(end + 1) and self._text(at).istitle())
            is_labelled = _ADDRESS_WORD.search(f"{self._text(at - 1)} {self._text(end + 1)}")
            is_loose = is_loose and not (
                is_labelled or (look is _Look.POSSIBLY and self._is_sure_at(end + 1))
            )
            if not is_region and (more is _Look.NO or introduces or is_loose):
                break
            is_everyday = self.is_word(self._text(at)) and not self._text(at).istitle()
            if is_everyday and at == end == last + 1 and look >= _Look.POSSIBLY and not is_region:
                break
            if (more is _Look.SURELY or not is_region) and self._begins_a_thought(at, end):
                break
            if not is_region and self._text(end + 1) == ":":
                break  # the label of another field
            look, last, at = max(look, more), end, end + 1
        return list(range(first, last + 1))

    def _begins_a_thought(self, first: int, last: int) -> bool:
        """As Bangalore does in "1 pm Sojat, Bangalore me dukan hai"."""
        is_placed = self._kind(last + 1) == "link" and self._kind(last + 2) == "word"
        is_told = is_placed and not _ADDRESS_WORD.fullmatch(self._text(last + 1))
        return is_told and self._look(first - 1 - self._is_break(first - 1))[0] >= _Look.POSSIBLY

    def _is_sure_at(self, at: int) -> bool:
        return self._look(self._past_commas(at - 1))[0] is _Look.SURELY

    def _past_commas(self, at: int) -> int:
        return at + 1 + (self._kind(at + 1) == "comma")

    def _is_region(self, at: int) -> bool:
        typed = self._text(at)
        if self._kind(at) not in ("word", "link"):
            return False
        if len(typed) <= 3:
            is_code = typed.isupper() or (typed.lower() not in FILLER and self._is_break(at + 1))
            names = [typed] * is_code + [self._words((at, at + 1))] * (self._kind(at + 1) == "word")
            return any(self.places.regions(name_key(name)) for name in names)
        ends = range(max(self.start, at - 1), at + 1)
        spans = [(start, end) for start in ends for end in range(at, at + _LONGEST_NAME)]
        return any(self.places.regions(name_key(self._words(range(a, b + 1)))) for a, b in spans)

    def _look(self, at: int) -> tuple[_Look, int]:
        """Of the longest name that begins here, and its last piece."""
        if self._kind(at) == "same_town":
            return _Look.SURELY, at
        if self._kind(at) != "word":
            return _Look.NO, at
        for last in range(min(at + _LONGEST_NAME, self.end) - 1, at, -1):
            words = range(at, last + 1)
            if all(self._kind(n) in ("word", "link") for n in words) and self._kind(last) == "word":
                towns = self.places.named(name_key(self._words(words)))
                if towns and not towns[0].by_sound and towns[0].score >= OBSCURE_SCORE:
                    if not all(self._text(n).lower() in FILLER for n in words):
                        return _Look.SURELY, last
        return self._look_of_word(at), at

    def _look_of_word(self, at: int) -> _Look:
        typed = self._text(at)
        if typed.lower() in FILLER or len(typed) < 3:
            return _Look.NO
        town = next(iter(self.places.named(name_key(typed))), None)
        people = max(town.place.population, town.score // 6) if town else 0
        is_home = town is not None and town.place.country_code == "IN"
        is_proper = typed.istitle() and self._kind(at - 1) != "stop"
        if not (self.is_word(typed.lower()) or spoken_of(typed).tags):
            is_sure = people >= (_SIZEABLE if is_home or is_proper else CITY)
            return _Look.SURELY if is_sure else _Look.POSSIBLY if town else _Look.STRANGE
        if town and not town.by_sound and people >= (CITY if is_home or is_proper else 5 * CITY):
            return _Look.SURELY if town.main else _Look.POSSIBLY
        if (is_home and people >= _SIZEABLE) or self.places.regions(name_key(typed)):
            return _Look.POSSIBLY
        is_addressed = _ADDRESS_WORD.fullmatch(self._text(at + 1)) or self._is_sure_name(at + 1)
        return _Look.STRANGE if is_proper and (is_addressed or self._is_break(at + 1)) else _Look.NO

    def _is_sure_name(self, at: int) -> bool:
        return self._kind(at) == "word" and self._text(at).istitle()

    # The words around

    def _with_joining(self, used: list[int]) -> list[int]:
        """With the little words among them, and those at either end."""
        first, last = used[0], used[-1]
        while first > self.start and self._kind(first - 1) in ("link", "birth", "hint"):
            first -= 1
        ahead = last
        while ahead + 1 < self.end and self._kind(ahead + 1) in _JOINING:
            ahead += 1
            is_ours = self._kind(ahead) != "comma" and ahead == last + 1
            last = ahead if is_ours or self._is_closing_hint(ahead) else last
        kept = [at for at in range(first, last + 1) if at in used or self._joins(at, used)]
        return kept

    def _is_closing_hint(self, at: int) -> bool:
        return self._kind(at) == "hint" and self._is_break(at + 1)

    def _joins(self, at: int, used: list[int]) -> bool:
        return self._kind(at) in _JOINING and any(not self._gap(at, each) for each in used)

    def _introduction(self, first: int) -> int:
        """Where "my son Aarav," begins."""
        at = first
        while at > max(self.start, first - _LONGEST_INTRODUCTION) and self._introduces(at - 1):
            at -= 1
        while at < first and self._kind(at) in ("comma", "link"):
            at += 1
        return first if SOURCE.search(self._words(range(at - _WORDS_TO_A_CUE, at))) else at

    def _introduces(self, at: int) -> bool:
        if self._kind(at) != "word":
            return self._kind(at) in ("link", "birth", "comma")
        typed = self._text(at)
        tags = {tag.partition(":")[0] for tag in spoken_of(typed).tags}
        if tags & {"asks", "asks_late", "breaks"}:
            return False
        is_name = not self.is_word(typed) or (typed.istitle() and self._kind(at - 1) != "stop")
        return is_name or bool(tags & _OF_A_PERSON)

    def _details(self, used: list[int]) -> str:
        text = ""
        for previous, at in zip([used[0] - 2, *used], used, strict=False):
            gap = self.pieces.text[self.row[at - 1].end : self.row[at].start]
            said = _NO_TIME if self._kind(at) == "no_time" else self._text(at)
            if self._kind(at) == "birth":
                said = ","  # or the town before it would be read as a name
            elif self._kind(at) == "number" and len(said) == 2:
                said = f"19{said}"
            text += (gap if at == previous + 1 else ", ") + said
        return text.strip(", ")

    def _near(self, at: int, step: int) -> list[int]:
        """The few pieces on one side, within the clause."""
        near: list[int] = []
        while len(near) < _WORDS_TO_A_CUE and not self._is_break(at + step):
            at += step
            near.append(at)
        return sorted(near)

    def _is_set_apart(self, first: int, last: int) -> bool:
        """Whether its clause holds nothing but details."""

        def is_closed(at: int, step: int) -> bool:
            while self._kind(at + step) in ("link", "hint", "birth"):
                at += step
            return self._is_break(at + step) or self._kind(at + step) in ("time", "date", "no_time")

        return is_closed(first, -1) and is_closed(last, 1)

    def _gap(self, one: int, other: int) -> int:
        return sum(self._kind(at) not in _JOINING for at in _between(one, other))

    def _is_break(self, at: int) -> bool:
        return self._kind(at) in _BREAKS

    def _kind(self, at: int) -> str:
        return self.row[at].kind if 0 <= at < len(self.row) else "stop"

    def _text(self, at: int) -> str:
        return self.row[at].text if 0 <= at < len(self.row) else ""

    def _words(self, pieces: Sequence[int]) -> str:
        return " ".join(map(self._text, pieces))


_OF_A_PERSON = frozenset(
    {"relation", "nth", "my", "our", "me", "i", "object", "he", "she", "that_one", "this_one"}
    | {"of", "named", "one", "fellow", "announcing", "pointing", "owns"}
)
_ALMANAC = pattern(cue("almanac"))


def _is_of_the_almanac(text: str) -> bool:
    return bool(_ALMANAC.search(text))


def _between(one: int, other: int) -> range:
    return range(min(one, other) + 1, max(one, other))


def _has_day(piece: Piece) -> bool:
    return piece.date is not None and any(p.day and p.month for p in piece.date.readings)


def _has_year(piece: Piece) -> bool:
    return piece.date is not None and any(p.year is not None for p in piece.date.readings)
