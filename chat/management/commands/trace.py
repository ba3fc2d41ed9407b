from argparse import ArgumentParser
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any
from uuid import UUID

from django.utils import timezone
from rich.console import Console
from rich.table import Table

from charts.batch import Row
from chat.management.commands._listing import ListingCommand
from chat.models import TurnTrace
from chat.tracing.timeline import describe, timeline
from chat.tracing.withholding import words_of

_LOOKUPS = {
    "id": "exchange__conversation",
    "conversation": "exchange__conversation",
    "user": "exchange__conversation__user",
    "since": "created_at__gte",
    **{name: name for name in ("rail", "voice", "status", "model", "flagged")},
}
_FIELDS = ("status", "voice", "model", "rail", "flagged", "total_ms", "steps", "calls")


class Command(ListingCommand):
    help = "Show what turns decided, and when. Traces hold users' words and are kept for 14 days."
    nothing_found = "No trace matches."
    _last_shown = 0

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("id", nargs="?", type=UUID, help="a conversation's id")
        super().add_arguments(parser)

    def unseen(self, options: dict[str, Any]) -> Iterator[Row]:
        wanted = {lookup: options[name] for name, lookup in _LOOKUPS.items() if options[name]}
        traces = TurnTrace.objects.filter(created_at__gte=timezone.now() - TurnTrace.KEPT_FOR)
        traces = traces.filter(pk__gt=self._last_shown, **wanted).select_related("exchange")
        for trace in reversed(traces.order_by("-pk")[: options["latest"]]):
            self._last_shown = trace.pk
            yield {
                "at": trace.created_at.isoformat(),
                "conversation": str(trace.exchange.conversation_id),
                "exchange": trace.exchange_id,
                "attempt": trace.attempt,
                **asdict(words_of(trace)),
                **{name: getattr(trace, name) for name in _FIELDS},
            }

    def show(self, row: Row) -> None:
        table = Table("ms", "Step", "Detail", box=None)
        for moment in timeline(TurnTrace(**{name: row[name] for name in _FIELDS})):
            table.add_row(
                "" if moment.ms is None else f"{moment.ms:.0f}", moment.kind, moment.detail
            )
        console = Console(markup=False, emoji=False, highlight=False)
        with console.capture() as drawn:
            console.print(table)
        self.stdout.write(f"{row['at'][:19]}  {row['conversation']}  {describe(row['question'])}")
        self.stdout.write(drawn.get() + "\n")
