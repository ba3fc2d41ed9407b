"""Nothing of a shared birth outlives the share, however it was copied and however that ends."""

import json
import re
from contextlib import contextmanager
from dataclasses import replace

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.urls import reverse

from astroagent.export import everything
from charts.births.draft import Draft
from charts.models import Profile
from charts.tests.page_helpers import client_of
from chat.models import Conversation, Exchange
from chat.tests.chatting import Chat
from chat.turn.state import State

pytestmark = pytest.mark.django_db(transaction=True)
CORRECTION = "Actually the time was 9:35 am"
UNCLEAR = "Sorry, I was born at 3 o'clock"


@pytest.fixture
def chat(outsider, profile):
    profile.shared_with.add(outsider)
    return Chat(client_of(outsider), Conversation.objects.create(user=outsider))


def traces_of_her(chat):
    """Her birth anywhere, or her name outside the readings and what was typed, which stay."""
    conversation = json.dumps(Conversation.objects.values().get(), default=str)
    around = re.sub(r'<div class="reading".*?</div>', "", chat.page(), flags=re.S) + conversation
    stored = [*Exchange.objects.values(), everything(chat.stored.user)]
    held = around + json.dumps(stored, default=str)
    birth = [word for word in ("Mumbai", "August 1995", "1995-08-14") if word in held]
    return birth + re.findall(r"(?<!Sorry, )\bAsha\b", around)


def correct(chat, profile, how):
    if how in ("partner", "by name"):
        chat.ask("I was born on 2 Feb 1990 at 6 pm in Pune")
    if how != "by name":
        chat.post("attach", profile=profile.pk)
    if how == "partner":
        chat.ask("Actually her time was 9:35 am")
    elif how == "by name":
        chat.ask("Sorry, Asha's birth time is 9:35 am")
    elif how == "chip":
        chat.ask("hello")
        chat.post("correct", person=1)
    elif how in ("typed", "twice", "same"):
        chat.ask("Actually the time was 9:30 am" if how == "same" else CORRECTION)
    else:
        chat.ask(UNCLEAR)
        assert chat.stored.load_state().pending[0].corrects
    if how == "twice":
        chat.ask("Sorry, it was actually 9:40 am")
    elif how == "detached":
        chat.post("detach", person=1)
        chat.ask("pm")
    elif how == "clicked":
        chat.post("choose", choice=chat.stored.load_state().pending[0].choices[0].label)
    elif how == "form":
        chat.post("birth", name="Asha", date="14 Aug 1995", time="9:35 am", place="Mumbai")


@pytest.mark.parametrize(
    "how",
    ["typed", "twice", "same", "partner", "by name", "half", "detached", "clicked", "form", "chip"],
)
def test_a_corrected_copy_cannot_be_saved_and_ends_with_the_share(chat, profile, user_client, how):
    correct(chat, profile, how)
    assert "1995-08-14" in traces_of_her(chat) or "August 1995" in traces_of_her(chat)
    for person in chat.stored.load_state().people:
        if person.name == "Asha":
            chat.post("save_profile", person=person.id)
    reader = chat.stored.user
    assert not reader.profiles.exists()

    user_client.post(reverse("charts:profile_take_back", args=[profile.pk, reader.pk]))
    assert traces_of_her(chat) == []
    chat.post("retry", chat.last.pk)
    assert traces_of_her(chat) == []


@pytest.mark.parametrize(
    "end",
    [
        lambda profile, reader: reader.shared_profiles.remove(profile),
        lambda profile, reader: profile.shared_with.clear(),
        lambda profile, reader: profile.delete(),
        lambda profile, reader: profile.owner.delete(),
    ],
    ids=["left", "cleared", "profile deleted", "account deleted"],
)
def test_every_way_of_ending_a_share_takes_the_birth_and_leaves_the_readings(chat, profile, end):
    correct(chat, profile, "typed")
    chat.ask("What is my moon sign?")
    end(profile, chat.stored.user)
    assert traces_of_her(chat) == []
    assert "no longer shared with you" in chat.page()
    assert "Pisces" in chat.last.reply
    assert 'id="birth-form"' in chat.ask("What is my lagna?")


def test_a_reply_under_way_is_cut_off(chat, profile):
    chat.post("attach", profile=profile.pk)
    chat.conversation.exchanges.create(question=CORRECTION)
    profile.shared_with.clear()
    assert chat.last.status == "interrupted"


def test_a_correction_of_her_own_profile_outlives_it(user, user_client, profile):
    chat = Chat(user_client, Conversation.objects.create(user=user))
    correct(chat, profile, "typed")
    profile.delete()
    chat.post("save_profile", person=1)
    assert f"{user.profiles.get().time:%H:%M}" == "09:35"


def test_copies_stored_by_the_first_release_are_found(chat, profile, outsider):
    """Typed, half corrected, and as the second chart, under a share that stands or has ended."""
    copy = State.of(replace(profile.person, profile_id=None)).to_json()["people"][0]
    del copy["id"]
    draft = Draft.from_birth(profile.birth, "Asha").to_json()
    half = {"pending": [{"whose": "subject", "draft": draft, "corrects": True}]}
    ended = Profile.objects.get(pk=profile.pk)
    ended.pk = None
    ended.save()
    stored = [
        ({"subject": copy, "amends": profile.pk}, None),
        ({"partner": copy}, None),
        (half, profile.pk),
        ({"subject": copy, "amends": ended.pk}, None),
        (half, ended.pk),
    ]
    Conversation.objects.all().delete()
    read_back = [{"text": "Born on 14 August 1995 in " + profile.place, "aside": True}]
    with as_of("0002_attempts_and_copies") as old:
        for state, attached in stored:
            each = old.get_model("chat", "Conversation").objects.create(
                user_id=outsider.pk, state=state, profile_id=attached
            )
            each.exchanges.create(question="Sorry, 9:35", parts=read_back, status="done")

    held = [each.load_state() for each in Conversation.objects.order_by("created_at")]
    assert [len(each.people) for each in held] == [1, 1, 1, 0, 0]
    assert held[2].pending[0].corrects == held[2].herself.id
    profile.shared_with.clear()
    left = json.dumps([*Conversation.objects.values(), *Exchange.objects.values()], default=str)
    assert not re.search("Asha|Mumbai|1995", left)


@contextmanager
def as_of(migration):
    executor = MigrationExecutor(connection)
    latest = executor.loader.graph.leaf_nodes()
    try:
        yield executor.migrate([("chat", migration)]).apps
    finally:
        MigrationExecutor(connection).migrate(latest)
