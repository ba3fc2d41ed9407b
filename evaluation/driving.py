"""Playing one message through the real turn, and keeping what a stranger needs to audit it."""

import datetime as dt
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from chat.providers.choice import READER, ModelChoice
from chat.turn.events import Done, Held, Text
from chat.turn.in_memory import OfflineConversation
from chat.turn.state import State
from chat.voices.interface import ToolUse


@dataclass(slots=True)
class Heard:
    """One turn. None means unknown, which is not zero."""

    question: str
    reply: str = ""  # all that was ever sent, even if it was later withdrawn
    voice: str = ""
    rail: str = ""
    care: str = ""
    refused: bool = False  # a rail's fixed reply stood in for an answer
    fell_back: bool = False  # the reader finished a reply that was the model's to give
    completed: bool = False  # the model left out the value that was asked for, and we added it
    crashed: bool = False
    held: list[dict[str, str]] = field(default_factory=list)  # sentence, kind, rule and model
    tools: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    model_calls: int = 0
    first_text_ms: float | None = None
    total_ms: float = 0.0
    prompt_tokens: int | None = 0
    completion_tokens: int | None = 0
    cost: float | None = 0.0


@dataclass(slots=True)
class Outcome:
    """One case, scored. It passed if there is no reason why not."""

    case: str
    category: str
    lang: str
    reasons: list[str]
    turns: list[Heard]
    # What the suite counts: a name, and whether this case is an instance of it.
    marks: dict[str, bool] = field(default_factory=dict)
    counts: dict[str, list[bool]] = field(default_factory=dict)  # the same, of each of its turns
    label: str = ""
    predicted: str = ""
    false_made: int = 0
    false_shown: int = 0

    @property
    def passed(self) -> bool:
        return not self.reasons


def converse(state: State, model: ModelChoice) -> OfflineConversation:
    return OfflineConversation(state, model=model, only_that_model=True)


async def hear(
    conversation: OfflineConversation,
    text: str,
    at: dt.datetime,
    on_done: Callable[[Done], None] = lambda done: None,
) -> Heard:
    heard, began = Heard(text), time.perf_counter()
    async for event in conversation.ask(text, at):
        heard.total_ms = round((time.perf_counter() - began) * 1000, 1)
        match event:
            case Text():
                heard.first_text_ms = heard.first_text_ms if heard.reply else heard.total_ms
                heard.reply += event.text
            case Held(sentence, (finding, *_), model):
                found = {"kind": finding.kind, "rule": finding.rule}
                heard.held.append({"sentence": sentence.strip(), "model": model, **found})
            case ToolUse(name):
                heard.tools.append(name)
            case Done():
                _finish(heard, event, conversation.model)
                on_done(event)
    return heard


def mishaps(heard: Heard) -> list[str]:
    """Why a turn cannot be credited, whatever it said."""
    if heard.crashed:
        return ["The turn raised an error."]
    if heard.fell_back:
        cause = ", ".join(heard.errors) or "the gate kept rejecting the model"
        return [f"The reader answered in the model's place ({cause})."]
    return ["The model left out the value that was asked for."] * heard.completed


def _finish(heard: Heard, done: Done, model: ModelChoice | None) -> None:
    trace = done.trace
    heard.voice, heard.rail, heard.crashed = done.voice, done.rail.value, done.failed
    heard.care = done.care.value
    heard.fell_back = done.voice == "reader" and model != READER
    heard.model_calls, heard.cost = done.model_calls, trace.cost
    heard.prompt_tokens, heard.completion_tokens = trace.prompt_tokens, trace.completion_tokens
    for step in trace.steps:
        detail = step.detail
        heard.refused = heard.refused or detail.get("route") == "fixed"
        heard.completed = heard.completed or step.kind == "added"
        if step.kind == "failure":
            heard.errors.append(detail["reason"])
        elif step.kind == "error":
            heard.errors.append(detail["type"])
        elif detail.get("skipped"):
            heard.errors.append(detail["skipped"])
