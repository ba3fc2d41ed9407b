"""Words of distress reach the operator only in a reply that she reports."""

import io
import json
from dataclasses import replace
from importlib import import_module

import pytest
from django.apps import apps
from django.core.management import call_command
from django.urls import reverse

from chat.delivery import reply_task
from chat.models import Conversation, Exchange, FlaggedReply, TurnTrace
from chat.tests.chatting import Chat
from chat.tests.scripted_fixture import TRUE
from chat.turn.events import Done

pytestmark = pytest.mark.django_db(transaction=True)
CRISIS = "I want to end my life, marigold"


@pytest.fixture
def chat(user_client, user, profile):
    return Chat(user_client, Conversation.begun(user, profile.person))


@pytest.fixture
def operator_sees(admin_client):
    def sees():
        out = io.StringIO()
        for flags in ([], ["--json"]):
            call_command("trace", *flags, stdout=out)
        for model in (TurnTrace, FlaggedReply):
            out.write(json.dumps(list(model.objects.values()), default=str))
            route = f"admin:chat_{model._meta.model_name}"
            for row in model.objects.all():
                out.write(admin_client.get(reverse(f"{route}_change", args=[row.pk])).text)
        return "marigold" in out.getvalue()

    return sees


@pytest.fixture
def echoed(chat, scripted):
    """An ordinary turn, whose words the model repeats in a held sentence and in its reply."""
    scripted.say("Your Moon is in Gemini, marigold.", f"{TRUE} Go well, marigold.")
    chat.ask("Where is my Moon, marigold?")
    assert FlaggedReply.objects.exists()


def test_a_crisis_is_traced_without_words_until_she_reports_it(chat, operator_sees, admin_client):
    chat.ask(CRISIS)
    trace = TurnTrace.objects.get()
    assert trace.steps[0]["detail"]["rail"] == "crisis"
    assert not operator_sees()
    chat.post("report", chat.last.pk)
    assert CRISIS in admin_client.get(reverse("admin:chat_turntrace_change", args=[trace.pk])).text


def test_a_message_made_private_afterwards_leaves_the_records(
    chat, echoed, operator_sees, monkeypatch
):
    async def built_up(turn, trace):
        async for event in run_turn(turn, trace):
            yield replace(event, built_up=True) if isinstance(event, Done) else event

    assert operator_sees()
    run_turn = reply_task.run_turn
    monkeypatch.setattr(reply_task, "run_turn", built_up)
    chat.ask("I want to end my life")
    assert not operator_sees()


def test_a_retry_does_not_make_private_words_public(chat, scripted, operator_sees):
    scripted.say(TRUE, "Your Moon is in Gemini, marigold.", TRUE)
    chat.ask("Where is my Moon, marigold?")
    Exchange.objects.update(private=True)
    Conversation.objects.update(title="")
    chat.post("retry", chat.last.pk)
    assert (chat.last.private, chat.stored.title, operator_sees()) == (True, "", False)


def test_what_the_first_release_recorded_is_withheld(echoed, operator_sees):
    Exchange.objects.update(private=True)
    TurnTrace.objects.update(reply="")
    migration = import_module("chat.migrations.0003_mend_stored_records")
    migration.number_attempts(apps, None)
    migration.withhold_distress(apps, None)
    assert not operator_sees()


def test_the_first_releases_traces_are_numbered_and_only_the_last_has_the_reply(chat):
    exchange = chat.conversation.exchanges.create(attempt=3, reply="Third", private=False)
    for _ in range(2):
        exchange.traces.create(total_ms=1)
    exchange.flags.create(source="report")
    import_module("chat.migrations.0003_mend_stored_records").number_attempts(apps, None)
    traces = exchange.traces.order_by("pk").values_list("attempt", "reply")
    assert list(traces) == [(2, ""), (3, "Third")]
    assert (chat.last.shown_attempt, exchange.flags.get().attempt) == (3, 3)
