"""What a turn leaves for the operator: flagged replies, its trace and an audit line."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from django.db import transaction
from django.utils import timezone

from chat.delivery.intake import Job
from chat.models import Exchange, FlaggedReply, TurnTrace
from chat.tracing import audit
from chat.tracing.trace import Trace
from chat.tracing.withholding import wordless
from chat.turn.events import Held

logger = logging.getLogger(__name__)


def record_turn(job: Job, trace: Trace, held: Sequence[Held]) -> None:
    """Each record is tried alone, and a failure never touches the reply."""
    for record in (_flag_held, _save_trace, _audit):
        try:
            record(job, trace, held)
        except Exception as error:
            logger.error("A turn's record failed in %s: %s", record.__name__, type(error).__name__)


@transaction.atomic
def flag_for_user(exchange: Exchange, source: FlaggedReply.Source, attempt: int) -> None:
    """Flag the attempt that she was looking at, which another tab may have replaced since."""
    # The lock makes a second tap wait, and then find the first one's flag.
    exchange = Exchange.objects.select_for_update().get(pk=exchange.pk)
    said: Mapping[str, Any]
    if attempt == exchange.shown_attempt:
        said = vars(exchange)
    elif exchange.earlier and attempt == exchange.earlier["shown_attempt"]:
        said = exchange.earlier
    else:
        said = exchange.traces.filter(attempt=attempt).values().first() or {}
    exchange.flags.get_or_create(
        source=source,
        attempt=attempt,
        defaults={
            "question": exchange.question,
            "text": said.get("reply", ""),
            "rail": said.get("rail", ""),
            "model": said.get("model", ""),
        },
    )


def prune() -> None:
    for model in (TurnTrace, FlaggedReply):
        model.objects.filter(created_at__lt=timezone.now() - model.KEPT_FOR).delete()


def _stored(job: Job) -> Exchange | None:
    """Locked, so that a later message cannot make it private between this look and our write."""
    return Exchange.objects.select_for_update().filter(pk=job.exchange.pk).first()


def _flag_held(job: Job, trace: Trace, held: Sequence[Held]) -> None:
    if not held:
        return
    flags = (
        FlaggedReply(
            exchange_id=job.exchange.pk,
            attempt=job.exchange.attempt,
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
    with transaction.atomic():
        if (stored := _stored(job)) and not (stored.private or job.exchange.private):
            FlaggedReply.objects.bulk_create(flags)


@transaction.atomic
def _save_trace(job: Job, trace: Trace, held: Sequence[Held]) -> None:
    exchange = job.exchange
    if stored := _stored(job):
        private = stored.private or exchange.private
        steps = [asdict(step) for step in trace.steps]
        TurnTrace.objects.create(
            exchange_id=exchange.pk,
            attempt=exchange.attempt,
            reply="" if private else exchange.reply,
            withheld=private,
            status=exchange.status,
            voice=exchange.voice,
            model=exchange.model,
            rail=exchange.rail,
            flagged=bool(held),
            total_ms=trace.elapsed_ms,
            steps=wordless(steps) if private else steps,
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
