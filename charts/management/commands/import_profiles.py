from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import Error as DatabaseError
from django.utils import timezone

from astroagent.accounts.models import User
from charts.batch import Row, birth_json, write_json
from charts.files.archive import is_start_of_export
from charts.files.columns import MEANINGS
from charts.files.entry import BadFile, Entry
from charts.files.importing import EVERY_FILE, Answers, Layout, mark_duplicates, read_files, save
from charts.files.pending import DATE_ORDERS
from charts.files.source import COMMAND_LIMITS, opened
from charts.management import terminal
from charts.setting import latest_date
from charts.wording import birth_line, coordinates


class Command(BaseCommand):
    help = (
        "Import profiles from CSV, workbooks, .jhd files or our own export: at most "
        f"{COMMAND_LIMITS.people:,} people and {COMMAND_LIMITS.megabytes} MB. Bad rows and "
        "duplicates are listed, and the rest are saved together."
    )
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("paths", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--user", metavar="NAME", help="the account that will own them")
        parser.add_argument("--dry-run", action="store_true", help="save nothing; needs no user")
        parser.add_argument("--json", action="store_true", help="print one JSON line a person")
        parser.add_argument(
            "--date-order",
            choices=list(DATE_ORDERS),
            help="how to read 03/04/1995 in a file that does not settle it",
        )
        parser.add_argument(
            "--column",
            action="append",
            default=[],
            metavar="HEADING=MEANING",
            help=f"what a column holds, by its heading or number: {', '.join(MEANINGS)}",
        )

    def handle(self, *args: Any, paths: list[Path], dry_run: bool, **flags: Any) -> None:
        if flags["user"] is None and not dry_run:
            raise CommandError("Give --user NAME, or --dry-run to save nothing.")
        columns = {EVERY_FILE: dict(map(_column, flags["column"]))}
        answers = Answers(DATE_ORDERS.get(flags["date_order"]), columns)
        try:
            user = None if flags["user"] is None else _user(flags["user"])
            files = opened(_contents(paths), COMMAND_LIMITS)
            batch = read_files(
                files, COMMAND_LIMITS, today=latest_date(timezone.now()), answers=answers
            )
            entries = mark_duplicates(batch.entries, user)
            unordered = next((entry for entry in entries if entry.needs_order), None)
            if user and not dry_run and not unordered:
                entries = save(batch.entries, user)
        except BadFile as error:
            raise CommandError(" ".join(str(error).split())) from None
        except DatabaseError as error:
            cause = " ".join(str(error).split())
            raise CommandError(f"Nothing was saved: {cause}. Has `prepare` been run?") from None

        self._show(entries, as_json=flags["json"])
        for remark in filter(None, map(_remark, batch.layouts)):
            self.stderr.write(remark, style_func=str)
        if unordered:
            raise CommandError(
                f"{_source(unordered)}: {unordered.message} Nothing was saved. "
                "Add --date-order day-first or --date-order month-first."
            )
        counts = Counter(entry.status for entry in entries)
        good, repeats = counts["ok"], counts["duplicate"]
        if not good + repeats:
            raise CommandError(f"Nobody could be read. {_source(entries[0])}: {entries[0].message}")
        self.stderr.write(
            f"{'Would save' if dry_run else 'Saved'}: {good}. Duplicates: {repeats}. "
            f"Not read: {len(entries) - good - repeats}.",
            style_func=str,
        )

    def _show(self, entries: list[Entry], *, as_json: bool) -> None:
        if as_json:
            for entry in entries:
                write_json(self.stdout, _json(entry))
            return
        rows = ((_source(e), e.name, e.status, _details(e)) for e in entries)
        table = terminal.table("", ["From", "Name", "Status", "Details"], rows)
        terminal.console(self.stdout).print(table)


def _user(name: str) -> User:
    try:
        return User.objects.get_by_natural_key(name)
    except User.DoesNotExist:
        raise CommandError(f"There is no user named {name!r}.") from None


def _column(flag: str) -> tuple[str, str]:
    heading, _, meaning = flag.rpartition("=")
    if not heading or meaning not in MEANINGS:
        raise CommandError(f"--column takes HEADING=MEANING, with one of: {', '.join(MEANINGS)}.")
    return heading, meaning


def _contents(paths: list[Path]) -> Iterator[tuple[str, bytes]]:
    for path in paths:
        try:
            with path.open("rb") as file:
                data = file.read(COMMAND_LIMITS.bytes + 1)
                if is_start_of_export(data):
                    data += file.read()
                else:
                    COMMAND_LIMITS.check_size(len(data))
        except OSError as error:
            raise CommandError(f"Cannot read {path}: {error.strerror}.") from None
        yield path.name, data


def _remark(layout: Layout) -> str:
    if layout.problem:
        remark = f"{layout.problem} Say what it holds with --column HEADING=MEANING (see --help)."
    elif layout.left_out:
        remark = f"Columns not read: {', '.join(layout.left_out)}."
    else:
        return ""
    return "".join(filter(str.isprintable, f"{layout.file}: {remark}"))


def _source(entry: Entry) -> str:
    return f"{entry.file}, line {entry.line}" if entry.line else entry.file


def _details(entry: Entry) -> str:
    choices = " | ".join(choice.label for choice in entry.choices)
    birth = entry.birth
    read = f"{birth_line(birth)} · {coordinates(birth.lat, birth.lon)}" if birth else ""
    parts = (read, entry.message, choices, *entry.assumed)
    return "\n".join(filter(None, parts))


def _json(entry: Entry) -> Row:
    extras = {
        "about": entry.about,
        "message": entry.message,
        "cell": entry.cell,
        "choices": [choice.label for choice in entry.choices],
        "notes": entry.assumed,
    }
    return {
        "name": entry.name,
        "status": entry.status,
        "birth": entry.birth and birth_json(entry.birth),
        **{key: value for key, value in extras.items() if value},
        "file": entry.file,
        "line": entry.line,
    }
