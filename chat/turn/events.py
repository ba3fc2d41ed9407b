"""What goes into a turn, and what comes out of it."""

from dataclasses import dataclass, field
from typing import Literal

from charts.births.draft import Draft
from charts.language.messages import Lang
from charts.person import Person
from charts.setting import Setting
from charts.subjects.judgement.areas import Lean
from charts.subjects.pointer import Pointer
from chat.providers.choice import ModelChoice
from chat.question.question import Question
from chat.tracing.trace import Trace
from chat.turn.state import State
from chat.voices.interface import Judged, MemoryProposal, ToolUse
from guardrails.rails import Care, Rail, Screening
from guardrails.verdict import Finding, Mark

VoiceKind = Literal["model", "reader", "fixed"]


@dataclass(frozen=True, slots=True)
class Asker:
    user_id: int | None = None
    country: str = ""
    lang: Lang = "en"
    memory_on: bool = False


@dataclass(frozen=True, slots=True)
class Past:
    """An earlier exchange. `private` marks words of distress."""

    number: int
    question: str
    reply: str
    private: bool = False
    voice: str = ""  # the one that answered


@dataclass(frozen=True, slots=True)
class Turn:
    text: str
    setting: Setting
    state: State = field(default_factory=State)
    history: tuple[Past, ...] = ()
    asker: Asker = field(default_factory=Asker)
    details: Draft | None = None  # from the form or a clicked choice; `text` only describes them
    model: ModelChoice | None = None
    only_that_model: bool = False  # no small or fallback model stands in for it
    about: Pointer | None = None  # what she tapped
    saved: tuple[Person, ...] = ()  # her saved profiles whose names are among the words


@dataclass(frozen=True, slots=True)
class Screened:
    screening: Screening
    private: bool


@dataclass(frozen=True, slots=True)
class ChartChanged:
    state: State
    given: tuple[Person, ...] = ()  # whose births the reply will read back


@dataclass(frozen=True, slots=True)
class Reading:
    """The reply that follows is read from these charts."""

    people: tuple[Person, ...]


@dataclass(frozen=True, slots=True)
class Text:
    """Words that may be shown. An aside is a footnote to the reply, not part of the reading."""

    text: str
    marks: tuple[Mark, ...] = ()
    aside: bool = False


@dataclass(frozen=True, slots=True)
class Retracted:
    """The text so far gives way to a fixed reply."""


@dataclass(frozen=True, slots=True)
class Held:
    """A sentence that the gate rejected. It is for the admin, and is never sent."""

    sentence: str
    findings: tuple[Finding, ...]
    model: str  # empty for the reader


@dataclass(frozen=True, slots=True)
class Done:
    reply: str
    voice: VoiceKind  # the one that finished the reply
    model: str
    rail: Rail
    care: Care
    flagged: bool
    failed: bool
    private: bool
    built_up: bool  # the rail was read from her last few messages together
    topic: str  # words fit to title the conversation; may be empty
    state: State
    trace: Trace
    heard: Question  # the one that the reply takes, which may have waited for a birth
    judged: Judged | None = None
    about: tuple[Person, ...] = ()  # those whom the reply concerns
    clarifies: bool = False  # it asks what or whom she meant

    @property
    def lean(self) -> Lean | None:
        return self.judged.lean if self.judged else None

    @property
    def model_calls(self) -> int:
        return len(self.trace.calls)


Event = (
    Screened | ChartChanged | Reading | Text | ToolUse | Retracted | Held | MemoryProposal | Done
)
