"""From a message to its Question."""

from collections.abc import Mapping
from typing import Any

from chat.question.question import Question
from chat.question.rules import understand


def hear_question(text: str, thread: Mapping[str, Any]) -> Question:
    """`thread` holds the notes of the turn before. Blocks."""
    return understand(text, thread)
