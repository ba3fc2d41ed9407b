"""The circuit breaker, and habits seen in a model. Both are in the cache, which workers share."""

import hashlib
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

from django.core.cache import cache

from chat.providers.catalogue import Endpoint

logger = logging.getLogger(__name__)

FAILURES_TO_OPEN = 3
OPEN_SECONDS = 60
# Outlasts the pause, so that one more failure after it opens the breaker again.
COUNT_SECONDS = 300
HABIT_SECONDS = 3600

Habit = Literal["refuses_tools", "thinks_aloud"]


@dataclass(frozen=True, slots=True)
class Health:
    broken: str = ""  # why the breaker is open
    refuses_tools: bool = False
    thinks_aloud: bool = False  # its reasoning has a closing tag and no opening one


@contextmanager
def _cache_optional() -> Iterator[None]:
    try:
        yield
    except Exception:
        # A cache that is away must not cost anyone a reading.
        logger.warning("A provider's health could not be read or stored")


def _habit_key(endpoint: Endpoint, habit: Habit) -> str:
    return f"{habit}:{endpoint.account}:{hashlib.sha256(endpoint.model.encode()).hexdigest()[:16]}"


def health_of(endpoint: Endpoint) -> Health:
    broken = f"breaker:{endpoint.account}"
    tools, thinks = _habit_key(endpoint, "refuses_tools"), _habit_key(endpoint, "thinks_aloud")
    found = {}
    with _cache_optional():
        found = cache.get_many([broken, tools, thinks])
    return Health(found.get(broken, ""), tools in found, thinks in found)


def note_habit(endpoint: Endpoint, habit: Habit) -> None:
    with _cache_optional():
        cache.set(_habit_key(endpoint, habit), True, HABIT_SECONDS)


def note_failure(endpoint: Endpoint, reason: str) -> None:
    count = f"failures:{endpoint.account}"
    with _cache_optional():
        cache.add(count, 0, COUNT_SECONDS)
        if cache.incr(count) >= FAILURES_TO_OPEN:
            cache.set(f"breaker:{endpoint.account}", reason, OPEN_SECONDS)
        cache.touch(count, COUNT_SECONDS)


def note_success(endpoint: Endpoint) -> None:
    with _cache_optional():
        cache.delete_many([f"failures:{endpoint.account}", f"breaker:{endpoint.account}"])
