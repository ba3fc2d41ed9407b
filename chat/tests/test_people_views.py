"""The chips, and saved profiles called by name."""

import datetime as dt
from dataclasses import replace

import pytest
from django.urls import reverse

from charts.models import Profile
from charts.tests.page_helpers import client_of
from chat.delivery.store import _merged
from chat.models import Conversation
from chat.tests.chatting import Chat
from chat.tests.reader_fixture import ASHA, HUSBAND, UNTIMED, born
from chat.turn.state import State

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def chat(user, user_client):
    return Chat(user_client, Conversation.begun(user, ASHA, HUSBAND))


def saved(owner, name):
    profile = Profile(owner=owner, name=name)
    profile.birth = UNTIMED.birth
    profile.save()
    return profile


def test_a_chip_renames_saves_and_removes(chat, user):
    page = chat.post("describe", person=2, name="<b>Ravi</b>", relation="brother")
    assert "&lt;b&gt;Ravi" in page
    assert "<b>Ravi" not in page
    chat.post("save_profile", person=2)
    assert user.profiles.get().name == "<b>Ravi</b>"
    assert chat.stored.load_state().person(2).relation == "brother"
    assert "1992" not in str(chat.stored.state)
    for _ in range(2):
        chat.post("detach", person=2)
    assert [each.id for each in chat.stored.load_state().people] == [1]


def test_a_relation_that_is_not_listed_changes_nothing(chat):
    assert "listed relations" in chat.post("describe", person=2, name="R", relation="cat")
    assert chat.stored.load_state().person(2).name == ""


@pytest.mark.parametrize("action", ["describe", "correct", "detach", "save_profile"])
def test_an_outsider_cannot_touch_a_chip(chat, outsider, action):
    url = reverse(f"chat:{action}", args=[chat.conversation.pk])
    assert client_of(outsider).post(url, {"person": 1}).status_code == 404


def test_a_correction_marks_only_the_replies_about_that_person(chat):
    chat.ask("What is my lagna?")
    chat.ask("What is my husband's lagna?")
    assert "1992" in chat.post("correct", person=2).partition('id="birth-form"')[2][:3000]
    page = chat.post("birth", date="3 March 1992", time="8 pm", place="Delhi")
    assert "changed your husband's birth time from 6:15 pm to 8:00 pm" in chat.last.reply
    husbands = chat.conversation.exchanges.all()[1]
    assert page.count('class="exchange outdated') == 1
    assert f'id="exchange-{husbands.pk}" class="exchange outdated' in page
    assert chat.stored.load_state().herself.birth.time == dt.time(9, 30)


def test_a_saved_profile_is_called_by_name_if_she_may_read_it(chat, user, outsider):
    saved(outsider, "Tanvi Rao")
    chat.ask("What is Tanvi's Sun sign?")
    assert chat.stored.load_state().pending[0].who.name == "Tanvi"
    saved(user, "Meher Shah")
    chat.ask("What is Meher's Sun sign?")
    assert chat.last.reply.startswith("Meher Shah's Sun is in Libra")


def test_after_a_match_the_bride_is_the_bride(user, user_client, profile):
    pair = {"profile": profile.pk, "partner": saved(user, "Ravi").pk}
    user_client.post(reverse("chat:start"), pair | {"question": "How do these two charts match?"})
    chat = Chat(user_client, user.conversations.get())
    chat.ask("What is the bride's nakshatra?")
    assert "Uttara Bhadrapada" in chat.last.reply.partition(".")[0]


def test_what_she_does_during_a_reply_outlasts_it():
    began = State.of(ASHA, HUSBAND)
    stored = began.without_person(2).with_person(replace(UNTIMED, relation="friend"))
    after = began.with_person(born(dt.date(1999, 1, 2), None, relation="sister"))
    merged = _merged(stored, began, after)
    assert [(p.id, p.relation) for p in merged.people] == [(1, ""), (3, "friend"), (4, "sister")]
