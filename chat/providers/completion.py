"""One streamed request to a model, with our own deadlines and bounds."""

import time
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from dataclasses import dataclass
from typing import Any, Literal
from uuid import uuid4

from pydantic import ValidationError

from chat.providers import client
from chat.providers.alarm import Alarm
from chat.providers.catalogue import Endpoint
from chat.providers.faults import Fault, unreachable
from chat.providers.wire import CHUNK, CallFragment, Json, Usage
from chat.voices.interface import ModelCall

MAX_CALLS = 8
MAX_ARGUMENTS = 4_000  # characters
MAX_CHUNKS = 50_000
USAGE_SECONDS = 2  # how long the last sentence may wait for the count that follows it
# Providers keep inventing ways to fail, so only the good endings are listed.
FINISHED_WELL = (
    "stop",
    "tool_calls",
    "function_call",
    "end_turn",
    "stop_sequence",
    "eos",
    "eos_token",
)
_REASONING_TEXTS = {"reasoning.text": "text", "reasoning.summary": "summary"}


@dataclass(slots=True)
class ToolCall:
    id: str
    index: int | None = None
    name: str = ""
    arguments: str = ""
    extra_content: Any = None  # Gemini's thought signature, which must go back with the call


class Completion:
    """Read `content()`; the other attributes are whole once that ends."""

    def __init__(
        self,
        endpoint: Endpoint,
        messages: Sequence[Json],
        *,
        max_tokens: int,
        deadline: float,  # on the clock of time.monotonic
        tools: Sequence[Json] = (),
        purpose: Literal["reply", "summary"] = "reply",
        reasoning_off: bool = False,
    ) -> None:
        self.tool_calls: list[ToolCall] = []
        self.reasoning_details: list[Json] = []
        self.finish_reason = ""
        self.error = ""
        self._endpoint, self._deadline, self._purpose = endpoint, deadline, purpose
        self._usage: Usage = {}
        self._started = time.monotonic()
        self._first_token: float | None = None
        self._last_token, self._silence_seconds = 0.0, endpoint.provider.silence_seconds
        request = {
            endpoint.provider.limit_field: max_tokens,
            "stream_options": {"include_usage": True},
            **endpoint.parameters,
            **({"reasoning_effort": "none"} if reasoning_off else {}),
            "model": endpoint.model,
            "messages": list(messages),
            "tools": list(tools) or None,
            "stream": True,
        }
        self._request = {name: value for name, value in request.items() if value is not None}

    async def content(self) -> AsyncGenerator[str, None]:
        """The text as it arrives, think tags and all. Raises Fault."""
        try:
            await client.ready()
            self._started = time.monotonic()
            async with (
                aclosing(client.chunks(self._endpoint, self._request)) as chunks,
                Alarm() as alarm,
            ):
                for _ in range(MAX_CHUNKS):
                    chunk = await alarm.within(self._seconds_left(), anext(chunks, chunks))
                    if chunk is chunks:
                        break
                    if text := self._read(chunk):
                        yield text
            # A stream that ends early, or an HTML page, raises nothing by itself.
            if not self.finish_reason:
                raise unreachable()
        except (Fault, TimeoutError, ValidationError) as error:
            if self.finish_reason and self.finish_reason != "error":
                return  # only the usage was still to come
            fault = self._fault(error)
            self.error = fault.reason
            raise fault from None

    @property
    def complete(self) -> bool:
        return self.finish_reason.lower() in FINISHED_WELL

    def record(self) -> ModelCall:
        first = self._first_token
        return ModelCall(
            provider=self._endpoint.provider.name,
            model=self._endpoint.model,
            purpose=self._purpose,
            first_token_ms=None if first is None else (first - self._started) * 1000,
            total_ms=(time.monotonic() - self._started) * 1000,
            prompt_tokens=self._usage.get("prompt_tokens"),
            completion_tokens=self._usage.get("completion_tokens"),
            cost=self._usage.get("cost"),
            error=self.error,
        )

    def _fault(self, error: Exception) -> Fault:
        has_begun = self._first_token is not None
        if isinstance(error, TimeoutError):
            if self._deadline <= self._token_due():
                return Fault("slow")  # others may have spent the turn's time
            return Fault("cut_short" if has_begun else "slow", outage="model")
        fault = error if isinstance(error, Fault) else unreachable()
        if fault.reason == "unreachable" and has_begun:
            return Fault("cut_short", outage=fault.outage)
        return fault

    def _token_due(self) -> float:
        """Comments and empty chunks do not put it off."""
        if self._first_token is None:
            return self._started + self._endpoint.provider.first_token_seconds
        return self._last_token + self._silence_seconds

    def _seconds_left(self) -> float:
        left = min(self._deadline, self._token_due()) - time.monotonic()
        return min(left, USAGE_SECONDS) if self.finish_reason else left

    def _read(self, raw: object) -> str:
        chunk = CHUNK.validate_python(raw)
        self._usage = chunk.get("usage") or self._usage
        if not (choices := chunk.get("choices")):
            return ""
        self.finish_reason = choices[0].get("finish_reason") or self.finish_reason
        delta = choices[0].get("delta") or {}
        if any(delta.values()):
            self._last_token = time.monotonic()
            self._first_token = self._first_token or self._last_token
        for detail in delta.get("reasoning_details") or ():
            self._merge_reasoning(detail)
        for fragment in delta.get("tool_calls") or ():
            self._merge(fragment)
        return delta.get("content") or ""

    def _merge_reasoning(self, fragment: Json) -> None:
        """A signature covers a whole block, so a block that goes back in pieces is refused."""
        block = fragment.get("type"), fragment.get("index")
        field = _REASONING_TEXTS.get(str(fragment.get("type")))
        same = [d for d in self.reasoning_details if (d.get("type"), d.get("index")) == block]
        if not field or not same or (same[-1].get("signature") and fragment.get(field)):
            self.reasoning_details.append(dict(fragment))
            return
        text = f"{same[-1].get(field) or ''}{fragment.get(field) or ''}"
        same[-1] |= {name: value for name, value in fragment.items() if value} | {field: text}

    def _merge(self, fragment: CallFragment) -> None:
        function = fragment.get("function") or {}
        name, arguments = function.get("name") or "", function.get("arguments") or ""
        call = self._call_for(fragment.get("id"), fragment.get("index"), name)
        call.name = call.name or name[:64]
        call.arguments += arguments
        call.extra_content = fragment.get("extra_content") or call.extra_content
        if len(self.tool_calls) > MAX_CALLS or len(call.arguments) > MAX_ARGUMENTS:
            raise Fault("cut_short")

    def _call_for(self, id: str | None, index: int | None, name: str) -> ToolCall:
        """A new id opens a call. Indexes come second: some servers omit them, or always send 0."""
        for call in reversed(self.tool_calls):
            if call.id == id if id else index in (None, call.index):
                # A second name after whole arguments is another call, sent with no id of its own.
                if name and call.name and call.arguments.rstrip().endswith("}"):
                    id = None
                    break
                return call
        self.tool_calls.append(ToolCall(id or f"call_{uuid4().hex[:12]}", index))
        return self.tool_calls[-1]
