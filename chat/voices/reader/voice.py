"""The reader as a voice: it understands the question, writes the reply and keeps its notes."""

from collections.abc import AsyncGenerator, Sequence
from dataclasses import replace
from typing import Any, Literal

from charts.subjects.subject import computed_on
from chat.question import offers
from chat.question.moons import OF_A_PAIR
from chat.question.query import Query, noted
from chat.question.question import Question
from chat.voices.interface import (
    BirthNeeded,
    Brief,
    Consulted,
    ModelCall,
    Thread,
    ToolUse,
    Utterance,
    used_key,
)
from chat.voices.model.tools.names import tool_for
from chat.voices.reader.almanac import asking
from chat.voices.reader.answering import answer
from chat.voices.reader.counsel import concerns, following
from chat.voices.reader.finishing import remainder
from chat.voices.reader.page import ChartMissing, Page
from guardrails import fairness
from guardrails.verdict import Finding

# The notes travel with every turn, so the oldest passages are in time allowed to return.
_PASSAGES_REMEMBERED = 300
_GISTS_REMEMBERED = 8


class Reader:
    kind: Literal["reader"] = "reader"
    label = ""
    rules = ""
    calls: Sequence[ModelCall] = ()

    def __init__(self, brief: Brief) -> None:
        self._brief = brief

    async def speak(
        self, said: str = "", corrections: Sequence[Finding] = ()
    ) -> AsyncGenerator[Utterance, None]:
        for utterance in await fairness.run(read, self._brief, said):
            yield utterance

    def write_out(self, sentence: str) -> str:
        return sentence


def read(brief: Brief, said: str = "") -> list[Utterance]:
    """The whole reply at once, or what it adds to `said`. Blocking."""
    return written(page_for(brief, said), said)


def page_for(brief: Brief, said: str = "") -> Page:
    words, lang = brief.asked.earlier or brief.question, brief.asked.language or brief.lang
    return Page(replace(brief, question=words, lang=lang), said)


def written(page: Page, said: str = "") -> list[Utterance]:
    brief = page.brief
    try:
        asked = answer(page, brief.asked)
    except ChartMissing:
        return [BirthNeeded()]
    utterances: list[Utterance] = [ToolUse(name) for name in _consulted(page)]
    moments = [sheet.setting.moment for sheet in page.sheets if sheet.setting.moment]
    if (moments := list(dict.fromkeys(moments + page.moments))) or page.place or page.moons:
        utterances.append(Consulted((), tuple(moments), page.place, tuple(page.moons)))
    utterances += [page.judged] if page.judged else []
    text = (remainder(page, said) if said else page.text()) or page.say("talk.nothing_to_add")
    return [*utterances, text, Thread(_notes(page, asked))]


def _consulted(page: Page) -> list[str]:
    """What was computed for the reply, under the names of the tools that give a model the same."""
    names = [tool_for(subject.key) for sheet in page.sheets for subject in computed_on(sheet)]
    return list(dict.fromkeys(names + ["knowledge_lookup"] * bool(page.passages)))


def overheard(ask: Question, thread: dict[str, Any]) -> dict[str, Any]:
    """The notes after a model has answered, so that the reader could take the follow-up."""
    if not ask.has_known_subject:
        return thread
    last = ask.queries[-1]
    nothing_told: dict[str, Any] = {"passages": [], "working": [], "onward": None, "offered": {}}
    return thread | nothing_told | {"last": noted(last), "judged": None}


def _notes(page: Page, asked: Query | None) -> dict[str, Any]:
    notes = dict(page.brief.thread)
    notes["wordings"] = dict(page.wording.times_said)
    notes[used_key(page.brief.subject)] = page.used[-_PASSAGES_REMEMBERED:]
    if page.place and not page.place_is_assumed:
        notes["place"] = [page.place.name, page.place.lat, page.place.lon, page.place.zone]
    if page.style:
        notes["style"] = page.style
    if page.plan:
        notes["plan"] = page.plan
    elif day := asking.day_in(page):
        notes["plan"] = {"offered": [str(day)]}
    said = "" if page.brief.tender or page.brief.gentle else page.brief.question
    notes |= offers.note(page.offered, said if page.clarifies else "")
    notes["story"] = concerns.story_so_far(page.brief)
    notes["asked_back"] = page.clarifies
    is_new = not (page.repeats or page.brief.tender)
    # The three signs that greet a birth answer nothing, and would crowd a summing up.
    is_welcome = asked is not None and asked.kind == "overview" and page.brief.newly_given
    if asked and is_new and asked.has_answer and not (is_welcome and notes.get("gists")):
        notes["gists"] = [*notes.get("gists", ()), page.gist()][-_GISTS_REMEMBERED:]
    if asked:
        notes["said"] = said
        notes["matter"] = next(iter(asked.cues.values("matter")), notes.get("matter", ""))
        notes["judged"] = following.noted(page.judged)
        notes["last"] = noted(asked)
        if asked.subject == "match":
            notes["stars"] = noted(asked) if asked.kind in OF_A_PAIR else None
        notes["asked"] = [*notes.get("asked", ()), asked.kind, *asked.cues.only("topic")][-40:]
        notes["passages"] = page.passages
        notes["working"] = page.working
        notes["onward"] = noted(page.onward) if page.onward else None
    return notes
