"""The circuit breaker, and habits seen in a model. Both are in the cache, which workers share."""

import hashlib
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal, get_args

from django.core.cache import cache

from chat.providers.catalogue import Endpoint
from chat.providers.faults import Outage

logger = logging.getLogger(__name__)

FAILURES_TO_OPEN = 3
OPEN_SECONDS = 60
# Outlasts the pause, so that one more failure after it opens the breaker again.
COUNT_SECONDS = 300
HABIT_SECONDS = 3600

# A model that thinks aloud ends its reasoning with a closing tag, and sends no opening one.
Habit = Literal["refuses_tools", "tools_or_reasoning", "thinks_aloud"]


@dataclass(frozen=True, slots=True)
class Health:
    broken: str = ""  # why the breaker is open
    habits: frozenset[Habit] = frozenset()


@contextmanager
def _cache_optional() -> Iterator[None]:
    try:
        yield
    except Exception:
        # A cache that is away must not cost anyone a reading.
        logger.warning("A provider's health could not be read or stored")


def _key(name: str, endpoint: Endpoint, scope: Outage = "model") -> str:
    model = hashlib.sha256(endpoint.model.encode()).hexdigest()[:16] if scope == "model" else ""
    return f"{name}:{endpoint.account}:{model}"


def _both(name: str, endpoint: Endpoint) -> list[str]:
    return [_key(name, endpoint, "account"), _key(name, endpoint)]


def health_of(endpoint: Endpoint) -> Health:
    breakers = _both("breaker", endpoint)
    habits = {_key(habit, endpoint): habit for habit in get_args(Habit)}
    found = {}
    with _cache_optional():
        found = cache.get_many([*breakers, *habits])
    broken = next((found[key] for key in breakers if key in found), "")
    return Health(broken, frozenset(habit for key, habit in habits.items() if key in found))


def note_habit(endpoint: Endpoint, habit: Habit) -> None:
    with _cache_optional():
        cache.set(_key(habit, endpoint), True, HABIT_SECONDS)


def note_failure(endpoint: Endpoint, reason: str, scope: Outage = "account") -> None:
    count = _key("failures", endpoint, scope)
    with _cache_optional():
        cache.add(count, 0, COUNT_SECONDS)
        if cache.incr(count) >= FAILURES_TO_OPEN:
            cache.set(_key("breaker", endpoint, scope), reason, OPEN_SECONDS)
        cache.touch(count, COUNT_SECONDS)


def note_success(endpoint: Endpoint) -> None:
    with _cache_optional():
        cache.delete_many([*_both("failures", endpoint), *_both("breaker", endpoint)])
