"""The cues for the care policy that only the reader and the conversation can give."""

from dataclasses import replace

from chat.events import Turn
from chat.resolving import Resolution
from chat.voices.reader.following import points_back
from chat.voices.reader.query import EASILY_SET_OFF, Query
from chat.voices.reader.understanding import Ask, understand
from guardrails.care.cues import asked_in, cues_in
from guardrails.policy import Cues

_TERSE_WORDS = 4
_TOWN_WORDS = 2
_OF_DAYS = ("muhurta", "today", "outlook")
_OTHER_UNDERTAKINGS = ("topic:career", "topic:money", "topic:love", "topic:study", "topic:travel")


def in_conversation(cues: Cues, turn: Turn, found: Resolution) -> Cues:
    ask = understand(turn.text, turn.state.thread)
    about_it = points_back(turn.text)
    is_plain = ask.has_known_subject and not ask.feeling and not cues.sorrow
    return replace(
        cues,
        asks=cues.asks or _asks_tersely(ask, cues, turn),
        gives_birth=_gives_birth(cues, turn.text, found),
        plain_question=is_plain and cues.asks and "topic" not in ask.subjects,
        picks_day=any(map(_picks_day, understand(asked_in(turn.text) or turn.text).queries)),
        points_back=about_it,
        after_fact=about_it and _last_asked_a_fact(turn),
    )


def focus_of(story: str) -> str:
    """What a sad story asks, so that "my father died" is not read as a question about family."""
    asked = asked_in(story)
    stands_alone = understand(asked).has_known_subject
    return asked if stands_alone or cues_in(story).sorrow == "grief" else ""


def _asks_tersely(ask: Ask, cues: Cues, turn: Turn) -> bool:
    """ "Career 2027" asks with no word of asking, and so does a yes to our offer."""
    first = ask.queries[0]
    if cues.sorrow or cues.parting or cues.reassurance:
        return False
    if ask.feeling:
        return ask.feeling == "glad"
    if first.kind == "more":
        return bool(turn.state.thread.get("onward"))
    if "stray" in first.cues:
        return False
    if first.kind in EASILY_SET_OFF:
        return not turn.state.gentle_turns and len(turn.text.split()) <= _TERSE_WORDS
    return ask.has_known_subject or first.kind in ("greeting", "again")


def _gives_birth(cues: Cues, text: str, found: Resolution) -> bool:
    """While we wait for a town, any few words look like one. A cry must not be taken for it."""
    if found.given or not found.had_details:
        return found.had_details
    if cues.language:
        return len(text.split()) <= _TOWN_WORDS
    return not cues.sorrow or cues.asks


def _picks_day(query: Query) -> bool:
    names_day = query.cues.any("weekday", "date", "day", "good_time")
    of_days = query.kind in _OF_DAYS or (query.kind in ("panchang", "unknown") and names_day)
    return of_days and not query.cues.any(*_OTHER_UNDERTAKINGS)


def _last_asked_a_fact(turn: Turn) -> bool:
    last = next((past for past in reversed(turn.history) if not points_back(past.question)), None)
    if last is None or last.private:
        return False
    meant = understand(last.question)
    return not meant.subjects & {"topic", "unknown"} and not meant.simple
