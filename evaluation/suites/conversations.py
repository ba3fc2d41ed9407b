"""The conversations suite: was each question heard, and were the right people's births held?"""

import datetime as dt
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Annotated, ClassVar

from pydantic import AwareDatetime, BaseModel, Field, StringConstraints

from charts.births.place import Place
from charts.jyotish.birth import Birth
from chat.providers.choice import ModelChoice
from chat.turn.events import Done
from chat.turn.state import State
from evaluation.cases import Question
from evaluation.driving import Outcome, converse, hear, mishaps
from evaluation.scoring.terms import DATA

TEST = [DATA / "conversations/test.jsonl"]
# The present in every conversation that names no other.
PRESENT = dt.datetime(2027, 1, 15, 6, tzinfo=dt.UTC)
_SAME_TOWN_KM = 40

Short = Annotated[str, StringConstraints(min_length=1, max_length=40)]


class Born(BaseModel):
    date: dt.date
    time: dt.time | None = None
    lat: float
    lon: float

    def is_(self, birth: Birth) -> bool:
        here = Place(None, "", "", "", "", self.lat, self.lon, "")
        is_near = here.km_from(birth.lat, birth.lon) <= _SAME_TOWN_KM
        return is_near and (self.date, self.time) == (birth.date, birth.time)


class Step(BaseModel):
    """One line of the file. As in a batch, keys that we have no use for are ignored."""

    id: Short
    conversation: Short
    text: Question
    lang: Annotated[str, StringConstraints(max_length=8)] = ""
    at: AwareDatetime = PRESENT
    acts: list[str] = Field(default_factory=list)  # any is right
    areas: list[str | None] = Field(default_factory=list)
    people: list[Born] = Field(default_factory=list)  # every birth held after this turn
    about: list[dt.date] = Field(default_factory=list)  # the births that the reply concerns


class Talk(BaseModel):
    category: ClassVar[str] = "conversation"

    id: str
    steps: list[Step]


def parse(line: bytes, number: int) -> Step:
    return Step.model_validate_json(line)


def gathered(steps: list[Step]) -> list[Talk]:
    order = {name: at for at, name in enumerate(dict.fromkeys(s.conversation for s in steps))}
    steps = sorted(steps, key=lambda step: order[step.conversation])
    by_name = groupby(steps, key=lambda step: step.conversation)
    return [Talk(id=name, steps=list(each)) for name, each in by_name]


async def play(talk: Talk, model: ModelChoice) -> Outcome:
    """It passes if every turn is right in every way."""
    conversation, ended = converse(State(), model), list[Done]()
    outcome = Outcome(talk.id, talk.category, talk.steps[0].lang, [], [])
    given: list[Born] = []
    for step in talk.steps:
        heard = await hear(conversation, step.text, step.at, ended.append)
        given += step.people
        outcome.turns.append(heard)
        outcome.reasons += [f"{step.id}: {reason}" for reason in mishaps(heard)]
        for name, holds, fault in _checks(step, ended[-1], given):
            outcome.counts.setdefault(name, []).append(holds)
            outcome.reasons += [f"{step.id}: {fault}"] * bool(fault)
    for name in ("births_held", "right_person", "act_heard"):
        outcome.marks[f"{name}_throughout"] = all(outcome.counts.get(name, ()))
    return outcome


def _checks(step: Step, done: Done, given: Sequence[Born]) -> Iterator[tuple[str, bool, str]]:
    """Each measure, whether this turn is an instance of it, and what was wrong if anything."""
    act, area = done.heard.act, done.heard.area
    yield "asked_back", done.clarifies, ""
    if step.acts:
        is_right = act in step.acts
        yield "act_heard", is_right, "" if is_right else f"heard {act}, not {step.acts[0]}."
        yield "wrong_act_unasked", not (is_right or done.clarifies), ""
    if step.areas:
        is_right = area in step.areas
        yield "area_heard", is_right, "" if is_right else f"heard {area}, not {step.areas[0]}."

    held = [person.birth for person in done.state.people]
    is_whole = len(held) == len(step.people) and all(any(map(b.is_, held)) for b in step.people)
    yield "births_held", is_whole, "" if is_whole else f"holds {_listed(held)}."
    # One that she gave and then corrected is out of date, but was not made up.
    invented = [birth for birth in held if not any(born.is_(birth) for born in given)]
    yield "birth_invented", bool(invented), f"nobody gave {_listed(invented)}." * bool(invented)
    if step.about:
        about = [person.birth for person in done.about]
        is_right = {birth.date for birth in about} == set(step.about)
        yield "right_person", is_right, "" if is_right else f"is about {_listed(about)}."


def _listed(births: Sequence[Birth]) -> str:
    each = (f"{birth.date} {birth.time or 'untimed'} {birth.place}" for birth in births)
    return "; ".join(each) or "no birth"
