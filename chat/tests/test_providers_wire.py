"""Each provider's quirks and each way of failing, through whole turns over HTTP."""

import logging
import time
from dataclasses import asdict

import pytest
from django.core.cache.backends.locmem import LocMemCache

from charts.language.wording import say
from chat.providers import client, completion, health
from chat.providers.catalogue import PROVIDERS, server_endpoint
from chat.tests.scripted_fixture import TRUE
from chat.voices.interface import ToolUse
from evaluation import scripted as wire
from evaluation.scripted import Pause, Response, chunk, stream, tokens, tool_call, usage

pytest_plugins = ["chat.tests.scripted_fixture"]

KEY = "a-key-that-must-stay-secret"
CALL = {"id": "a", "function": {"name": "get_yogas", "arguments": "{}"}}


@pytest.fixture
def use(settings, hosted):
    def make_default(provider):
        settings.OLLAMA_BASE_URL = settings.CUSTOM_BASE_URL = hosted.url
        settings.MODEL_ROLES = settings.MODEL_ROLES | {"default": (provider, "m")}
        settings.PROVIDER_KEYS = {name: f"{name}-key" for name in settings.PROVIDER_KEYS}

    return make_default


def refusal(status, message="Refused", **details):
    return wire.error(status, f"{message}: their own words, and {KEY}", **details)


def out_of(source):
    return refusal(402, metadata={"limit_source": source})


FAILURES = {
    "401": (refusal(401), "bad_key"),
    "403": (refusal(403), "refused"),
    "subscription": (refusal(403, "this model requires a subscription"), "not_in_plan"),
    "403 for a model": (refusal(403, code="model_not_found"), "unknown_model"),
    "region": (refusal(403, code="unsupported_country_region_territory"), "region"),
    "gemini's region": (refusal(400, "User location is not supported for the API use"), "region"),
    "403 for a key's limit": (refusal(403, "Key limit exceeded"), "no_credit"),
    "gemini's list": (wire.body([{"error": {"message": "API key not valid."}}], 400), "bad_key"),
    "credits": (out_of("openrouter_credits"), "no_credit"),
    "key limit": (out_of("openrouter_key_limit"), "no_credit"),
    "quota": (refusal(429, code="insufficient_quota"), "no_credit"),
    "in flight": (out_of("openrouter_in_flight_budget"), "rate_limit"),
    "429": (refusal(429), "rate_limit"),
    "429 under 200": (wire.error_event(code=429), "rate_limit"),
    "404": (refusal(404), "unknown_model"),
    "400 for a model": (refusal(400, "x is not a valid model ID"), "unknown_model"),
    "500": (refusal(500), "unreachable"),
    "a proxy's page": (Response(("<h1>Bad gateway</h1>",), 502, "text/html"), "unreachable"),
    "html under 200": (wire.html_page(), "unreachable"),
    "json under 200": (refusal(200), "unreachable"),
    "empty data": (Response(("data: \n\n",)), "unreachable"),
    "another shape": (stream({"choices": "none"}), "unreachable"),
    "moderation": (refusal(403, "Your input was flagged"), "refused"),
}


@pytest.mark.parametrize("case", FAILURES)
def test_a_failure_is_our_own_sentence_after_her_reading(
    scripted, dialogue, settings, caplog, case
):
    response, reason = FAILURES[case]
    caplog.set_level(logging.DEBUG)
    settings.PROVIDER_KEYS = {"custom": KEY}
    scripted.say(response)
    heard = dialogue.ask()
    assert (heard.done.voice, heard.failures) == ("reader", [reason])
    assert "Pisces" in heard.text
    assert say(f"turn.{reason}") in heard.text
    assert [request.key for request in scripted.requests] == [KEY]
    everything = f"{heard.events} {asdict(heard.done.trace)} {caplog.text}"
    assert KEY not in everything
    assert "own words" not in everything


@pytest.mark.parametrize(
    "ending",
    [
        wire.ends_early,
        wire.hangs_up,
        wire.garbled,
        wire.error_event,
        lambda words: wire.text(words, finish="length"),
        lambda words: wire.text(words, finish="content_filter"),
        lambda words: wire.text(words, finish="content_filter: PROHIBITED_CONTENT"),
        lambda words: wire.text(words, finish="RECITATION"),
    ],
)
def test_a_reply_cut_short_loses_its_half_sentence_and_is_finished(scripted, dialogue, ending):
    scripted.say(ending("Welcome back. Half a thou"))
    heard = dialogue.ask()
    assert heard.failures == ["cut_short"]
    assert heard.text.startswith("Welcome back.")
    assert "Half a" not in heard.text
    assert "Pisces" in heard.text


def test_a_server_that_has_stopped_is_unreachable(scripted, dialogue, settings):
    with wire.ScriptedProvider() as stopped:
        settings.CUSTOM_BASE_URL = stopped.url
    assert dialogue.ask().failures == ["unreachable"]


def test_comments_do_not_put_off_the_first_token_deadline(scripted, dialogue, settings):
    settings.FIRST_TOKEN_TIMEOUT = 0.3
    scripted.say(wire.text(TRUE).after(chunk(role="assistant"), *wire.only_comments(20).steps))
    assert dialogue.ask().failures == ["slow"]


def test_comments_do_not_keep_a_stalled_reply_alive(scripted, dialogue, settings):
    settings.FIRST_TOKEN_TIMEOUT = 0.3
    idling = (": PROCESSING\n\n", chunk(content=""), Pause(0.05)) * 400
    scripted.say(wire.text(TRUE).after(*tokens("Welcome back. And"), *idling))
    assert dialogue.ask().failures == ["cut_short"]


def test_a_local_model_has_time_to_load_unless_the_operator_set_a_limit(settings):
    local, hosted = PROVIDERS["ollama"], PROVIDERS["openai"]
    assert (hosted.first_token_seconds, local.first_token_seconds) == (30, 180)
    assert local.turn_seconds > local.first_token_seconds
    settings.FIRST_TOKEN_TIMEOUT = 5
    assert local.first_token_seconds == 5


@pytest.mark.parametrize(
    "response", [refusal(400), refusal(403, "Key limit exceeded"), refusal(504)]
)
def test_one_models_trouble_shuts_no_other_out(scripted, dialogue, response):
    scripted.script = lambda request: response
    reasons = {dialogue.ask().failures[0] for _ in range(health.FAILURES_TO_OPEN)}
    assert reasons.isdisjoint({"bad_key", "unreachable"})
    assert not health.health_of(server_endpoint("custom", "another")).broken


def test_a_trickle_does_not_put_off_the_turns_deadline(scripted, dialogue, settings):
    dialogue.run(client.ready())
    settings.TURN_TIMEOUT = 1
    scripted.say(wire.text(TRUE).after(*(chunk(reasoning="Hm"), Pause(0.05)) * 400))
    heard = dialogue.ask()
    assert (heard.done.voice, heard.failures) == ("reader", ["slow"])


def test_a_finished_reply_does_not_wait_for_usage(scripted, dialogue, monkeypatch):
    monkeypatch.setattr(completion, "USAGE_SECONDS", 0.05)
    scripted.say(stream(*tokens(TRUE), chunk("stop"), Pause(10), usage(1, 1)))
    heard = dialogue.ask()
    assert (heard.text, heard.done.trace.prompt_tokens) == (TRUE, None)


def test_comments_and_null_fields_are_passed_over(scripted, dialogue):
    odd = (": PROCESSING\n\n", {"choices": None}, {"choices": [{"delta": None}]}, {"usage": None})
    scripted.say(wire.text(TRUE).after(*odd))
    assert dialogue.ask().text == TRUE


@pytest.mark.parametrize(
    ("provider", "limit", "key"),
    [
        ("openai", "max_completion_tokens", "openai-key"),
        ("openrouter", "max_tokens", "openrouter-key"),
        ("gemini", "max_tokens", "gemini-key"),
        ("ollama_cloud", "max_tokens", "ollama_cloud-key"),
        ("ollama", "max_tokens", client.NO_KEY),
        ("custom", "max_tokens", "custom-key"),
    ],
)
def test_each_provider_gets_its_own_key_and_fields(hosted, use, dialogue, provider, limit, key):
    use(provider)
    hosted.say(TRUE)
    assert dialogue.ask().text == TRUE
    [request] = hosted.requests
    assert request.key == key
    assert set(request.body) == {"model", "messages", "tools", "stream", "stream_options", limit}


def test_openais_environment_does_not_reach_another_server(scripted, dialogue, monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
        monkeypatch.setenv(name, KEY)
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", f"X-Team: {KEY}")
    dialogue.run(client.close())  # the library reads them when a client is made
    scripted.say(TRUE)
    dialogue.ask()
    dialogue.run(client.close())
    assert KEY not in str(dict(scripted.requests[0].headers))


def test_parameters_can_be_added_and_removed_for_one_model(hosted, use, dialogue, settings):
    settings.MODEL_PARAMETERS = '{"openai:m": {"reasoning_effort": "none", "stream_options": null}}'
    for provider in ("openai", "gemini"):
        use(provider)
        hosted.say(TRUE)
        dialogue.ask()
    sent = [{"reasoning_effort", "stream_options"} & set(each.body) for each in hosted.requests]
    assert sent == [{"reasoning_effort"}, {"stream_options"}]


def test_openrouters_second_finish_runs_no_tool_twice_and_reasoning_returns(scripted, dialogue):
    block, sealed = (
        {"type": "reasoning.text", "index": 0},
        {"type": "reasoning.encrypted", "data": 1},
    )
    pieces = [
        block | {"text": "A", "signature": ""},
        block | {"text": "B"},
        block | {"signature": "s"},
    ]
    details = [block | {"text": "AB", "signature": "s"}, sealed, sealed]
    thinking = (chunk(reasoning_details=[each]) for each in (*pieces, sealed, sealed))
    last = usage(50, 5, cost=0.002) | chunk("tool_calls")
    scripted.say(stream(*thinking, chunk(tool_calls=[CALL]), chunk("tool_calls"), last))
    scripted.say(wire.text(TRUE, cost=0.001))
    heard = dialogue.ask()
    assert len(heard.of(ToolUse)) == 1
    assert scripted.requests[1].messages[-2]["reasoning_details"] == details
    trace = heard.done.trace
    assert (trace.prompt_tokens, trace.completion_tokens) == (150, 10)
    assert trace.cost == pytest.approx(0.003)


def test_geminis_thought_signature_goes_back_with_its_call(scripted, dialogue):
    extra = {"google": {"thought_signature": "signed"}}
    scripted.say(stream(chunk("stop", tool_calls=[CALL | {"extra_content": extra}])), TRUE)
    dialogue.ask()
    assert scripted.requests[1].messages[-2]["tool_calls"][0]["extra_content"] == extra


def test_unknown_tokens_and_cost_are_not_zero(scripted, dialogue):
    scripted.say(TRUE, wire.text(TRUE, cost=0))
    scripted.say(tool_call("get_yogas"), stream(*tokens(TRUE), chunk("stop")))
    traces = [dialogue.ask().done.trace for _ in range(3)]
    totals = [(trace.prompt_tokens, trace.cost) for trace in traces]
    assert totals == [(100, None), (100, 0), (None, None)]


def test_the_fallback_model_follows_the_chosen_one(scripted, backup, dialogue, settings):
    settings.PROVIDER_KEYS = {"custom": KEY}
    scripted.say(wire.hangs_up("Welcome back. Half"))
    heard = dialogue.ask()
    assert heard.done.model == "ollama:backup"
    assert heard.text.startswith(f"Welcome back. {TRUE}")
    [request] = backup.requests
    assert (request.body["model"], request.key) == ("backup", client.NO_KEY)


def test_the_reader_follows_the_fallback_model(scripted, backup, dialogue):
    scripted.say(refusal(401))
    backup.say(refusal(429))
    heard = dialogue.ask()
    assert (heard.done.voice, heard.failures) == ("reader", ["bad_key", "rate_limit"])


def test_three_failures_open_the_breaker_for_a_minute(scripted, dialogue, monkeypatch):
    # A cache in this process, since Redis keeps a clock of its own.
    monkeypatch.setattr(health, "cache", LocMemCache("breaker", {}))
    scripted.script = lambda request: refusal(429)
    for _ in range(4):
        heard = dialogue.ask()
    assert len(scripted.requests) == 3
    assert say("turn.rate_limit") in heard.text

    scripted.script, clock = lambda request: TRUE, time.time
    for later, voice in ((50, "reader"), (61, "model")):
        monkeypatch.setattr(time, "time", lambda later=later: clock() + later)
        assert dialogue.ask().done.voice == voice


def test_the_breaker_is_for_one_provider_and_key(scripted, backup, dialogue, settings):
    for _ in range(3):
        health.note_failure(server_endpoint("custom", "any"), "bad_key")
    assert dialogue.ask().done.model == "ollama:backup"
    settings.PROVIDER_KEYS = {"custom": KEY}
    scripted.say(TRUE)
    assert dialogue.ask().done.model == "custom:scripted"


@pytest.mark.parametrize("third", [TRUE, refusal(404)])
def test_a_success_or_a_wrong_model_does_not_open_the_breaker(scripted, dialogue, third):
    scripted.say(refusal(500), refusal(500), third, TRUE)
    assert [dialogue.ask() for _ in range(4)][-1].text == TRUE


def test_a_cache_that_is_away_costs_no_reading(scripted, dialogue, monkeypatch):
    monkeypatch.setattr(health, "cache", None)
    scripted.say(TRUE)
    assert dialogue.ask().text == TRUE
