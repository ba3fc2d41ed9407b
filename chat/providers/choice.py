"""Naming a model, and which models a user may name."""

import re
from dataclasses import dataclass
from typing import Self

from django.conf import settings
from django.utils.translation import gettext as _

from astroagent.accounts.models import User
from chat.providers.catalogue import PROVIDERS, Provider
from chat.providers.models import Connection

MODEL_NAME = re.compile(r"\A[!-~]{1,150}\Z")


@dataclass(frozen=True, slots=True)
class ModelChoice:
    provider: str
    model: str

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read "provider:model" or "reader". Anything else raises ValueError, with the cause."""
        provider, _colon, model = (part.strip() for part in text.partition(":"))
        provider = provider.lower()
        if provider == "reader" and not model:
            return cls("reader", "")
        if provider not in PROVIDERS:
            raise ValueError(f"{provider[:40]!r} is not a provider. Use {', '.join(PROVIDERS)}.")
        if not MODEL_NAME.match(model):
            raise ValueError(f"Give a model's name, with no spaces, as in {provider}:NAME.")
        return cls(provider, model)

    @property
    def label(self) -> str:
        """The text that `parse` reads."""
        return f"{self.provider}:{self.model}" if self.model else self.provider

    @property
    def title(self) -> str:
        """A model's name for people."""
        return f"{self.model} · {PROVIDERS[self.provider].label}"


READER = ModelChoice("reader", "")


def role(name: str) -> ModelChoice | None:
    """The operator's model for "default", "small", "fallback", "eval", "sweep" or "judge"."""
    provider, model = settings.MODEL_ROLES[name]
    return ModelChoice(provider, model) if provider in PROVIDERS and model else None


def server_choices() -> list[ModelChoice]:
    """The only models that a user may run on the server's keys."""
    roles = (role(name) for name in ("default", "small", "fallback"))
    return list(dict.fromkeys(choice for choice in roles if choice))


def open_providers() -> list[Provider]:
    """Those that a user may set up for herself. The operator's machines need to be configured."""
    in_use = {choice.provider for choice in server_choices()}
    return [
        provider
        for provider in PROVIDERS.values()
        if not provider.url_setting or provider.operator_url or provider.name in in_use
    ]


def options_for(user: User) -> list[tuple[str, str]]:
    """(value, label) for the chat's selector. The empty value follows her account's setting."""
    connections = Connection.objects.usable_by(user.pk).exclude(model="").defer("listing")
    own = [ModelChoice(each.provider, each.model) for each in connections]
    offered = {provider.name for provider in open_providers()}
    models = [
        (choice.label, choice.title)
        for choice in dict.fromkeys([*own, *server_choices()])
        if choice.provider in offered
    ]
    return [("", _("My usual model")), *models, (READER.label, _("The reader only"))]
