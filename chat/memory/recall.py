"""Keeping memories, and finding the few that bear on a question."""

import datetime as dt
import logging
from collections.abc import Sequence

import numpy as np
from channels.db import database_sync_to_async
from django.db.models import QuerySet
from django.utils import timezone

from astroagent.accounts.models import User
from chat.memory.models import Memory
from chat.memory.noticing import fit_to_keep, is_topic
from chat.memory.relevance import THRESHOLD, Meaning, could_use_memories, relevance
from chat.question.question import Question
from chat.question.rules import understand
from chat.voices.interface import Brief
from guardrails import embedder, fairness

logger = logging.getLogger(__name__)

MOST_KEPT = 200
MOST_RECALLED = 3


def current(user_id: int, at: dt.datetime) -> QuerySet[Memory]:
    """Her memories, once faded topics have been forgotten."""
    memories = Memory.objects.filter(user_id=user_id)
    memories.filter(is_topic=True, created_at__lt=at - Memory.TOPIC_KEPT_FOR).delete()
    return memories


def keep(user: User, text: str) -> bool:
    """Store what she confirmed, if it is fit. Past the limit, the oldest memory makes room."""
    if (fact := fit_to_keep(text)) is None:
        return False
    defaults = {"is_topic": is_topic(fact), "created_at": timezone.now()}
    user.memories.update_or_create(text=fact, defaults=defaults)
    oldest = list(user.memories.values_list("pk", flat=True)[MOST_KEPT:])
    user.memories.filter(pk__in=oldest).delete()
    return True


def forget(user: User, text: str) -> None:
    """Undo `keep`."""
    user.memories.filter(text=fit_to_keep(text) or text).delete()


async def is_known(brief: Brief, text: str) -> bool:
    if brief.user_id is None:
        return False
    return await Memory.objects.filter(user_id=brief.user_id, text__iexact=text).aexists()


async def memories_for(brief: Brief) -> tuple[str, ...]:
    """The few that bear on the question, the most relevant first."""
    user_id = brief.user_id
    if user_id is None or not brief.question:
        return ()
    if not could_use_memories(brief.asked):
        return ()
    memories = await database_sync_to_async(lambda: list(current(user_id, brief.setting.now)))()
    if not memories:
        return ()
    stale = [memory for memory in memories if memory.embedder != embedder.EMBEDDER_ID]
    try:
        found = await fairness.run(
            bearing_on, brief.question, memories, brief.setting.now, brief.asked
        )
    except Exception as error:
        # A reading without memories is better than none.
        logger.error("Memories could not be searched: %s", type(error).__name__)
        return ()
    await Memory.objects.abulk_update(stale, ["vector", "embedder"])
    return found


def bearing_on(
    text: str, memories: Sequence[Memory], at: dt.datetime, question: Question
) -> tuple[str, ...]:
    """Blocks. Gives each memory its vector, if it has none from this embedder."""
    stale = [memory for memory in memories if memory.embedder != embedder.EMBEDDER_ID]
    vectors = embedder.embed([memory.text for memory in stale])
    layers = embedder.embed_layers([text])[0] if question.vector is None else question.vector
    for memory, vector in zip(stale, vectors, strict=True):
        memory.vector, memory.embedder = vector.tobytes(), embedder.EMBEDDER_ID
    asked, scores = Meaning.of(text, layers[embedder.DIMENSIONS :], question), {}
    for memory in memories:
        meaning = Meaning.of(
            memory.text, np.frombuffer(memory.vector, dtype=np.float32), understand(memory.text)
        )
        scores[memory.text] = relevance(asked, meaning, memory.strength(at))
    best = sorted(scores, key=scores.__getitem__, reverse=True)[:MOST_RECALLED]
    return tuple(text for text in best if scores[text] >= THRESHOLD)
