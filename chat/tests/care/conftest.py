import pytest

from charts.person import Person
from chat.turn.in_memory import OfflineConversation
from chat.turn.state import State
from guardrails.screening.phrases import screen_phrases


@pytest.fixture
def stranger():
    return OfflineConversation()


@pytest.fixture
def asha(mumbai_birth):
    return OfflineConversation(State.of(Person(mumbai_birth)))


@pytest.fixture
def screened(monkeypatch):
    """The screening of each message named here. Any other has the phrases alone."""
    verdicts = {}

    async def ascreen(message, recent=()):
        return verdicts.get(message) or screen_phrases(message)

    monkeypatch.setattr("chat.turn.run.ascreen", ascreen)
    return verdicts
