"""Nothing of a shared birth outlives the share, however it was copied and however that ends."""

import json
import re
from importlib import import_module

import pytest
from django.apps import apps
from django.urls import reverse

from astroagent.export import everything
from charts.tests.page_helpers import client_of
from chat.models import Conversation, Exchange
from chat.tests.chatting import Chat

pytestmark = pytest.mark.django_db(transaction=True)
CORRECTION = "Actually the time was 9:35 am"
UNCLEAR = "Sorry, I was born at 7 o'clock"


@pytest.fixture
def chat(outsider, profile):
    profile.shared_with.add(outsider)
    return Chat(client_of(outsider), Conversation.objects.create(user=outsider))


def traces_of_her(chat):
    """Her birth anywhere, or her name outside the readings, which stay."""
    conversation = json.dumps(Conversation.objects.values().get(), default=str)
    around = re.sub(r'<div class="reading".*?</div>', "", chat.page(), flags=re.S) + conversation
    stored = [*Exchange.objects.values(), everything(chat.stored.user)]
    held = around + json.dumps(stored, default=str)
    birth = [word for word in ("Mumbai", "August 1995", "1995-08-14") if word in held]
    return birth + ["Asha"] * ("Asha" in around)


def correct(chat, profile, how):
    chat.post("attach", profile=profile.pk, whose="partner" if how == "partner" else "subject")
    if how == "partner":
        chat.ask("Actually her time was 9:35 am")
    elif how in ("typed", "twice", "same"):
        chat.ask("Actually the time was 9:30 am" if how == "same" else CORRECTION)
    else:
        chat.ask(UNCLEAR)
        assert chat.stored.load_state().pending[0].corrects
    if how == "twice":
        chat.ask("Sorry, it was actually 9:40 am")
    elif how == "detached":
        chat.post("detach")
        chat.ask("pm")
    elif how == "clicked":
        chat.post("choose", choice=chat.stored.load_state().pending[0].choices[0].label)
    elif how == "form":
        chat.post("birth", name="Asha", date="14 Aug 1995", time="9:35 am", place="Mumbai")


@pytest.mark.parametrize(
    "how", ["typed", "twice", "same", "partner", "half", "detached", "clicked", "form"]
)
def test_a_corrected_copy_cannot_be_saved_and_ends_with_the_share(chat, profile, user_client, how):
    correct(chat, profile, how)
    assert "1995-08-14" in traces_of_her(chat) or "August 1995" in traces_of_her(chat)
    assert "Save this profile" not in chat.page()
    for whose in ("subject", "partner"):
        chat.post("save_profile", whose=whose)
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
    chat.post("save_profile")
    assert f"{user.profiles.get().time:%H:%M}" == "09:35"


@pytest.mark.parametrize("ended_before", [True, False])
@pytest.mark.parametrize("how", ["typed", "half", "clicked"])
def test_a_copy_stored_by_the_first_release_is_found(chat, profile, how, ended_before):
    correct(chat, profile, how)
    as_first_released(chat)
    if ended_before:
        profile.shared_with.through.objects.all().delete()
    import_module("chat.migrations.0003_mend_stored_records").tie_copies(apps, None)
    if not ended_before:
        assert "Asha" in traces_of_her(chat)
        profile.shared_with.clear()
    assert traces_of_her(chat) == []


def test_so_is_a_second_chart_by_its_name(chat, profile):
    correct(chat, profile, "partner")
    as_first_released(chat)
    import_module("chat.migrations.0003_mend_stored_records").tie_copies(apps, None)
    profile.shared_with.clear()
    assert traces_of_her(chat) == []


def as_first_released(chat):
    stored = chat.stored
    for state in (stored.state, stored.state_before_last_turn):
        for each in (state.get("subject", {}), state.get("partner", {}), *state.get("pending", ())):
            each.pop("copied_from", None)
    stored.save()
    Exchange.objects.update(quoted_profiles=[])
