import io
import json

import pytest
from django.contrib.auth.models import Permission
from django.core.management import call_command
from django.urls import reverse

from chat.models import Conversation, FlaggedReply, TurnTrace
from chat.tracing import audit

pytestmark = pytest.mark.django_db(transaction=True)
QUESTION = "Where is my Moon, <b>dear</b> \x1b[2Jfriend?"


@pytest.fixture(autouse=True)
def own_log(settings, tmp_path):
    settings.AUDIT_LOG = tmp_path / "audit.jsonl"


@pytest.fixture
def conversation(user_client, user, profile, scripted):
    """Two turns, and in the second the gate holds a sentence."""
    scripted.say("Your Moon is in Pisces.", "Your Moon is in Gemini.", "It is in Pisces.")
    conversation = Conversation.begun(user, profile.person)
    for token in ("first-token", "second-token"):
        url = reverse("chat:ask", args=[conversation.pk])
        user_client.post(url, {"text": QUESTION, "token": token})
    return conversation


def run(*arguments):
    call_command(*arguments, stdout=(out := io.StringIO()))
    return out.getvalue()


def rows(*arguments):
    return [json.loads(line) for line in run(*arguments, "--json").splitlines()]


def test_a_trace_tells_every_decision(conversation):
    (trace,) = rows("trace", str(conversation.pk), "--latest")
    kinds = [step["kind"] for step in trace["steps"]]
    assert kinds[0] == "screen"
    assert (kinds.count("attempt"), kinds.count("gate"), len(trace["calls"])) == (2, 1, 2)
    printed = run("trace", "--flagged")
    assert "Gemini" in printed
    assert "\x1b" not in printed


@pytest.mark.parametrize("command", ["trace", "audit"])
def test_filters_narrow_the_list(conversation, command):
    assert len(rows(command, "--conversation", str(conversation.pk), "--voice", "model")) == 2
    assert len(rows(command, "--flagged")) == len(rows(command, "--latest")) == 1
    assert rows(command, "--rail", "crisis") == rows(command, "--since", "2999-01-01") == []


def test_the_audit_log_holds_no_words(conversation, settings):
    log = settings.AUDIT_LOG.read_text()
    assert str(conversation.pk) in log
    assert not any(word in log for word in ("Moon", "Gemini", "Pisces", "asha"))


def test_following_the_log_misses_and_repeats_nothing_across_rotations(monkeypatch):
    monkeypatch.setattr(audit, "MAX_BYTES", 200)
    tail, seen = audit.Tail(), []
    for number in range(40):
        audit.write("test", number=number)
        if number % 5 == 4:
            seen += [entry["number"] for entry in tail.read()]
    assert seen == list(range(40))


def test_only_staff_with_the_permission_read_a_trace(conversation, client, outsider):
    outsider.is_staff = True
    outsider.save()
    client.force_login(outsider)
    url = reverse("admin:chat_turntrace_change", args=[TurnTrace.objects.get(flagged=True).pk])
    assert client.get(url).status_code == 403
    outsider.user_permissions.add(Permission.objects.get(codename="view_turntrace"))
    page = client.get(url).text
    assert "Your Moon is in Gemini." in page
    assert "<b>dear" not in page


def test_an_admin_sees_a_flagged_reply_and_marks_it_reviewed(conversation, admin_client):
    flag = FlaggedReply.objects.get()
    page = admin_client.get(reverse("admin:chat_flaggedreply_change", args=[flag.pk])).text
    for shown in ("&lt;b&gt;dear", "Your Moon is in Gemini.", "Pisces", "custom:scripted"):
        assert shown in page
    listing = reverse("admin:chat_flaggedreply_changelist")
    admin_client.post(listing, {"action": "mark_reviewed", "_selected_action": flag.pk})
    assert FlaggedReply.objects.get().reviewed
    traces = reverse("admin:chat_turntrace_changelist")
    assert admin_client.get(traces, {"exchange": flag.exchange_id}).context["cl"].result_count == 1
