from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils import timezone

from charts.batch import (
    MAX_QUESTION,
    BadRow,
    Row,
    birth_json,
    birth_of,
    run_batch,
    text_of,
    write_json,
)
from charts.births.draft import Outcome
from charts.jyotish.birth import FIRST_YEAR, LAST_YEAR, Birth
from charts.jyotish.kundli import cast
from charts.jyotish.options import Options
from charts.management import terminal
from charts.management.chart_json import chart_json
from charts.management.chart_tables import chart_tables


class Command(BaseCommand):
    help = (
        f"Cast the chart of a birth from {FIRST_YEAR} to {LAST_YEAR}, typed in English, Hinglish "
        f"or Hindi in at most {MAX_QUESTION:,} characters."
    )
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("text", nargs="*", help='such as "14 Aug 1995, 9:30am, Mumbai"')
        parser.add_argument("--json", action="store_true", help="print one JSON object")
        parser.add_argument(
            "--batch",
            metavar="FILE",
            help="JSON Lines with text, or input {date, time, lat, lon, utc_offset}; - for stdin",
        )
        terminal.add_conventions(parser)

    def handle(self, *args: Any, text: list[str], batch: str | None, **flags: Any) -> None:
        if bool(text) == (batch is not None):
            raise CommandError('Give a birth, such as "14 Aug 1995, 9:30am, Mumbai", or --batch.')
        options = terminal.conventions(flags)
        if batch is not None:
            run_batch(batch, self.stdout, lambda row: _answer(row, options))
            return
        outcome = terminal.read_typed(" ".join(text))
        if flags["json"]:
            write_json(self.stdout, _outcome_json(outcome, options))
        if outcome.birth is None:
            raise CommandError(terminal.refusal(outcome))
        if not flags["json"]:
            console = terminal.console(self.stdout)
            for part in (
                *outcome.notes,
                *chart_tables(cast(outcome.birth, options), timezone.now()),
            ):
                console.print(part)


def _answer(row: Row, options: Options) -> Row:
    if birth := birth_of(row, "input"):
        return _chart(birth, options)
    if "text" not in row:
        raise BadRow("row", 'A row needs "text" or "input".')
    return _outcome_json(terminal.read_typed(text_of(row)), options)


def _chart(birth: Birth, options: Options) -> Row:
    return {"status": "ok", "birth": birth_json(birth), "chart": chart_json(cast(birth, options))}


def _outcome_json(outcome: Outcome, options: Options) -> Row:
    if outcome.birth:
        return {**_chart(outcome.birth, options), "notes": outcome.notes}
    return {
        "status": outcome.status,
        "about": outcome.about,
        "message": outcome.message,
        "choices": [choice.label for choice in outcome.choices],
    }
