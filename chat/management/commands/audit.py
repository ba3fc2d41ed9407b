import datetime as dt
from collections import deque
from collections.abc import Iterable
from typing import Any

from charts.batch import Row
from chat.management.commands._listing import ListingCommand
from chat.tracing.audit import Tail
from chat.tracing.timeline import describe

_EXACT = ("conversation", "user", "rail", "voice", "status", "model")


class Command(ListingCommand):
    help = "Show the audit log, which holds no words of any user or model."
    nothing_found = "No entry matches."

    def handle(self, *args: Any, **options: Any) -> None:
        self._tail = Tail()
        super().handle(*args, **options)

    def unseen(self, options: dict[str, Any]) -> Iterable[Row]:
        found = (entry for entry in self._tail.read() if _matches(entry, options))
        return deque(found, options["latest"]) if options["latest"] else found

    def show(self, row: Row) -> None:
        rest = dict(row)
        self.stdout.write(f"{rest.pop('at')[:19]}  {rest.pop('event')}  {describe(rest)}")


def _matches(entry: Row, options: dict[str, Any]) -> bool:
    return (
        all(str(entry.get(name)) == str(options[name]) for name in _EXACT if options[name])
        and (not options["flagged"] or bool(entry.get("held")))
        and (not options["since"] or dt.datetime.fromisoformat(entry["at"]) >= options["since"])
    )
