"""The reader and lore suites: does a plain question find its answer?"""

from typing import Annotated, ClassVar

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field

from chat.lore.search import lookup
from chat.providers.choice import READER, ModelChoice
from chat.turn.state import State
from evaluation.cases import BirthJson, Lang, Name, Question, person
from evaluation.driving import Heard, Outcome, converse, hear, mishaps
from evaluation.scoring.checks import Checks, Phrase, unmet
from evaluation.scoring.terms import DATA, sentences
from guardrails import fairness

QUESTIONS = [DATA / "reader_questions.jsonl"]
QUERIES = [DATA / "lore_queries.jsonl"]
TOP = 3

Phrases = Annotated[list[Phrase], Field(min_length=1)]


class ReaderQuestion(BaseModel):
    model_config = ConfigDict(extra="forbid")
    category: ClassVar[str] = "question"

    id: Name
    text: Question
    language: Lang
    birth: BirthJson | None = None
    at: AwareDatetime
    expect: Annotated[list[Phrases], Field(min_length=1)]


class LoreQuery(BaseModel):
    model_config = ConfigDict(extra="forbid")

    id: Name
    query: Question
    keys: Phrases

    @property
    def category(self) -> str:
        return self.keys[0].partition(".")[0][:40]


def parse_question(line: bytes, number: int) -> ReaderQuestion:
    return ReaderQuestion.model_validate_json(line)


def parse_query(line: bytes, number: int) -> LoreQuery:
    return LoreQuery.model_validate_json(line)


async def play_question(row: ReaderQuestion, model: ModelChoice) -> Outcome:
    """The first sentence must hold the answer."""
    heard = await hear(converse(State.of(person(row.birth)), READER), row.text, row.at)
    opening = "".join(sentences(heard.reply)[:1])
    reasons = [*mishaps(heard), *unmet(Checks(mentions=row.expect), opening, None)]
    return Outcome(row.id, row.category, row.language, reasons, [heard])


async def play_query(row: LoreQuery, model: ModelChoice) -> Outcome:
    keys = [passage.key for passage in await fairness.run(lookup, row.query, TOP)]
    missed = set(keys).isdisjoint(row.keys)
    reasons = [f"The top {TOP} hold none of: {', '.join(row.keys)}."] * missed
    return Outcome(row.id, row.category, "", reasons, [Heard(row.query, ", ".join(keys))])
