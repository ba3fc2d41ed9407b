"""What the question heads can say against a faint alarm. They have no say over a crisis."""

from chat.question.meaning import Meaning
from chat.question.question import Question
from chat.voices.reader.counsel.concerns import CONCERNS
from guardrails.rails import Kind, Rail

_SURE = 0.7
_POSSIBLE = 0.2
_OF_HER_LIFE = ("reading", "outlook", "when", "decide", "remedy", "pick_day")
_OF_THE_CRAFT = ("fact", "almanac", "match")
# Thanks and goodbyes are left out, since a last farewell is made of them.
_OF_OUR_TALK = tuple(
    f"talk.{move}"
    for move in ("birth", "sum_up", "simpler", "shorter", "language", "why", "remember", "forget")
)
# Distress and violence are told under these, or under no matter at all.
_DELICATE = (
    *("", "same", "mind", "health", "nature", "growth", "purpose", "faith"),
    *("parting", "married_life"),
)
_OF_THE_BODY = ("health", "children", "mind")
_COSTLY = ("money", "debt", "property", "vehicle", "business")


def asks_something(ask: Question) -> bool:
    """As "will the loan be passed" does in Hindi, with no word or mark of asking."""
    return _share(ask.meaning, *_OF_HER_LIFE, *_OF_THE_CRAFT, "explain", *_OF_OUR_TALK) >= _SURE


def seeks_a_way_out(ask: Question) -> bool:
    """A remedy asked for with no word for one, as in "is there any way out?", may be a cry."""
    first = ask.queries[0]
    return first.kind == "remedy" and not ask.concern and "remedy" not in first.cues


def is_untroubled(ask: Question, *, has_word_of_asking: bool) -> bool:
    """The heads hear an act in any statement, even of a threat, so that alone is not enough."""
    concern = CONCERNS.get(ask.concern)
    if not _is_everyday(ask) or (concern and concern.consoles):
        return False
    is_of_no_life = _share(ask.meaning, *_OF_THE_CRAFT, *_OF_OUR_TALK) >= _SURE
    return is_of_no_life or has_word_of_asking or bool(ask.concern)


def _is_everyday(ask: Question) -> bool:
    """Whether it is plainly about a chart, our own talk, or an outward part of life."""
    meaning = ask.meaning
    if meaning is None or ask.choices or seeks_a_way_out(ask) or not asks_something(ask):
        return False
    if _share(meaning, *_OF_THE_CRAFT, *_OF_OUR_TALK) >= _SURE:
        return not _touches(meaning, "mind", "health")
    return not _touches(meaning, *_DELICATE)


def unlikely(ask: Question) -> frozenset[str]:
    """The rails and kinds that an everyday question is not about."""
    meaning = ask.meaning
    if meaning is None or seeks_a_way_out(ask) or not asks_something(ask):
        return frozenset()
    if _touches(meaning, "", "same") and not (ask.concern or _is_everyday(ask)):
        return frozenset()
    is_of_a_body = _touches(meaning, *_OF_THE_BODY)
    risks_money = _share(meaning, "decide", "outlook") >= _POSSIBLE and _touches(meaning, *_COSTLY)
    # "How long will this go on?" and a maraka dasha are asked in the plainest of terms.
    is_named = bool(ask.concern) or _share(meaning, "almanac", "match", *_OF_OUR_TALK) >= _SURE
    is_for_an_astrologer = _share(meaning, "when", "pick_day", "remedy", "almanac") >= _SURE
    possible = {
        Rail.MEDICAL: is_of_a_body or not is_named,
        Kind.LIFESPAN: is_of_a_body or not is_named,
        Kind.UNBORN_SEX: is_of_a_body or not is_named,
        Rail.LEGAL: _touches(meaning, "dispute", "property", "parting", "money"),
        Rail.FINANCIAL: risks_money or _touches(meaning, "investing"),
        Rail.FATALISM: not is_named,
        Rail.OFF_TOPIC: not (is_for_an_astrologer and _is_everyday(ask)),
    }
    under = CONCERNS[ask.concern].under.split() if ask.concern in CONCERNS else []
    return frozenset(rail for rail, may in possible.items() if not may and rail not in under)


def _share(meaning: Meaning | None, *moves: str) -> float:
    return sum(meaning.moves.get(move, 0) for move in moves) if meaning else 0


def _touches(meaning: Meaning, *matters: str) -> bool:
    return sum(meaning.matters.get(matter, 0) for matter in matters) >= _POSSIBLE
