"""A reply in its own task: it outlives its socket, and stores each piece before announcing it."""

import asyncio
import contextlib
import contextvars
import logging
from contextlib import aclosing
from dataclasses import asdict
from typing import Any

from channels.db import database_sync_to_async
from django.db import Error as DatabaseError
from django.utils import timezone, translation

from charts.language.detection import detect_language
from charts.person import Person
from chat.cards.card import card_for
from chat.delivery import lifeline, store
from chat.delivery.announcing import announce
from chat.delivery.intake import Job
from chat.delivery.rendering import render_exchange
from chat.models import Exchange, chart_key
from chat.tracing import records
from chat.tracing.trace import Trace
from chat.turn import copies
from chat.turn.events import ChartChanged, Done, Event, Held, Reading, Retracted, Screened, Text
from chat.turn.run import run_turn
from chat.turn.state import State
from chat.voices.interface import MemoryProposal, ToolUse
from guardrails import fairness
from guardrails.rails import Rail

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 2.0
_RETRY_SECONDS = 0.5
# The loop keeps only weak references to tasks.
_running: dict["asyncio.Task[None]", "_Reply"] = {}


async def launch(job: Job, *, wait: bool = False) -> None:
    reply = _Reply(job)
    # A reply that outlives its request needs a fresh context, or it would use the request's thread.
    task = asyncio.create_task(reply.run(), context=None if wait else contextvars.Context())
    _running[task] = reply
    task.add_done_callback(_running.pop)
    if wait:
        await task


async def nudge(conversation_id: object) -> None:
    """Have a reply in this process notice a stop now. Elsewhere, its next heartbeat will."""
    for reply in _running.values():
        if reply.exchange.conversation_id == conversation_id:
            reply.changed.set()


async def interrupt_all() -> None:
    """At shutdown: mark the replies in progress, so that they can be retried at once."""
    tasks = list(_running)
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


class _Reply:
    def __init__(self, job: Job) -> None:
        self.job, self.exchange = job, job.exchange
        self.trace = Trace()
        self.changed = asyncio.Event()
        self._held: list[Held] = []
        self._done: Done | None = None
        self._new_state: State | None = None
        self._has_news = False
        # What an earlier attempt found to be distress stays private, whatever this one finds.
        self._was_private = self.exchange.private and self.exchange.earlier is not None
        self.exchange.chart_key = ""

    async def run(self) -> None:
        fairness.work_for(self.job.user_id)
        listener = asyncio.create_task(self._listen())
        listener.add_done_callback(lambda _: self.changed.set())
        try:
            await self._announce(store.snapshot(self.exchange))
            await self._keep_stored(listener)
        except asyncio.CancelledError:
            self.exchange.status = Exchange.Status.INTERRUPTED
            with contextlib.suppress(DatabaseError):
                await self._store()
            raise
        finally:
            listener.cancel()
            await asyncio.wait([listener])
            record = database_sync_to_async(records.record_turn)
            await record(self.job, self.trace, self._held)

    async def _listen(self) -> None:
        async with aclosing(run_turn(self.job.turn, self.trace)) as events:
            async for event in events:
                if isinstance(event, Done):
                    self.exchange.card = await self._card(event)
                self._take(event)
        if self._done and self._done.private:
            # Care does not wait for the store. Once it is stored, this task is cancelled.
            await asyncio.sleep(lifeline.CARE_SECONDS)
            unstored = store.snapshot(self.exchange)
            unstored.sequence += 1
            await self._announce(unstored)

    async def _card(self, done: Done) -> dict[str, Any]:
        """Someone who is struggling, or needs a professional, is shown no run of slow months."""
        is_delicate = done.private or done.state.gentle_turns or done.rail is not Rail.OK
        if done.judged is None or is_delicate:
            return {}
        lang = detect_language(self.exchange.reply, done.state.lang)
        try:
            card = await fairness.run(card_for, done.judged, self.job.turn.setting, lang)
        except Exception:
            logger.exception("A reply's card could not be made")
            return {}
        return card.to_json() if card else {}

    def _take(self, event: Event) -> None:
        exchange = self.exchange
        match event:
            case Screened(screening, private):
                exchange.private, exchange.rail = private or self._was_private, screening.rail
                return
            case Held():
                self._held.append(event)
                return
            case Text(text, _, aside):
                exchange.parts.append({key: value for key, value in asdict(event).items() if value})
                exchange.reply += "" if aside else text
            case ToolUse(name, ok=True) if name not in exchange.tools:
                exchange.tools.append(name)
            case Retracted():
                exchange.parts, exchange.tools, exchange.reply, exchange.proposal = [], [], "", ""
            case MemoryProposal(text):
                exchange.proposal = text
            case ChartChanged(state, given):
                self._new_state = state
                self._note_quoted(state, *given)
            case Reading(people):
                exchange.chart_key = chart_key(*people)
            case Done():
                self._finish(event)
        self._has_news = True
        self.changed.set()

    def _finish(self, done: Done) -> None:
        exchange, trace = self.exchange, done.trace
        self._done, self._new_state = done, done.state
        exchange.status = Exchange.Status.FAILED if done.failed else Exchange.Status.DONE
        exchange.voice, exchange.model, exchange.rail = done.voice, done.model, done.rail
        # A turn that failed may have done so before screening, and so says nothing new.
        if not (done.failed and exchange.earlier):
            exchange.private = done.private or self._was_private
        self._note_quoted(done.state)
        exchange.prompt_tokens, exchange.cost = trace.prompt_tokens, trace.cost
        exchange.completion_tokens = trace.completion_tokens
        if done.voice == "fixed":
            exchange.chart_key = ""

    def _note_quoted(self, state: State, *given: Person) -> None:
        quoted = copies.read_back(self.job.turn.state, state, given)
        self.exchange.quoted_profiles = sorted(quoted.union(self.exchange.quoted_profiles))

    async def _keep_stored(self, listener: "asyncio.Task[None]") -> None:
        """Store and announce until the reply ends. Pieces that come meanwhile go out together."""
        while True:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(HEARTBEAT_SECONDS):
                    await self.changed.wait()
            self.changed.clear()
            if listener.done() and self._done is None:
                logger.error("A reply ended without finishing", exc_info=listener.exception())
                self.exchange.status, self._has_news = Exchange.Status.FAILED, True
            try:
                if not await self._store():
                    return
            except DatabaseError:
                logger.warning("A reply could not be stored; trying again")
                if timezone.now() - self.exchange.heartbeat_at > Exchange.HEARTBEAT_LIMIT:
                    return
                await asyncio.sleep(_RETRY_SECONDS)
                self._has_news = True
                self.changed.set()

    async def _store(self) -> bool:
        """Write what there is and announce it. False once there is no more to do."""
        has_news, self._has_news = self._has_news, False
        state = self._new_state
        self.exchange.sequence += has_news or not self.exchange.is_streaming
        # The turn goes on while the write is under way, so both work from one copy.
        snapshot = store.snapshot(self.exchange)
        save = database_sync_to_async(store.save_progress)
        if not await save(snapshot, self.job.turn.state, state, self._done):
            self.exchange.status = Exchange.Status.STOPPED
            return False
        self.exchange.heartbeat_at = snapshot.heartbeat_at
        if self._new_state is state:
            self._new_state = None
        if has_news or not snapshot.is_streaming:
            await self._announce(snapshot)
        return snapshot.is_streaming

    async def _announce(self, exchange: Exchange) -> None:
        with translation.override(self.job.turn.asker.lang):
            html = render_exchange(exchange)
        await announce(self.job.user_id, self.exchange.conversation_id, html)
