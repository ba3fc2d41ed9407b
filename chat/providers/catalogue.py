"""The providers that we know, and all that a call to one of their models needs."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from django.conf import settings

from charts.language.messages import read

MIN_WINDOW = 2048  # tokens; the rules and one chart need over half of it
_SILENCE_SECONDS, _TURN_SECONDS = 30, 120


@dataclass(frozen=True, slots=True)
class Provider:
    name: str
    label: str
    window: int
    url: str = ""
    url_setting: str = ""
    key_setting: str = ""  # empty where it takes no key
    key_optional: bool = False  # for the operator; a user always needs one of her own
    key_path: str = ""
    limit_field: str = "max_tokens"
    loading: int = 0  # seconds more, for a machine that must load a model and read the prompt

    @property
    def silence_seconds(self) -> float:
        return settings.FIRST_TOKEN_TIMEOUT or _SILENCE_SECONDS

    @property
    def first_token_seconds(self) -> float:
        return settings.FIRST_TOKEN_TIMEOUT or _SILENCE_SECONDS + self.loading

    @property
    def turn_seconds(self) -> float:
        return settings.TURN_TIMEOUT or _TURN_SECONDS + 2 * self.loading

    @property
    def operator_url(self) -> str:
        return getattr(settings, self.url_setting) if self.url_setting else ""

    @property
    def base_url(self) -> str:
        return self.operator_url or self.url

    @property
    def server_key(self) -> str:
        keys: dict[str, str] = settings.PROVIDER_KEYS
        return keys.get(self.name, "")


_DATA = read(Path(__file__).parent / "data/providers.toml")
PROVIDERS = {name: Provider(name, **entry) for name, entry in _DATA.items()}


@dataclass(frozen=True, slots=True)
class Endpoint:
    """A model, with the key for its provider."""

    provider: Provider
    model: str
    key: str = field(repr=False)
    window: int
    own_key: bool = False  # the user pays, so no allowance applies

    @property
    def label(self) -> str:
        return f"{self.provider.name}:{self.model}"

    @property
    def account(self) -> str:
        """Stands for the provider and key, without revealing the key."""
        return hashlib.sha256(f"{self.provider.name}:{self.key}".encode()).hexdigest()[:32]

    @property
    def parameters(self) -> Mapping[str, Any]:
        extra: Mapping[str, Any] = json.loads(settings.MODEL_PARAMETERS).get(self.label, {})
        return extra


def server_endpoint(provider_name: str, model: str) -> Endpoint:
    provider = PROVIDERS[provider_name]
    window = settings.CONTEXT_WINDOW or provider.window
    return Endpoint(provider, model, provider.server_key, window)
