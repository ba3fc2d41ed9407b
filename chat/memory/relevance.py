"""How much a memory bears on a question."""

from dataclasses import dataclass
from typing import Self

from charts.language.detection import detect_language
from chat.memory.noticing import areas_named
from chat.question.question import Question
from chat.question.settling import by_rules_alone
from guardrails.embedder import Vectors

THRESHOLD = 0.4  # measured on chat/tests/data/recall.toml; see docs/memory.md
_SAME_AREA = 0.75  # high enough that a topic passes until it is forgotten
# These ask about the last reply, and say nothing of their own.
_BARE = ("more", "why", "disagree")


@dataclass(frozen=True, slots=True)
class Meaning:
    areas: frozenset[str]  # parts of life: career, love, family...
    vector: Vectors | None

    @classmethod
    def of(cls, text: str, vector: Vectors, heard: Question) -> Self:
        # The embedder cannot read Hinglish: it finds any two such sentences alike.
        legible = detect_language(text, "en") != "hinglish"
        return cls(_areas(heard) | areas_named(text), vector if legible else None)


def could_use_memories(ask: Question) -> bool:
    """Not a greeting or a bare look-up, which her life story would not improve."""
    if all(query.kind in _BARE for query in ask.queries):
        return False
    return bool(_areas(ask) or ask.subjects & {"topic", "unknown"})


def relevance(question: Meaning, memory: Meaning, strength: float) -> float:
    """`strength` falls from 1 towards 0 as a topic fades, which at most halves the score."""
    likeness = 0.0
    if question.vector is not None and memory.vector is not None:
        likeness = max(0.0, float(question.vector @ memory.vector))
    if question.areas & memory.areas:
        likeness = _SAME_AREA + (1 - _SAME_AREA) * likeness
    return likeness * (1 + strength) / 2


def _areas(ask: Question) -> frozenset[str]:
    # Every memory is about her, so "self" tells none from another.
    queries = (query if query.area else by_rules_alone(query) for query in ask.queries)
    return frozenset(area for query in queries for area in query.cues.values("area")) - {"self"}
