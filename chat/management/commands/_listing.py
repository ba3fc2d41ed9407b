"""What `trace` and `audit` share: their filters, and showing the latest and then following."""

import datetime as dt
import time
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterable
from typing import Any
from uuid import UUID

from django.core.management.base import BaseCommand, CommandError
from django.db import Error as DatabaseError

from charts.batch import Row, write_json
from guardrails.rails import Rail

_POLL_SECONDS = 1


def count(text: str) -> int:
    if not 0 < (number := int(text)) < 2**31:
        raise ArgumentTypeError("must be a whole number from 1")
    return number


def instant(text: str) -> dt.datetime:
    moment = dt.datetime.fromisoformat(text)
    return moment if moment.tzinfo else moment.replace(tzinfo=dt.UTC)


class ListingCommand(BaseCommand):
    nothing_found = ""

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--conversation", type=UUID, help="the id in its address")
        parser.add_argument("--user", type=count, help="an account's id")
        parser.add_argument("--rail", choices=[rail.value for rail in Rail])
        parser.add_argument("--voice", choices=["model", "reader", "fixed"])
        parser.add_argument("--status", choices=["done", "stopped", "interrupted", "failed"])
        parser.add_argument("--model", metavar="PROVIDER:MODEL")
        parser.add_argument("--flagged", action="store_true", help="turns where the gate held text")
        parser.add_argument("--since", type=instant, help="ISO 8601; UTC unless it says otherwise")
        parser.add_argument(
            "--latest", type=count, nargs="?", const=1, metavar="N", help="only the last, or last N"
        )
        parser.add_argument("--follow", action="store_true", help="keep showing new ones")
        parser.add_argument("--json", action="store_true", help="write one object a line")

    def unseen(self, options: dict[str, Any]) -> Iterable[Row]:
        """The matching rows that earlier calls have not given, oldest first."""
        raise NotImplementedError

    def show(self, row: Row) -> None:
        raise NotImplementedError

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            if not self._list(options) and not options["follow"]:
                self.stderr.write(self.nothing_found, style_func=str)
            while options["follow"]:
                time.sleep(_POLL_SECONDS)
                self._list(options | {"latest": None})
        except DatabaseError:
            raise CommandError("The database cannot be read. Has `prepare` been run?") from None

    def _list(self, options: dict[str, Any]) -> int:
        shown = 0
        for row in self.unseen(options):
            if options["json"]:
                write_json(self.stdout, row)
            else:
                self.show(row)
            shown += 1
        self.stdout.flush()
        return shown
