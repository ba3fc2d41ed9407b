"""Settings that would otherwise fail in the middle of someone's reading."""

import json
import math
import re
from collections.abc import Iterator
from urllib.parse import urlsplit

from django.conf import settings
from django.core import checks

from chat.providers.catalogue import MIN_WINDOW, PROVIDERS
from chat.providers.choice import MODEL_NAME, ModelChoice

GEOCODERS = ("photon", "nominatim", "off")
_OURS = ("model", "messages", "tools", "stream")
_KEY = re.compile(r"[!-~]*\Z")


def check_settings(**kwargs: object) -> list[checks.CheckMessage]:
    groups = (_roles(), _providers(), _parameters(), _numbers(), _geocoder())
    return [
        checks.Error(message, id=f"providers.E{number:03}")
        for number, problems in enumerate(groups, 1)
        for message in dict.fromkeys(problems)
    ]


def _roles() -> Iterator[str]:
    for role, (name, model) in settings.MODEL_ROLES.items():
        prefix = role.upper()
        if not name:
            if model:
                yield f"{prefix}_MODEL is set, so {prefix}_PROVIDER must be set too."
            continue
        if (provider := PROVIDERS.get(name)) is None:
            yield f"{prefix}_PROVIDER is {name!r}. It must be one of {', '.join(PROVIDERS)}."
            continue
        if not MODEL_NAME.match(model):
            yield f"{prefix}_PROVIDER is set, so {prefix}_MODEL must name a model, with no spaces."
        if not provider.base_url:
            yield f"{prefix}_PROVIDER is {name}, so {provider.url_setting} must be set."
        if provider.key_setting and not provider.key_optional and not provider.server_key:
            yield f"{prefix}_PROVIDER is {name}, so {provider.key_setting} must be set."


def _providers() -> Iterator[str]:
    for provider in PROVIDERS.values():
        if provider.operator_url and not _is_base_url(provider.operator_url):
            yield (
                f"{provider.url_setting} must be an address such as http://localhost:8080/v1,"
                " with no password, query or /chat/completions."
            )
        if not _KEY.match(provider.server_key):
            yield f"{provider.key_setting} holds a space or a character that no key has."


def _is_base_url(url: str) -> bool:
    try:
        parts = urlsplit(url)
        has_host = bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    extras = parts.username or parts.query or parts.fragment or "/chat/completions" in parts.path
    return parts.scheme in ("http", "https") and has_host and not extras and " " not in url


def _parameters() -> Iterator[str]:
    try:
        parameters = json.loads(settings.MODEL_PARAMETERS)
    except ValueError:
        parameters = None
    if not isinstance(parameters, dict) or not all(
        isinstance(v, dict) for v in parameters.values()
    ):
        yield 'MODEL_PARAMETERS must be JSON such as {"ollama:NAME": {"reasoning_effort": "none"}}.'
        return
    for label, extra in parameters.items():
        try:
            if (exact := ModelChoice.parse(label).label) != label:
                yield f"MODEL_PARAMETERS: write {label!r} as {exact!r}."
        except ValueError as error:
            yield f"MODEL_PARAMETERS: {error}"
        if reserved := [name for name in _OURS if name in extra]:
            yield f"MODEL_PARAMETERS cannot set {', '.join(reserved)}."


def _numbers() -> Iterator[str]:
    for name in ("FIRST_TOKEN_TIMEOUT", "TURN_TIMEOUT"):
        if (seconds := getattr(settings, name)) is not None and not 0 < seconds < math.inf:
            yield f"{name} must be a number of seconds above 0."
    if settings.CONTEXT_WINDOW and settings.CONTEXT_WINDOW < MIN_WINDOW:
        yield f"CONTEXT_WINDOW must be at least {MIN_WINDOW} tokens, or 0 for the provider's own."
    for name in ("USER_DAILY_TURNS", "SITE_DAILY_TURNS"):
        if getattr(settings, name) < 0:
            yield f"{name} must be 0 or more."


def _geocoder() -> Iterator[str]:
    if settings.GEOCODER not in GEOCODERS:
        yield f"GEOCODER is {settings.GEOCODER!r}. It must be one of {', '.join(GEOCODERS)}."
    if settings.GEOCODER_URL and not _is_base_url(settings.GEOCODER_URL):
        yield "GEOCODER_URL must be an address such as https://photon.example.org."
