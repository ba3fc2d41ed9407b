"""A finished reply stays until another is whole, and records name the attempt that they show."""

import asyncio
import datetime as dt
from dataclasses import replace

import pytest
from asgiref.sync import async_to_sync
from django.urls import reverse
from django.utils import timezone

from chat.delivery import intake, reply_task
from chat.models import Conversation, Exchange, FlaggedReply, TurnTrace
from chat.tests.chatting import Chat
from chat.tests.scripted_fixture import QUESTION, TRUE
from chat.turn.events import ChartChanged, Text
from chat.turn.gated import Speech
from chat.turn.state import State

pytestmark = pytest.mark.django_db(transaction=True)
SECOND = "Pisces holds your Moon."


@pytest.fixture
def chat(user_client, user, profile):
    return Chat(user_client, Conversation.begun(user, profile.person))


def what_is_kept(chat):
    return Exchange.objects.values(*Exchange.REPLY_FIELDS, "private").get(), chat.stored.state


def begin_retry(chat):
    return intake.accept_retry(chat.stored.user, chat.conversation.pk, chat.last.pk)


def stopped(chat, monkeypatch):
    job = begin_retry(chat)
    chat.post("stop")
    async_to_sync(reply_task.launch)(job, wait=True)


def killed(chat, monkeypatch):
    begin_retry(chat)
    Exchange.objects.update(heartbeat_at=timezone.now() - dt.timedelta(minutes=1))


def failed(chat, monkeypatch):
    monkeypatch.setattr(Speech, "run", lambda self: 1 / 0)
    chat.post("retry", chat.last.pk)


def shut_down(chat, monkeypatch):
    async def half_a_turn(turn, trace):
        yield ChartChanged(replace(State(), lang="hi"))
        yield Text("Half of another reply.")
        await asyncio.sleep(60)

    async def serve(job):
        await reply_task.launch(job)
        await half_shown.wait()
        await reply_task.interrupt_all()

    async def announce(user_id, conversation_id, html):
        if "Half of another" in html:
            half_shown.set()

    half_shown = asyncio.Event()
    monkeypatch.setattr(reply_task, "announce", announce)
    monkeypatch.setattr(reply_task, "run_turn", half_a_turn)
    async_to_sync(serve)(begin_retry(chat))


@pytest.mark.parametrize("cut_short", [stopped, killed, failed, shut_down])
def test_an_unfinished_retry_gives_back_the_reply_and_its_state(chat, monkeypatch, cut_short):
    chat.ask("I work as a nurse. What is my moon sign?")
    before, sequence = what_is_kept(chat), chat.last.sequence
    for _ in range(2):
        cut_short(chat, monkeypatch)
        assert "the earlier reply is kept" in chat.page()
        assert what_is_kept(chat) == before
    assert chat.last.sequence > sequence + 2


def test_each_trace_and_report_shows_its_own_attempt(chat, scripted, admin_client):
    scripted.say(TRUE, SECOND)
    chat.ask(QUESTION)
    assert "earlier reply is kept" not in chat.post("retry", chat.last.pk, attempt=1)
    chat.post("retry", chat.last.pk, attempt=1)  # a second tap
    assert (chat.last.reply, chat.last.attempt, chat.last.earlier) == (SECOND, 2, None)
    for attempt, shown, other in ((1, TRUE, SECOND), (2, SECOND, TRUE)):
        trace = TurnTrace.objects.get(attempt=attempt)
        page = admin_client.get(reverse("admin:chat_turntrace_change", args=[trace.pk])).text
        assert (shown in page, other in page) == (True, False)
        for _ in range(2):
            chat.post("report", chat.last.pk, attempt=attempt)
        assert FlaggedReply.objects.get(attempt=attempt).text == shown


def test_a_report_during_a_retry_shows_the_reply_that_she_read(chat):
    chat.ask(QUESTION)
    read = chat.last.reply
    begin_retry(chat)
    chat.post("report", chat.last.pk, attempt=1)
    assert FlaggedReply.objects.get().text == read


@pytest.mark.parametrize(
    ("answers", "kept"), [(["yes", "no"], 0), (["no", "yes"], 1), (["yes"] * 2, 1)]
)
def test_her_latest_answer_to_a_memory_holds_whichever_tab_gives_it(chat, user, answers, kept):
    chat.ask("I work as a nurse. What is my moon sign?")
    for answer in answers:
        page = chat.post("remember", chat.last.pk, attempt=1, **{answer: 1})
    assert user.memories.count() == kept
    assert ("ll remember that." if kept else "t keep it.") in page


def test_yes_to_an_offer_that_a_retry_replaced_keeps_nothing_and_says_so(chat, user):
    chat.ask("I work as a nurse. What is my moon sign?")
    chat.post("retry", chat.last.pk)
    assert "has lapsed" in chat.post("remember", chat.last.pk, attempt=1, yes=1)
    assert not user.memories.exists()
