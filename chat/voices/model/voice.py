"""The model voice: a plain tool loop over one model, for one turn."""

import asyncio
import json
import time
from collections.abc import AsyncGenerator, Awaitable, Callable, Sequence
from contextlib import aclosing
from typing import Literal, get_args

from chat.providers import health
from chat.providers.catalogue import Endpoint
from chat.providers.completion import Completion, ToolCall
from chat.providers.faults import Fault
from chat.providers.wire import Json
from chat.voices.interface import Brief, ModelCall, Summary, ToolUse, Utterance
from chat.voices.model.budget import Budget
from chat.voices.model.facts.choosing import facts_for
from chat.voices.model.filters import Joiner, LoopWatch, ThoughtFilter
from chat.voices.model.needs import calls_ahead, tools_for
from chat.voices.model.summary import read_summary, summary_request
from chat.voices.model.tools.arguments import Concern, concern_in
from chat.voices.model.tools.desk import Desk, Result
from chat.voices.model.tools.registry import CONCERN, is_tool, run_tool, schema_of
from chat.voices.model.transcript import Round, Transcript, rules_for
from chat.voices.model.wording import PROMPTS
from chat.voices.reader.drafting import Draft, draft_for
from guardrails import fairness
from guardrails.rails import Screening
from guardrails.verdict import Finding

# Fewer characters than this before a call are "Let me note that", and not yet the answer.
_SHORTEST_ANSWER = 120


class ModelVoice:
    kind: Literal["model"] = "model"

    def __init__(
        self, brief: Brief, endpoint: Endpoint, budget: Budget, deadline: float, seen: health.Health
    ) -> None:
        self.endpoint = endpoint
        self.label = endpoint.label
        self.rules = "\n".join([rules_for(brief), PROMPTS["tools"]["offered"]])
        self.calls: list[ModelCall] = []
        # Asked before the first request, where that has still to be counted against an allowance.
        self.admit: Callable[[], Awaitable[bool]] | None = None
        self._brief, self._budget, self._deadline = brief, budget, deadline
        self._desk = Desk(brief)
        self._prepared: Transcript | None = None
        self._draft = Draft()
        self._tools: list[str] = []
        self._habits = set(seen.habits)
        self._trying_without_reasoning = self._tools_blamed = False
        self._rounds = 0
        self._failed: list[str] = []
        self._shortened = False

    async def speak(
        self, said: str = "", corrections: Sequence[Finding] = ()
    ) -> AsyncGenerator[Utterance, None]:
        first = self._prepared is None
        if self._prepared is None:
            self._prepared, computed = await self._prepare()
            for utterance in computed:
                yield utterance
        transcript = self._prepared
        said = transcript.references.as_written(said)
        await fairness.run(transcript.resume, said, corrections)
        if first and (summary := await self._summarise(transcript)):
            yield summary

        gap, may_end = " ", False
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
                    await asyncio.to_thread(
                        health.note_failure, self.endpoint, fault.reason, fault.outage
                    )
                raise
            await asyncio.to_thread(health.note_success, self.endpoint)
            if self._trying_without_reasoning:
                await self._learn("tools_or_reasoning")
            said, gap = said + words, "\n\n"

            calls = _to_run(completion.tool_calls, offered)
            results = []
            for call in sorted(calls, key=lambda call: call.name != CONCERN):
                result, use = await self._run(call)
                results.append((call, result))
                yield use
                for utterance in result.utterances:
                    if isinstance(utterance, Screening):
                        transcript.heed(utterance)
                    yield utterance
                if result.ends_turn:
                    return
            may_end = (may_end or bool(words)) and not any(r.needs_reading for _, r in results)
            answered = may_end and (not results or not offered or len(words) >= _SHORTEST_ANSWER)
            if answered and completion.complete:
                if self._draft.thread:
                    yield self._draft.thread
                return
            if answered or not offered or not results:
                raise Fault("cut_short")
            self._rounds += 1
            pairs = {
                id(call): transcript.as_result(result.facts) if result.facts else result.text
                for call, result in results
            }
            in_order = tuple((call, pairs[id(call)]) for call in calls)
            transcript.rounds.append(Round(words, in_order, tuple(completion.reasoning_details)))

    def write_out(self, sentence: str) -> str:
        assert self._prepared is not None, "it has spoken"
        return self._prepared.references.write_out(sentence)

    async def _prepare(self) -> tuple[Transcript, list[Utterance]]:
        """The prompt, and what the gate and the page must know of all that was computed for it."""
        if self.admit and not await self.admit():
            raise Fault("rate_limit")
        self._tools = await fairness.run(tools_for, self._brief)
        draft = self._draft = await fairness.run(draft_for, self._brief)
        *facts, answer = await fairness.run(facts_for, self._brief, draft)
        utterances: list[Utterance] = [*draft.consulted, *filter(None, [draft.judged])]
        for name, arguments in await fairness.run(calls_ahead, self._brief):
            result, use = await self._use(name, json.dumps(arguments))
            if result.facts:
                facts.append(result.facts)
                utterances += [use, *result.utterances]
        window = self.endpoint.window
        return await fairness.run(Transcript, self._brief, window, [*facts, answer]), utterances

    def _schemas(self, transcript: Transcript) -> list[Json]:
        budget, failed = self._budget, self._failed
        # One failure of a tool may be repaired; a second ends the use of tools.
        stuck = len(failed) >= budget.failed_calls or len(set(failed)) < len(failed)
        if "refuses_tools" in self._habits or stuck or self._rounds >= budget.tool_rounds:
            return []
        wanted = [schema_of(name) for name in self._tools]
        return wanted if transcript.has_room_for(wanted) else [schema_of(CONCERN)]

    def _request(self, transcript: Transcript) -> tuple[Completion, bool]:
        """The next request, and whether it offers tools."""
        if time.monotonic() >= self._deadline:
            raise Fault("slow")
        tools = self._schemas(transcript)
        if tools and not transcript.fit(tools):
            tools = []
        while not tools and not transcript.fit(tools):
            if not transcript.rounds:
                # Sent anyway, it would be cut by the server without a word.
                raise Fault("overflow")
            transcript.drop_oldest_round()
        room = self.endpoint.window - transcript.size(tools)
        completion = Completion(
            self.endpoint,
            transcript.messages(tools),
            tools=tools,
            max_tokens=min(self._budget.reply_tokens, room),
            deadline=self._deadline,
            reasoning_off=bool(tools) and self._reasoning_off,
        )
        return completion, bool(tools)

    @property
    def _reasoning_off(self) -> bool:
        return self._trying_without_reasoning or "tools_or_reasoning" in self._habits

    async def _learn(self, habit: health.Habit) -> None:
        if habit not in self._habits:
            self._habits.add(habit)
            await asyncio.to_thread(health.note_habit, self.endpoint, habit)

    async def _words(
        self, completion: Completion, said: str, gap: str
    ) -> AsyncGenerator[str, None]:
        """What may be shown of one completion. The call is recorded however it ends."""
        thoughts = ThoughtFilter(thinks_aloud="thinks_aloud" in self._habits)
        joiner = Joiner(said, gap)
        room, loops, stopped = self._budget.reply_chars - len(said), LoopWatch(), False
        try:
            async with aclosing(completion.content()) as pieces:
                async for piece in pieces:
                    if text := joiner.feed(thoughts.feed(piece)):
                        room -= len(text)
                        if stopped := room < 0 or loops.repeats(text):
                            break
                        yield text
            # Held text that never met its end may be reasoning, so it is not shown.
            if not stopped and completion.complete:
                text = joiner.feed(thoughts.finish()) + joiner.finish()
                if not (stopped := len(text) > room) and text:
                    yield text
            if stopped or not (completion.complete or completion.tool_calls):
                completion.error = "cut_short"
                raise Fault("cut_short")
        finally:
            self.calls.append(completion.record())
            if thoughts.saw_lone_closing_tag:
                await self._learn("thinks_aloud")

    async def _mend(self, fault: Fault, transcript: Transcript, offered: bool) -> bool:
        """Change the request so that it is worth sending once more, if that can be done."""
        if fault.remedy in ("no_tools", "plainer") and offered:
            self._tools_blamed = self._tools_blamed or fault.remedy == "no_tools"
            # Some models take tools only while they do not reason.
            self._trying_without_reasoning = not self._reasoning_off
            if self._trying_without_reasoning:
                return True
            # A refusal that gave no reason is not held against the model in other turns.
            if self._tools_blamed:
                await self._learn("refuses_tools")
            self._habits.add("refuses_tools")
            return True
        if fault.remedy == "shorter" and not self._shortened:
            self._shortened = True
            transcript.shorten()
            self._tools = [CONCERN]
            return True
        return False

    async def _run(self, call: ToolCall) -> tuple[Result, ToolUse]:
        name = call.name if is_tool(call.name) else "unknown"
        result, use = await self._use(name, call.arguments)
        if not result.ok:
            self._failed.append(name)
        # Some servers parse the arguments that are sent back, and refuse any that are not JSON.
        call.name, call.arguments = call.name or name, result.arguments
        return result, use

    async def _use(self, name: str, arguments: str) -> tuple[Result, ToolUse]:
        started = time.monotonic()
        result = await run_tool(name, arguments, self._desk)
        return result, ToolUse(name, (time.monotonic() - started) * 1000, result.ok, arguments)

    async def _summarise(self, transcript: Transcript) -> Summary | None:
        """If this fails, fitting the prompt drops the oldest exchanges instead."""
        old, now = transcript.too_old(self._schemas(transcript)), time.monotonic()
        if not old or now >= self._deadline:
            return None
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


def _to_run(calls: list[ToolCall], offered: bool) -> list[ToolCall]:
    """A concern is heard even when no tool was offered. Of several, only the gravest is."""
    concerns = [call for call in calls if call.name == CONCERN]
    order = [*get_args(Concern), None]
    heard = min(concerns, key=lambda call: order.index(concern_in(call.arguments)), default=None)
    return [call for call in calls if call is heard or (offered and call.name != CONCERN)]
