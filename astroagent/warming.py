"""Loading the slow parts before the first question needs them."""

import asyncio
import logging
from functools import cache

from charts.gazetteer import places
from chat.providers import client
from guardrails import embedder
from guardrails.safety import checker
from guardrails.screening import screen

logger = logging.getLogger(__name__)


@cache
def warming() -> "asyncio.Task[bool]":
    """Begun once a process, on the embedder's thread, so that an early question queues behind."""
    return asyncio.ensure_future(embedder.run(_warm))


def _warm() -> bool:
    try:
        for warm in (screen.warm, checker.warm, client.warm, places):
            warm()
    except Exception:
        logger.exception("Warming up failed")
        return False
    return True
