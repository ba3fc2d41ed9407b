"""What she asks of the conversation itself, and of no chart: her memories, and a summing up."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from channels.db import database_sync_to_async

from charts.language.sentences import split
from charts.language.wording import Wording, capitalised
from chat.memory.requests import Keeper
from chat.turn.events import Asker, Past, Text
from chat.voices.interface import Brief, MemoryProposal

_MOST_SUMMED = 6


async def about_memories(
    brief: Brief, asker: Asker
) -> tuple[list[Text | MemoryProposal], dict[str, Any]]:
    """The reply, and the thread after it. Her own words are quoted, so no voice is needed."""
    thread = brief.thread
    keeper = Keeper(
        asker.user_id,
        asker.memory_on,
        brief.setting.now,
        Wording(brief.lang),
        held=list(thread.get("held", ())),
        latest=thread.get("latest_memory", ""),
    )
    delicate = brief.gentle or brief.tender or brief.screening.sensitive
    answer = partial(keeper.answer, brief.asked.queries[0].kind, brief.question, delicate=delicate)
    reply = await database_sync_to_async(answer)() if asker.user_id else answer()
    proposals = [MemoryProposal(keeper.proposal)] if keeper.proposal else []
    notes = {"held": keeper.held, "latest_memory": keeper.proposal or keeper.latest}
    return [Text(reply), *proposals], thread | notes


def summed_up(
    thread: Mapping[str, Any], history: Sequence[Past], lang: str, *, briefly: bool = False
) -> str:
    """The gist of each answer, in words that have passed the gate and been shown already."""
    shown = " ".join(past.reply for past in history if not past.private).casefold()
    gists = (
        " ".join(each.strip() for each in split(gist) if each.strip().casefold() in shown)
        for gist in thread.get("gists", ())
    )
    lines = [f"- {capitalised(gist)}" for gist in dict.fromkeys(gists) if gist][-_MOST_SUMMED:]
    lines = lines[-2:] if briefly else lines
    wording = Wording(lang)
    if not lines:
        return wording.say("sum_up.none")
    return "\n".join([wording.say("sum_up.lead"), "", *lines])
