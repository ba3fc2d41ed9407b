"""Loading the slow parts before the first question needs them."""

import asyncio
import datetime as dt
import gc
import logging
from functools import cache

from charts.births.mentions import find_mentions
from charts.gazetteer import places
from chat.providers import client
from chat.question.hearing import hear_question
from guardrails import fairness
from guardrails.safety import checker
from guardrails.screening import screen

logger = logging.getLogger(__name__)


@cache
def warming() -> "asyncio.Task[bool]":
    """Begun once a process, as one job, so that an early question queues behind it."""
    return asyncio.ensure_future(fairness.run(_warm))


def _warm() -> bool:
    try:
        for warm in (screen.warm, checker.warm, client.warm, _hear):
            warm()
    except Exception:
        logger.exception("Warming up failed")
        return False
    # What is loaded stays for good. Walking it again would stall every stream for half a second.
    gc.freeze()
    return True


def _hear() -> None:
    hear_question("When will I get a job?", {})
    find_mentions("Born 14 Aug 1995, 9:30am, Mumbai", places(), today=dt.date.max)
