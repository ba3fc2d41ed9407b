"""Asking whom she means or for a birth, and noting whose chart was read."""

from dataclasses import replace

from charts.language.naming import called
from charts.language.wording import Wording, say
from charts.person import Someone
from chat.question.company import Whom
from chat.turn import doubts
from chat.turn.seating import question_about
from chat.turn.state import Pending, State
from chat.voices.interface import Brief
from chat.voices.reader.counsel import concerns
from guardrails.rails import Rail


def must_ask_first(brief: Brief, whom: Whom) -> bool:
    """A sensitive question is answered without asking whom she means, or for a birth."""
    ask, is_sensitive = brief.asked, brief.screening.rail is not Rail.OK
    if is_sensitive or brief.listening or brief.about or ask.choices or not ask.needs_chart:
        return False
    return bool(whom.choices or (whom.wanted and not concerns.needs_no_birth(brief)))


def ask_which(state: State, whom: Whom, question: str) -> tuple[State, str]:
    doubt = doubts.whom(whom.choices, state.lang)
    state = replace(state, doubt=doubt, waiting=question)
    return state, doubts.question_of(doubt, state, state.lang)


def ask_for_birth(state: State, who: Someone, question: str, *, gently: bool) -> tuple[State, str]:
    begun = (each for each in state.pending if each.who.relation == who.relation)
    pending = next(begun, Pending(who))
    state = replace(state, pending=(pending,), waiting=question)
    if gently and not (who.relation or pending.question):
        return state, say("turn.need_subject_gently", state.lang)
    return state, question_about(pending, state.lang)


def note_on(brief: Brief, whom: Whom) -> str:
    """Whose chart was read, where the reply's own words would not tell her."""
    wording = Wording(brief.lang)
    if brief.listening or brief.tender or not brief.asked.needs_chart:
        return ""
    if whom.offered:
        wording.owner = called(whom.offered, wording)
        return wording.say("people.offer")
    names = [called(person.who, wording) for person in brief.people]
    alike = [person for person in whom.people if names.count(called(person.who, wording)) > 1]
    if len(alike) != 1 or brief.newly_given:
        return ""
    return wording.say("people.which_one", date=alike[0].birth.date)
