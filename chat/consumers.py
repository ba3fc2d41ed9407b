"""A conversation's websocket. It only carries messages: questions in, the stored reply out."""

import json
from importlib import import_module
from types import SimpleNamespace
from typing import Any

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.contrib import auth
from django.db import Error as DatabaseError
from django.template.loader import render_to_string
from django.utils import translation

from astroagent.accounts.models import User
from charts.views.setting import browser_zone
from chat import asking, replying
from chat.announcing import group_of
from chat.forms import QuestionForm
from chat.models import Conversation
from chat.rendering import markdown, render_exchange

# Close codes that the page does not reconnect after.
SIGNED_OUT, BAD_MESSAGE = 4401, 4400


class ConversationConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    async def connect(self) -> None:
        self.conversation_id = self.scope["url_route"]["kwargs"]["pk"]
        if user := await database_sync_to_async(self._owner)():
            self.groups = [group_of(user.pk)]
            await self.channel_layer.group_add(self.groups[0], self.channel_name)
            await self.accept()
        else:
            await self.close()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        form = QuestionForm(_fields(text_data or ""))
        if not form.is_valid():
            await self.close(BAD_MESSAGE)
            return
        result = await database_sync_to_async(self._ask)(**form.cleaned_data)
        if result is None:
            await self.close(SIGNED_OUT)
        elif isinstance(result, str):
            await self.send(result)
        else:
            await replying.launch(result)

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels takes every message by way of the database thread, which a swap has no use for.
        if message["type"] != "swap":
            await super().dispatch(message)
        elif message["conversation"] == str(self.conversation_id):
            await self.send(message["html"])

    async def recheck(self, event: dict[str, str]) -> None:
        ended = event["ended"] == self.scope["session"].session_key
        if ended or not await database_sync_to_async(self._owner)():
            await self.close(SIGNED_OUT)

    def _owner(self) -> User | None:
        """Looked up afresh each time: a socket can outlive its session, account or conversation."""
        key = self.scope["session"].session_key
        session = import_module(settings.SESSION_ENGINE).SessionStore(key)
        user = auth.get_user(SimpleNamespace(session=session))  # type: ignore[arg-type]
        if isinstance(user, User) and asking.owned(user).filter(pk=self.conversation_id).exists():
            return user
        return None

    def _ask(self, text: str, token: str) -> asking.Job | str | None:
        """A reply to start, or HTML to send back instead, or None if she may not ask here."""
        if (user := self._owner()) is None:
            return None
        with translation.override(user.language or settings.LANGUAGE_CODE):
            try:
                zone = browser_zone(self.scope["cookies"])
                if job := asking.accept(user, self.conversation_id, text, token, zone=zone):
                    return job
                conversation = asking.owned(user).get(pk=self.conversation_id)
                return render_exchange(conversation.exchanges.get(token=token))
            except Conversation.DoesNotExist:
                return None
            except DatabaseError:
                refused = asking.refuse("failed", text, user)
            except asking.Refused as error:
                refused = error
            context = {"refusal": markdown(str(refused)), "token": token}
            return render_to_string("chat/_refusal.html", context)


def _fields(frame: str) -> dict[str, Any]:
    try:
        message = json.loads(frame)
    except (ValueError, RecursionError):
        return {}
    if not isinstance(message, dict):
        return {}
    return {name: value for name, value in message.items() if isinstance(value, str)}
