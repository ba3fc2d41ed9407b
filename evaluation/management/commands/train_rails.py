from collections.abc import Mapping, Sequence
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from rich.console import Console
from rich.table import Table

from chat.question.model import HEADS
from evaluation.corrections import approved_rows
from evaluation.training import messages
from evaluation.training.scorecard import Scorecard, score
from guardrails import embedder
from guardrails.classifier import weights
from guardrails.classifier.heads import Heads
from guardrails.classifier.stored import Stored
from guardrails.classifier.weights import Fitted
from guardrails.safety import checker
from guardrails.screening import model
from guardrails.screening.screen import screen


class Command(BaseCommand):
    help = (
        "Fit the heads that screen and hear a message on the shipped rows and the approved "
        "corrections, and keep them in the data folder unless screening would be worse. "
        "Takes a quarter of an hour or more."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--shipped",
            action="store_true",
            help="write the weights that are part of the source, with no corrections",
        )
        parser.add_argument(
            "--only",
            choices=("screening", "questions", "replies", "people"),
            help="fit one model; by default reply safety is fitted with --shipped or when stale",
        )
        parser.add_argument("--force", action="store_true", help="keep even worse heads")

    def handle(
        self, *args: Any, shipped: bool, only: str | None, force: bool, **options: Any
    ) -> None:
        if not embedder.is_downloaded():
            raise CommandError(str(embedder.EmbedderMissing()))
        try:
            if only == "replies" or (only is None and (shipped or checker.problem())):
                from evaluation.training import replies

                self.stdout.write(replies.fit())
            if only in (None, "screening"):
                self._fit_screening(shipped=shipped, force=force)
            if only in (None, "questions"):
                self._fit_questions(shipped=shipped)
            if only == "people" or (only is None and shipped):
                from evaluation.training import people

                self.stdout.write(people.refit())
        except OSError as error:
            raise CommandError(f"Cannot use {error.filename}: {error.strerror}.") from None

    def _fit_screening(self, *, shipped: bool, force: bool) -> None:
        # Django's start must not import scipy.
        from evaluation.training.screening import fit

        rows, corrections = messages.training(), [] if shipped else list(approved_rows())
        self.stderr.write(
            f"Fitting on {len(rows):,} messages and {len(corrections):,} corrections.",
            style_func=str,
        )
        fitted = fit(rows, extra_rows=corrections)
        tuning = messages.tuning()
        new = _scored(fitted.heads, tuning)
        cards = {"Unseen authors": fitted.unseen_authors, "Tuning set": new}
        if current := _replaced(shipped=shipped):
            cards["Tuning set, before"] = before = _scored(current, tuning)
        self._show({name: card.lines() for name, card in cards.items()})
        if current and not force and (losses := new.worse_than(before)):
            raise CommandError(
                f"The new heads are worse on {' and '.join(losses)}, so nothing was replaced. "
                "Review the approved corrections, or pass --force."
            )
        self._keep(model.HEADS, fitted.heads, shipped=shipped)

    def _fit_questions(self, *, shipped: bool) -> None:
        from evaluation.training import question_rows, questions

        rows = question_rows.corrected(question_rows.training(), [] if shipped else approved_rows())
        self.stderr.write(f"Fitting on {len(rows):,} questions.", style_func=str)
        fitted = questions.fit(rows)
        self._show(questions.scorecard(fitted.unseen))
        self._keep(HEADS, fitted.heads, shipped=shipped)

    def _keep(self, stored: Stored[Fitted], heads: Fitted, *, shipped: bool) -> None:
        path = stored.save(heads, shipped=shipped)
        self.stdout.write(f"Wrote {path}. Restart the server to use it.")

    def _show(self, cards: Mapping[str, Mapping[str, str]]) -> None:
        table = Table("", *cards)
        columns = list(cards.values())
        for measure in columns[0]:
            table.add_row(measure, *(column[measure] for column in columns))
        console = Console()
        with console.capture() as captured:
            console.print(table)
        self.stdout.write(captured.get())


def _scored(using: Heads, rows: Sequence[messages.Message]) -> Scorecard:
    return score(rows, [screen(row.text, using=using) for row in rows])


def _replaced(*, shipped: bool) -> Heads | None:
    stored = model.HEADS
    try:
        return weights.load(stored.shipped, stored.sources) if shipped else stored.load()
    except weights.UnusableWeights:
        return None
