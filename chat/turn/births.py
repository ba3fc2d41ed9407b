"""Working out whose chart a message is about, from typed details, a form or a clicked choice."""

import datetime as dt
import re
from dataclasses import dataclass, replace

from charts.births.draft import Draft, Outcome, settle
from charts.births.mentions import Mention, find_mentions
from charts.births.places import PlaceIndex
from charts.births.reader import read_birth
from charts.births.text import cue, pattern
from charts.jyotish.options import DEFAULTS
from charts.language.wording import escaped, say
from charts.language.words import either, word_lists
from charts.person import Person
from chat.question.rules import understand
from chat.turn.state import Pending, State
from chat.voices.interface import Whose

_CANCEL = re.compile(rf"\W*{either(word_lists('turn')['cancel'])}\W*", re.IGNORECASE)
_SELF = pattern(cue("self"))
# More words than this that name no known place are conversation, not a misspelt town.
_LONGEST_PLACE = 4


@dataclass(frozen=True, slots=True)
class Resolution:
    state: State
    question: str  # what is left to answer
    given: Whose | None = None
    read_back: tuple[str, ...] = ()
    reply: str = ""  # where set, this is the whole reply: a question about the birth
    had_details: bool = True


@dataclass(frozen=True, slots=True)
class Resolver:
    places: PlaceIndex
    today: dt.date
    lang: str

    def from_details(self, state: State, details: Draft) -> Resolution:
        asked = state.pending[0] if state.pending else Pending("subject")
        outcome = settle(details, today=self.today, lang=self.lang)
        return self._conclude(state, [(asked, outcome)], "")

    def from_text(self, state: State, text: str) -> Resolution:
        if state.pending and _CANCEL.fullmatch(text):
            return Resolution(state.without_pending(), "", reply=say("turn.cancelled", self.lang))
        if mentions := find_mentions(text, self.places, today=self.today):
            alone = len(mentions) == 1
            readings = [self._read(state, mention, alone=alone) for mention in mentions]
            return self._conclude(state, readings, mentions[0].rest)
        if state.pending and (outcome := self._answer(state.pending[0], text)):
            return self._conclude(state, [(state.pending[0], outcome)], "")
        # She has moved on. Whatever she had already told us is kept.
        begun = tuple(p for p in state.pending if p.draft != Draft() and not p.corrects)
        moved_on = replace(state.without_pending(), pending=begun, just_given=None)
        return Resolution(moved_on, text, had_details=False)

    def _parse(self, text: str, draft: Draft | None = None) -> Outcome:
        return read_birth(text, self.places, today=self.today, draft=draft, lang=self.lang)

    def _answer(self, asked: Pending, text: str) -> Outcome | None:
        """Read a bare "Pune" or "pm" as the answer to what we asked, if it is one."""
        ask = understand(text)
        outcome = self._parse(text, asked.draft)
        is_new_question = ask.simple or ask.has_known_subject
        gives_up_time = outcome.draft.time_unknown and not asked.draft.time_unknown
        if is_new_question and (not (outcome.status == "ok" or gives_up_time) or "?" in text):
            return None
        if outcome.status == "invalid":
            rambles = outcome.about == "place" and len(text.split()) > _LONGEST_PLACE
            return None if rambles else outcome
        return outcome if outcome.status == "ok" or outcome.draft != asked.draft else None

    def _read(self, state: State, mention: Mention, *, alone: bool) -> tuple[Pending, Outcome]:
        whose: Whose = "subject" if mention.whose == "self" else "partner"
        # Details that name nobody belong to the person we were just speaking of.
        if alone and whose == "subject" and not _SELF.search(mention.text):
            if state.pending:
                whose = state.pending[0].whose
            elif mention.correction:
                whose = state.just_given or whose

        fresh = self._parse(mention.text)
        stands_alone = fresh.status == "ok" and not mention.correction
        if asked := next((p for p in state.pending if p.whose == whose), None):
            asked = replace(asked, relation=mention.relation or asked.relation)
            if stands_alone:
                name = "" if asked.copied_from else asked.draft.name
                named = replace(fresh, draft=replace(fresh.draft, name=name))
                return replace(asked, corrects=False, copied_from=None), named
            return asked, self._parse(mention.text, asked.draft)

        current = state.person(whose)
        has_own_date = fresh.draft.date or fresh.draft.date_options or fresh.about == "date"
        same_person = current and mention.relation in ("", "someone", current.relation)
        only_adds = not has_own_date or (fresh.status == "incomplete" and not fresh.draft.date)
        if current and same_person and (mention.correction or only_adds):
            draft = Draft.from_birth(current.birth, current.name)
            asked = Pending(
                whose, relation=current.relation, corrects=True, copied_from=current.origin
            )
            return asked, self._parse(mention.text, draft)
        return Pending(whose, relation=mention.relation), fresh

    def _conclude(
        self, state: State, readings: list[tuple[Pending, Outcome]], rest: str
    ) -> Resolution:
        # Two people, neither of them the writer: a parent asking about a couple.
        if len(readings) > 1 and state.subject is None and readings[0][0].whose == "partner":
            readings = _first_as_subject(readings)
        answered = {asked.whose for asked, _ in readings}
        queue = [p for p in state.pending if p.whose not in answered]
        unsettled, read_back = [], []
        given: Whose | None = None
        for asked, outcome in readings:
            if outcome.birth is None:
                question, choices = outcome.message, outcome.choices
                unsettled.append(
                    replace(asked, draft=outcome.draft, question=question, choices=choices)
                )
                continue
            state, given = _seat(state, asked, outcome), asked.whose
            details = escaped(" ".join((outcome.message, *outcome.notes)))
            key = "chart_used" if given == "subject" else "partner_used"
            read_back.append(say(f"turn.{key}", self.lang, details=details))

        question = rest or state.waiting
        if pending := (*unsettled, *queue):
            state = replace(state, pending=pending, waiting=question, just_given=given)
            reply = question_about(pending[0], self.lang)
            return Resolution(state, question, given, tuple(read_back), reply)
        state = replace(state, pending=(), waiting="", just_given=given)
        return Resolution(state, question, given, tuple(read_back))


def question_about(pending: Pending, lang: str) -> str:
    """Ask for what is missing, naming the choices for anyone who cannot click them."""
    if not pending.question:
        return say(f"turn.need_{pending.whose}", lang)
    lead = say("turn.about_partner", lang) + " " if pending.whose == "partner" else ""
    choices = pending.choices if len(pending.choices) > 1 else ()
    listed = "".join(f"\n- {escaped(choice.label)}" for choice in choices)
    return lead + escaped(pending.question) + ("\n" + listed if listed else "")


def _first_as_subject(readings: list[tuple[Pending, Outcome]]) -> list[tuple[Pending, Outcome]]:
    if any(asked.whose == "subject" for asked, _ in readings):
        return readings
    (asked, outcome), *others = readings
    return [(replace(asked, whose="subject"), outcome), *others]


def _seat(state: State, asked: Pending, outcome: Outcome) -> State:
    """Put a settled birth in its place. A saved profile is never changed from here."""
    assert outcome.birth is not None
    current = state.person(asked.whose)
    if current and current.birth == outcome.birth:
        return state
    corrected = current if asked.corrects else None
    options = corrected.options if corrected else DEFAULTS
    name, copied_from = outcome.draft.name, asked.copied_from
    person = Person(outcome.birth, options, name, asked.relation, copied_from=copied_from)
    seated = state.with_person(asked.whose, person)
    if corrected and asked.whose == "subject":
        return replace(seated, amends=corrected.profile_id or state.amends)
    return seated
