"""Whose model and key a turn uses, the allowances, and the page where she sets them."""

import datetime as dt
import logging

import pytest
from django.core.management import CommandError, call_command
from django.db.models import F
from django.urls import reverse

from charts.language.wording import say
from chat.delivery import intake, reply_task
from chat.models import Conversation, TurnTrace
from chat.providers import allowance
from chat.providers.choice import ModelChoice, options_for
from chat.providers.keys import seal, unseal
from chat.providers.models import Connection, DailyUse, Preference
from chat.tests.scripted_fixture import QUESTION, TRUE
from evaluation import scripted as wire

pytest_plugins = ["chat.tests.scripted_fixture"]

KEY = "her-own-secret-key"
PAGE = "providers:settings"


@pytest.fixture
def own(user, hosted):
    """She has chosen OpenAI, with her own key."""
    hosted.script = lambda request: TRUE
    Preference.objects.create(user=user, provider="openai")
    return user.connections.create(provider="openai", model="hers", sealed_key=seal(KEY))


def sent(provider):
    return [(request.body["model"], request.key) for request in provider.requests]


def connect(client, provider="openai", **data):
    return client.post(reverse("providers:connect", args=[provider]), data, follow=True)


def test_the_conversation_outranks_the_user_who_outranks_the_server(
    her_dialogue, scripted, hosted, own, settings
):
    settings.PROVIDER_KEYS = {"custom": "site-key", "openai": "the-sites-openai-key"}
    scripted.script = lambda request: TRUE
    models = []
    for label in ("", "custom:scripted", "reader"):
        her_dialogue.conversation.model = ModelChoice.parse(label) if label else None
        models.append(her_dialogue.ask().done.model)
    assert models == ["openai:hers", "custom:scripted", ""]
    assert (sent(hosted), sent(scripted)) == ([("hers", KEY)], [("scripted", "site-key")])


def test_her_greeting_does_not_go_to_the_sites_small_model(her_dialogue, scripted, own, settings):
    settings.MODEL_ROLES = settings.MODEL_ROLES | {"small": ("custom", "small")}
    assert her_dialogue.ask("Hello").done.model == "openai:hers"


def test_she_is_passed_to_the_fallback_only_if_she_agreed(
    her_dialogue, scripted, backup, hosted, own
):
    hosted.script = lambda request: wire.error(500)
    assert her_dialogue.ask().done.voice == "reader"
    her_dialogue.conversation.model = ModelChoice.parse("custom:scripted")
    assert her_dialogue.ask().done.voice == "reader"
    assert not backup.requests

    Preference.objects.update(allow_fallback=True)
    her_dialogue.conversation.model = None
    assert her_dialogue.ask().done.model == "ollama:backup"
    assert sent(backup) == [("backup", "none")]


@pytest.mark.parametrize("label", ["openai:costly", "gemini:hers", "custom:costly"])
def test_the_sites_keys_run_only_the_sites_models(her_dialogue, scripted, hosted, settings, label):
    settings.PROVIDER_KEYS = dict.fromkeys(settings.PROVIDER_KEYS, "site-key")
    her_dialogue.conversation.model = ModelChoice.parse(label)
    assert her_dialogue.ask().done.voice == "reader"
    assert not hosted.requests + scripted.requests


def test_the_reader_answers_once_her_allowance_is_spent(her_dialogue, scripted, outsider, settings):
    settings.USER_DAILY_TURNS, settings.SITE_DAILY_TURNS = 1, 2
    scripted.say(wire.tool_call("get_yogas"), TRUE, TRUE)
    assert her_dialogue.ask().text == TRUE
    heard = her_dialogue.ask()
    assert heard.done.voice == "reader"
    assert say("turn.allowance") in heard.text
    her_dialogue.asker(user_id=outsider.pk)
    assert her_dialogue.ask().text == TRUE


def test_the_sites_allowance_is_shared_and_renewed_each_day(user, outsider, settings):
    settings.SITE_DAILY_TURNS = 2
    assert [allowance.take_turn(each.pk) for each in (user, user, outsider)] == [True, True, False]
    DailyUse.objects.update(day=F("day") - dt.timedelta(days=1))
    assert allowance.take_turn(outsider.pk)
    assert allowance.turns_left(user.pk) == 1


def test_her_own_key_spends_no_allowance_until_the_fallback_is_called(
    her_dialogue, backup, hosted, own, user, settings
):
    settings.USER_DAILY_TURNS = 1
    Preference.objects.update(allow_fallback=True)
    hosted.say(TRUE, wire.error(500), wire.error(500), TRUE)
    models = [her_dialogue.ask().done.model for _ in range(4)]
    assert models == ["openai:hers", "ollama:backup", "", "openai:hers"]


def test_a_made_up_key_for_the_sites_keyless_server_is_no_way_round_the_allowance(
    her_dialogue, scripted, user, settings
):
    settings.USER_DAILY_TURNS = 0
    Preference.objects.create(user=user, provider="custom")
    user.connections.create(provider="custom", model="scripted", sealed_key=seal("anything"))
    assert say("turn.allowance") in her_dialogue.ask().text


def test_a_stored_turn_has_its_tokens_and_cost_and_never_the_key(
    her_dialogue, hosted, own, user, profile, settings, caplog
):
    caplog.set_level(logging.DEBUG)
    conversation = Conversation.begun(user, profile.person)
    hosted.say(wire.text(TRUE, cost=0.25), wire.error(401, f"Incorrect API key: {KEY}"))
    for token in ("first", "second"):
        job = intake.accept(user, conversation.pk, QUESTION, token)
        her_dialogue.run(reply_task.launch(job, wait=True))
    rows = conversation.exchanges.values_list("voice", "prompt_tokens", "cost")
    assert list(rows) == [("model", 100, 0.25), ("reader", None, None)]
    records = [*TurnTrace.objects.values(), *conversation.exchanges.values()]
    assert len(records) == 4
    assert KEY not in f"{records} {settings.AUDIT_LOG.read_text()} {caplog.text}"


def test_keys_survive_a_change_of_secret_once_rotated(own, settings):
    settings.SECRET_KEY, old = "a new secret", settings.SECRET_KEY
    with pytest.raises(CommandError, match="could not be read"):
        call_command("rotate_keys")
    settings.SECRET_KEY_FALLBACKS = [old]
    call_command("rotate_keys")
    settings.SECRET_KEY_FALLBACKS = []
    assert unseal(Connection.objects.get().sealed_key) == KEY


def test_an_unreadable_key_is_not_replaced_by_the_sites(her_dialogue, hosted, own, settings):
    settings.SECRET_KEY, settings.PROVIDER_KEYS = "a new secret", {"openai": "site-key"}
    assert say("turn.bad_key") in her_dialogue.ask().text
    assert not hosted.requests


def test_a_pasted_key_is_stored_encrypted_and_never_shown(user_client, user, hosted):
    hosted.say("Hello")
    page = connect(user_client, key=f' "{KEY}"\u200b\n', model=" hers ")
    saved = user.connections.get()
    assert (unseal(saved.sealed_key), saved.model) == (KEY, "hers")
    assert KEY not in f"{list(user.connections.values())} {page.text}"
    assert saved.sealed_key not in page.text
    assert Preference.objects.get(user=user).provider == "openai"
    assert sent(hosted) == [("hers", KEY)]
    assert ("openai:hers", "hers · OpenAI") in options_for(user)


def test_a_key_that_is_turned_down_is_not_put_to_use(user_client, hosted):
    hosted.say(wire.error(401))
    assert "did not accept the key" in connect(user_client, key=KEY, model="hers").text
    assert not Preference.objects.exists()


def test_a_key_that_is_turned_down_does_not_replace_hers(user_client, hosted, own):
    hosted.say(wire.error(401))
    assert "is kept" in connect(user_client, key="a-slip", model="hers").text
    assert unseal(Connection.objects.get().sealed_key) == KEY


def test_a_tool_that_failed_is_not_shown_as_done(her_dialogue, hosted, own, user, profile):
    conversation = Conversation.begun(user, profile.person)
    hosted.say(wire.tool_calls(("geocode_place", {"place": "Atlantis"}), ("get_yogas", {})))
    job = intake.accept(user, conversation.pk, QUESTION, "token")
    her_dialogue.run(reply_task.launch(job, wait=True))
    assert conversation.exchanges.get().tools == ["get_yogas"]


def test_an_empty_box_keeps_the_key_and_a_new_one_replaces_it(user_client, own):
    for typed, kept in (("", KEY), ("newer", "newer")):
        connect(user_client, key=typed, model="hers")
        assert unseal(Connection.objects.get().sealed_key) == kept


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"model": "hers"}, "required"),
        ({"key": f"{KEY} two", "model": "hers"}, "no spaces"),
        ({"key": KEY, "model": "two words"}, "no spaces"),
        ({"key": KEY, "model": KEY}, "looks like a key"),
        ({"key": "a-model", "model": f"sk-or-{KEY}"}, "looks like a key"),
    ],
)
def test_a_slip_is_named_and_nothing_is_saved(user_client, data, message):
    page = connect(user_client, **data).text
    assert message in page
    assert KEY not in page
    assert not Connection.objects.exists()


def test_testing_a_key_lists_the_models_and_learns_their_windows(user_client, hosted):
    listed = [{"id": "models/one", "context_length": 8000}, {"id": "<b>two"}, {"id": None}]
    hosted.pages["/v1/models"] = wire.body({"data": listed})
    page = connect(user_client, "gemini", key=KEY, test="").text
    assert '<option value="one">' in page
    assert "<b>two" not in page
    hosted.say("Hello")
    assert "It works" in connect(user_client, "gemini", model="one", test="").text
    assert sent(hosted) == [("one", KEY)]
    assert Connection.objects.get().endpoint("one").window == 8000


def test_openrouters_key_is_checked_although_its_list_needs_none(user_client, hosted):
    hosted.pages["/v1/key"] = wire.error(401, f"No such key: {KEY}")
    page = connect(user_client, "openrouter", key=KEY, test="").text
    assert "OpenRouter did not accept the key" in page
    assert KEY not in page


@pytest.mark.parametrize(
    ("response", "message"),
    [("Hello", "It works"), (wire.error(402), "no credit"), (wire.error(404), "does not know")],
)
def test_a_typed_model_is_tested_where_there_is_no_list(user_client, hosted, response, message):
    hosted.pages["/v1/models"] = wire.html_page()
    hosted.say(response)
    assert message in connect(user_client, key=KEY, model="typed", test="").text


def test_the_operators_machines_are_offered_only_once_configured(user_client):
    assert connect(user_client, "custom", key=KEY, model="any").status_code == 404
    assert connect(user_client, "ollama", model="any").status_code == 404


def test_removing_her_provider_leaves_her_with_the_reader(user_client, scripted, own):
    user_client.post(reverse("providers:remove", args=["openai"]))
    assert not Connection.objects.exists()
    assert Preference.objects.get().provider == "reader"


def test_the_page_says_what_is_sent_and_asks_about_the_fallback(user_client, backup, own):
    page = user_client.get(reverse(PAGE)).text
    assert "What a provider is sent" in page
    assert "also be sent to Ollama (local)" in page
    user_client.post(reverse(PAGE), {"provider": "openai", "allow_fallback": "on"})
    user_client.post(reverse(PAGE), {"provider": "gemini"})
    assert list(Preference.objects.values_list("provider", "allow_fallback")) == [("openai", True)]


def test_an_outsider_neither_sees_nor_changes_her_connection(client, outsider, own):
    assert client.get(reverse(PAGE)).status_code == 302
    client.force_login(outsider)
    assert "hers" not in client.get(reverse(PAGE)).text
    connect(client, key="another", model="theirs")
    client.post(reverse("providers:remove", args=["openai"]))
    assert unseal(Connection.objects.get().sealed_key) == KEY
