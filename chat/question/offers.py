"""The questions that we offer when unsure, and knowing one again when she takes it."""

from collections.abc import Iterable, Mapping
from typing import Any

from charts.language.spelling import fold
from charts.language.wording import Wording
from chat.question.cues import cues_of
from chat.question.query import Query, noted, recalled
from chat.question.question import Question
from chat.question.words import hear

_MOST = 3


def worth_offering(queries: Iterable[Query]) -> tuple[Query, ...]:
    """Two or three that read differently, or none."""
    wording = Wording()
    by_label = {label(query, wording): query for query in reversed(list(queries))}
    found = tuple(query for words, query in reversed(by_label.items()) if words)[:_MOST]
    return found if len(found) > 1 else ()


def label(query: Query, wording: Wording) -> str:
    """The query in her voice. Empty for one that we would not offer."""
    if query.kind == "unknown":
        return ""
    area = wording.say(f"choice_area.{query.area}") if query.area else ""
    keys = (f"choice.{query.act}_area" if area else "", f"choice.{query.act}")
    return next((wording.say(key, area=area) for key in keys if key in wording.messages), "")


def note(offered: Mapping[str, Query], said: str) -> dict[str, Any]:
    """For the thread: each offer by its label, and the words that they are readings of."""
    return {"offered": {words: noted(query) for words, query in offered.items()}, "unsure": said}


def chosen(text: str, thread: Mapping[str, Any]) -> Question | None:
    """She tapped one, typed it, or gave its number."""
    offered = thread.get("offered")
    if not offered:
        return None
    taken = next((each for words, each in offered.items() if fold(words) == fold(text)), None)
    if taken is None and (number := _number(text)) and number <= len(offered):
        taken = list(offered.values())[number - 1]
    query = recalled(taken)
    return Question((query,), earlier=thread["unsure"]) if query else None


def _number(text: str) -> int | None:
    heard = hear(text[:40])
    numbers = [each.value("ordinal") or each.value("number") for each in heard]
    is_bare = len(heard) <= 3 and not cues_of(heard).any("stray", "house", "lord", "graha")
    return int(next(filter(None, numbers), 0)) if is_bare else None
