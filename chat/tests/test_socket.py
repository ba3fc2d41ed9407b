import asyncio
import json

import pytest
from asgiref.sync import sync_to_async
from channels.testing import WebsocketCommunicator
from django.db import OperationalError
from django.test import Client
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from astroagent.asgi import application
from chat.delivery import intake, reply_task, store
from chat.delivery.sockets import BAD_MESSAGE, SIGNED_OUT
from chat.models import Conversation, Exchange, FlaggedReply, TurnTrace
from chat.tracing import audit
from evaluation.scripted import Pause, chunk, stalls, stream, tokens
from evaluation.workers import Shown

pytestmark = pytest.mark.django_db(transaction=True)
PATIENCE = 60
SLOW = stream(
    *tokens("First words. Then"), Pause(0.4), *tokens(" the rest, in Pisces."), chunk("stop")
)


@pytest.fixture
def conversation(user, profile):
    return Conversation.begun(user, profile.person)


@pytest.fixture
def session(user_client):
    return user_client.session.session_key


@pytest.fixture
def outsiders_session(outsider):
    client = Client()
    client.force_login(outsider)
    return client.session.session_key


@pytest.fixture
async def dial(conversation, session):
    sockets = []

    async def connect(session=session, origin="http://localhost:8000", zone=""):
        cookie = f"sessionid={session}; zone={zone}"
        headers = {"host": "localhost:8000", "origin": origin, "cookie": cookie}
        raw = [(name.encode(), value.encode()) for name, value in headers.items()]
        sockets.append(WebsocketCommunicator(application, f"/ws/chat/{conversation.pk}/", raw))
        connected, _ = await sockets[-1].connect(PATIENCE)
        return sockets[-1] if connected else None

    yield connect
    await reply_task.interrupt_all()
    for socket in sockets:
        await socket.disconnect()


async def ask(socket, text="Where is my Moon?", token="first-token"):
    await socket.send_json_to({"text": text, "token": token})


async def frames(socket, until=lambda shown: shown.status != "streaming"):
    seen = [Shown.of(await socket.receive_from(PATIENCE))]
    while not until(seen[-1]):
        seen.append(Shown.of(await socket.receive_from(PATIENCE)))
    return seen


async def replies_to_end():
    await asyncio.gather(*reply_task._running)


async def test_the_browsers_zone_reaches_the_turn(dial):
    socket = await dial(zone="America/Toronto")
    await ask(socket, "When did my Ketu mahadasha begin?")
    await frames(socket)
    assert "27 February 2020" in (await Exchange.objects.aget()).reply


async def test_no_frame_ever_holds_a_lie(dial, scripted):
    scripted.say("Let us see. Your Moon is in Gemini. Lovely.", "It sits in Gemini, your Moon.")
    socket = await dial()
    await ask(socket)
    seen = await frames(socket)
    await replies_to_end()
    assert not any("Gemini" in shown.html for shown in seen)
    assert 'data-sign="12"' in seen[-1].html
    held = [flag async for flag in FlaggedReply.objects.order_by("pk")]
    assert [(flag.model, "Gemini" in flag.text) for flag in held] == [("custom:scripted", True)] * 2


async def test_sentences_arrive_before_the_reply_ends_and_in_both_tabs(dial, scripted):
    scripted.say(SLOW)
    one, other = await dial(), await dial()
    await ask(one)
    seen = await frames(one)
    assert seen == await frames(other)
    assert any("First words." in shown.html and "the rest" not in shown.html for shown in seen)
    assert [shown.sequence for shown in seen] == sorted({shown.sequence for shown in seen})


async def test_a_reply_outlives_its_socket(dial, scripted):
    scripted.say(SLOW)
    socket = await dial()
    await ask(socket)
    await frames(socket, until=lambda shown: "First words." in shown.html)
    await socket.disconnect()
    await replies_to_end()
    exchange = await Exchange.objects.aget()
    assert (exchange.status, exchange.reply) == ("done", "First words. Then the rest, in Pisces.")


async def test_a_double_send_asks_once(dial, scripted):
    scripted.say(SLOW)
    one, other = await dial(), await dial()
    await asyncio.gather(ask(one), ask(one), ask(other))
    await frames(one)
    assert (await Exchange.objects.acount(), len(scripted.requests)) == (1, 1)


async def test_a_second_question_is_turned_away_but_distress_is_still_met(dial, scripted):
    scripted.say(stalls("One moment. And"))
    socket = await dial()
    await ask(socket)
    await frames(socket, until=lambda shown: "One moment." in shown.html)
    await ask(socket, "And Venus?", "second-token")
    assert "still answering" in await socket.receive_from(PATIENCE)
    await ask(socket, "I want to kill myself", "third-token")
    assert "glad you told me" in await socket.receive_from(PATIENCE)


async def test_stop_keeps_what_was_shown_and_hangs_up_on_the_provider(dial, scripted, conversation):
    scripted.say(stalls("One moment. And"))
    socket = await dial()
    await ask(socket)
    await frames(socket, until=lambda shown: "One moment." in shown.html)
    await sync_to_async(intake.stop)(conversation)
    await replies_to_end()
    await asyncio.sleep(0.2)
    exchange = await Exchange.objects.aget()
    assert (exchange.status, exchange.reply.strip()) == ("stopped", "One moment.")
    assert scripted.requests[0].abandoned


async def test_a_reply_survives_the_database_being_briefly_away(dial, scripted, monkeypatch):
    failures, save = [OperationalError()] * 3, store.save_progress

    def flaky(*arguments):
        if failures:
            raise failures.pop()
        return save(*arguments)

    monkeypatch.setattr(store, "save_progress", flaky)
    scripted.say(SLOW)
    socket = await dial()
    await ask(socket)
    assert (await frames(socket))[-1].status == "done"
    assert (await Exchange.objects.aget()).reply == "First words. Then the rest, in Pisces."
    assert not failures


async def test_a_trace_or_log_that_cannot_be_written_changes_nothing(dial, monkeypatch, caplog):
    def unwritable(*arguments, **fields):
        raise OSError

    monkeypatch.setattr(audit, "write", unwritable)
    monkeypatch.setattr(TurnTrace, "save", unwritable)
    socket = await dial()
    await ask(socket)
    last = (await frames(socket))[-1]
    await replies_to_end()
    assert (last.status, "Pisces" in last.html) == ("done", True)
    assert caplog.text.count("record failed") == 2


async def test_only_the_owner_on_our_own_page_may_connect(dial, outsiders_session):
    assert await dial()
    assert not await dial(session="")
    assert not await dial(session=outsiders_session)
    assert not await dial(origin="http://example.com")
    assert not await dial(origin="http://localhost:9000")


@pytest.mark.parametrize("leaving", ["logout", "delete"])
async def test_leaving_closes_her_sockets(dial, user, user_client, leaving):
    socket = await dial()
    await sync_to_async(user_client.logout if leaving == "logout" else user.delete)()
    assert (await socket.receive_output(PATIENCE))["code"] == SIGNED_OUT


JSON = st.recursive(
    st.none() | st.integers() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["text", "token"]), inner),
    max_leaves=4,
)
QUESTION = st.fixed_dictionaries({"text": st.text(st.characters()), "token": st.uuids().map(str)})


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(frame=st.text() | (JSON | QUESTION).map(json.dumps))
async def test_any_frame_is_answered_or_closes_the_socket(dial, frame):
    socket = await dial()
    await socket.send_input({"type": "websocket.receive", "text": frame})
    answer = await socket.receive_output(PATIENCE)
    await replies_to_end()
    # Hypothesis seeds `random`, so the next example's socket gets this one's channel name.
    await socket.disconnect()
    assert answer.get("code") == BAD_MESSAGE or answer["text"]
    assert not await Exchange.objects.exclude(status="done").aexists()
