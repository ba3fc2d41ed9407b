"""What a question needs: which size of model, which tools, and what to compute ahead."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from charts.language.messages import read
from charts.person import may_stand_so
from chat.providers.wire import Json
from chat.question.moons import told_in
from chat.question.query import Query
from chat.voices.interface import Brief
from chat.voices.model.tools.names import generic_tools, tool_for
from chat.voices.model.tools.registry import CONCERN, TOOLS

_NEEDS = read(Path(__file__).parent / "data/needs.toml")
_MOST_AHEAD = 3


def is_simple(brief: Brief) -> bool:
    """Small talk or a definition, with nothing in it that calls for care."""
    delicate = brief.gentle or brief.tender or brief.screening.sensitive
    if not brief.question or brief.newly_given or delicate:
        return False
    ask = brief.asked
    return not ask.feeling and (ask.simple or all(q.kind == "term" for q in ask.queries))


def tools_for(brief: Brief) -> list[str]:
    ask = brief.asked
    wanted = {CONCERN, "propose_memory"}
    if brief.question and "unknown" in ask.subjects:
        wanted |= set(TOOLS)
    elif brief.question and not ask.simple:
        wanted |= set(_NEEDS["usual"])
        wanted |= {name for each in ask.subjects for name in _NEEDS["by_subject"].get(each, ())}
    is_crowded = len(brief.everyone) > len(brief.concerned)
    if (is_crowded and not ask.simple) or any(
        q.cues.any(*_NEEDS["other_people_cues"]) for q in ask.queries
    ):
        wanted |= set(_NEEDS["other_people"])
    if brief.subject is None:
        wanted.add("request_birth_details")
    if not brief.may_remember:
        wanted.remove("propose_memory")
    if brief.user_id is None:
        wanted.discard("list_profiles")
    named = dict.fromkeys(name for query in ask.queries for name in _named_tools(query))
    return [*(name for name in TOOLS if name in wanted), *named]


def calls_ahead(brief: Brief) -> Sequence[tuple[str, Json]]:
    """The calls that the question plainly needs, as (tool, arguments)."""
    calls: list[tuple[str, Json]] = []
    for call in _plain_calls(brief):
        if call not in calls:
            calls.append(call)
    return calls[:_MOST_AHEAD]


def _plain_calls(brief: Brief) -> Iterator[tuple[str, Json]]:
    if brief.about:
        day = brief.about.entry.sheet.setting
        dated = {"date": str(day.date)} if day.moment else {}
        yield tool_for(brief.about.entry.key.split(".")[0]), dated
        return
    for query in brief.asked.queries:
        for name in _named_tools(query):
            yield name, _couple(brief) if generic_tools()[name].people == 2 else {}
        for division in query.cues.numbers("varga"):
            yield "get_varga", {"division": division}
        if query.kind == "match" and brief.partner:
            yield "match_charts", _couple(brief)
        elif query.kind == "panchang" and not query.cues.fit("date|weekday|day !day:0"):
            yield "get_panchang", {}
        elif tool := _NEEDS["ahead"].get(query.kind):
            yield tool, {}


def _couple(brief: Brief) -> Json:
    is_swapped = brief.subject and brief.partner and not may_stand_so(brief.subject, brief.partner)
    return {"bride" if is_swapped else "groom": "partner"}


def _named_tools(query: Query) -> list[str]:
    """Those of the generic subjects that it names, or names a value of."""
    if told_in(query.cues):  # the tools need charts, and the reader's notes have the answer
        return []
    names = (tool_for(key.split(".")[0]) for key in query.cues.values("called"))
    return [name for name in names if name in generic_tools()]
