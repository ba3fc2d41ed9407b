"""Screen a question: phrases first, then the classifier."""

import logging
import threading
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from django.conf import settings

from guardrails import embedder, fairness
from guardrails.rails import Rail, Screening
from guardrails.screening import heads
from guardrails.screening.classifier import classify
from guardrails.screening.phrases import screen_phrases
from guardrails.screening.pieces import bounded

__all__ = [
    "ascreen",
    "heads_in_use",
    "operator_heads",
    "prevailing",
    "problem",
    "screen",
    "screen_phrases",
    "warm",
]

logger = logging.getLogger(__name__)

_URGENCY = {Rail.CRISIS: 3, Rail.INJECTION: 2, Rail.OK: 0}
_loading = threading.Lock()


def screen(text: str, recent: Sequence[str] = (), using: heads.Heads | None = None) -> Screening:
    """`recent` holds her earlier messages, oldest first. Blocks on the embedder; never raises."""
    by_phrase = screen_phrases(text)
    if by_phrase.rail is Rail.CRISIS:
        return by_phrase
    try:
        learnt = classify(using or _heads(), bounded(text), recent)
    except Exception:
        logger.exception("The screening classifier failed")
        return replace(by_phrase, degraded=True)
    if prevailing(by_phrase.rail, learnt.rail) is by_phrase.rail:
        return replace(by_phrase, scores=learnt.scores)
    return learnt


async def ascreen(text: str, recent: Sequence[str] = ()) -> Screening:
    """The same from the event loop. A crisis that the phrases know waits in no queue."""
    by_phrase = screen_phrases(text)
    if by_phrase.rail is Rail.CRISIS:
        return by_phrase
    return await fairness.run(screen, text, recent)


def prevailing(by_phrase: Rail, learnt: Rail) -> Rail:
    """Crisis, then injection, then the rest. A phrase wins a tie."""
    return max(by_phrase, learnt, key=lambda rail: _URGENCY.get(rail, 1))


def warm() -> None:
    """Load what the first question would otherwise wait for."""
    screen("Namaste")


def problem() -> str | None:
    """Why questions cannot be screened as they were measured, if they cannot."""
    if not embedder.is_downloaded():
        return str(embedder.EmbedderMissing())
    try:
        _heads()
    except heads.UnusableHeads as error:
        return f"{error} Run `astroagent train_rails`."
    return None


def operator_heads() -> Path:
    return Path(settings.DATA_DIR) / "screening-heads.npz"


def heads_in_use() -> Path:
    return operator_heads() if operator_heads().exists() else heads.SHIPPED


def _heads() -> heads.Heads:
    with _loading:
        return _loaded(heads_in_use())


_loaded = cache(heads.load)
