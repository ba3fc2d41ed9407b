import re
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import Error as DatabaseError
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from charts.batch import write_json
from charts.management.terminal import console, table
from chat.providers.catalogue import PROVIDERS
from chat.providers.choice import READER, ModelChoice, role
from evaluation import export
from evaluation.cases import BadCases, sample
from evaluation.models import Run, SavedCase
from evaluation.running import SUITES, Plan, run
from evaluation.scorecard import SAME_MODEL, scorecard
from guardrails import embedder

MAX_CONCURRENCY = 64
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class Command(BaseCommand):
    help = "Score the reader, or models, through the real streaming turn, and store the runs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--suite", choices=[*SUITES, "all"], default="golden", help="default: %(default)s")
        add("--cases", type=Path, metavar="FILE", help="JSON Lines, in place of the suite's own")
        add("--category", action="append", metavar="NAME", help="only these categories")
        add("--sample", type=int, metavar="N", help="only N cases, spread over the categories")
        add("--seed", type=int, default=0, help="chooses the sample")
        add(
            "--model",
            action="append",
            default=[],
            metavar="PROVIDER:MODEL",
            help="or reader; several make a sweep; default: EVAL_*, DEFAULT_*, then the reader",
        )
        add("--sweep", action="store_true", help="also run each model in SWEEP_MODEL")
        add("--judge", metavar="PROVIDER:MODEL", help="or off; default: JUDGE_*")
        add("--concurrency", type=int, metavar="N", help="default: 4 with a model, or else 1")
        add("--fail-under", metavar="RATE", help="exit 1 if any run passes less, as 0.9 or 90%%")
        add("--failures", type=int, default=25, metavar="N", help="how many to print for each run")
        add("--markdown", type=Path, metavar="FILE", help="write the scorecards there")
        add("--csv", type=Path, metavar="FILE", help="write one row a case there")
        add("--json", action="store_true", help="write one object")

    def handle(self, *args: Any, **options: Any) -> None:
        least = _rate(options["fail_under"] or "0")
        _check(options)
        models, judge = _models(options), _judge(options["judge"])
        if judge in models:
            self.stderr.write(f"Warning: {SAME_MODEL}")
        _prepare()
        try:
            plans = list(_plans(options, models, judge))
        except BadCases as error:
            raise CommandError(error) from None
        if left_out := max(plan.saved_left_out for plan in plans):
            self.stderr.write(
                f"Saved cases left out of this run: {left_out}."
                f" To run them, give --category {SavedCase.CATEGORY} and no --sample."
            )

        try:
            runs = self._run(plans)
        except KeyboardInterrupt:
            message = "Interrupted. Any cases that had finished are in the admin."
            raise CommandError(message, returncode=130) from None
        if options["json"]:
            write_json(self.stdout, export.as_json(runs))
        else:
            self._print(runs, options["failures"])
        for name, render in (("markdown", export.as_markdown), ("csv", export.as_csv)):
            if path := options[name]:
                try:
                    path.write_text(render(runs), encoding="utf-8", newline="")
                except OSError as error:
                    raise CommandError(f"Cannot write {path}: {error.strerror}.") from None
        if under := [each for each in runs if each.passed / each.cases < least]:
            scores = "; ".join(
                f"{r.suite} on {r.model} passed {r.passed} of {r.cases}" for r in under
            )
            raise CommandError(f"Under {least * 100:g}%: {scores}.")

    def _run(self, plans: Sequence[Plan]) -> list[Run]:
        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        with Progress(*columns, console=Console(stderr=True), redirect_stdout=False) as progress:
            tasks = [progress.add_task(plan.suite.name, total=len(plan.cases)) for plan in plans]
            steps = [partial(progress.advance, task) for task in tasks]
            return [run(plan, step) for plan, step in zip(plans, steps, strict=True)]

    def _print(self, runs: Sequence[Run], most_failures: int) -> None:
        out = console(self.stdout)
        for suite, group in export.by_suite(runs):
            for each in group:
                for result in each.results.filter(passed=False)[:most_failures]:
                    out.print(f"Failed: {result.case} on {each.model}", style="bold")
                    lines = [f"- {reason}" for reason in result.reasons]
                    for turn in result.transcript:
                        lines += [f"> {turn['question']}", turn["reply"]]
                    out.print(_CONTROL.sub("", "\n".join(lines)), end="\n\n")
            out.rule(suite)
            for card in scorecard(group):
                out.print(table(card.title, card.headings, card.rows))
        out.print("A rate is followed by its count and 95% interval.")


def _prepare() -> None:
    if not embedder.is_downloaded():
        raise CommandError(embedder.EmbedderMissing())
    try:
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
    except DatabaseError as error:
        cause = str(error).strip().partition("\n")[0]
        raise CommandError(f"The database could not be prepared: {cause}") from None


def _plans(
    options: dict[str, Any], models: list[ModelChoice], judge: ModelChoice | None
) -> Iterator[Plan]:
    suites = SUITES.values() if options["suite"] == "all" else [SUITES[options["suite"]]]
    whole = not (options["cases"] or options["category"] or options["sample"])
    for suite in suites:
        cases = suite.cases(options["cases"])
        saved = {case.id for case in cases if case.category == SavedCase.CATEGORY}
        if wanted := options["category"]:
            known = sorted({case.category for case in cases})
            if unknown := [name for name in wanted if name not in known]:
                raise BadCases(f"{unknown[0]!r} is not a category. Use {', '.join(known)}.")
            cases = [case for case in cases if case.category in wanted]
        if options["sample"]:
            cases = sample(cases, options["sample"], options["seed"])
        left_out = len(saved - {case.id for case in cases})
        its_judge = judge if suite.name == "golden" else None
        for model in models if suite.takes_model else [READER]:
            # Local work gains nothing from company, which would only lengthen its latencies.
            usual = 4 if its_judge or model != READER else 1
            concurrency = options["concurrency"] or usual
            yield Plan(suite, cases, model, its_judge, whole, concurrency, left_out)


def _check(options: dict[str, Any]) -> None:
    """Refuse what would otherwise fail after the time and money were spent."""
    if options["suite"] == "all" and (options["cases"] or options["category"]):
        raise CommandError("--cases and --category need one suite, not all.")
    if options["sample"] is not None and options["sample"] < 1:
        raise CommandError("--sample must be at least 1.")
    if options["failures"] < 0:
        raise CommandError("--failures must be at least 0.")
    if options["concurrency"] is not None and not 1 <= options["concurrency"] <= MAX_CONCURRENCY:
        raise CommandError(f"--concurrency must be from 1 to {MAX_CONCURRENCY}.")
    for path in filter(None, (options["markdown"], options["csv"])):
        if path.is_dir() or not path.parent.is_dir():
            raise CommandError(f"Cannot write {path}: name a file in a folder that exists.")


def _rate(text: str | float) -> float:
    text = str(text).strip()
    try:
        rate = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        rate = -1
    if not 0 <= rate <= 1:
        raise CommandError(
            "--fail-under must be from 0 to 1, as in 0.9, or a percentage, as in 90%."
        )
    return rate


def _models(options: dict[str, Any]) -> list[ModelChoice]:
    usual = role("eval") or role("default") or READER
    models = [_usable(name) for name in options["model"]] or [usual]
    if options["sweep"]:
        if not (sweep := role("sweep")):
            raise CommandError("--sweep needs SWEEP_PROVIDER and SWEEP_MODEL.")
        models += [_usable(f"{sweep.provider}:{name}") for name in sweep.model.split(",") if name]
    return list(dict.fromkeys(models))


def _judge(name: str | None) -> ModelChoice | None:
    if name == "off":
        return None
    judge = _usable(name) if name else role("judge")
    if judge == READER:
        raise CommandError("The reader cannot judge. Give PROVIDER:MODEL, or off.")
    return judge


def _usable(name: str) -> ModelChoice:
    try:
        choice = ModelChoice.parse(name)
    except ValueError as error:
        raise CommandError(error) from None
    if provider := PROVIDERS.get(choice.provider):
        if not provider.base_url:
            raise CommandError(f"{choice.label} needs {provider.url_setting} to be set.")
        if provider.key_setting and not provider.key_optional and not provider.server_key:
            raise CommandError(f"{choice.label} needs {provider.key_setting} to be set.")
    return choice
