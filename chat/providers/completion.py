"""One streamed request to a model, with our own deadlines and bounds."""

import asyncio
import time
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from dataclasses import dataclass
from typing import Any, Literal
from uuid import uuid4

from django.conf import settings
from pydantic import ValidationError

from chat.providers import client
from chat.providers.catalogue import Endpoint
from chat.providers.faults import Fault
from chat.providers.wire import CHUNK, CallFragment, Json, Usage
from chat.voices.interface import ModelCall

MAX_CALLS = 8
MAX_ARGUMENTS = 4_000  # characters
MAX_CHUNKS = 50_000
USAGE_SECONDS = 2  # how long the last sentence may wait for the count that follows it
FINISHED_BADLY = ("length", "content_filter", "error")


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
    ) -> None:
        self.tool_calls: list[ToolCall] = []
        self.reasoning_details: list[Any] = []
        self.finish_reason = ""
        self.error = ""
        self._endpoint, self._deadline, self._purpose = endpoint, deadline, purpose
        self._usage: Usage = {}
        self._started = time.monotonic()
        self._first_token: float | None = None
        request = {
            endpoint.provider.limit_field: max_tokens,
            "stream_options": {"include_usage": True},
            **endpoint.parameters,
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
            async with aclosing(client.chunks(self._endpoint, self._request)) as chunks:
                for _ in range(MAX_CHUNKS):
                    # Ours, because a provider's comment lines reset the library's timeout.
                    async with asyncio.timeout(self._seconds_left()):
                        chunk = await anext(chunks, chunks)
                    if chunk is chunks:
                        break
                    if text := self._read(chunk):
                        yield text
            # A stream that ends early, or an HTML page, raises nothing by itself.
            if not self.finish_reason:
                raise Fault("unreachable")
        except (Fault, TimeoutError, ValidationError) as error:
            fault = error if isinstance(error, Fault) else Fault("unreachable")
            if self.finish_reason and self.finish_reason != "error":
                return  # only the usage was still to come
            if fault.reason == "unreachable" and self._first_token is not None:
                fault = Fault("cut_short", outage=fault.outage and self._seconds_left() > 0)
            self.error = fault.reason
            raise fault from None

    @property
    def complete(self) -> bool:
        return self.finish_reason not in FINISHED_BADLY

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

    def _seconds_left(self) -> float:
        deadline = self._deadline
        if self._first_token is None:
            deadline = min(deadline, self._started + settings.FIRST_TOKEN_TIMEOUT)
        left = deadline - time.monotonic()
        return min(left, USAGE_SECONDS) if self.finish_reason else left

    def _read(self, raw: object) -> str:
        chunk = CHUNK.validate_python(raw)
        self._usage = chunk.get("usage") or self._usage
        if not (choices := chunk.get("choices")):
            return ""
        self.finish_reason = choices[0].get("finish_reason") or self.finish_reason
        delta = choices[0].get("delta") or {}
        if self._first_token is None and any(delta.values()):
            self._first_token = time.monotonic()
        self.reasoning_details += delta.get("reasoning_details") or ()
        for fragment in delta.get("tool_calls") or ():
            self._merge(fragment)
        return delta.get("content") or ""

    def _merge(self, fragment: CallFragment) -> None:
        function = fragment.get("function") or {}
        name, arguments = function.get("name") or "", function.get("arguments") or ""
        call = self._call_for(fragment.get("id"), fragment.get("index"), name)
        call.name = call.name or name[:64]
        call.arguments += arguments
        call.extra_content = fragment.get("extra_content") or call.extra_content
        if len(self.tool_calls) > MAX_CALLS or len(call.arguments) > MAX_ARGUMENTS:
            raise Fault("cut_short", outage=False)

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
