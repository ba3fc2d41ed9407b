"""What a message, a form or a tapped choice says about births, and about whose they are."""

import datetime as dt
import re
from dataclasses import dataclass, field, replace

from charts.births.clauses import BIRTH
from charts.births.draft import Draft, Outcome
from charts.births.mentions import Mention
from charts.births.persons import Spoken
from charts.births.places import PlaceIndex
from charts.births.terms import CITY
from charts.births.text import any_of, entries, pattern
from charts.language.spelling import plain
from charts.language.wording import say
from charts.language.words import either, word_lists
from charts.person import Person, Someone, circle_of
from chat.question.company import fitting
from chat.question.query import recalled
from chat.question.question import Question
from chat.question.rules import understand
from chat.question.who import whom
from chat.question.words import is_known
from chat.turn import doubts
from chat.turn.corrections import OTHER_MATTER, Corrector
from chat.turn.events import Text
from chat.turn.owners import UNKNOWN, holder_of, owner_of, with_her_name, with_introductions
from chat.turn.seating import Seating, question_about
from chat.turn.sifting import Sifter
from chat.turn.state import Pending, State
from chat.turn.twins import twin_of
from chat.turn.values import sounds_like, stray_words, values_in, with_months_named

_CANCEL = re.compile(rf"\W*{either(word_lists('turn')['cancel'])}\W*", re.IGNORECASE)
_DENIAL = pattern(any_of(entries(word_lists("people")["mending"]["disowns"])))
# More words than this that name no known place are conversation, not a misspelt town.
_LONGEST_PLACE = 4
_CLEAR_LEAD = 3  # times as many people as any namesake
# These leave a question of hers still waiting.
_ASIDES = ("talk", "explain", "share", "almanac")


@dataclass(frozen=True, slots=True)
class Resolution:
    state: State
    question: str  # what is left to answer
    given: tuple[Person, ...] = ()
    notices: tuple[Text, ...] = ()
    read_back: tuple[str, ...] = ()
    reply: str = ""  # where set, this is the whole reply: a question about a birth or a person
    had_details: bool = True
    is_corrected: bool = False
    chosen: Person | None = None  # whom she has said that the question is about


@dataclass(frozen=True, slots=True)
class Resolver:
    places: PlaceIndex
    today: dt.date
    lang: str
    heard: Question = field(default_factory=Question)  # in the whole message
    before: str = ""  # her last message

    @property
    def _sifter(self) -> Sifter:
        return Sifter(self.places, self.today, self.lang, self.before)

    def from_details(self, state: State, details: Draft) -> Resolution:
        # A form left open in another tab must not replace her own birth.
        unasked = Pending(UNKNOWN, is_assumed=True) if state.herself else Pending()
        asked = state.pending[0] if state.pending else unasked
        asked = replace(asked, who=replace(asked.who, name=details.name or asked.who.name))
        seating = Seating(replace(state, pending=state.pending[1:], doubt=None), self.lang)
        seating.take(asked, self._sifter.settle(details))
        return self._conclude(seating, "")

    def from_text(self, state: State, text: str) -> Resolution:
        if found := self._settles_doubt(state, text):
            return found
        if state.is_asking and _CANCEL.fullmatch(text):
            left = replace(state.without_pending(), spoken_of=None)
            return Resolution(left, "", reply=say("turn.cancelled", self.lang))
        text = with_months_named(text)
        state = with_her_name(replace(state, doubt=None), text)
        mentions = self._sifter.mentions(text, state, self.heard)
        # While a birth is half given, a lone value is the rest of it unless she says otherwise.
        is_half_given = state.pending and state.pending[0].draft != Draft()
        steps = [self._corrects, self._gives, self._answers]
        if is_half_given and not self._names_one_held(state, text):
            steps = [self._gives, self._answers, self._corrects]
        if (sound := sounds_like(self.heard)) == "gives":
            steps = [self._gives, self._answers, self._corrects]
        elif sound == "corrects" and not is_half_given:
            steps = [self._corrects, self._gives, self._answers]
        if len(mentions) > 1:
            steps = [self._gives]
        for step in steps:
            if found := step(state, text, mentions):
                return found
        return self._takes_likeliest(state, text) or self._introduces(state, text)

    def _takes_likeliest(self, state: State, text: str) -> Resolution | None:
        """She has passed over "which town?". One that dwarfs its namesakes is taken."""
        options = state.pending[0].draft.place_options if state.pending else ()
        if len(options) < 2 or state.pending[0].draft.place_doubt:
            return None
        first, *others = options
        is_far_fetched = first.country_code != "IN" and first.population < CITY
        is_namesake = all(plain(each.name) == plain(first.name) for each in others)
        is_also_at_home = any(each.country_code == "IN" for each in others)
        if is_far_fetched or (first.country_code != "IN" and (is_also_at_home or not is_namesake)):
            return None
        if max(each.population for each in others) * _CLEAR_LEAD > first.population:
            return None
        outcome = self._sifter.settle(state.pending[0].draft.with_place(options[0]))
        if outcome.birth is None or self.heard.act == "talk":
            return None
        seating = Seating(replace(state, pending=state.pending[1:], waiting=""), self.lang)
        seating.take(state.pending[0], outcome)
        return self._conclude(seating, text)

    def _names_one_held(self, state: State, text: str) -> bool:
        people = state.company.listen(text).references
        # "She was born in Vavuniya" is no answer to a question about the user's own town.
        kinds = ("self", "other") if state.pending[0].who.relation else ("self", "other", "pronoun")
        sure = (each for each in people if each.kind in kinds and each.role != "witness")
        held = [person for each in sure for person in fitting(each, state.company)[:1]]
        return any(person.id != state.pending[0].corrects for person in held)

    # Our own questions

    def _settles_doubt(self, state: State, text: str) -> Resolution | None:
        if (doubt := state.doubt) is None:
            return None
        seating = Seating(replace(state, doubt=None), self.lang)
        if doubt.about == "whose":
            person, who = state.person(doubt.options[0].person), _named_alone(text, state)
            if not (person and who):
                return None
            seating.relabel(person, who)
            return self._conclude(seating, "")
        if (option := doubts.chosen(doubt, text, state)) is None:
            return None
        person = state.person(option.person)
        if person and doubt.about == "change":
            seating.take(*self._corrected(person, doubt.change))
        elif not (person or state.waiting):
            return Resolution(seating.state, "", reply=say("people.unchanged", self.lang))
        return replace(self._conclude(seating, ""), chosen=None if seating.given else person)

    def _answers(self, state: State, text: str, mentions: list[Mention]) -> Resolution | None:
        """Read a bare "Pune" or "pm" as the answer to what we asked, if it is one."""
        if not state.pending:
            return self._begins(state, text)
        text, rest = self._sifter.apart_from_question(text, state)
        asked, ask = state.pending[0], understand(text)
        is_long = len(text.split()) > 2 * _LONGEST_PLACE
        is_given = sounds_like(self.heard) in ("gives", "corrects")
        is_of_birth = is_given or self.heard.queries[0].kind == "birth" or BIRTH.search(text)
        is_elsewhere = OTHER_MATTER.search(text) and (is_long or not state.waiting or "?" in text)
        if not is_of_birth and (is_elsewhere or (is_long and asked.draft.place is None)):
            return None
        outcome = self._sifter.completed(asked.draft, text, state)
        gives_up_time = outcome.draft.time_unknown and not asked.draft.time_unknown
        is_unrelated = sounds_like(self.heard) == "none" and not (gives_up_time and not is_long)
        if is_unrelated and not self._is_bare(text, outcome, asked):
            return None
        is_new_question = (ask.simple or ask.has_known_subject) and not is_given
        is_new_question = is_new_question and self.heard.queries[0].kind != "birth"
        if is_new_question and (not (outcome.status == "ok" or gives_up_time) or "?" in text):
            return None
        if outcome.status == "invalid" and outcome.about == "place":
            words = text.split()
            if len(words) > _LONGEST_PLACE or all(map(is_known, words)):
                return None
        elif outcome.status not in ("ok", "invalid"):
            is_told = len(text.split()) <= _LONGEST_PLACE or values_in(text, self.places)
            if outcome.draft == asked.draft or not is_told:
                return None
        seating = Seating(replace(state, pending=state.pending[1:]), self.lang)
        seating.take(asked, outcome)
        return self._conclude(seating, rest)

    def _is_bare(self, text: str, outcome: Outcome, asked: Pending) -> bool:
        """Whether it can only be an answer: a lone value, or a word or two where we asked."""
        if not stray_words(text, values_in(text, self.places, of_a_place=True)):
            return True
        place = outcome.draft.place or next(iter(outcome.draft.place_options), None)
        is_far_fetched = place and place != asked.draft.place and place.country_code != "IN"
        return bool(asked.question) and len(text.split()) <= _LONGEST_PLACE and not is_far_fetched

    def _begins(self, state: State, text: str) -> Resolution | None:
        """A town and a time, with the date still to come."""
        values = values_in(text, self.places)
        if state.people or not (values.times and values.towns) or stray_words(text, values):
            return None
        seating = Seating(state, self.lang)
        seating.take(Pending(is_assumed=True), self._sifter.parse(text))
        return self._conclude(seating, "")

    # Births

    def _corrects(self, state: State, text: str, mentions: list[Mention]) -> Resolution | None:
        before = "" if state.just_given else self.before
        found, rest = Corrector(state, self.heard, self.places, self.today, before).read(text)
        if not found:
            return None
        seating = Seating(state, self.lang)
        for each in found:
            if each.is_sure:
                seating.take(*self._corrected(each.people[0], each.text))
            else:
                doubt = doubts.change(each.people, each.text, self.lang)
                seating.state = replace(seating.state, doubt=doubt)
        is_asked = state.company.listen(rest).asking and self.heard.queries[0].kind != "birth"
        return self._conclude(seating, rest if is_asked else "")

    def _corrected(self, person: Person, text: str) -> tuple[Pending, Outcome]:
        asked = Pending(person.who, corrects=person.id, copied_from=person.origin)
        return asked, self._sifter.parse(text, Draft.from_birth(person.birth, person.name))

    def _gives(self, state: State, text: str, mentions: list[Mention]) -> Resolution | None:
        seating, rest = Seating(state, self.lang), mentions[0].rest if mentions else text
        for mention in mentions:
            if reading := self._read(seating, mention, text if len(mentions) == 1 else ""):
                asked, outcome = reading
                # Half a birth in a general question is only its example.
                if outcome.status != "ok" and not state.pending and self._asks_in_general:
                    continue
                others = tuple(p for p in seating.state.pending if not _is_for(p, asked))
                is_used = circle_of(asked.who.relation) not in ("self", "child")  # she may have two
                spoken_of = None if is_used else seating.state.spoken_of
                seating.state = replace(seating.state, pending=others, spoken_of=spoken_of)
                if self._is_anothers(mention, outcome, seating.state) and not asked.who.relation:
                    seating.state = replace(seating.state, assumed=_id_of(seating.state.herself))
                seating.take(asked, outcome)
        self._take_twin(seating, text)
        is_taken = seating.given or seating.unsettled or seating.notices
        return self._conclude(seating, rest) if is_taken else None

    def _take_twin(self, seating: Seating, text: str) -> None:
        state = seating.state
        first = next(iter((*seating.given, *state.company.focus)), None)
        if len(seating.given) > 1 or not first or first.origin:
            return
        is_held = sum(each.birth.date == first.birth.date for each in state.people) > 1
        if not is_held and sounds_like(self.heard) != "corrects" and (twin := twin_of(first, text)):
            seating.take(Pending(twin[0]), self._sifter.settle(twin[1]))

    def _is_anothers(self, mention: Mention, outcome: Outcome, state: State) -> bool:
        """After "now mine", the birth that we took for hers was someone else's."""
        herself, birth = state.herself, outcome.birth
        if not (herself and birth) or mention.correction or sounds_like(self.heard) != "gives":
            return False
        return herself.birth.date.timetuple()[1:3] != birth.date.timetuple()[1:3]

    @property
    def _asks_in_general(self) -> bool:
        return self.heard.act == "explain" and self.heard.queries[0].kind == "term"

    def _read(
        self, seating: Seating, mention: Mention, message: str
    ) -> tuple[Pending, Outcome] | None:
        """`message` is the whole of hers, if it has no other birth."""
        state, fresh = seating.state, self._sifter.read(mention, seating.state)
        date = fresh.draft.date or next(iter(fresh.draft.date_options), None)
        # Of two births with no word on whose, only the first can be hers.
        taken = [pending.who for pending in seating.unsettled]
        owner = owner_of(mention, date, state, self.heard, self.today, is_alone=bool(message))
        if owner.is_assumed and owner.who in taken:
            owner = replace(owner, who=Someone("someone", mention.name))
        asked = Pending(owner.who, is_assumed=owner.is_assumed)
        begun = next((p for p in state.pending if _is_for(p, asked)), None)
        goes_on = begun and (_agree(begun.draft, fresh.draft) or mention.correction)
        is_partial = fresh.status != "ok" or mention.correction
        told = (
            mention.text
            if mention.is_exact or sounds_like(self.heard) != "gives"
            else message or mention.text
        )
        if begun and goes_on and is_partial and begun.draft != Draft():
            return replace(begun, who=owner.who), self._sifter.completed(begun.draft, told, state)
        if begun and fresh.draft != Draft():
            return replace(begun, who=owner.who, corrects=begun.corrects * bool(goes_on)), fresh
        if date or (fresh.status == "invalid" and fresh.about == "date"):
            return asked, fresh
        is_new = mention.is_exact and (mention.is_scrap or mention.name or not state.people)
        if (is_new or (mention.is_exact and sounds_like(self.heard) == "gives")) and holder_of(
            owner.who, state
        ) is None:
            return asked, fresh
        # A part of a birth. If we hold that person it was weighed as a correction, and was none.
        held = fitting(mention.owner, state.company) if mention.owner else state.people
        is_lead = mention.says_birth and not (
            state.people and mention.owner and not mention.owner.is_hers
        )
        return (asked, fresh) if is_lead and not held else None

    # No birth at all

    def _introduces(self, state: State, text: str) -> Resolution:
        """ "Now my husband", "that was my son's", or else a message that has moved on."""
        spoken = state.company.listen(text)
        others = [
            each for each in spoken.references if each.kind == "other" and not each.may_be_a_thing
        ]
        is_only_that = spoken.only_announces or self.heard.queries[0].kind == "birth"
        if others and is_only_that and (person := _pointed_at(state, spoken, text)):
            seating = Seating(state, self.lang)
            seating.relabel(person, others[-1].who)
            return self._conclude(seating, "")
        state = with_introductions(state, spoken)
        lacking = [each.who for each in others if not fitting(each, state.company)]
        announces = is_only_that and self.heard.act == "talk" and not spoken.only_turns
        if lacking and announces and not state.pending:
            pending = tuple(Pending(who) for who in dict.fromkeys(lacking[:2]))
            asking = replace(state, pending=pending, just_given=0)
            return Resolution(asking, "", reply=question_about(pending[0], self.lang))
        is_aside = self.heard.act in _ASIDES or self.heard.choices
        is_of_others = any(each.role not in ("witness", "beside") for each in others)
        if is_aside and state.pending and not is_of_others:
            return Resolution(replace(state, just_given=0), text, had_details=False)
        # Whatever she had already told us is kept.
        begun = tuple(p for p in state.pending if p.draft != Draft() and not p.corrects)
        moved_on = replace(state.without_pending(), pending=begun, just_given=0)
        return Resolution(moved_on, text, had_details=False)

    def _conclude(self, seating: Seating, rest: str) -> Resolution:
        state = seating.state
        # Only another question displaces the one that was waiting.
        asks = bool(rest) and (not state.waiting or _asks(rest, state))
        question = rest if asks else state.waiting
        if seating.given:
            is_of_pair = len(state.about) > 1 and {p.id for p in seating.given} <= {*state.about}
            last = recalled(state.thread.get("last"))
            is_of_pair = is_of_pair and bool(question or (last and last.needs_both))
            about = state.company.focus if is_of_pair else seating.given[:2]
            state = replace(state.turned_to(*about), spoken_of=None)
        # Whoever the question still needs is asked for again, once it is taken up.
        queue = (p for p in state.pending if p.draft != Draft() or not (question and seating.given))
        pending = (*seating.unsettled, *queue)
        reply = ""
        can_go_unasked = self._says_whose(rest) or seating.unsettled
        if state.doubt and not (state.doubt.about == "whose" and can_go_unasked):
            reply = doubts.question_of(state.doubt, state, self.lang)
        else:
            state = replace(state, doubt=None)
            if pending and not self._can_wait(pending[0], state, rest if asks else ""):
                reply = question_about(pending[0], self.lang)
        state = replace(state, pending=pending, waiting=question if reply else "")
        if seating.notices and not (seating.given or reply):
            reply = say("people.what_next", self.lang)
        return Resolution(
            state,
            question,
            tuple(seating.given),
            tuple(seating.notices),
            tuple(seating.read_back),
            reply,
            is_corrected=seating.is_corrected,
        )

    def _says_whose(self, rest: str) -> bool:
        """A birth sent with "do we match?" is the other half of the match."""
        return bool(rest) and self.heard.needs_both

    def _can_wait(self, pending: Pending, state: State, question: str) -> bool:
        """ "My son was born in 2019, and my career has stalled since" can do without the rest."""
        if not question or pending.corrects or not pending.who.relation or self.heard.needs_both:
            return False
        spoken = state.company.listen(question)
        is_hers = any(each.kind == "self" for each in spoken.references)
        return is_hers and whom(question, self.heard, state.company).people == (state.herself,)


def _id_of(person: Person | None) -> int:
    return person.id if person else 0


def _agree(one: Draft, other: Draft) -> bool:
    """Whether the two could be parts of one birth, by what they have of its date."""

    def parts(draft: Draft) -> tuple[int | None, ...]:
        date = draft.date or next(iter(draft.date_options), None)
        return (date.year, date.month, date.day) if date else (draft.year, draft.month, draft.day)

    return all(
        None in pair or pair[0] == pair[1] for pair in zip(parts(one), parts(other), strict=True)
    )


def _asks(text: str, state: State) -> bool:
    return bool(state.company.listen(text).asking) and understand(text).has_known_subject


def _is_for(pending: Pending, asked: Pending) -> bool:
    one, other = pending.who, asked.who
    if one.name and other.name:
        return one.name == other.name
    vague = ("someone", "suitor", "partner")
    is_alike = one.relation in vague and bool(other.relation) and pending.draft == Draft()
    return one.relation == other.relation or is_alike


def _named_alone(text: str, state: State) -> Someone | None:
    """The answer to "whose is this?": a relation, a name, or herself."""
    spoken = state.company.listen(text)
    people = [each for each in spoken.references if each.kind not in ("we", "they")]
    if people and spoken.only_announces:
        return next((each for each in people if each.kind == "other"), people[0]).who
    words = re.sub(r"'s\b|[.!]", "", text).split()
    is_name = 0 < len(words) <= 2 and not any(map(is_known, words))
    return Someone("someone", " ".join(words).title()[:60]) if is_name else None


def _pointed_at(state: State, spoken: Spoken, text: str) -> Person | None:
    """The person of "that was my son's"."""
    if "pointing" not in spoken.tags:
        return None
    if _DENIAL.search(text):
        return state.person(state.just_given or state.assumed)
    return state.person(state.assumed) if state.assumed in state.about else None
