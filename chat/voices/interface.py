"""What a voice is told, and what it can say back."""

import datetime as dt
from collections.abc import AsyncGenerator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

from charts.jyotish.moons import Moons
from charts.person import Location, Person, Someone
from charts.setting import Setting
from charts.subjects.judgement.areas import Lean
from charts.subjects.pointer import Pointed
from chat.question.question import Question
from guardrails.rails import Screening
from guardrails.verdict import Finding


@dataclass(frozen=True, slots=True)
class Said:
    """An earlier exchange as she saw it. Words of distress are already a placeholder."""

    number: int  # rises through the conversation
    question: str
    reply: str


@dataclass(frozen=True, slots=True)
class Summary:
    text: str = ""
    through: int = 0  # the number of the last exchange that it covers


@dataclass(frozen=True, slots=True)
class Brief:
    question: str  # without any birth details; empty if she gave only those
    lang: str  # "en", "hinglish" or "hi"
    setting: Setting  # with the subject's conventions
    subject: Person | None = None  # the one asked about, who may not be her
    partner: Person | None = None  # the second of a match, or of two asked about together
    people: tuple[Person, ...] = ()  # all whose births the conversation holds
    asked: Question = field(default_factory=Question)  # what `question` asks
    newly_given: bool = False  # birth details arrived in this turn
    about: Pointed | None = None  # the value that she tapped, which `question` only describes
    screening: Screening = field(default_factory=Screening)
    gentle: bool = False  # she was in distress a few turns ago
    tender: bool = False  # she is struggling, or was when she last wrote or asked this
    consoled: bool = False  # the reply has already opened with warmth
    listening: bool = False  # she asked for nothing, so no chart is given and none is to be read
    history: tuple[Said, ...] = ()
    summary: Summary = field(default_factory=Summary)
    memories: tuple[str, ...] = ()
    thread: dict[str, Any] = field(default_factory=dict)  # the reader's own notes, as JSON
    user_id: int | None = None
    may_remember: bool = False

    @property
    def concerned(self) -> tuple[Person, ...]:
        return tuple(filter(None, (self.subject, self.partner)))

    @property
    def everyone(self) -> tuple[Person, ...]:
        return tuple(dict.fromkeys((*self.concerned, *self.people)))

    @property
    def herself(self) -> Person | None:
        """The only one who is spoken to as "you"."""
        return next((person for person in self.everyone if not person.relation), None)


def used_key(person: Person | None) -> str:
    """Where the thread notes what has been said of this person, which another may still be told."""
    return f"used_{person.id}" if person and person.relation else "used"


@dataclass(frozen=True, slots=True)
class ToolUse:
    name: str
    ms: float | None = None  # the reader's work is interleaved, so it has no times
    ok: bool = True
    arguments: str = ""  # for the trace alone


@dataclass(frozen=True, slots=True)
class BirthNeeded:
    """Ends the reply and opens the birth form."""

    who: Someone | None = None  # None for whoever the question was about


@dataclass(frozen=True, slots=True)
class Consulted:
    """Facts that the voice looked up, which the gate must know before it judges the words."""

    people: tuple[Person, ...] = ()
    moments: tuple[dt.datetime, ...] = ()
    here: Location | None = None
    moons: tuple[tuple[Moons, ...], ...] = ()  # as in Facts


@dataclass(frozen=True, slots=True)
class Judged:
    """The judgement that the reply rests on: all that a card needs to draw it again."""

    person: Person
    area: str  # a key of the judgement's ALL_AREAS; empty for a day, or for life as a whole
    start: dt.date
    end: dt.date
    lean: Lean | None = None  # of those months, if the reply gave one
    timing: bool = True  # False where it spoke of the birth chart alone


@dataclass(frozen=True, slots=True)
class MemoryProposal:
    text: str


@dataclass(frozen=True, slots=True)
class Thread:
    notes: dict[str, Any]


# A str is the next piece of the reply, of any length. A Screening is a concern that a model raised.
Utterance = (
    str | ToolUse | BirthNeeded | Consulted | Judged | MemoryProposal | Thread | Summary | Screening
)


@dataclass(frozen=True, slots=True)
class ModelCall:
    """One request to a provider. None means unknown, which is not zero."""

    provider: str
    model: str
    purpose: Literal["reply", "summary"] = "reply"
    first_token_ms: float | None = None
    total_ms: float = 0.0
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    cost: float | None = None
    error: str = ""  # one of our own reasons, never the provider's text


class VoiceFailed(Exception):
    """`reason` names a message of turn.toml: bad_key, refused, slow, cut_short and so on."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


class Unspeakable(Exception):
    """A sentence that cannot be written out, and so is held before the gate sees it."""

    def __init__(self, finding: Finding) -> None:
        super().__init__(finding.rule)
        self.finding = finding


class Voice(Protocol):
    """One voice for one turn."""

    @property
    def kind(self) -> Literal["model", "reader"]: ...

    @property
    def label(self) -> str:
        """PROVIDER:MODEL, or empty for the reader."""

    @property
    def rules(self) -> str:
        """The instructions that it must not repeat."""

    @property
    def calls(self) -> Sequence[ModelCall]: ...

    def speak(
        self, said: str = "", corrections: Sequence[Finding] = ()
    ) -> AsyncGenerator[Utterance, None]:
        """Reply, or carry on from `said`, which she has already seen. Raises VoiceFailed."""

    def write_out(self, sentence: str) -> str:
        """One of its sentences as she would read it. Raises Unspeakable."""


@dataclass(frozen=True, slots=True)
class Lineup:
    """The model voices to try, in order, before the reader."""

    voices: tuple[Voice, ...] = ()
    route: Literal["main", "small", "reader"] = "reader"
    skipped: str = ""  # why a chosen model is left out: a VoiceFailed reason, or "allowance"
