"""What a conversation carries from one turn to the next."""

from dataclasses import dataclass, field, fields, replace
from typing import Any

from pydantic import TypeAdapter

from charts.births.draft import Choice, Draft
from charts.language.messages import Lang
from charts.person import Person
from chat.voices.interface import Summary, Whose
from guardrails.policy import CareState
from guardrails.rails import Rail


@dataclass(frozen=True, slots=True)
class Pending:
    """Birth details that we have asked for."""

    whose: Whose
    draft: Draft = field(default_factory=Draft)
    relation: str = ""
    question: str = ""  # ours, about what is missing or ambiguous
    choices: tuple[Choice, ...] = ()
    corrects: bool = False  # they amend the chart in use, rather than give a new one
    copied_from: int | None = None  # the profile that the draft was filled in from


@dataclass(frozen=True, slots=True)
class State(CareState):
    subject: Person | None = None
    partner: Person | None = None
    pending: tuple[Pending, ...] = ()  # the first is the one being asked about
    waiting: str = ""  # her question, to be answered once the details come
    just_given: Whose | None = None
    amends: int | None = None  # the saved profile that `subject` corrects, until she confirms
    lang: Lang = ""
    thread: dict[str, Any] = field(default_factory=dict)
    summary: Summary = field(default_factory=Summary)

    def person(self, whose: Whose) -> Person | None:
        return self.subject if whose == "subject" else self.partner

    def with_person(self, whose: Whose, person: Person | None) -> "State":
        if whose == "partner":
            return replace(self, partner=person)
        return replace(self, subject=person, amends=None)

    def without_pending(self) -> "State":
        return replace(self, pending=(), waiting="", waiting_rail=Rail.OK, waiting_private=False)

    def with_care(self, care: CareState) -> "State":
        return replace(self, **{each.name: getattr(care, each.name) for each in fields(CareState)})

    def to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = _STATE.dump_python(self, mode="json", exclude_defaults=True)
        return data

    @staticmethod
    def from_json(data: object) -> "State":
        return _STATE.validate_python(data)


_STATE = TypeAdapter(State)
