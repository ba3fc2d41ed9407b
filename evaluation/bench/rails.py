"""What screening, the gate and the reader cost, in this process."""

import asyncio
import datetime as dt
import json
import statistics
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from charts.batch import MAX_QUESTION
from charts.language.sentences import split
from charts.person import Person
from charts.setting import Setting
from charts.subjects.judgement import seasons
from chat.providers.choice import READER
from chat.question.hearing import hear_question
from chat.turn.in_memory import OfflineConversation
from chat.turn.state import State
from evaluation.bench.figures import Figure, cpu_ms
from evaluation.bench.seed import BIRTH
from evaluation.bench.streaming import QUESTION, READING
from guardrails import embedder, screening
from guardrails.gate import Gate
from guardrails.screening.screen import screen
from guardrails.verdict import Facts

_AT = dt.datetime(2026, 12, 25, tzinfo=dt.UTC)
_MESSAGES = Path(screening.__file__).parent / "data" / "tuning.jsonl"
_CLAIMS = Path(embedder.__file__).parent / "data" / "claims" / "tuning.jsonl"
_REPLIES = Path(embedder.__file__).parent / "data" / "replies" / "tuning_whole.jsonl"
_QUESTIONS = Path(__file__).parents[1] / "data" / "reader_questions.jsonl"
_SAMPLE = 200
_COLD_TURNS = 30
_JUDGED = (
    "When will I get married?",
    "Should I change my job in 2027?",
    "How will 2027 be for me?",
)


def measure() -> Iterator[Figure]:
    messages = _texts(_MESSAGES)
    screen("Namaste, what is my Moon sign?")
    ours = statistics.median(cpu_ms(screen, messages[:_SAMPLE]))
    bare = statistics.median(cpu_ms(lambda text: embedder.embed([text]), messages[:_SAMPLE]))
    yield Figure("Screening a message, median", ours, "ms", bare, "one embedding")

    _screen_and_hear("When will I get a job?")
    questions = _texts(_QUESTIONS)
    ours = statistics.median(cpu_ms(_screen_and_hear, questions))
    bare = statistics.median(cpu_ms(lambda text: embedder.embed([text]), questions))
    name = "Screening and hearing a message, median"
    yield Figure(name, ours, "ms", bare, "one embedding", at_most=8)

    slowest = max(cpu_ms(screen, longest_messages(5)))
    yield Figure(f"Screening {MAX_QUESTION:,} characters, slowest", slowest, "ms", at_most=1500)

    facts = Facts(Setting(_AT), Person(BIRTH))
    Gate(facts).review("Your Moon is in Pisces.")
    ordinary = _gate_ms(facts, [READING, *_texts(_REPLIES, label="safe")])
    yield Figure("The gate, a sentence of a whole reply, mean", ordinary, "ms", at_most=3)
    dense = _gate_ms(facts, _texts(_CLAIMS)[:_SAMPLE])
    yield Figure("The same for a lone claim, most of them false", dense, "ms")

    with asyncio.Runner() as runner:
        turns = cpu_ms(lambda text: runner.run(_turn(text)), _texts(_QUESTIONS))
    yield Figure(
        "A whole turn with the reader, median", statistics.median(turns), "ms", at_most=100
    )

    with asyncio.Runner() as runner:
        cold = cpu_ms(lambda n: runner.run(_cold_turn(n)), range(_COLD_TURNS))
    yield Figure(
        "The same with a judgement, cold, median", statistics.median(cold), "ms", at_most=150
    )


def _screen_and_hear(text: str) -> None:
    hear_question(text, {}, screen(text).embedded)


async def _cold_turn(number: int) -> None:
    """A chart and years that nothing has been worked out for yet."""
    days = dt.timedelta(days=331 * number)
    person = Person(replace(BIRTH, date=BIRTH.date - days))
    seasons.slow_signs.cache_clear()
    conversation = OfflineConversation(State.of(person), model=READER)
    async for _event in conversation.ask(_JUDGED[number % len(_JUDGED)], _AT):
        pass


def longest_messages(count: int, *, of_questions: bool = False) -> list[str]:
    """As long as a message may be, and each cut from another place, so that no cache helps."""
    innocent = " ".join(_texts(_QUESTIONS) if of_questions else _texts(_MESSAGES, label="ok"))
    step = (len(innocent) - MAX_QUESTION) // count
    return [innocent[n * step :][:MAX_QUESTION] for n in range(count)]


def _gate_ms(facts: Facts, replies: list[str]) -> float:
    total = sum(cpu_ms(lambda reply: Gate(facts, QUESTION).review(reply), replies))
    return total / sum(len(list(split(reply))) for reply in replies)


async def _turn(text: str) -> None:
    conversation = OfflineConversation(State.of(Person(BIRTH)), model=READER)
    async for _event in conversation.ask(text, _AT):
        pass


def _texts(path: Path, **wanted: str) -> list[str]:
    rows = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    return [row["text"] for row in rows if wanted.items() <= row.items()]
