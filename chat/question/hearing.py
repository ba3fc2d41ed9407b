"""From a message to its Question: the heads choose what is asked, and the rules fill it in."""

import logging
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from charts.language.spelling import normalise
from chat.question import offers
from chat.question.cues import Cues, cues_of
from chat.question.explaining import with_explanation
from chat.question.labels import ACT_OF, SAME
from chat.question.meaning import Meaning
from chat.question.model import HEADS
from chat.question.parts import asking_parts
from chat.question.query import Query, recalled
from chat.question.question import Question
from chat.question.rules import MAX_QUERIES, understand
from chat.question.sensing import Before, Embedded, meanings_of
from chat.question.settling import (
    Around,
    by_rules_alone,
    is_exact,
    is_precise,
    labelled,
    likeliest,
    settled,
)
from chat.question.words import hear

logger = logging.getLogger(__name__)

# We ask which she meant when the reply would suit less than this share of what she may mean.
_SURE_ENOUGH = 0.5
_CLEAR = 0.7
_SPELT_OUT_WORDS, _WORDS_OF_A_STORY = 9, 18
_WORTH_OFFERING = 0.06
# Each of these gives a lean, its reasons and its dates, so one answers much of another.
_ALIKE = frozenset({"reading", "outlook", "when", "decide", "remedy"})
_COUNSEL = frozenset({"reading", "outlook", "timing", "decide", "overview", "share"})
_GIVES_WAY = {
    "parents_prayer": "act:remedy inherited matter !matter:parenting !matter:exams",
    "wearing_a_gem": "how_kept gem",
}


def hear_question(
    text: str,
    thread: Mapping[str, Any],
    embedded: Embedded | None = None,
    *,
    message: str = "",
    wary: bool = False,
) -> Question:
    """`thread` holds the notes of the turn before, and `embedded` screening's vectors. Blocks.

    `message` is the one that `text` is left of, once its birth details are taken out. When we are
    `wary`, as after words of distress, vague words are not taken for a question.
    """
    if chosen := offers.chosen(text, thread):
        return chosen
    ruled, parts = understand(text, thread), asking_parts(text)
    last = recalled(thread.get("last"))
    matter = next(iter(last.cues.values("matter")), "") if last else ""
    before = Before(last.act if last else "", matter, tuple(thread.get("story", ())))
    try:
        meanings = _meanings(text, parts, message, embedded or {}, before)
    except Exception:
        logger.exception("The question heads failed")
        return replace(ruled, queries=tuple(map(by_rules_alone, ruled.queries)))

    first = meanings[0] = meanings[0].after(matter)
    by_rules = replace(ruled, queries=tuple(labelled(query, first) for query in ruled.queries))
    around = Around(cues_of(hear(text)), last)
    is_vague = not ruled.has_known_subject or ruled.queries[0].is_remark
    is_noise = around.story.is_blank and not first.area and max(first.moves.values()) < _CLEAR
    if (
        is_noise
        or is_exact(ruled, first, text)
        or (wary and is_vague and not _is_clear(first, text))
    ):
        heard = by_rules
    elif len(parts) > 1 or not (choices := _choices(parts[0], first, around)):
        heard = Question(_each_part(parts, meanings, around), ruled.feeling)
    elif (not first.area or next(iter(first.moves)) == "fact") and all(
        map(is_precise, ruled.queries)
    ):
        heard = by_rules
    else:
        heard = Question(choices[:1], ruled.feeling, choices)
    follows = around.last and ruled.queries != understand(text).queries
    heard = with_explanation(heard, text, SAME if follows else next(iter(meanings[0].acts)), last)
    if heard.queries[0].kind in ("again", "thanks") and "sum_up" in around.story:
        heard = Question((Query("sum_up", Cues(("briefly",))),))  # "sum up in two lines"
    earlier = thread.get("said", "") if heard.queries[0].kind == "again" else ""
    vector = (embedded or {}).get(normalise(message or text))
    concern = _concern(heard.queries[0], first)
    return replace(heard, concern=concern, earlier=earlier, vector=vector, meaning=first)


def _concern(query: Query, meaning: Meaning) -> str:
    """Nothing, where its stock answer would lose the matter or the gem that she is following up."""
    pattern = _GIVES_WAY.get(meaning.concern)
    return "" if pattern and query.cues.fit(pattern) else meaning.concern


def _meanings(
    text: str, parts: list[str], message: str, embedded: Embedded, before: Before
) -> list[Meaning]:
    """The heads have learnt whole messages, birth details and all, and one is embedded already."""
    if message and len(in_message := asking_parts(message)) == len(parts):
        meanings = meanings_of(HEADS.load(), message, in_message, embedded, before)
        if len(message.split()) > _WORDS_OF_A_STORY or not meanings[0].area:
            # Birth details blur or drown a question, and cutting them out can tear a story.
            alone = meanings_of(HEADS.load(), text, parts, embedded, before)
            meanings = [*map(Meaning.blended, meanings, alone)]
        if next(iter(meanings[0].moves)) != "talk.birth":
            return meanings
    return meanings_of(HEADS.load(), text, parts, embedded, before)


def _is_clear(meaning: Meaning, text: str) -> bool:
    """Whether it names a part of life, asks of the conversation itself, or is a whole question."""
    move, likelihood = next(iter(meaning.moves.items()))
    if move in _ALIKE and meaning.area not in ("", "wellbeing", "self", "spirit"):
        likelihood = sum(meaning.acts[act] for act in _ALIKE)
    is_spelt_out = "?" in text and len(text.split()) >= _SPELT_OUT_WORDS
    return likelihood >= _CLEAR and bool(meaning.area or move.startswith("talk.") or is_spelt_out)


def _each_part(parts: list[str], meanings: list[Meaning], around: Around) -> tuple[Query, ...]:
    """A later part follows the one before it, as a later message would."""
    found: list[Query] = []
    for part, meaning in zip(parts, meanings, strict=True):
        for query in settled(part, meaning, around):
            if not any(_covers(earlier, query) for earlier in found):
                found.append(query)
        around = Around(cues_of([]), found[-1], within_message=True)
    asking = [query for query in found if query.act not in ("talk", "share")]
    return tuple(asking or found[:1])[:MAX_QUERIES]


def _covers(earlier: Query, later: Query) -> bool:
    if later.kind == "term" and earlier.subject != "term" and later.cues.any("i", "my"):
        return True
    if later.kind == "unknown":
        return earlier.kind == "unknown"
    if {earlier.kind, later.kind} <= _COUNSEL:
        return later.area in (None, earlier.area) and later.kind in (earlier.kind, "reading")
    return earlier.kind == later.kind and set(later.cues.tags) <= set(earlier.cues.tags)


def _choices(part: str, meaning: Meaning, around: Around) -> tuple[Query, ...]:
    act = ACT_OF[likeliest(meaning, around)]
    suited = _ALIKE if act in _ALIKE else {act}
    if sum(meaning.acts[each] for each in {*suited, SAME}) >= _SURE_ENOUGH:
        return ()
    likely = [move for move, p in meaning.moves.items() if p >= _WORTH_OFFERING]
    likely = [move for move in likely if move != SAME or around.last]
    queries = (settled(part, meaning, around, move)[0] for move in likely)
    return offers.worth_offering(queries)
