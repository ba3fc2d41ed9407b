"""What a turn leaves for the operator: flagged replies, its trace and an audit line."""

import logging
from collections.abc import Sequence
from dataclasses import asdict

from django.db import transaction
from django.utils import timezone

from chat import audit
from chat.asking import Job
from chat.events import Held
from chat.models import Exchange, FlaggedReply, TurnTrace
from chat.trace import Trace

logger = logging.getLogger(__name__)


def record_turn(job: Job, trace: Trace, held: Sequence[Held]) -> None:
    """Each record is tried alone, and a failure never touches the reply."""
    for record in (_flag_held, _save_trace, _audit):
        try:
            record(job, trace, held)
        except Exception as error:
            logger.error("A turn's record failed in %s: %s", record.__name__, type(error).__name__)


def flag_for_user(exchange: Exchange, source: FlaggedReply.Source) -> None:
    exchange.flags.get_or_create(
        source=source,
        text=exchange.reply,
        defaults={"question": exchange.question, "rail": exchange.rail, "model": exchange.model},
    )


def prune() -> None:
    for model in (TurnTrace, FlaggedReply):
        model.objects.filter(created_at__lt=timezone.now() - model.KEPT_FOR).delete()


def _flag_held(job: Job, trace: Trace, held: Sequence[Held]) -> None:
    FlaggedReply.objects.bulk_create(
        FlaggedReply(
            exchange_id=job.exchange.pk,
            source=FlaggedReply.Source.GATE,
            question=job.exchange.question,
            text=each.sentence,
            findings=[asdict(finding) for finding in each.findings],
            rule=each.findings[0].rule,
            rail=job.exchange.rail,
            model=each.model,
        )
        for each in held
    )


@transaction.atomic
def _save_trace(job: Job, trace: Trace, held: Sequence[Held]) -> None:
    exchange = job.exchange
    if Exchange.objects.filter(pk=exchange.pk).exists():
        TurnTrace.objects.create(
            exchange_id=exchange.pk,
            status=exchange.status,
            voice=exchange.voice,
            model=exchange.model,
            rail=exchange.rail,
            flagged=bool(held),
            total_ms=trace.elapsed_ms,
            steps=[asdict(step) for step in trace.steps],
            calls=[asdict(call) for call in trace.calls],
        )
    prune()


def _audit(job: Job, trace: Trace, held: Sequence[Held]) -> None:
    exchange = job.exchange
    audit.write(
        "turn",
        user=job.user_id,
        conversation=str(exchange.conversation_id),
        exchange=exchange.pk,
        status=exchange.status,
        voice=exchange.voice,
        model=exchange.model,
        rail=exchange.rail,
        held=[finding.rule for each in held for finding in each.findings],
        tools=exchange.tools,
        model_calls=len(trace.calls),
        errors=[call.error for call in trace.calls if call.error],
        prompt_tokens=trace.prompt_tokens,
        completion_tokens=trace.completion_tokens,
        cost=trace.cost,
        total_ms=trace.elapsed_ms,
    )
