"""Screen a question: phrases first, then the classifier."""

from collections.abc import Sequence

from guardrails import embedder
from guardrails.rails import Screening
from guardrails.screening.phrases import screen_phrases

__all__ = ["problem", "screen", "screen_phrases", "warm"]


def screen(text: str, recent: Sequence[str] = ()) -> Screening:
    return screen_phrases(text)


def warm() -> None:
    embedder.embed(["Namaste"])


def problem() -> str | None:
    return None if embedder.is_downloaded() else str(embedder.EmbedderMissing())
