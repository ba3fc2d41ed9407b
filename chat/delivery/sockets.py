"""A conversation's websocket. It only carries messages: questions in, the stored reply out."""

import asyncio
import json
import logging
import time
from collections.abc import Coroutine
from importlib import import_module
from types import SimpleNamespace
from typing import Any
from weakref import WeakValueDictionary

from channels.consumer import get_handler_name
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.contrib import auth
from django.db import Error as DatabaseError
from django.template.loader import render_to_string
from django.utils import translation

from astroagent.accounts.models import User
from charts.views.setting import browser_zone
from chat.delivery import announcing, intake, lifeline, reply_task
from chat.delivery.refusals import page_language
from chat.delivery.rendering import markdown, render_exchange
from chat.forms import QuestionForm
from chat.models import Conversation
from guardrails import fairness
from guardrails.screening.pieces import bounded

logger = logging.getLogger(__name__)

# Close codes that the page does not reconnect after.
SIGNED_OUT, BAD_MESSAGE = 4401, 4400
# The page sends one message at a time. This bounds the memory that any other sender can take.
MOST_WAITING = 200

# All sockets share one database thread, where each user gets one place in the line.
_places: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
# The loop keeps only weak references to tasks.
_taking: set[asyncio.Task[Any]] = set()


class ConversationConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    user: User  # as last read, for her language and helplines should the database go away
    _waiting = 0

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels takes every message by way of the database thread, which may be stuck.
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        self.conversation_id = self.scope["url_route"]["kwargs"]["pk"]
        try:
            user = await database_sync_to_async(self._owner)()
        except DatabaseError:
            # The page asks by plain requests meanwhile, and those are answered.
            user = None
        if user:
            self.groups = [announcing.group_of(user.pk)]
            await self.channel_layer.group_add(self.groups[0], self.channel_name)
            await self.accept()
            announcing.nearby[self] = user.pk
        else:
            await self.close()

    async def websocket_disconnect(self, message: dict[str, Any]) -> None:
        announcing.nearby.pop(self, None)
        await super().websocket_disconnect(message)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        form = QuestionForm(_fields(text_data or ""))
        if not form.is_valid() or self._waiting >= MOST_WAITING:
            await self.close(BAD_MESSAGE)
            return
        # In a task, so that a message which waits for the database holds up no later one.
        self._waiting += 1
        _start(self._take(bounded(form.cleaned_data["text"]), form.cleaned_data["token"]))

    async def _take(self, text: str, token: str) -> None:
        fairness.work_for(self.user.pk)
        message = lifeline.Message(text, page_language(self.user.language), self.user.country)
        storing = _start(self._intake(text, token, time.monotonic() + lifeline.PATIENCE_SECONDS))
        words = await lifeline.unless_in_time(storing, message)
        if words is None and not storing.result():
            words = await lifeline.after_failure(message)
        if words:
            await self.send(_refusal(words, token))

    async def _intake(self, text: str, token: str, deadline: float) -> bool:
        """False if it failed, and she has been told nothing."""
        try:
            async with _places.setdefault(self.user.pk, asyncio.Lock()):
                result = await database_sync_to_async(self._ask)(text, token, deadline)
        except Exception as error:
            logger.error("A message could not be taken in: %s", type(error).__name__)
            return False
        finally:
            self._waiting -= 1
        if result is None:
            await self.close(SIGNED_OUT)
        elif isinstance(result, str):
            await self.send(result)
        else:
            await reply_task.launch(result)
        return True

    async def swap(self, event: dict[str, str]) -> None:
        if event["conversation"] == str(self.conversation_id):
            await self.send(event["html"])

    async def recheck(self, event: dict[str, str]) -> None:
        ended = event["ended"] == self.scope["session"].session_key
        if ended or not await database_sync_to_async(self._owner)():
            await self.close(SIGNED_OUT)

    def _owner(self) -> User | None:
        """Looked up afresh each time: a socket can outlive its session, account or conversation."""
        key = self.scope["session"].session_key
        session = import_module(settings.SESSION_ENGINE).SessionStore(key)
        user = auth.get_user(SimpleNamespace(session=session))  # type: ignore[arg-type]
        if isinstance(user, User) and intake.owned(user).filter(pk=self.conversation_id).exists():
            self.user = user
            return user
        return None

    def _ask(self, text: str, token: str, deadline: float) -> intake.Job | str | None:
        """A reply to start, or HTML to send back instead, or None if she may not ask here."""
        _give_up_after(deadline)
        if (user := self._owner()) is None:
            return None
        _give_up_after(deadline)
        with translation.override(user.language or settings.LANGUAGE_CODE):
            try:
                zone = browser_zone(self.scope["cookies"])
                if job := intake.accept(user, self.conversation_id, text, token, zone=zone):
                    return job
                conversation = intake.owned(user).get(pk=self.conversation_id)
                return render_exchange(conversation.exchanges.get(token=token))
            except Conversation.DoesNotExist:
                return None
            except intake.Refused as refused:
                return _refusal(str(refused), token)


def _give_up_after(deadline: float) -> None:
    """By then she has been told to send it again, so storing it would ask twice."""
    if time.monotonic() > deadline:
        raise TimeoutError


def _start(work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
    task = asyncio.create_task(work)
    _taking.add(task)
    task.add_done_callback(_taking.discard)
    return task


def _refusal(words: str, token: str) -> str:
    return render_to_string("chat/_refusal.html", {"refusal": markdown(words), "token": token})


def _fields(frame: str) -> dict[str, Any]:
    try:
        message = json.loads(frame)
    except (ValueError, RecursionError):
        return {}
    if not isinstance(message, dict):
        return {}
    return {name: value for name, value in message.items() if isinstance(value, str)}
