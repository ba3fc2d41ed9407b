from argparse import ArgumentParser
from collections.abc import Sequence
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
from charts.jyotish.options import Options
from charts.management import terminal
from charts.person import Person
from charts.setting import Setting
from charts.subjects import showing
from charts.subjects.sheet import Sheet
from charts.subjects.subject import Subject
from charts.wording import birth_line, words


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
        parser.add_argument(
            "--with",
            action="append",
            default=[],
            metavar="SUBJECT",
            help="add a further subject; repeat it, or list several with commas",
        )
        terminal.add_conventions(parser)

    def handle(self, *args: Any, text: list[str], batch: str | None, **flags: Any) -> None:
        if bool(text) == (batch is not None):
            raise CommandError('Give a birth, such as "14 Aug 1995, 9:30am, Mumbai", or --batch.')
        options = terminal.conventions(flags)
        further = [name.strip() for listed in flags["with"] for name in listed.split(",")]
        try:
            subjects = _subjects(further)
        except BadRow as unknown:
            raise CommandError(unknown) from None
        if batch is not None:
            run_batch(batch, self.stdout, lambda row: _answer(row, options, further))
            return
        outcome = terminal.read_typed(" ".join(text))
        if flags["json"]:
            write_json(self.stdout, _outcome_json(outcome, options, subjects))
        if outcome.birth is None:
            raise CommandError(terminal.refusal(outcome))
        if not flags["json"]:
            sheet = _sheet(outcome.birth, options)
            names = words(sheet.setting.clock)
            heading = [*outcome.notes, birth_line(outcome.birth), names.conventions(options)]
            cards = (showing.card(subject, sheet, names) for subject in subjects)
            terminal.print_cards(self.stdout, heading, filter(None, cards))


def _subjects(further: Sequence[str]) -> list[Subject]:
    known = showing.of_a_chart()
    for name in further:
        if name not in known:
            raise BadRow(
                "with", f"There is no subject {name[:40]!r}. Choose from {', '.join(known)}."
            )
    return [subject for key, subject in known.items() if key in (*showing.USUAL, *further)]


def _sheet(birth: Birth, options: Options) -> Sheet:
    return Sheet(Setting(timezone.now()), Person(birth, options))


def _answer(row: Row, options: Options, further: Sequence[str]) -> Row:
    own = [] if row.get("with") is None else row["with"]
    if not isinstance(own, list) or not all(isinstance(name, str) for name in own):
        raise BadRow("with", '"with" must be a list of the names of subjects.')
    subjects = _subjects([*further, *own])
    if birth := birth_of(row, "input"):
        return chart_json(birth, options, subjects)
    if "text" not in row:
        raise BadRow("row", 'A row needs "text" or "input".')
    return _outcome_json(terminal.read_typed(text_of(row)), options, subjects)


def chart_json(birth: Birth, options: Options, subjects: Sequence[Subject]) -> Row:
    sheet = _sheet(birth, options)
    chart = {key: it for each in subjects for key, it in showing.json(each, sheet).items()}
    return {"status": "ok", "birth": birth_json(birth), "chart": chart}


def _outcome_json(outcome: Outcome, options: Options, subjects: Sequence[Subject]) -> Row:
    if outcome.birth:
        return {**chart_json(outcome.birth, options, subjects), "notes": outcome.notes}
    return {
        "status": outcome.status,
        "about": outcome.about,
        "message": outcome.message,
        "choices": [choice.label for choice in outcome.choices],
    }
