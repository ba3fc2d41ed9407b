"""The router: which models may speak in this turn, in which order, and on whose key."""

import asyncio
import time
from functools import partial

from channels.db import database_sync_to_async

from chat.providers import allowance
from chat.providers.choice import ModelChoice
from chat.providers.health import health_of
from chat.providers.routing import pick_for, pick_on_server, role_endpoint
from chat.voices.interface import Brief, Lineup
from chat.voices.model.budget import MAIN, SMALL
from chat.voices.model.needs import is_simple
from chat.voices.model.voice import ModelVoice
from guardrails import fairness


async def lineup(brief: Brief, choice: ModelChoice | None = None, *, only: bool = False) -> Lineup:
    """With `only`, or with no user, the operator is asking: any model goes, with no allowance."""
    user_id = None if only else brief.user_id
    if user_id is None:
        pick = pick_on_server(choice)
    else:
        pick = await database_sync_to_async(pick_for)(user_id, choice)

    small = None
    if pick.usual and not only and (small := role_endpoint("small")):
        small = small if await fairness.run(is_simple, brief) else None
    fallback = role_endpoint("fallback") if pick.fallback and not only else None

    voices, skipped = [], pick.skipped
    endpoints = dict.fromkeys(each for each in (small, pick.endpoint, fallback) if each)
    deadline = time.monotonic() + max((each.provider.turn_seconds for each in endpoints), default=0)
    for endpoint in endpoints:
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
