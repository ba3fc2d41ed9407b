"""What a question needs: which size of model, which tools, and what to compute ahead."""

import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path

from chat.providers.wire import Json
from chat.tools.registry import CONCERN, TOOLS
from chat.voices.interface import Brief
from chat.voices.reader.query import noted
from chat.voices.reader.understanding import Ask, understand

_NEEDS = tomllib.loads((Path(__file__).parent / "data/needs.toml").read_text(encoding="utf-8"))
_MOST_AHEAD = 3


def is_simple(brief: Brief) -> bool:
    """Small talk or a definition, with nothing in it that calls for care."""
    delicate = brief.gentle or brief.tender or brief.screening.sensitive
    if not brief.question or brief.newly_given or delicate:
        return False
    ask = _ask(brief)
    return not ask.feeling and (ask.simple or all(q.kind == "term" for q in ask.queries))


def tools_for(brief: Brief, *, names_a_profile: bool = False) -> list[str]:
    ask = _ask(brief)
    wanted = {CONCERN, "propose_memory"}
    if brief.question and "unknown" in ask.subjects:
        wanted |= set(TOOLS)
    elif brief.question and not ask.simple:
        wanted |= set(_NEEDS["usual"])
        wanted |= {name for each in ask.subjects for name in _NEEDS["by_subject"].get(each, ())}
    if names_a_profile or any(q.cues.any(*_NEEDS["other_people_cues"]) for q in ask.queries):
        wanted |= set(_NEEDS["other_people"])
    if brief.subject is None:
        wanted.add("request_birth_details")
    if not brief.may_remember:
        wanted.remove("propose_memory")
    if brief.user_id is None:
        wanted.discard("list_profiles")
    return [name for name in TOOLS if name in wanted]


def calls_ahead(brief: Brief) -> Sequence[tuple[str, Json]]:
    """The calls that the question plainly needs, as (tool, arguments)."""
    calls: list[tuple[str, Json]] = []
    for call in _plain_calls(brief):
        if call not in calls:
            calls.append(call)
    return calls[:_MOST_AHEAD]


def _plain_calls(brief: Brief) -> Iterator[tuple[str, Json]]:
    for query in _ask(brief).queries:
        whose = {"person": "partner"} if query.about_other and brief.partner else {}
        for division in query.cues.numbers("varga"):
            yield "get_varga", {"division": division, **whose}
        if query.kind == "match" and brief.partner:
            yield "match_charts", {"groom": "partner"}
        elif query.kind == "panchang":
            yield "get_panchang", {}
        elif tool := _NEEDS["ahead"].get(query.kind):
            yield tool, whose


def _ask(brief: Brief) -> Ask:
    # The reader's notes are from its own last turn, which may not be the conversation's.
    earlier = understand(brief.history[-1].question).queries[-1] if brief.history else None
    return understand(brief.question, {"last": noted(earlier)} if earlier else {})
