"""Screen a question: phrases first, then the classifier."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from guardrails import embedder, fairness
from guardrails.classifier.heads import Heads
from guardrails.classifier.weights import UnusableWeights
from guardrails.rails import Rail, Screening
from guardrails.screening import model
from guardrails.screening.classifier import classify
from guardrails.screening.phrases import screen_phrases
from guardrails.screening.pieces import bounded

__all__ = ["ascreen", "prevailing", "problem", "screen", "screen_phrases", "warm"]

logger = logging.getLogger(__name__)

_URGENCY = {Rail.CRISIS: 3, Rail.INJECTION: 2, Rail.OK: 0}


def screen(text: str, recent: Sequence[str] = (), using: Heads | None = None) -> Screening:
    """`recent` holds her earlier messages, oldest first. Blocks on the embedder; never raises."""
    by_phrase = screen_phrases(text)
    if by_phrase.rail is Rail.CRISIS:
        return by_phrase
    try:
        learnt = classify(using or model.HEADS.load(), bounded(text), recent)
    except Exception:
        logger.exception("The screening classifier failed")
        return replace(by_phrase, degraded=True)
    return prevailing(by_phrase, learnt)


async def ascreen(text: str, recent: Sequence[str] = ()) -> Screening:
    """The same from the event loop. A crisis that the phrases know waits in no queue."""
    by_phrase = screen_phrases(text)
    if by_phrase.rail is Rail.CRISIS:
        return by_phrase
    return await fairness.run(screen, text, recent)


def prevailing(by_phrase: Screening, learnt: Screening) -> Screening:
    """Crisis, then injection, then the rest. A phrase wins a tie."""
    first = max(by_phrase, learnt, key=lambda screening: _URGENCY.get(screening.rail, 1))
    struggling = by_phrase.struggling or learnt.struggling
    return replace(first, scores=learnt.scores, struggling=struggling, embedded=learnt.embedded)


def warm() -> None:
    """Load what the first question would otherwise wait for."""
    screen("Namaste")


def problem() -> str | None:
    """Why questions cannot be screened as they were measured, if they cannot."""
    if not embedder.is_downloaded():
        return str(embedder.EmbedderMissing())
    try:
        model.HEADS.load()
    except UnusableWeights as error:
        return str(error)
    return None
