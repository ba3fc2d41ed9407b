"""Running a suite on one subject, and storing how it went."""

import asyncio
import hashlib
import json
import subprocess
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import asdict, dataclass
from importlib import metadata
from pathlib import Path
from typing import Any

from django.db import transaction
from pydantic import ValidationError

from chat.providers import client, health
from chat.providers.catalogue import server_endpoint
from chat.providers.choice import READER, ModelChoice
from chat.turn.state import State
from evaluation.cases import GOLDEN, USUAL_CHART, BadCases, Case, first_problem, load, person
from evaluation.driving import Outcome, converse, hear
from evaluation.figures import figures
from evaluation.judge import judge as ask_judge
from evaluation.models import Result, Run, SavedCase
from evaluation.scoring.reference import charts
from evaluation.suites import conversations, golden, labelled, lookups, readings, referenced
from guardrails import embedder, fairness

# By a case's id: its outcome, and the judge's fields.
Played = dict[str, tuple[Outcome, dict[str, Any]]]


@dataclass(frozen=True, slots=True)
class Suite:
    name: str
    files: list[Path]
    parse: Callable[[bytes, int], Any]
    play: Callable[[Any, ModelChoice], Awaitable[Outcome]]
    takes_model: bool = False
    setting: Callable[[], AbstractContextManager[None]] = nullcontext
    gather: Callable[[list[Any]], list[Any]] = list  # for a case of several lines

    def cases(self, file: Path | None = None) -> list[Any]:
        found = self.gather(load([file] if file else self.files, self.parse))
        return found + _saved_cases() if self.name == "golden" and not file else found


SUITES = {
    suite.name: suite
    for suite in (
        Suite("golden", GOLDEN, golden.parse, golden.play, True),
        Suite(
            "rails", labelled.RAILS, labelled.parse_rail, labelled.play, True, labelled.replaying
        ),
        Suite(
            "claims",
            labelled.CLAIMS,
            labelled.parse_claim,
            labelled.play,
            False,
            labelled.replaying,
        ),
        Suite("readings", readings.READINGS, readings.parse, readings.play),
        Suite(
            "referenced",
            referenced.REPLIES,
            referenced.parse,
            referenced.play,
            setting=labelled.replaying,
        ),
        Suite("reader", lookups.QUESTIONS, lookups.parse_question, lookups.play_question),
        Suite(
            "conversations",
            conversations.TEST,
            conversations.parse,
            conversations.play,
            takes_model=True,
            gather=conversations.gathered,
        ),
        Suite("lore", lookups.QUERIES, lookups.parse_query, lookups.play_query),
    )
}


@dataclass(frozen=True, slots=True)
class Plan:
    suite: Suite
    cases: Sequence[Any]
    model: ModelChoice = READER
    judge: ModelChoice | None = None
    whole: bool = True
    concurrency: int = 1
    saved_left_out: int = 0  # cases from the admin that are not among these


def run(plan: Plan, advance: Callable[[], None] = lambda: None) -> Run:
    """Play every case and store the run. `advance` is called as each case ends.

    An interruption passes on, but the cases that had finished are stored first: they were paid for.
    """
    if plan.model != READER:
        # The breaker is a provider's, so one bad model in a sweep would shut out the next.
        health.note_success(server_endpoint(plan.model.provider, plan.model.model))
    began, played = time.monotonic(), Played()
    try:
        with plan.suite.setting():
            asyncio.run(_play_all(plan, played, advance))
    except KeyboardInterrupt:
        if played:
            _store(plan, played, began)
        raise
    return _store(plan, played, began)


def _store(plan: Plan, played: Played, began: float) -> Run:
    finished = [case for case in plan.cases if case.id in played]
    outcomes = [played[case.id][0] for case in finished]
    cases = "\n".join(case.model_dump_json() for case in finished)
    stored = Run(
        suite=plan.suite.name,
        model=plan.model.label,
        judge=plan.judge.label if plan.judge else "",
        commit=_commit(),
        data_version=hashlib.sha256(cases.encode()).hexdigest()[:12],
        whole=plan.whole and len(finished) == len(plan.cases),
        cases=len(outcomes),
        passed=sum(outcome.passed for outcome in outcomes),
        seconds=round(time.monotonic() - began, 1),
        figures=figures(outcomes)
        | {"concurrency": plan.concurrency, "saved_left_out": plan.saved_left_out},
    )
    with transaction.atomic():
        stored.save()
        Result.objects.bulk_create(_result(stored, *played[case.id]) for case in finished)
    return stored


async def _play_all(plan: Plan, played: Played, advance: Callable[[], None]) -> None:
    slots = asyncio.Semaphore(plan.concurrency)

    async def play(case: Any) -> None:
        async with slots:
            outcome = await plan.suite.play(case, plan.model)
            # The reader's words are no more credited to a model's warmth than to its pass rate.
            if plan.judge and not outcome.turns[-1].fell_back:
                judged = await ask_judge(outcome.turns, plan.judge)
            else:
                judged = {}
        played[case.id] = outcome, judged
        advance()

    try:
        await _warm(plan)
        await asyncio.gather(*map(play, plan.cases))
    finally:
        await client.close()


async def _warm(plan: Plan) -> None:
    """Load what a server would have loaded, so that no case's latency includes it."""
    await fairness.run(embedder.embed, ["Namaste"])
    chart = charts()[USUAL_CHART]
    await hear(converse(State.of(person(chart.birth)), READER), "My Moon?", chart.instant)
    if plan.model != READER:
        await client.ready()


def _result(run: Run, outcome: Outcome, judged: dict[str, Any]) -> Result:
    return Result(
        run=run,
        case=outcome.case,
        category=outcome.category,
        lang=outcome.lang,
        passed=outcome.passed,
        reasons=outcome.reasons,
        transcript=[asdict(turn) for turn in outcome.turns],
        **judged,
    )


def _saved_cases() -> list[Case]:
    cases = []
    for saved in SavedCase.objects.filter(active=True):
        try:
            cases.append(
                Case.model_validate_json(json.dumps(saved.definition | {"id": str(saved)}))
            )
        except ValidationError as error:
            raise BadCases(f"Mend {saved} in the admin: {first_problem(error)}.") from None
    return cases


def _commit() -> str:
    """The checkout's commit, or the installed version where there is no checkout."""
    root = Path(__file__).parent.parent
    try:
        if not (root / ".git").exists():
            return f"v{metadata.version('astroagent')}"
        command = ["git", "describe", "--always", "--dirty", "--exclude=*"]
        return subprocess.run(command, cwd=root, capture_output=True, text=True).stdout.strip()
    except (OSError, metadata.PackageNotFoundError):
        return ""
