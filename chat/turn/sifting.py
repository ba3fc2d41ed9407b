"""Birth details told among other talk, and dates and towns that only look like them."""

import datetime as dt
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import takewhile

from charts.births.chatter import without_chatter
from charts.births.clauses import BIRTH, joined, split_clauses
from charts.births.dates import full_year
from charts.births.draft import Draft, Outcome, settle
from charts.births.mentions import SAME_TOWN, Mention, find_mentions
from charts.births.places import PlaceIndex
from charts.births.reader import read_birth
from charts.births.terms import CITY, WORD
from charts.births.text import any_of, cue, entries, name_key, pattern, romanised
from charts.language.spelling import plain
from charts.language.words import word_lists
from charts.person import circle_of
from chat.question.question import Question
from chat.question.words import is_known
from chat.turn.owners import YOUNGEST_ASKER
from chat.turn.state import State
from chat.turn.values import Values, as_text, sounds_like, stray_words, values_in

_EVENT = pattern(f"{cue('event')}|{cue('almanac')}")
_NEWBORN = pattern(cue("newborn"))
_NEWBORN_MONTHS = 3
_AS_HERS = pattern(r"as (?:mine|me)")
# Gaya is also the commonest of verbs, but a verb does not stand alone between commas.
_ALSO_WORDS = any_of(entries(word_lists("people")["towns"]["also_words"]))
_WORD_AS_TOWN = pattern(rf"[,\n] ?(?P<town>{_ALSO_WORDS}) ?(?:[,.।\n]|$)")
_SOFT_LETTERS = re.compile(r"(?<=.)[aeiouyh]")
_SHORTEST_RESPELT = 6  # letters
_DISTRICT_KM = 90
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_SENTENCE_END = re.compile(r"(?:^[a-z]|[^\d.]{3})\.$|[?!।]$")
_LONGEST_DETAILS = 16  # words
_WORDS_BEFORE, _WORDS_AFTER = 3, 9
_MOST_SENTENCES_AFTER = 2
# In these, a date and a town are usually those of the day that she is asking about.
_OF_DAYS = ("almanac", "pick_day")
_COULD_BE_YOUNG = ("child", "kin", "unknown")


def _around_the_date(text: str, today: dt.date) -> Iterator[str]:
    """In a story, the details are those next to the year, and other times and towns are not."""
    words = text.split()
    years = [
        at
        for at, word in enumerate(words)
        if (year := _YEAR.search(word)) and int(year[0]) <= today.year
    ]
    if len(years) != 1:
        return
    ends = [at for at in range(years[0]) if _SENTENCE_END.search(words[at])]
    if ends or len(words) > _LONGEST_DETAILS:
        start = max(0, years[0] - _WORDS_BEFORE, *(at + 1 for at in ends))
        yield " ".join(words[start : years[0] + _WORDS_AFTER + 1])


def _spells(typed: str, name: str) -> bool:
    """Whether the two differ only as spellings of one name do, in their vowels."""
    one, other = name_key(typed), name_key(name)
    if not one.isascii():
        return bool(romanised(one).fullmatch(other))
    bare = [_SOFT_LETTERS.sub("", key.replace("w", "v")) for key in (one, other)]
    return one == other or (bare[0] == bare[1] and len(one) >= _SHORTEST_RESPELT)


def _sentences_so_far(text: str) -> Iterator[str]:
    """Once a birth is whole, a town in a later sentence is somewhere else."""
    words = text.split()
    ends = [at for at, word in enumerate(words[:-1]) if _SENTENCE_END.search(word)]
    for end in ends[-_MOST_SENTENCES_AFTER:][::-1]:
        yield " ".join(words[: end + 1])


@dataclass(frozen=True, slots=True)
class Sifter:
    places: PlaceIndex
    today: dt.date
    lang: str
    before: str = ""  # her last message

    def parse(self, text: str, draft: Draft | None = None) -> Outcome:
        return read_birth(text, self.places, today=self.today, draft=draft, lang=self.lang)

    def settle(self, draft: Draft) -> Outcome:
        return settle(draft, today=self.today, lang=self.lang)

    def mentions(self, text: str, state: State, heard: Question) -> list[Mention]:
        names = state.company.names
        found = find_mentions(text, self.places, today=self.today, names=names, is_word=is_known)
        found = [each for each in found if each.says_birth or self._is_birth(each, state, heard)]
        if not found and sounds_like(heard) == "gives":
            found = self._loose(text, state, heard)
        if _NEWBORN.search(plain(f"{text} {self.before}")):
            found = [self._as_newborn(each) for each in found]
        return found

    def _loose(self, text: str, state: State, heard: Question) -> list[Mention]:
        """The beginning of a birth that comes in scraps: "Kavita, 1993, Bhilwara"."""
        values = values_in(text, self.places, of_a_place=True)
        is_begun = state.pending and state.pending[0].draft != Draft()
        is_to_come = any(year > self.today.year for year in values.years)
        if is_begun or is_to_come or not (values.dates or values.towns):
            return []
        people = state.company.listen(text).references
        owner = next((p for p in people if p.kind == "other" and p.role != "witness"), None)
        is_awaited = state.pending or heard.queries[0].kind == "birth"
        if not BIRTH.search(plain(text)) and (
            _EVENT.search(plain(text)) or not (is_awaited or owner)
        ):
            return []
        details = as_text(values, Draft())
        name = owner.name if owner else ""
        return [Mention(owner, name, False, details, "", is_exact=True, is_scrap=True)]

    def _as_newborn(self, mention: Mention) -> Mention:
        """Nobody gives the year of a baby born last week."""
        draft = self.parse(mention.text).draft
        if not (mention.is_exact and draft.day and draft.month) or draft.year:
            return mention
        months_ago = (self.today.month - draft.month) % 12
        if months_ago > _NEWBORN_MONTHS or (not months_ago and draft.day > self.today.day):
            return mention
        year = self.today.year - (draft.month > self.today.month)
        return replace(mention, text=f"{mention.text}, {year}")

    def _is_birth(self, mention: Mention, state: State, heard: Question) -> bool:
        """With no word of birth, a date and a town may be those of a festival or a purchase."""
        values = values_in(mention.text, self.places, of_a_place=True)
        is_full = bool(values.times or values.no_time) and values.has_whole_date
        sound = sounds_like(heard) if mention.is_exact else ""
        if sound == "gives" and (mention.is_apart or mention.owner):
            return True
        if sound == "none" and not (is_full and mention.is_apart):
            return False
        if self._is_recent_event(mention, values, state):
            return False
        if heard.queries[0].kind == "birth":
            return values.has_whole_date or bool(state.pending) or sound == "gives"
        is_timed = bool(values.times) or values.no_time
        if heard.act in _OF_DAYS:
            return values.has_whole_date and is_timed and mention.is_apart
        if heard.act == "decide" and not is_timed:
            return bool(mention.owner) and not mention.is_hinted and mention.is_apart
        return values.has_whole_date

    def _is_recent_event(self, mention: Mention, values: Values, state: State) -> bool:
        """Nobody who is old enough to ask was born lately, but much else happened then."""
        years = values.years
        if years and self.today.year - full_year(years[0], self.today.year) >= YOUNGEST_ASKER:
            return False
        owner = mention.owner or next(iter(state.pending), None)
        if owner and circle_of(owner.who.relation) in _COULD_BE_YOUNG and mention.is_apart:
            return False
        told = [word for word in stray_words(mention.text, values) if is_known(word)]
        is_bare = mention.is_apart and not told and (values.times or not mention.rest)
        return not (is_bare or (mention.name and values.times and len(told) < 2))

    def read(self, mention: Mention, state: State) -> Outcome:
        if mention.is_exact:
            outcome = self._narrowed(self.parse(SAME_TOWN.sub(",", mention.text)), mention.text)
            return self._with_same_town(outcome, mention.text, state)
        outcome = self._with_true_town(self.parse(mention.text), mention.text)
        # A form spreads its details out, and a correction may come after them.
        is_spread = "\n" in mention.text or (
            mention.correction and mention.is_apart and not mention.rest
        )
        for near in () if is_spread else _around_the_date(mention.text, self.today):
            closer = self._with_true_town(self.parse(near), near)
            is_timed = closer.draft.time is not None and closer.draft.date is not None
            if closer.birth or (is_timed and closer.draft.place_options):
                return closer
        for opening in () if outcome.birth or is_spread else _sentences_so_far(mention.text):
            if (whole := self.parse(opening)).birth:
                return whole
        draft = outcome.draft
        if not (draft.place or draft.place_options) and (
            town := _WORD_AS_TOWN.search(plain(mention.text))
        ):
            return self.parse(town["town"], draft)
        return self._with_same_town(outcome, mention.text, state)

    def _narrowed(self, outcome: Outcome, details: str) -> Outcome:
        """Where a word can only be the town, there is less to ask about than in an address."""
        draft, options = outcome.draft, outcome.draft.place_options
        if not options or draft.place_doubt:
            return outcome
        if self.lang != "en" and options[0].country_code == "IN":
            options = tuple(place for place in options if place.country_code == "IN")
        only, *others = options
        typed = next((word for word in WORD.findall(details) if _spells(word, only.name)), "")
        is_listed = not only.district and (only.country_code == "IN" or only.population >= CITY)
        if others or not (typed and is_listed):
            return outcome
        return self.settle(replace(draft.with_place(only), place_typed=typed))

    def _with_same_town(self, outcome: Outcome, text: str, state: State) -> Outcome:
        draft = outcome.draft
        if draft.place or draft.place_options or not SAME_TOWN.search(text):
            return outcome
        last = state.herself if _AS_HERS.search(text) else next(reversed(state.people), None)
        if last is None or last.origin:
            return outcome
        return self.settle(draft.with_place(Draft.from_birth(last.birth).place))

    def _with_true_town(self, outcome: Outcome, text: str) -> Outcome:
        """Among other talk, the birth reader may miss the town, or take an everyday word for it."""
        draft, values = outcome.draft, values_in(text, self.places, of_a_place=True)
        stray = stray_words(text, values)
        read = [draft.place] if draft.place else list(draft.place_options)
        is_refused = outcome.status == "invalid" and outcome.about != "place"
        is_chatty = any(map(is_known, stray)) or (stray and values.towns)
        if is_refused or not is_chatty or any(place.id is None for place in read):
            return outcome
        towns = [self.parse(town, draft.with_place(None)) for town in values.towns]
        named = [each.draft.place or next(iter(each.draft.place_options), None) for each in towns]
        near = [
            place
            for place in read
            if any(town and town.km_from(place.lat, place.lon) < _DISTRICT_KM for town in named)
        ]
        if near and (draft.place or not any(each.draft.place for each in towns)):
            return outcome
        if towns:
            return towns[0]
        strange = [word.lower() for word in stray if not is_known(word) or word.istitle()]
        is_typed = any(
            word[:3] in plain(place.name).lower() or not word.isascii()
            for place in read
            for word in strange
        )
        return (
            outcome if is_typed or (strange and not read) else self.settle(draft.with_place(None))
        )

    def apart_from_question(self, text: str, state: State) -> tuple[str, str]:
        """The rest of a birth, and a question that follows it: "2:15 pm. Will I move?"."""
        clauses = without_chatter(split_clauses(text, self.places), self.places, is_known)
        details = list(takewhile(lambda clause: clause.is_birth, clauses))
        rest = joined(clauses[len(details) :])
        is_apart = details and details[-1].raw.rstrip(" ").endswith((".", ",", "।", "\n"))
        is_told = is_apart and values_in(joined(details), self.places)
        is_asked = state.company.listen(rest).asking and not values_in(rest, self.places).times
        return (joined(details), rest) if is_told and is_asked else (text, "")

    def completed(self, draft: Draft, text: str, state: State) -> Outcome:
        if draft.place is None and state.people and SAME_TOWN.search(text):
            outcome = self._added(draft.with_place(None), SAME_TOWN.sub(",", text))
            return self._with_same_town(outcome, text, state)
        return self._added(draft, text)

    def _added(self, draft: Draft, text: str) -> Outcome:
        """With what the text adds. Among other talk, that is only what the draft lacks."""
        values = values_in(text, self.places, of_a_place=not draft.place)
        stray = [word for word in stray_words(text, values) if is_known(word) or draft.place]
        if len(stray) < 2 and not (stray and draft.place and values.times):
            outcome = self.parse(text, draft)
            return outcome if draft.place else self._with_true_town(outcome, text)
        lacks_time = draft.time is None and not draft.time_unknown
        if clean := as_text(values, draft):
            return self.parse(clean, draft)
        outcome = self.parse(text, draft)
        is_moved = (outcome.draft.place, outcome.draft.date) != (draft.place, draft.date)
        return self.settle(draft) if is_moved or not lacks_time else outcome
