"""The model voice: a plain tool loop over one model, for one turn."""

import asyncio
import time
from collections.abc import AsyncGenerator, Awaitable, Callable, Sequence
from contextlib import aclosing
from typing import Literal

from chat.providers import health
from chat.providers.catalogue import Endpoint
from chat.providers.completion import Completion, ToolCall
from chat.providers.faults import Fault
from chat.providers.wire import Json
from chat.tools.desk import Desk, Result
from chat.tools.registry import CONCERN, run_tool, schema_of
from chat.voices.interface import Brief, ModelCall, Summary, ToolUse, Utterance
from chat.voices.model.budget import Budget
from chat.voices.model.filters import Joiner, ThoughtFilter
from chat.voices.model.needs import tools_for
from chat.voices.model.summary import read_summary, summary_request
from chat.voices.model.transcript import Round, Transcript, rules_for
from guardrails.verdict import Finding


class ModelVoice:
    kind: Literal["model"] = "model"

    def __init__(
        self, brief: Brief, endpoint: Endpoint, budget: Budget, deadline: float, seen: health.Health
    ) -> None:
        self.endpoint = endpoint
        self.label = endpoint.label
        self.rules = rules_for(brief)
        self.calls: list[ModelCall] = []
        # Asked before the first request, where that has still to be counted against an allowance.
        self.admit: Callable[[], Awaitable[bool]] | None = None
        self._brief, self._budget, self._deadline = brief, budget, deadline
        self._desk = Desk(brief)
        self._prepared: Transcript | None = None
        self._tools: list[str] = []
        self._refuses_tools, self._thinks_aloud = seen.refuses_tools, seen.thinks_aloud
        self._rounds = 0
        self._failed: list[str] = []
        self._shortened = False

    async def speak(
        self, said: str = "", corrections: Sequence[Finding] = ()
    ) -> AsyncGenerator[Utterance, None]:
        first = self._prepared is None
        transcript = self._prepared = self._prepared or await self._prepare()
        transcript.resume(said, corrections)
        if first and (summary := await self._summarise(transcript)):
            yield summary

        gap = " "
        while True:
            completion, offered = self._request(transcript)
            words = ""
            try:
                async with aclosing(self._words(completion, said, gap)) as pieces:
                    async for piece in pieces:
                        words += piece
                        yield piece
            except Fault as fault:
                if not words and await self._mend(fault, transcript, offered):
                    continue
                if fault.outage:
                    await asyncio.to_thread(health.note_failure, self.endpoint, fault.reason)
                raise
            await asyncio.to_thread(health.note_success, self.endpoint)
            said, gap = said + words, "\n\n"

            # A concern is heard even when no tool was offered, and before anything else is done.
            calls = [call for call in completion.tool_calls if offered or call.name == CONCERN]
            results = []
            for call in sorted(calls, key=lambda call: call.name != CONCERN):
                result, use = await self._run(call)
                results.append((call, result))
                yield use
                for utterance in result.utterances:
                    yield utterance
                if result.ends_turn:
                    return
            answered = bool(words) and not any(result.needs_reading for _, result in results)
            if answered and completion.complete:
                return
            if answered or not offered or not results:
                raise Fault("cut_short", outage=False)
            self._rounds += 1
            pairs = {id(call): result.text for call, result in results}
            in_order = tuple((call, pairs[id(call)]) for call in calls)
            transcript.rounds.append(Round(words, in_order, tuple(completion.reasoning_details)))

    async def _prepare(self) -> Transcript:
        if self.admit and not await self.admit():
            raise Fault("rate_limit", outage=False)
        self._tools = await asyncio.to_thread(tools_for, self._brief)
        return await asyncio.to_thread(Transcript, self._brief, self.endpoint.window)

    def _schemas(self) -> list[Json]:
        budget, failed = self._budget, self._failed
        # One failure of a tool may be repaired; a second ends the use of tools.
        stuck = len(failed) >= budget.failed_calls or len(set(failed)) < len(failed)
        if self._refuses_tools or stuck or self._rounds >= budget.tool_rounds:
            return []
        return [schema_of(name) for name in self._tools]

    def _request(self, transcript: Transcript) -> tuple[Completion, bool]:
        """The next request, and whether it offers tools."""
        if time.monotonic() >= self._deadline:
            raise Fault("cut_short", outage=False)
        tools = self._schemas()
        if tools and not transcript.fit(tools):
            tools = [schema_of(CONCERN)]
            tools = tools if transcript.fit(tools) else []
        while not tools and not transcript.fit(tools):
            if not transcript.rounds:
                # Sent anyway, it would be cut by the server without a word.
                raise Fault("cut_short", outage=False)
            transcript.drop_oldest_round()
        room = self.endpoint.window - transcript.size(tools)
        completion = Completion(
            self.endpoint,
            transcript.messages(tools),
            tools=tools,
            max_tokens=min(self._budget.reply_tokens, room),
            deadline=self._deadline,
        )
        return completion, bool(tools)

    async def _words(
        self, completion: Completion, said: str, gap: str
    ) -> AsyncGenerator[str, None]:
        """What may be shown of one completion. The call is recorded however it ends."""
        thoughts, joiner = ThoughtFilter(thinks_aloud=self._thinks_aloud), Joiner(said, gap)
        room = self._budget.reply_chars - len(said)
        try:
            async with aclosing(completion.content()) as pieces:
                async for piece in pieces:
                    if text := joiner.feed(thoughts.feed(piece)):
                        if (room := room - len(text)) < 0:
                            break
                        yield text
            # Held text that never met its end may be reasoning, so it is not shown.
            if room >= 0 and completion.complete:
                text = joiner.feed(thoughts.finish()) + joiner.finish()
                if text and (room := room - len(text)) >= 0:
                    yield text
            if room < 0 or not (completion.complete or completion.tool_calls):
                completion.error = "cut_short"
                raise Fault("cut_short", outage=False)
        finally:
            self.calls.append(completion.record())
            if thoughts.saw_lone_closing_tag and not self._thinks_aloud:
                self._thinks_aloud = True
                await asyncio.to_thread(health.note_habit, self.endpoint, "thinks_aloud")

    async def _mend(self, fault: Fault, transcript: Transcript, offered: bool) -> bool:
        """Change the request so that it is worth sending once more, if that can be done."""
        if fault.remedy == "no_tools" and offered:
            self._refuses_tools = True
            await asyncio.to_thread(health.note_habit, self.endpoint, "refuses_tools")
            return True
        if fault.remedy == "shorter" and not self._shortened:
            self._shortened = True
            transcript.history.clear()
            self._tools = [CONCERN]
            return True
        return False

    async def _run(self, call: ToolCall) -> tuple[Result, ToolUse]:
        started = time.monotonic()
        known = call.name in self._tools or call.name == CONCERN
        result = await run_tool(call.name if known else "", call.arguments, self._desk)
        name = call.name if known else "unknown"
        if not result.ok:
            self._failed.append(name)
        use = ToolUse(name, (time.monotonic() - started) * 1000, result.ok, call.arguments)
        # Some servers parse the arguments that are sent back, and refuse any that are not JSON.
        call.name, call.arguments = call.name or name, result.arguments
        return result, use

    async def _summarise(self, transcript: Transcript) -> Summary | None:
        """If this fails, fitting the prompt drops the oldest exchanges instead."""
        if not (old := transcript.too_old(self._schemas())) or time.monotonic() >= self._deadline:
            return None
        now = time.monotonic()
        completion = Completion(
            self.endpoint,
            summary_request(transcript.summary, old, transcript.limit),
            max_tokens=min(self._budget.reply_tokens, self.endpoint.window - transcript.limit),
            deadline=now + (self._deadline - now) / 2,
            purpose="summary",
        )
        try:
            text = await read_summary(completion)
        finally:
            self.calls.append(completion.record())
        if not text:
            return None
        transcript.summary = Summary(text, old[-1].number)
        del transcript.history[: len(old)]
        return transcript.summary
