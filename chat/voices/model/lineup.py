"""The router: which models may speak in this turn, in which order, and on whose key."""

import asyncio
import time
from dataclasses import dataclass, replace
from functools import partial

from channels.db import database_sync_to_async
from django.conf import settings

from chat.providers import allowance
from chat.providers.catalogue import Endpoint, server_endpoint
from chat.providers.choice import READER, ModelChoice, open_providers, role, server_choices
from chat.providers.health import health_of
from chat.providers.models import Connection, Preference
from chat.voices.interface import Brief, Lineup
from chat.voices.model.budget import MAIN, SMALL
from chat.voices.model.needs import is_simple
from chat.voices.model.voice import ModelVoice
from guardrails import fairness


@dataclass(frozen=True, slots=True)
class Pick:
    endpoint: Endpoint | None = None
    usual: bool = False  # the server's default, which the small model may stand in for
    fallback: bool = False  # whether the server's fallback model may follow
    skipped: str = ""


async def lineup(brief: Brief, choice: ModelChoice | None = None, *, only: bool = False) -> Lineup:
    """With `only`, or with no user, the operator is asking: any model goes, with no allowance."""
    user_id = None if only else brief.user_id
    if user_id is None:
        pick = _on_server(choice)
    else:
        pick = await database_sync_to_async(_for_user)(user_id, choice)

    small = None
    if pick.usual and not only and (small := _role_endpoint("small")):
        small = small if await fairness.run(is_simple, brief) else None
    fallback = _role_endpoint("fallback") if pick.fallback and not only else None

    voices, skipped = [], pick.skipped
    deadline = time.monotonic() + settings.TURN_TIMEOUT
    for endpoint in dict.fromkeys(each for each in (small, pick.endpoint, fallback) if each):
        health = await asyncio.to_thread(health_of, endpoint)
        if not health.broken:
            budget = SMALL if endpoint is small else MAIN
            voices.append(ModelVoice(brief, endpoint, budget, deadline, health))
        elif endpoint == pick.endpoint:
            skipped = health.broken

    if user_id is not None and not await _afford(user_id, voices):
        voices = [voice for voice in voices if voice.endpoint.own_key]
        skipped = skipped or ("" if voices else "allowance")
    if not voices:
        return Lineup(skipped=skipped)
    if voices[0].endpoint is small:
        return Lineup(tuple(voices), "small")
    return Lineup(tuple(voices), "main", skipped)


async def _afford(user_id: int, voices: list[ModelVoice]) -> bool:
    """Whether the allowances cover the voices on the server's keys. A turn is counted once."""
    on_server = [voice for voice in voices if not voice.endpoint.own_key]
    if not on_server:
        return True
    take_turn = partial(database_sync_to_async(allowance.take_turn), user_id)
    if on_server[0] is voices[0]:
        return bool(await take_turn())
    # Behind her own key, the fallback costs her nothing unless it is called.
    on_server[0].admit = take_turn
    return bool(await database_sync_to_async(allowance.turns_left)(user_id))


def _role_endpoint(name: str) -> Endpoint | None:
    choice = role(name)
    return server_endpoint(choice.provider, choice.model) if choice else None


def _on_server(choice: ModelChoice | None) -> Pick:
    if choice == READER:
        return Pick()
    if choice:
        return Pick(server_endpoint(choice.provider, choice.model), fallback=True)
    default = _role_endpoint("default")
    return Pick(default, usual=True, fallback=True) if default else Pick()


def _for_user(user_id: int, choice: ModelChoice | None) -> Pick:
    preference = Preference.objects.filter(user=user_id).first() or Preference()
    provider = choice.provider if choice else preference.provider
    if provider in ("", READER.provider):
        return _on_server(READER if provider else None)

    connection = None
    if any(each.name == provider for each in open_providers()):
        hers = Connection.objects.usable_by(user_id).filter(provider=provider)
        connection = hers.defer("listing").first()
    if choice in server_choices() and not (connection and choice.model == connection.model):
        agreed = preference.allow_fallback or not preference.provider
        return replace(_on_server(choice), fallback=agreed)

    model = choice.model if choice else connection.model if connection else ""
    endpoint = connection.endpoint(model) if connection else None
    if endpoint and model:
        return Pick(endpoint, fallback=preference.allow_fallback)
    withdrawn = choice and any(each.provider == provider for each in server_choices())
    skipped = "unknown_model" if endpoint or (withdrawn and not connection) else "bad_key"
    return Pick(fallback=preference.allow_fallback, skipped=skipped)
