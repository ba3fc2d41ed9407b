"""Whether a message corrects a birth that we hold, whose, and how sure that is.

People correct in passing: "mom says it was 4:55". The same words could be about a train, so a
change needs words about a birth or the value that it replaces, and otherwise her yes.
"""

import datetime as dt
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from charts.births.clauses import BIRTH, Clause, joined, split_clauses
from charts.births.persons import Reference, spoken_of
from charts.births.places import PlaceIndex
from charts.births.scan import tidy, with_digits
from charts.births.terms import content_words
from charts.births.text import any_of, cue, entries, pattern
from charts.language.spelling import plain
from charts.language.words import word_lists
from charts.person import Person, circle_of
from chat.question.company import fitting
from chat.question.question import Question
from chat.turn.differences import Fit, fit_of
from chat.turn.state import State
from chat.turn.values import Values, sounds_like, stray_words, time_as_text, values_in

_MOST_STRAY_WORDS = 3
_STORY_WORDS = 10
_LONGEST = 600  # characters; a correction is short, and a story is full of other dates


def _said(name: str) -> str:
    return any_of(entries(word_lists("people")["mending"][name]))


_PIECE = rf"(?:(?!{_said('copula')}|{cue('unknown')})(?:[^,;.!?।()\n]|\.(?=\d)))"
_DENIED = pattern(
    rf"(?P<unknown>{cue('unknown')})|{_said('denies')}(?P<after>{_PIECE}{{1,40}})"
    rf"|(?<!\S)(?P<before>{_PIECE}{{1,30}}?) (?!{cue('unknown')}){_said('denies_after')}"
)
_SAYS = {
    name: pattern(_said(name))
    for name in ("sure", "likely", "record", "born", "time", "date", "place", "keep", "supposing")
}
_MENDS = pattern(f"{_said('sure')}|{_said('likely')}")
_MAY_MEND = pattern(f"{_said('sure')}|{_said('likely')}|{_said('record')}")
_SHIFT = pattern(
    rf"(?:(?P<minutes>\d\d?) ?{cue('minutes')}|(?P<half>{_said('half_hour')})|{_said('an_hour')})"
    r"(?: \S+)?? "
    rf"(?:(?P<later>{_said('later')})|{_said('earlier')})"
)
# Neither "after 12 at night, so the 16th" nor "55 km away" gives a time.
_NO_VALUE = pattern(
    rf"(?<![\d:.])12(?: {cue('oclock')})? {cue('than')} {cue('open_ended')}"
    rf"|(?<![\d:.])(?<!\d )(?<!quarter )(?<!minutes ){cue('open_ended')} {cue('midnight')}"
    rf"|\d+ ?{cue('distance')}"
)
_UNKNOWN = pattern(cue("unknown"))
_MINUTES = pattern(rf"\d ?{cue('minutes')}")
_NO_BIRTH = pattern(_said("no_birth"))
OTHER_MATTER = pattern(f"{cue('event')}|{cue('almanac')}|{cue('topic')}|{_said('other_matter')}")


@dataclass(frozen=True, slots=True)
class Correction:
    people: tuple[Person, ...]  # whose it could be, the likeliest first
    text: str  # the new details alone
    is_sure: bool


@dataclass(frozen=True, slots=True)
class Corrector:
    state: State
    heard: Question
    places: PlaceIndex
    today: dt.date
    before: str = ""  # her last message, unless it gave a birth: its details may be what she mends

    def read(self, text: str) -> tuple[list[Correction], str]:
        """The corrections, and the question that came with them."""
        if not self.state.people or len(text) > _LONGEST:
            return [], text
        if sounds_like(self.heard) == "corrects":
            return self._read_as_told(text)
        # Beside a real question, only plain words about a mistake or a birth will do.
        if self._is_question(text) and not (
            _MAY_MEND.search(plain(text)) or self._is_born(plain(text))
        ):
            return [], text
        clauses = split_clauses(text, self.places)
        told = [clause for clause in clauses if not _asks(clause)]
        statement = with_digits(tidy(joined(told)))
        pieces = self._by_person(statement)
        asks = self._is_question(text)
        found = [self._correction(piece, statement, told, asks=asks) for piece in pieces]
        rest = joined([clause for clause in clauses if _asks(clause)])
        if not any(found) and rest and self.heard.queries[0].kind == "birth":
            # "Did I write July? It is June."
            whole = with_digits(tidy(text))
            found, rest = [self._correction(whole, whole, clauses, asks=False)], ""
        return list(filter(None, found)), rest

    def _read_as_told(self, text: str) -> tuple[list[Correction], str]:
        """Where the message is known to correct a birth, and it only remains to say how."""
        clauses = split_clauses(text, self.places)
        asked = [clause for clause in clauses if _asks(clause)]
        for told in ([clause for clause in clauses if clause not in asked], clauses):
            statement = with_digits(tidy(joined(told)))
            pieces = self._by_person(statement)
            found = [self._correction(piece, statement, told, asks=False) for piece in pieces]
            if any(found):
                return list(filter(None, found)), joined([c for c in asked if c not in told])
        return [], text

    def _is_question(self, text: str) -> bool:
        """A bare value is heard as almost anything, so her words must ask as well."""
        asks = self.state.company.listen(text).asking or OTHER_MATTER.search(plain(text))
        return bool(asks) and self.heard.act not in ("talk", "share")

    def _by_person(self, statement: str) -> list[str]:
        """ "His is 5:50 and mine 12:14" is two."""
        starts = [each.start for each in self._owners(statement)][1:]
        pieces = [statement[a:b] for a, b in pairwise([0, *starts, len(statement)])]
        owners = [self._named(piece, Values()) for piece in pieces]
        is_apart = all(re.search(r"\d", piece) for piece in pieces) and owners[0] != owners[-1]
        return pieces if is_apart and len(pieces) == 2 and all(owners) else [statement]

    def _owners(self, text: str) -> list[Reference]:
        return [
            each
            for each in self.state.company.listen(text).references
            if each.kind in ("self", "other", "pronoun")
            or (each.kind == "i" and self._is_born(text[each.start :][:30]))
            if each.role not in ("witness", "beside") and not each.may_be_a_thing
            if not _owns_a_thing(each, text)
        ]

    def _is_born(self, text: str) -> bool:
        text = _NO_BIRTH.sub("", text)
        return bool(BIRTH.search(text) or _SAYS["born"].search(text))

    def _named(self, text: str, values: Values) -> list[Person] | None:
        """Those whom its words point to. None if they point to someone else."""
        company, owners = self.state.company, self._owners(text)
        references = company.listen(text).references
        witnesses = [
            person
            for each in references
            if each.role == "witness"
            for person in fitting(each, company)[:1]
        ]
        if (
            all(each.kind == "i" for each in owners)
            and not _MENDS.search(text)
            and self._is_of_a_stranger(references)
        ):
            return None
        for each in sorted(owners, key=lambda each: each.kind == "pronoun"):
            found = fitting(each, company)
            if each.kind == "pronoun" and (own := [p for p in witnesses if p in found]):
                return own
            if found:
                return found
            if each.kind == "pronoun" and not (company.spoken_of and each.gender):
                continue
            is_theirs = each.role == "owner" or self._is_born(text[each.start :][:40])
            # "Her brother" and "didi" are often another name for someone that we hold.
            is_alias = not each.is_hers and bool(_MENDS.search(text))
            if each.kind != "other" or values.has_whole_date or (is_theirs and not is_alias):
                return None
            if not is_alias and each.start < 3 and not _MENDS.search(text):
                return None
        return []

    def _is_of_a_stranger(self, references: Sequence[Reference]) -> bool:
        others = (each for each in references if each.kind == "other" and not each.role)
        return any(not fitting(each, self.state.company) for each in others)

    def _correction(
        self, text: str, whole: str, told: list[Clause], *, asks: bool
    ) -> Correction | None:
        says = {name for name, rule in _SAYS.items() if rule.search(whole)}
        sound = sounds_like(self.heard)
        is_told = sound == "corrects"
        is_worded = bool(says) or self._is_born(whole)
        says |= {"likely", "told"} if is_told else set()
        of_birth = is_told or self._is_born(whole) or "record" in says
        unnamed = re.sub(any_of(["\0", *self._name_words()]), "", text, flags=re.IGNORECASE)
        unnamed = _NO_VALUE.sub(",", unnamed)
        kept, denied = self._split(unnamed, of_a_place=of_birth or "place" in says)
        if (
            "time" in says
            and not kept.times
            and _UNKNOWN.search(text)
            and says & {"sure", "likely"}
        ):
            kept = replace(kept, no_time=True)
        if shift := _SHIFT.search(text):
            minutes = int(shift["minutes"] or (30 if shift["half"] else 60)) * (
                1 if shift["later"] else -1
            )
            kept = Values(shift=minutes) if not any(t.minute for t in kept.times) else kept
        elif _MINUTES.search(text):
            kept = replace(kept, numbers=())
        if not kept or "keep" in says or self._is_to_come(kept):
            return None
        if not denied.towns:
            lived_in = [c.raw for c in told if c.kind in ("residence", "event", "field")]
            towns = [town for town in kept.towns if not any(town in raw for raw in lived_in)]
            kept = replace(kept, towns=tuple(towns))
        named = self._named(text, kept)
        if named is None and (not is_told or self._is_of_one_pending(text)):
            return None
        is_of_a_stranger, named = named is None, named or []
        fits = {
            each: fit_of(each.birth, kept, denied, says, self.places, self.today)
            for each in self.state.people
        }
        # The value that she replaces tells whose it is more surely than a passing "wo" does.
        is_misled = not any(fits[each].names_old or fits[each].is_near for each in named)
        if named and not (is_misled and any(fit.names_old for fit in fits.values())):
            fits = {each: fits[each] for each in named}
        person, *others = sorted(fits, key=lambda p: self._likelihood(p, fits[p]), reverse=True)
        # "Imran says it's 7:30" is of his own birth, as what a parent says seldom is.
        speakers = [p for p in self._speakers(whole) if p in fits and fits[p].new]
        if (
            is_told
            and speakers
            and self._is_rival(speakers[0], fits[speakers[0]], person, fits[person])
        ):
            person, others = speakers[0], []
        fit = fits[person]
        if not fit.new:
            return self._restated(person, kept, says) if len(fits) == 1 else None
        rivals = [p for p in others if self._is_rival(p, fits[p], person, fit)]
        is_witnessed = "witness" in self.state.company.listen(whole).tags
        is_own = self._is_born(whole) or "record" in says or (named and says & fit.facets)
        if not (is_own or fit.names_old) and self._mends_the_last(fit, kept):
            return None
        is_bare = len(stray_words(whole, kept)) <= _MOST_STRAY_WORDS + len(denied.towns)
        # "My son is 19 and has gone wrong" has a number and a word of mending, and no birth.
        is_lone_number = kept.numbers and not (kept.dates or kept.times or kept.towns)
        is_placed = is_bare or denied or fit.names_old or self._is_born(whole) or "record" in says
        if is_lone_number and not (is_placed or (is_told and is_worded)):
            return None
        if is_told:
            # The heads' word alone never changes a birth.
            is_grounded = is_worded or is_witnessed or is_bare or denied or fit.names_old
            is_pointed = named or fit.names_old or (fit.is_near and not is_of_a_stranger)
            could_be_anothers = is_of_a_stranger or any(p.question for p in self.state.pending)
            could_be_anothers |= len(fits) > 1 and person.id != self.state.just_given
            is_in_doubt = not fit.names_old and self._may_be_of_one_unheld(text, person)
            is_in_doubt = is_in_doubt or not is_grounded
            is_sure = not is_in_doubt and bool(is_pointed or not could_be_anothers) and not rivals
            return Correction(
                (person, *rivals), ", ".join(fit.new), is_sure and "supposing" not in says
            )
        if (
            kept.months
            and not kept.dates
            and fit.facets == {"date"}
            and not (fit.names_old or of_birth)
        ):
            return None
        is_explicit = fit.names_old or "sure" in says or (of_birth and says & {"likely", "record"})
        is_new_birth = sound == "gives" and not fit.fills_gap
        if (is_new_birth or (sound == "none" and not is_bare)) and not is_explicit:
            return None
        is_on_record = {"record", "time"} <= says and fit.is_near and not OTHER_MATTER.search(whole)
        evidence = _Evidence(
            fit,
            of_birth=of_birth,
            apologises="sure" in says,
            mends=bool(says & {"sure", "likely"}) or is_witnessed or is_on_record or bool(denied),
            names_facet=bool(says & fit.facets),
            names_person=bool(named),
            is_fresh=person.id == self.state.just_given,
            is_bare=is_bare,
            denies=bool(denied),
            is_heard=self.heard.queries[0].kind == "birth",
        )
        is_story = len(stray_words(whole, kept)) > _STORY_WORDS and not evidence.is_heard
        if is_story and not (fit.names_old and evidence.mends and fit.facets != {"place"}):
            return None
        # "Do ten minutes change a chart?" gives no time of birth.
        if self.heard.act == "explain" and not evidence.apologises:
            return None
        is_elsewhere = self.heard.act in ("almanac", "pick_day")
        if not evidence.is_possible(kept, bool(OTHER_MATTER.search(whole)), is_elsewhere):
            return None
        is_mistaken = (denied.towns or denied.times) and not fit.names_old
        is_marked = fit.names_old or evidence.apologises or evidence.is_heard
        if kept.numbers and not (kept.dates or kept.times or kept.towns or is_marked):
            return None
        # Beside a question, a birth may only be mentioned: "I was born around midnight".
        is_exact = bool(named) and any(time.minute or time.half for time in kept.times)
        is_passing = asks and not (is_marked or is_exact)
        if is_passing and not (named or evidence.mends):
            return None
        is_mistaken = is_mistaken or (
            is_passing and not (evidence.mends and (named or fit.is_near))
        )
        is_sure = evidence.is_sure and not is_mistaken and not rivals and "supposing" not in says
        return Correction((person, *rivals), ", ".join(fit.new), is_sure)

    def _speakers(self, text: str) -> list[Person]:
        company = self.state.company
        witnesses = (each for each in company.listen(text).references if each.role == "witness")
        found = (person for each in witnesses for person in fitting(each, company)[:1])
        return [person for person in found if circle_of(person.relation) not in ("elder", "self")]

    def _is_of_one_pending(self, text: str) -> bool:
        begun = {each.who.relation for each in self.state.pending if each.question}
        return any(each.who.relation in begun for each in self._owners(text))

    def _may_be_of_one_unheld(self, text: str, person: Person) -> bool:
        """A "he" may be someone whose birth is not yet whole, or that we never took."""
        references = self.state.company.listen(text).references
        owners = self._owners(text)
        if any(each.kind != "pronoun" for each in owners):
            return False
        if not any(each.kind == "pronoun" and each.gender for each in references):
            return False
        is_awaited = any(p.question and p.who.relation for p in self.state.pending)
        return is_awaited or (bool(owners) and not (person.relation or person.gender))

    def _name_words(self) -> list[str]:
        return [word for name in self.state.company.names for word in plain(name).split()]

    def _mends_the_last(self, fit: Fit, kept: Values) -> bool:
        """ "Sorry, 11:30", after "my interview is at 11", is the interview's."""
        last = values_in(self.before[-_LONGEST:], self.places)
        is_dated_alike = last.dates and (last.years or not kept.years)
        told = {"date": is_dated_alike, "time": last.times, "place": last.towns}
        return any(told[facet] for facet in fit.facets)

    def _restated(self, person: Person, kept: Values, says: set[str]) -> Correction | None:
        """ "Actually the time was 9:30", which is what we have, is still read back."""
        if kept.times and "time" in says and says & {"sure", "likely"}:
            return Correction((person,), time_as_text(kept.times[0], kept.hints), True)
        return None

    def _split(self, text: str, *, of_a_place: bool) -> tuple[Values, Values]:
        """The values that she asserts, and those after a "not"."""
        denied: list[str] = []

        def take(match: re.Match[str]) -> str:
            if match["unknown"]:
                return match[0]
            denied.append(match["after"] or match["before"])
            return " , "

        kept = _DENIED.sub(take, text)
        old = values_in(", ".join(denied), self.places, of_a_place=True) if denied else Values()
        return values_in(kept, self.places, of_a_place=of_a_place or bool(old.towns)), old

    def _is_to_come(self, values: Values) -> bool:
        return any(year > self.today.year for year in values.years)

    def _likelihood(self, person: Person, fit: Fit) -> tuple[bool | int, ...]:
        state = self.state
        order = state.company.latest(state.people).index(person)
        is_fresh, in_focus = person.id == state.just_given, person.id in state.about
        return fit.names_old, bool(fit.new), fit.is_near, is_fresh, -fit.distance, in_focus, -order

    def _is_rival(self, other: Person, its: Fit, person: Person, fit: Fit) -> bool:
        """Whether nothing but the order of the talk tells the two apart."""
        is_tied = self._likelihood(other, its)[:4] == self._likelihood(person, fit)[:4]
        return is_tied and not (fit.is_near and 3 * fit.distance < its.distance)


@dataclass(frozen=True, slots=True)
class _Evidence:
    fit: Fit
    of_birth: bool  # "born", "certificate"
    apologises: bool
    mends: bool  # "actually", "mom says"
    names_facet: bool  # "time", "place"
    names_person: bool
    is_fresh: bool  # the last message gave this birth
    is_bare: bool
    denies: bool
    is_heard: bool  # the message as a whole sounds like birth details

    def is_possible(self, kept: Values, of_other_matter: bool, is_elsewhere: bool) -> bool:
        fit, is_marked = self.fit, self.mends or self.fit.names_old
        if kept.has_whole_date and "date" in fit.facets and not (fit.is_near or fit.names_old):
            # Far more often someone else's birth.
            return self.apologises and (self.is_fresh or self.names_person) and not of_other_matter
        if kept.has_whole_date and kept.times and not self.mends:
            return False
        if not (kept.dates or kept.times or kept.towns or kept.no_time or is_marked):
            return False
        if self.of_birth:
            is_facet_alone = len(fit.facets) == 1 or self.names_person or self.is_fresh
            return is_marked or (is_facet_alone and not of_other_matter)
        is_own = self.names_facet and self.names_person
        is_plain = self.is_heard and (fit.names_old or fit.is_near)
        is_own = is_own or (fit.names_old and self.names_facet and self.denies)
        if (of_other_matter and not is_plain) or (is_elsewhere and not (is_own or is_plain)):
            return False
        if fit.fills_gap and fit.facets == {"time"} and (self.is_bare or self.names_person):
            return True
        if is_own and (is_marked or fit.facets == {"time"}):
            return True
        if fit.names_old and (self.mends or self.is_heard):
            return True
        if "place" in fit.facets or not (kept.dates or kept.times or kept.no_time):
            return self.mends and (
                self.is_heard or self.names_facet or (self.is_bare and self.is_fresh)
            )
        is_short = self.is_bare and (self.apologises or self.is_fresh or "time" in fit.facets)
        is_likely = fit.is_near or self.names_facet or is_short
        return (self.mends and (is_likely or self.is_heard)) or (self.is_heard and fit.is_near)

    @property
    def is_sure(self) -> bool:
        fit = self.fit
        if self.of_birth:
            is_pointed = self.names_person or self.is_bare or fit.is_near
            return (
                self.mends
                or fit.names_old
                or self.is_heard
                or (is_pointed and "place" not in fit.facets)
            )
        if fit.names_old:
            return (
                self.is_bare
                or self.is_heard
                or len(fit.facets) > 1
                or self.apologises
                or self.is_fresh
                or fit.is_near
            )
        if self.names_facet or (self.is_heard and fit.is_near) or (fit.fills_gap and self.is_fresh):
            return True
        is_close = fit.is_near or self.is_fresh or (self.is_bare and "time" in fit.facets)
        return self.mends and is_close and (self.is_heard or "place" not in fit.facets)


def _owns_a_thing(person: Reference, text: str) -> bool:
    """ "My eyes" and "my diary" do not say whose birth it is."""
    word = next(iter(text[person.end :].split()), "").strip(",.:")
    is_of_birth = BIRTH.search(word) or any(rule.search(word) for rule in _SAYS.values())
    is_thing = word.isalpha() and content_words(word) and not (is_of_birth or spoken_of(word).tags)
    return (
        person.kind == "self" and text[person.start : person.end].lower() == "my" and bool(is_thing)
    )


def _asks(clause: Clause) -> bool:
    return clause.kind in ("question", "almanac")
