"""Which of the words around a birth's date and time are its town."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto

from charts.births.index import INDIA_WEIGHT
from charts.births.persons import IsWord, spoken_of
from charts.births.pieces import JOINING, Row, between
from charts.births.places import PlaceIndex
from charts.births.rural import PIN
from charts.births.terms import CITY, FILLER, OBSCURE_SCORE
from charts.births.text import any_of, cue, entries, name_key, pattern
from charts.language.words import word_lists

_CLOSING = ("time", "no_time", "link", "hint")
_WORDS_TO_A_TOWN = 2
_LONGEST_NAME = 3  # words
_SIZEABLE = 20_000  # people
_RESIDENCE = pattern(cue("residence"))
_NOWADAYS = pattern(cue("nowadays"))
_ADDRESS_WORD = pattern(
    "|".join(map(cue, ("building", "district", "village", "subdivision", "generic_place", "near")))
)
_BOTH = pattern(any_of(entries(word_lists("people")["who"]["both"])))


class _Look(IntEnum):
    """How much some words look like a town."""

    NO = 0
    STRANGE = 1  # no word that we know: a village, a slip or a name
    POSSIBLY = 2
    SURELY = 3


class _Rank(IntEnum):
    """Why some words may be the birthplace, the best reason first."""

    TOWN_AFTER = auto()
    BORN_IN_BEFORE = auto()
    BORN_IN_ELSEWHERE = auto()
    CLOSES_THE_DETAILS = auto()
    TOWN_BEFORE = auto()  # or a name: Sagar, Anand
    SMALL_PLACE_BESIDE = auto()
    TOWN_SOON_AFTER = auto()
    STRANGE_WORD_AFTER = auto()
    SAME_TOWN = auto()


@dataclass(frozen=True, slots=True)
class Towns:
    row: Row
    places: PlaceIndex
    is_word: IsWord
    start: int  # the pieces to look in, which no other birth has a claim to
    end: int

    def nearest(self, core: list[int]) -> list[int]:
        core = [
            at for at in core if self.row.kind(at) != "no_time" or not self.row.gap(core[0], at)
        ]
        ranked = sorted(self._addresses(core))
        return list(ranked[0][1]) if ranked else []

    def shared(self) -> list[int]:
        """As in "both in Pune"."""
        for at in range(len(self.row.pieces)):
            if _BOTH.fullmatch(self.row.typed(at)):
                towns = (n for n in self.row.near(at, 1) if self._look(n)[0] > self._least(n))
                if (town := next(towns, None)) is not None and not self.row.gap(at, town):
                    return list(range(town, self._look(town)[1] + 1))
        return []

    def _least(self, at: int) -> _Look:
        """A strange word will do for a town only with an "in" after it."""
        return _Look.NO if self.row.kind(at + 1) == "link" else _Look.STRANGE

    def _addresses(self, core: list[int]) -> Iterator[tuple[tuple[int, int], Sequence[int]]]:
        """Each that could be the birthplace, with its rank. The lowest is the likeliest."""
        at = self.start
        while at < self.end:
            is_near = (
                min(self.row.gap(at, each) for each in core) <= _WORDS_TO_A_TOWN + _LONGEST_NAME
            )
            is_cued = self.row.kind(at) == "word" and self._is_born_there(at, at)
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
        is_placed = self.row.kind(at - 1) in ("link", "birth")
        return (
            self._address(at)
            if self._look(at)[0] > (_Look.NO if is_placed else _Look.STRANGE)
            else []
        )

    def _rank(self, address: list[int], core: list[int]) -> _Rank | None:
        first, last = address[0], address[-1]
        look = max(self._look(at)[0] for at in address)
        is_after = first > core[0]
        edge = max(at for at in core if at < first) if is_after else core[0]
        passed = between(edge, first if is_after else last)
        gap = sum(self.row.kind(at) not in (*JOINING, "stop") for at in passed)
        is_same_sentence = all(self.row.kind(at) != "stop" for at in passed)
        is_lived_in = _RESIDENCE.search(self.row.words(self.row.near(first, -1)[-2:]))
        is_born_there = self._is_born_there(first, last)
        is_next = not gap and (is_same_sentence or self.row.is_set_apart(first, last))
        is_closed = self.row.is_break(last + 1) or self.row.kind(last + 1) in _CLOSING
        is_anothers = self.end < len(self.row.pieces) and not self.row.gap(last, self.end)
        is_vague = self.row.kind(first) == "same_town" and not is_next
        if (is_lived_in and not is_next) or (is_anothers and (gap or not is_same_sentence)):
            return None
        if self._is_home_now(first, last) and not is_born_there:
            return None
        if is_vague:
            return (
                _Rank.SAME_TOWN if is_born_there or (is_after and gap <= _WORDS_TO_A_TOWN) else None
            )
        if look is _Look.SURELY:
            if is_next and is_after:
                return _Rank.TOWN_AFTER
            if is_born_there:
                return _Rank.BORN_IN_BEFORE if is_next else _Rank.BORN_IN_ELSEWHERE
            runs_on = is_same_sentence or not (gap or self.row.kind(last + 1) == "link")
            is_close = is_after and runs_on and gap <= _WORDS_TO_A_TOWN
            return _Rank.TOWN_BEFORE if is_next else _Rank.TOWN_SOON_AFTER if is_close else None
        if is_next and is_after:
            # In a story, whatever follows "time unknown" is a new thought.
            is_apart = self.row.kind(edge) == "no_time" or self.row.is_break(first - 1)
            if is_apart and not is_closed and look is _Look.STRANGE:
                return None
            if is_closed and (is_same_sentence or look is _Look.POSSIBLY):
                return _Rank.CLOSES_THE_DETAILS
            return _Rank.SMALL_PLACE_BESIDE if look is _Look.POSSIBLY else _Rank.STRANGE_WORD_AFTER
        is_marked = is_born_there or self.row.kind(first - 1) == "link"
        return _Rank.SMALL_PLACE_BESIDE if is_next and is_marked else None

    def _is_home_now(self, first: int, last: int) -> bool:
        """As in "7.25 am, in Auckland now"."""
        is_placed = self.row.typed(first - 1).lower() == "in" and self.row.is_break(first - 2)
        return is_placed and bool(_NOWADAYS.fullmatch(self.row.words(self.row.near(last, 1))))

    def _is_born_there(self, first: int, last: int) -> bool:
        def reaches_birth(at: int, step: int) -> bool:
            while self.row.kind(at + step) == "link" or self.row.typed(at + step) == ":":
                at += step
            return self.row.kind(at + step) == "birth"

        # In "Anand born 3 May" the word before is a name.
        is_postposed = (
            self.row.kind(last + 1) == "link" and self.row.typed(last + 1).lower() != "was"
        )
        return reaches_birth(first, -1) or (is_postposed and reaches_birth(last, 1))

    def _address(self, first: int) -> list[int]:
        """A town, with any village or hospital before it and any district or state after it."""
        look, last = self._look(first)
        at = last + 1
        while at < self.end:
            if self.row.kind(at) == "comma" or _ADDRESS_WORD.fullmatch(self.row.typed(at)):
                last = at if self.row.kind(at) != "comma" and at == last + 1 else last
                at += 1
                continue
            if (
                self.row.typed(at) == "in"
                and self._is_sure_at(at + 1)
                and self.row.is_break(at + 2)
            ):
                return list(range(first, at + 2))
            if PIN.fullmatch(self.row.typed(at)):
                return list(range(first, at + 1))
            more, end = self._look(at)
            if not self._goes_on(look, at, end, is_joined=at == last + 1):
                break
            look, last, at = max(look, more), end, end + 1
        return list(range(first, last + 1))

    def _goes_on(self, so_far: _Look, first: int, last: int, *, is_joined: bool) -> bool:
        """Whether these words are more of the address."""
        row, look, typed = self.row, self._look(first)[0], self.row.typed(first)
        if self._is_region(first):
            return look is not _Look.SURELY or not self._begins_a_thought(first, last)
        is_a_name = row.kind(self._past_commas(last)) == "date" and self.end < len(row.pieces)
        is_a_label = row.typed(last + 1) == ":"
        if look is _Look.NO or is_a_name or is_a_label or self._begins_a_thought(first, last):
            return False
        if so_far is _Look.STRANGE:
            return True
        if is_joined and first == last and self.is_word(typed) and not typed.istitle():
            return False
        is_labelled = _ADDRESS_WORD.search(f"{row.typed(first - 1)} {row.typed(last + 1)}")
        is_proper = typed.istitle() and row.is_break(last + 1)
        leads_on = so_far is _Look.POSSIBLY and self._is_sure_at(last + 1)
        return look is _Look.SURELY or bool(is_labelled) or is_proper or leads_on

    def _begins_a_thought(self, first: int, last: int) -> bool:
        """As Bangalore does in "1 pm Sojat, Bangalore me dukan hai"."""
        is_placed = self.row.kind(last + 1) == "link" and self.row.kind(last + 2) == "word"
        is_told = is_placed and not _ADDRESS_WORD.fullmatch(self.row.typed(last + 1))
        return is_told and self._look(first - 1 - self.row.is_break(first - 1))[0] >= _Look.POSSIBLY

    def _is_sure_at(self, at: int) -> bool:
        return self._look(self._past_commas(at - 1))[0] is _Look.SURELY

    def _past_commas(self, at: int) -> int:
        return at + 1 + (self.row.kind(at + 1) == "comma")

    def _is_region(self, at: int) -> bool:
        typed = self.row.typed(at)
        if self.row.kind(at) not in ("word", "link"):
            return False
        if len(typed) <= 3:
            is_code = typed.isupper() or (typed.lower() not in FILLER and self.row.is_break(at + 1))
            names = [typed] * is_code + [self.row.words((at, at + 1))] * (
                self.row.kind(at + 1) == "word"
            )
            return any(self.places.regions(name_key(name)) for name in names)
        ends = range(max(self.start, at - 1), at + 1)
        spans = [(start, end) for start in ends for end in range(at, at + _LONGEST_NAME)]
        return any(self.places.regions(name_key(self.row.words(range(a, b + 1)))) for a, b in spans)

    def _look(self, at: int) -> tuple[_Look, int]:
        """Of the longest name that begins here, and its last piece."""
        if self.row.kind(at) == "same_town":
            return _Look.SURELY, at
        if self.row.kind(at) != "word":
            return _Look.NO, at
        for last in range(min(at + _LONGEST_NAME, self.end) - 1, at, -1):
            words = range(at, last + 1)
            is_unbroken = all(self.row.kind(n) in ("word", "link") for n in words)
            is_grammar = all(self.row.typed(n).lower() in FILLER for n in words)
            if is_unbroken and not is_grammar and self.row.kind(last) == "word":
                towns = self.places.named(name_key(self.row.words(words)))
                if towns and not towns[0].by_sound and towns[0].score >= OBSCURE_SCORE:
                    return _Look.SURELY, last
        return self._look_of_word(at), at

    def _look_of_word(self, at: int) -> _Look:
        typed = self.row.typed(at)
        if typed.lower() in FILLER or len(typed) < 3:
            return _Look.NO
        town = next(iter(self.places.named(name_key(typed))), None)
        people = max(town.place.population, town.score // INDIA_WEIGHT) if town else 0
        is_home = town is not None and town.place.country_code == "IN"
        is_proper = typed.istitle() and self.row.kind(at - 1) != "stop"
        if not (self.is_word(typed.lower()) or spoken_of(typed).tags):
            is_sure = people >= (_SIZEABLE if is_home or is_proper else CITY)
            return _Look.SURELY if is_sure else _Look.POSSIBLY if town else _Look.STRANGE
        if town and not town.by_sound and people >= (CITY if is_home or is_proper else 5 * CITY):
            return _Look.SURELY if town.main else _Look.POSSIBLY
        if (is_home and people >= _SIZEABLE) or self.places.regions(name_key(typed)):
            return _Look.POSSIBLY
        is_addressed = _ADDRESS_WORD.fullmatch(self.row.typed(at + 1)) or self._is_sure_name(at + 1)
        return (
            _Look.STRANGE if is_proper and (is_addressed or self.row.is_break(at + 1)) else _Look.NO
        )

    def _is_sure_name(self, at: int) -> bool:
        return self.row.kind(at) == "word" and self.row.typed(at).istitle()
