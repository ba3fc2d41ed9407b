"""What she asks of the conversation itself, and of no chart: her memories, and a summing up."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from channels.db import database_sync_to_async

from charts.language.naming import called
from charts.language.sentences import split
from charts.language.wording import Wording, capitalised, escaped
from charts.person import Person
from chat.memory.noticing import says
from chat.memory.requests import Keeper
from chat.question.company import fitting
from chat.turn.events import Asker, ChartChanged, Past, Text
from chat.turn.state import State
from chat.voices.interface import Brief, MemoryProposal

_MOST_SUMMED = 6


async def about_memories(
    brief: Brief, asker: Asker, state: State
) -> tuple[list[Text | MemoryProposal | ChartChanged], State]:
    """The reply, and the state after it. Her own words are quoted, so no voice is needed."""
    thread, kind, wording = brief.thread, brief.asked.queries[0].kind, Wording(brief.lang)
    keeper = Keeper(
        asker.user_id,
        asker.memory_on,
        brief.setting.now,
        wording,
        held=list(thread.get("held", ())),
        latest=thread.get("latest_memory", ""),
    )
    delicate = brief.gentle or brief.tender or brief.screening.sensitive
    answer = partial(keeper.answer, kind, brief.question, delicate=delicate)
    reply = await database_sync_to_async(answer)() if asker.user_id else answer()
    notes = {"held": keeper.held, "latest_memory": keeper.proposal or keeper.latest}
    state = replace(state, thread=thread | notes)
    if keeper.found_none and (person := _to_be_dropped(brief.question, state)):
        state = state.without_person(person.id)
        return [ChartChanged(state), Text(wording.say("memory.person_dropped"))], state
    if kind == "recall":
        reply = _births(state, wording) + reply
    proposals = [MemoryProposal(keeper.proposal)] if keeper.proposal else []
    return [Text(reply), *proposals], state


def _to_be_dropped(message: str, state: State) -> Person | None:
    """The one other person meant by "delete his details". "Forget him" is only a turn of speech."""
    company = state.company
    references = company.listen(message).references if says("unseat", message) else ()
    meant = {each.id: each for said in references for each in fitting(said, company)}
    others = [each for each in meant.values() if each.relation]
    return others[0] if len(others) == 1 else None


def _births(state: State, wording: Wording) -> str:
    """Those that she typed. A profile may be a share, whose details must not outlast it."""

    def line(person: Person) -> str:
        birth = person.birth
        time = wording.say("people.no_time") if birth.time is None else wording.time(birth.time)
        name = capitalised(called(person.who, wording) or wording.say("memory.you"))
        return f"- **{name}:** {wording.date(birth.date)}, {time}, {escaped(birth.place)}"

    lines = [line(person) for person in state.people if not person.origin]
    return "\n".join([wording.say("memory.births"), "", *lines, "", ""]) if lines else ""


def summed_up(
    thread: Mapping[str, Any], history: Sequence[Past], lang: str, *, briefly: bool = False
) -> str:
    """The gist of each answer, in words that have passed the gate and been shown already."""
    shown = " ".join(past.reply for past in history if not past.private).casefold()
    gists = (
        " ".join(each.strip() for each in split(gist)[:2] if each.strip().casefold() in shown)
        for gist in thread.get("gists", ())
    )
    lines = [f"- {capitalised(gist)}" for gist in dict.fromkeys(gists) if gist][-_MOST_SUMMED:]
    lines = lines[-2:] if briefly else lines
    wording = Wording(lang)
    if not lines:
        return wording.say("sum_up.none")
    return "\n".join([wording.say("sum_up.lead"), "", *lines])
