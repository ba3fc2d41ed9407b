"""Keeping words of distress from the operator's records, unless she reports that very reply."""

from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from chat.models import Exchange, FlaggedReply, TurnTrace

WITHHELD = "(withheld)"
# Text under these names in a step is of our own choosing. Any other may quote her.
_OURS = {"care", "given", "kind", "layer", "model", "models", "name", "rail", "reason", "route"}
_OURS |= {"reply", "rule", "skipped", "type", "voice", "whose"}


@dataclass(frozen=True, slots=True)
class Words:
    question: str
    reply: str


def withhold(exchanges: QuerySet[Exchange]) -> None:
    """Take the words out of what is recorded for those of these that are private."""
    private = exchanges.filter(private=True)
    FlaggedReply.objects.filter(exchange__in=private, source=FlaggedReply.Source.GATE).delete()
    for trace in TurnTrace.objects.filter(exchange__in=private, withheld=False):
        trace.steps, trace.reply, trace.withheld = wordless(trace.steps), "", True
        trace.save(update_fields=["steps", "reply", "withheld"])


def wordless(value: Any, name: str = "") -> Any:
    """Steps with their timings, scores and decisions alone."""
    match value:
        case dict():
            return {key: wordless(each, key) for key, each in value.items()}
        case list() | tuple():
            return [wordless(each, name) for each in value]
        case str() if value and name not in _OURS:
            return WITHHELD
    return value


def words_of(trace: TurnTrace) -> Words:
    """The question and reply of a trace's attempt, as staff may see them."""
    exchange = trace.exchange
    if not (exchange.private or trace.withheld):
        return Words(exchange.question, trace.reply)
    reports = exchange.flags.exclude(source=FlaggedReply.Source.GATE)
    report = reports.filter(attempt=trace.attempt).first()
    return Words(report.question, report.text) if report else Words(WITHHELD, WITHHELD)
