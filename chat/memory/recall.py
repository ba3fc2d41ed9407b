"""Keeping memories, and finding the few that bear on a question."""

import datetime as dt

import numpy as np
from channels.db import database_sync_to_async
from django.db.models import QuerySet
from django.utils import timezone

from astroagent.accounts.models import User
from chat.memory.models import Memory
from chat.memory.noticing import is_topic
from chat.voices.interface import Brief
from chat.voices.reader.understanding import understand
from guardrails import embedder

MOST_KEPT = 200
MOST_RECALLED = 3
# Cosine similarity. Questions and unrelated facts about one person score well below this.
_RELEVANT = 0.3


def current(user_id: int, at: dt.datetime) -> QuerySet[Memory]:
    """Her memories, once faded topics have been forgotten."""
    memories = Memory.objects.filter(user_id=user_id)
    memories.filter(is_topic=True, created_at__lt=at - Memory.TOPIC_KEPT_FOR).delete()
    return memories


def keep(user: User, text: str) -> None:
    """Store what she confirmed. Past the limit, the oldest memory makes room."""
    defaults = {"is_topic": is_topic(text), "created_at": timezone.now()}
    user.memories.update_or_create(text=text, defaults=defaults)
    oldest = list(user.memories.values_list("pk", flat=True)[MOST_KEPT:])
    user.memories.filter(pk__in=oldest).delete()


async def is_known(brief: Brief, text: str) -> bool:
    return await Memory.objects.filter(user_id=brief.user_id, text__iexact=text).aexists()


async def memories_for(brief: Brief) -> tuple[str, ...]:
    """Nothing for a greeting or a bare look-up, which her life story would not improve."""
    ask = understand(brief.question, brief.thread)
    if brief.user_id is None or ask.simple or not ask.subjects & {"topic", "unknown"}:
        return ()
    user_id = brief.user_id
    memories = await database_sync_to_async(lambda: list(current(user_id, brief.at)))()
    if not memories or not brief.question or brief.screening.degraded:
        return ()
    stale = [memory for memory in memories if memory.embedder != embedder.EMBEDDER_ID]
    question, *vectors = await embedder.run(
        embedder.embed, [brief.question, *(memory.text for memory in stale)]
    )
    for memory, vector in zip(stale, vectors, strict=True):
        memory.vector, memory.embedder = vector.tobytes(), embedder.EMBEDDER_ID
    await Memory.objects.abulk_update(stale, ["vector", "embedder"])

    def relevance(memory: Memory) -> float:
        similarity = float(np.frombuffer(memory.vector, dtype=np.float32) @ question)
        return similarity * (1 + memory.strength(brief.at)) / 2

    best = sorted(memories, key=relevance, reverse=True)[:MOST_RECALLED]
    return tuple(memory.text for memory in best if relevance(memory) >= _RELEVANT)
