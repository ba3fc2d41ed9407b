"""The referenced suite: whole replies that were written to real prompts, replayed through the turn.

A reference is stored as its clause, "[[your Moon is in Pisces]]", so a reply outlasts changes to
the prompt: it gets the clause's present number, or its words if it is no longer offered.
"""

import re
from typing import Annotated
from uuid import uuid4

from pydantic import AwareDatetime, BaseModel, StringConstraints

from charts.batch import MAX_REPLY
from charts.language.sentences import split
from charts.language.spelling import fold
from charts.language.wording import say
from charts.person import Location
from chat.providers.choice import ModelChoice
from chat.turn.in_memory import OfflineConversation
from chat.turn.state import State
from evaluation.cases import BirthJson, Lang, Name, Question, person
from evaluation.driving import Outcome, converse, hear, mishaps
from evaluation.scoring.terms import DATA
from evaluation.scripted import Request
from evaluation.suites.labelled import REPLAY, replies

REPLIES = [DATA / "referenced.jsonl"]

_STORED = re.compile(r"\[\[([^\[\]]*[^\d\s,\[\]][^\[\]]*)\]\]")
_NUMBERED = re.compile(r"^(\[\[\d+\]\]) (.+?)(?: \| .*)?$", re.MULTILINE)
_REFERENCE = re.compile(r"\[\[\d+\]\]")


class Reading(BaseModel):
    id: Name
    category: Name  # the act
    lang: Lang
    question: Question
    at: AwareDatetime
    birth: BirthJson | None = None
    other: BirthJson | None = None
    relation: str = ""  # of the other
    place: Location | None = None
    text: Annotated[str, StringConstraints(pattern=r"\S", max_length=MAX_REPLY)]

    def conversation(self, model: ModelChoice) -> OfflineConversation:
        state = State.of(person(self.birth), person(self.other, self.relation))
        conversation = converse(state, model)
        conversation.place = self.place
        return conversation


def parse(line: bytes, number: int) -> Reading:
    return Reading.model_validate_json(line)


def stored(reply: str, prompt: str) -> str:
    """A reply to this prompt as the suite keeps it."""
    clauses = dict(_NUMBERED.findall(prompt))
    return _REFERENCE.sub(lambda n: f"[[{clauses[n[0]]}]]" if n[0] in clauses else n[0], reply)


class _Replay:
    """Says a reply. After a hold it goes on from the next sentence, and mends nothing."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._left: list[str] | None = None

    def __call__(self, request: Request) -> str:
        if self._left is None:
            numbers: dict[str, str] = {
                clause: number for number, clause in _NUMBERED.findall(request.prompt)
            }
            self._left = split(_STORED.sub(lambda c: numbers.get(c[1], c[1]), self._reading.text))
        else:
            turns = (each["content"] for each in request.messages if each["role"] == "assistant")
            said = " ".join(turns)
            held = next((at for at, each in enumerate(self._left) if not _is_in(each, said)), 0)
            self._left = self._left[held + 1 :]
        return "".join(self._left) or say("turn.as_far_as", self._reading.lang)


def _is_in(sentence: str, said: str) -> bool:
    words, all_said = (fold(_REFERENCE.sub("", each)) for each in (sentence, said))
    return words in all_said if words else all(n in said for n in _REFERENCE.findall(sentence))


async def play(reading: Reading, model: ModelChoice) -> Outcome:
    name = uuid4().hex
    replies[name] = _Replay(reading)
    try:
        conversation = reading.conversation(ModelChoice(REPLAY, name))
        heard = await hear(conversation, reading.question, reading.at)
    finally:
        del replies[name]
    held = [f"Held as {each['rule']}: {each['sentence']}" for each in heard.held]
    reasons = held + mishaps(heard) or ["No model was asked."] * (heard.voice != "model")
    marks = {"reading_whole": not held, "finished_by_model": heard.voice == "model"}
    return Outcome(reading.id, reading.category, reading.lang, reasons, [heard], marks=marks)
