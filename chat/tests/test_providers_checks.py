import pytest
from django.core import checks

from chat.providers.choice import ModelChoice


def problems():
    return [each.msg for each in checks.run_checks() if (each.id or "").startswith("providers.")]


def test_sound_settings_pass(settings):
    settings.MODEL_ROLES = {"default": ("openai", "m"), "small": ("ollama", "m:1b")}
    settings.PROVIDER_KEYS = {"openai": "key"}
    assert problems() == []


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("MODEL_ROLES", {"small": ("opnai", "m")}, "SMALL_PROVIDER is 'opnai'"),
        ("MODEL_ROLES", {"default": ("", "m")}, "DEFAULT_PROVIDER must be set"),
        ("MODEL_ROLES", {"judge": ("ollama", "")}, "JUDGE_MODEL must name"),
        ("MODEL_ROLES", {"default": ("gemini", "m")}, "GEMINI_API_KEY must be set"),
        ("MODEL_ROLES", {"default": ("custom", "m")}, "CUSTOM_BASE_URL must be set"),
        ("CUSTOM_BASE_URL", "localhost:8080", "must be an address"),
        ("CUSTOM_BASE_URL", "http://me:secret@localhost/v1", "no password"),
        ("OLLAMA_BASE_URL", "http://localhost/v1/chat/completions", "must be an address"),
        ("PROVIDER_KEYS", {"openai": "a secret"}, "OPENAI_API_KEY holds a space"),
        ("MODEL_PARAMETERS", "{", "must be JSON"),
        ("MODEL_PARAMETERS", '{"m": {}}', "not a provider"),
        ("MODEL_PARAMETERS", '{"openai:m": {"stream": false}}', "cannot set stream"),
        ("TURN_TIMEOUT", 0, "above 0"),
        ("FIRST_TOKEN_TIMEOUT", float("nan"), "above 0"),
        ("CONTEXT_WINDOW", 512, "at least 2048"),
        ("USER_DAILY_TURNS", -1, "0 or more"),
        ("GEOCODER", "google", "must be one of"),
    ],
)
def test_a_bad_setting_is_named_at_start_without_its_secret(settings, name, value, message):
    setattr(settings, name, value)
    [problem] = problems()
    assert message in problem
    assert "secret" not in problem


def test_a_models_name_may_hold_a_colon():
    assert ModelChoice.parse(" Ollama : m:8b ") == ModelChoice("ollama", "m:8b")
