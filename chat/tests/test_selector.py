"""What the conversation's selector shows is what answers."""

import re

import pytest
from django.urls import reverse

from chat.models import Conversation
from chat.providers.keys import seal
from chat.providers.models import Preference
from chat.tests.chatting import Chat
from chat.tests.scripted_fixture import QUESTION, TRUE

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def chat(user_client, user, profile, scripted, hosted):
    scripted.script = hosted.script = lambda request: TRUE
    user.connections.create(provider="openai", model="hers", sealed_key=seal("her-key"))
    chat = Chat(user_client, Conversation.begun(user, profile.person))
    chat.post("model", model="openai:hers")
    return chat


def selected(page):
    (selector,) = re.findall(r'<select id="model".*?</select>', page, re.S)
    return re.findall(r'<option value="([^"]*)" selected', selector)


def test_a_model_that_she_has_since_replaced_is_still_shown_while_it_answers(chat, user):
    user.connections.update(model="newer")
    page = chat.ask(QUESTION)
    assert selected(page) == [chat.last.model] == ["openai:hers"]
    assert "Now answering: hers" in page
    assert "Now answering: scripted" in chat.post("model", model="")


def test_a_choice_whose_key_is_gone_says_that_the_reader_answers(chat, user):
    user.connections.all().delete()
    assert "Now answering: Built-in reader" in chat.ask(QUESTION)
    assert chat.last.voice == "reader"


@pytest.mark.parametrize("chosen", ["openai:hers", "custom:scripted"])
def test_reader_only_on_the_account_lets_no_model_have_her_chart(
    chat, user, scripted, hosted, backup, chosen
):
    chat.post("model", model=chosen)
    Preference.objects.create(user=user, provider="reader", allow_fallback=True)
    assert selected(chat.ask(QUESTION)) == [chat.last.voice] == ["reader"]
    assert not scripted.requests + hosted.requests + backup.requests


def test_a_stale_settings_page_does_not_undo_reader_only(user_client, scripted, backup):
    url = reverse("providers:settings")
    seen = user_client.get(url).context["preference"]["seen"].value()
    user_client.post(url, {"provider": "reader"})
    user_client.post(url, {"provider": "", "allow_fallback": "on", "seen": seen})
    assert Preference.objects.values_list("provider", "allow_fallback").get() == ("reader", True)
