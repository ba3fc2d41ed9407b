"""A scripted model as the server's default, and a way to talk to it.

Load it through `pytest_plugins`. Tests import its constants first, hence PYTEST_DONT_REWRITE.
"""

import asyncio
import datetime as dt
import threading
from dataclasses import dataclass, replace

import pytest
from asgiref.sync import sync_to_async
from django.db import connections

from charts.person import Person
from chat.providers import client
from chat.providers.catalogue import PROVIDERS
from chat.turn.events import Done, Text
from chat.turn.in_memory import OfflineConversation
from chat.turn.state import State
from evaluation.scripted import MODEL, ScriptedProvider

NOW = dt.datetime(2026, 3, 1, 6, tzinfo=dt.UTC)
QUESTION = "Which sign is my Moon in?"
# Of the `mumbai_birth` chart.
TRUE = "Your Moon is in Pisces."
FALSE = "Your Moon is in Gemini."


@pytest.fixture
async def closed_clients():
    """Closes the connections that a test made on its own event loop."""
    yield
    await client.close()


@pytest.fixture
def scripted(settings, request):
    if request.node.get_closest_marker("asyncio"):
        request.getfixturevalue("closed_clients")
    with ScriptedProvider() as provider:
        settings.CUSTOM_BASE_URL = provider.url
        settings.MODEL_ROLES = settings.MODEL_ROLES | {"default": ("custom", MODEL)}
        yield provider


@pytest.fixture
def backup(settings):
    """A second provider, as the server's fallback."""
    with ScriptedProvider(lambda request: TRUE) as provider:
        settings.OLLAMA_BASE_URL = provider.url
        settings.MODEL_ROLES = settings.MODEL_ROLES | {"fallback": ("ollama", "backup")}
        yield provider


@pytest.fixture
def hosted(monkeypatch):
    """Moves the hosted providers to one scripted server."""
    with ScriptedProvider() as provider:
        for name, each in list(PROVIDERS.items()):
            if not each.url_setting:
                monkeypatch.setitem(PROVIDERS, name, replace(each, url=provider.url))
        yield provider


@dataclass
class Heard:
    """The events of one turn."""

    events: list

    def of(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def done(self):
        return self.of(Done)[0]

    @property
    def text(self):
        """All that was ever sent."""
        return "".join(event.text for event in self.of(Text))

    @property
    def failures(self):
        return [step.detail["reason"] for step in self.done.trace.steps if step.kind == "failure"]


@dataclass
class Dialogue:
    """Whole turns through `run_turn`, from a test that is not async."""

    loop: asyncio.AbstractEventLoop
    conversation: OfflineConversation

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result()

    def ask(self, text=QUESTION, at=NOW):
        async def events():
            return [event async for event in self.conversation.ask(text, at)]

        heard = Heard(self.run(events()))
        assert not heard.done.failed, heard.text
        return heard

    def asker(self, **changes):
        self.conversation.asker = replace(self.conversation.asker, **changes)

    def holds(self, *people):
        self.conversation.state = State.of(*people)

    def adds(self, birth, relation="partner"):
        self.conversation.state = self.conversation.state.with_person(
            Person(birth, relation=relation)
        )

    def state(self, **changes):
        self.conversation.state = replace(self.conversation.state, **changes)


@pytest.fixture(scope="session")
def serving_loop():
    """One loop for all, as in a server, since a client for each test would be slow to make."""
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    yield loop
    asyncio.run_coroutine_threadsafe(client.close(), loop).result()
    asyncio.run_coroutine_threadsafe(sync_to_async(connections.close_all)(), loop).result()
    loop.call_soon_threadsafe(loop.stop)
    thread.join()
    loop.close()


@pytest.fixture
def dialogue(serving_loop, mumbai_birth):
    return Dialogue(serving_loop, OfflineConversation(State.of(Person(mumbai_birth))))


@pytest.fixture
def her_dialogue(transactional_db, dialogue, user):
    dialogue.asker(user_id=user.pk, memory_on=True)
    return dialogue
