"""The cues for the care policy that only the reader and the conversation can give."""

from dataclasses import replace

from chat.question.following import points_back
from chat.question.query import EASILY_SET_OFF, Query
from chat.question.question import Question
from chat.question.rules import understand
from chat.question.settling import is_precise
from chat.turn import everyday
from chat.turn.births import Resolution
from chat.turn.events import Turn
from guardrails.care.cues import asked_in, cues_in
from guardrails.policy import Cues
from guardrails.screening.phrases import screen_phrases

_TERSE_WORDS = 4
_TOWN_WORDS = 2
_BID_WORDS = 8
_OF_OUR_TALK = ("again", "sum_up", "remember", "forget", "recall")
_TERMS = ("sign", "star", "varga", "lagna", "nakshatra", "panchang", "limb", "called")
_OF_DAYS = ("muhurta", "today", "outlook")
_OTHER_UNDERTAKINGS = ("topic:career", "topic:money", "topic:love", "topic:study", "topic:travel")


def in_conversation(cues: Cues, turn: Turn, ask: Question, found: Resolution) -> Cues:
    first = ask.queries[0]
    about_it = points_back(turn.text) or first.cues.fit("inherited !span !year !act:remedy")
    is_plain = ask.has_known_subject and not ask.feeling and not cues.sorrow
    # "Match their charts" has no word of asking.
    bids = ask.act in ("match", "pick_day", "almanac", "fact") and _consults(ask)
    wants_a_practice = ask.act == "remedy" and "remedy" in first.cues
    asks = (
        cues.asks
        or wants_a_practice
        or (bids and not cues.sorrow)
        or _asks_tersely(ask, cues, turn)
    )
    is_terse_bid = bids and len(turn.text.split()) <= _BID_WORDS
    is_of_terms = not ask.area and first.cues.any(*_TERMS)
    all_known = not any("stray" in query.cues for query in ask.queries)
    is_calm = not (cues.sorrow or cues.omen or turn.state.gentle_turns)
    is_untroubled = is_calm and everyday.is_untroubled(ask, has_word_of_asking=cues.asks)
    return replace(
        cues,
        asks=asks or (is_calm and everyday.asks_something(ask)),
        everyday=is_untroubled and not screen_phrases(turn.text).struggling,
        unlikely=everyday.unlikely(ask),
        gives_birth=_gives_birth(cues, turn, found),
        plain_question=is_plain and cues.asks and "topic" not in ask.subjects,
        moves_on=ask.has_known_subject or ask.feeling == "glad",
        consults=(asks and _consults(ask)) or bool(found.given and _is_of_events(ask)),
        mid_reading=bool(turn.history and turn.state.people) and not turn.history[-1].private,
        stakes_money=(ask.act, ask.area) == ("decide", "money"),
        picks_day=not found.given and _picks_day(cues, turn.text),
        of_our_talk=first.kind in _OF_OUR_TALK and not ask.choices,
        all_known=all_known,
        only_terms=is_plain and (is_terse_bid or (all_known and is_of_terms)),
        points_back=about_it,
        after_fact=points_back(turn.text) and _last_asked_a_fact(turn),
    )


def _is_of_events(ask: Question) -> bool:
    """Not of her health or peace of mind, where distress is told in the most words."""
    return ask.area not in (None, "wellbeing", "self", "spirit")


def _consults(ask: Question) -> bool:
    first = ask.queries[0]
    is_of_life = first.has_answer and _is_of_events(ask) and not everyday.seeks_a_way_out(ask)
    # A bare "which day?" names no undertaking, and might be asked of anything.
    is_of_days = ask.act == "almanac" or (ask.act == "pick_day" and ask.area == "spirit")
    is_of_a_chart = ask.act == "match" or (is_precise(first) and first.needs_chart)
    is_of_a_chart = is_of_a_chart or first.cues.fit("graha !stray !feeling")
    return not ask.choices and (is_of_life or is_of_days or is_of_a_chart)


def focus_of(story: str) -> str:
    """What a sad story asks, so that "my father died" is not read as a question about family."""
    asked = asked_in(story)
    stands_alone = understand(asked).has_known_subject
    return asked if stands_alone or cues_in(story).sorrow == "grief" else ""


def _asks_tersely(ask: Question, cues: Cues, turn: Turn) -> bool:
    """ "Career 2027" asks with no word of asking, and so does a yes to our offer."""
    first = ask.queries[0]
    if cues.sorrow or cues.parting or cues.reassurance:
        return False
    if ask.feeling:
        return ask.feeling == "glad"
    if first.kind in _OF_OUR_TALK:
        return True
    if first.kind == "more":
        return bool(turn.state.thread.get("onward"))
    if "stray" in first.cues:
        return False
    if first.kind in EASILY_SET_OFF:
        return not turn.state.gentle_turns and len(turn.text.split()) <= _TERSE_WORDS
    return ask.has_known_subject or first.kind in ("greeting", "again")


def _gives_birth(cues: Cues, turn: Turn, found: Resolution) -> bool:
    """Almost any few words look like a town. A cry or a goodbye must not be taken for one."""
    state = turn.state
    if not found.had_details or cues.reassurance == "bare":
        return False
    if cues.language:
        return bool(found.given) or len(turn.text.split()) <= _TOWN_WORDS
    if any(map(str.isdigit, turn.text)):
        return bool(found.given) or not cues.sorrow or cues.asks
    if cues.sorrow or cues.parting or (cues.reassurance and state.gentle_turns):
        return False
    return bool(state.is_asking or found.given) or not (state.gentle_turns or state.confiding)


def _picks_day(cues: Cues, text: str) -> bool:
    """Whether it asks after a day, and for no other undertaking than one already spoken of."""
    queries = understand(asked_in(text) or text).queries
    if any(query.cues.any(*_OTHER_UNDERTAKINGS) for query in queries):
        return False
    # "How is my week?" is a question of its own, unless the operation is named beside it.
    follows = (query for query in queries if cues.operation or "my" not in query.cues)
    return cues.picks_day or any(map(_is_of_days, follows))


def _is_of_days(query: Query) -> bool:
    names_day = query.cues.any("weekday", "date")
    return query.kind in _OF_DAYS or (query.kind in ("panchang", "unknown") and names_day)


def _last_asked_a_fact(turn: Turn) -> bool:
    last = next((past for past in reversed(turn.history) if not points_back(past.question)), None)
    if last is None or last.private:
        return False
    meant = understand(last.question)
    return not meant.subjects & {"topic", "unknown"} and not meant.simple
