"""What a conversation carries from one turn to the next."""

from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal

from pydantic import TypeAdapter

from charts.births.draft import Choice, Draft
from charts.language.messages import Lang
from charts.person import Person, Someone
from chat.question.company import Company
from chat.voices.interface import Summary
from guardrails.policy import CareState
from guardrails.rails import Rail

MAX_PEOPLE = 12


@dataclass(frozen=True, slots=True)
class Pending:
    """Birth details that we have asked for."""

    who: Someone = field(default_factory=Someone)
    draft: Draft = field(default_factory=Draft)
    question: str = ""  # ours, about what is missing or ambiguous
    choices: tuple[Choice, ...] = ()
    corrects: int = 0  # the id of the person whose birth they amend
    copied_from: int | None = None  # the profile that the draft was filled in from
    is_assumed: bool = False  # she has not said whose they are


@dataclass(frozen=True, slots=True)
class Option:
    label: str
    person: int = 0


@dataclass(frozen=True, slots=True)
class Doubt:
    """Our question about people: whose a birth is, whom she means, or whether to change one."""

    about: Literal["whose", "whom", "change"]
    options: tuple[Option, ...]
    change: str = ""  # the details that a yes would put in


@dataclass(frozen=True, slots=True)
class State(CareState):
    people: tuple[Person, ...] = ()  # in the order in which they came
    last_id: int = 0  # an id is never used twice, so a stale page cannot act on a newcomer
    about: tuple[int, ...] = ()  # the one last spoken of, or the two
    recent: tuple[int, ...] = ()  # all who have been, the latest first
    spoken_of: Someone | None = None  # lately, and without a birth
    her_name: str = ""  # where she gave it ahead of her birth
    just_given: int = 0  # whose birth the last message gave
    assumed: int = 0  # whose birth came with no word on whose it was
    pending: tuple[Pending, ...] = ()  # the first is the one being asked about
    doubt: Doubt | None = None
    waiting: str = ""  # her question, to be answered once the details come
    lang: Lang = ""
    thread: dict[str, Any] = field(default_factory=dict)
    summary: Summary = field(default_factory=Summary)

    @classmethod
    def of(cls, *people: Person | None) -> "State":
        """A conversation that begins with these people, and is about the first."""
        state = cls()
        for person in filter(None, people):
            state = state.with_person(replace(person, id=0))
        return state.turned_to(*state.people[:1])

    @property
    def company(self) -> Company:
        return Company(self.people, self.about, self.recent, self.spoken_of)

    @property
    def herself(self) -> Person | None:
        return self.company.herself

    @property
    def is_full(self) -> bool:
        return len(self.people) >= MAX_PEOPLE

    @property
    def is_asking(self) -> bool:
        return bool(self.pending or self.doubt)

    def person(self, id: int) -> Person | None:
        return self.company.person(id)

    def with_person(self, person: Person) -> "State":
        """In place of the one with this id, or else as the newest. Only one can be herself."""
        state = self
        if not self.person(person.id):
            person = replace(person, id=self.last_id + 1)
            state = replace(self, people=(*self.people, person), last_id=person.id)

        def seated(each: Person) -> Person:
            if each.id == person.id:
                return person
            return each if each.relation or person.relation else replace(each, relation="someone")

        return replace(state, people=tuple(map(seated, state.people)))

    def without_person(self, id: int) -> "State":
        return replace(
            self,
            people=tuple(person for person in self.people if person.id != id),
            about=tuple(each for each in self.about if each != id),
            recent=tuple(each for each in self.recent if each != id),
            doubt=None,
        )

    def turned_to(self, *people: Person) -> "State":
        ids = tuple(person.id for person in people)
        return replace(self, about=ids, recent=tuple(dict.fromkeys((*ids[::-1], *self.recent))))

    def without_pending(self) -> "State":
        calm = replace(self, waiting_rail=Rail.OK, waiting_private=False)
        return replace(calm, pending=(), doubt=None, waiting="")

    def with_care(self, care: CareState) -> "State":
        return replace(self, **{each.name: getattr(care, each.name) for each in fields(CareState)})

    def to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = _STATE.dump_python(self, mode="json", exclude_defaults=True)
        return data

    @staticmethod
    def from_json(data: object) -> "State":
        return _STATE.validate_python(data)


_STATE = TypeAdapter(State)
