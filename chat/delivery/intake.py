"""Taking in a question, a retry or a stop. Whatever is accepted is stored before it is answered."""

import textwrap
from dataclasses import dataclass, replace
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone, translation

from astroagent.accounts import limits
from astroagent.accounts.models import User
from charts.batch import MAX_QUESTION
from charts.births.draft import Draft
from charts.language.messages import Lang
from charts.models import home_of
from charts.setting import Setting
from charts.subjects.pointer import Pointer
from chat.delivery.refusals import Reason, page_language, refusal
from chat.delivery.saved import saved_people
from chat.models import Conversation, Exchange
from chat.providers.choice import ModelChoice
from chat.turn.events import Asker, Past, Turn
from chat.turn.state import State

# Older exchanges reach a model through the summary alone.
HISTORY_LIMIT = 60
_TITLE_WIDTH = 60


class Refused(Exception):
    """The message was not stored. Its text is what to tell her, in Markdown."""


@dataclass(frozen=True, slots=True)
class Job:
    """An accepted question, with all that its reply needs."""

    exchange: Exchange
    turn: Turn
    user_id: int


def owned(user: User) -> QuerySet[Conversation]:
    """The one way in to a conversation, for views and the socket alike."""
    return Conversation.objects.filter(user=user)


def refuse(reason: Reason, text: str, user: User) -> Refused:
    return Refused(refusal(reason, text, lang=_language(user), country=user.country))


def accept(
    user: User,
    conversation_id: UUID,
    text: str,
    token: str,
    details: Draft | None = None,
    *,
    about: Pointer | None = None,
    zone: str = "",
) -> Job | None:
    """Store a question. None means that this very send was accepted before."""
    text = text.replace("\r\n", "\n").replace("\0", "").encode(errors="replace").decode().strip()
    if len(text) > MAX_QUESTION:
        raise refuse("too_long", text, user)
    with transaction.atomic():
        conversation = owned(user).select_for_update().get(pk=conversation_id)
        if conversation.exchanges.filter(token=token).exists():
            return None
        _admit(user, conversation, text)
        state = conversation.load_state()
        history = _history(conversation.exchanges.all())
        copied_from = state.pending[0].copied_from if details and state.pending else None
        exchange = conversation.exchanges.create(
            token=token,
            question=text,
            details=details.to_json() if details else None,
            about=about.to_json() if about else None,
            quoted_profiles=[copied_from] if copied_from else [],
        )
        # Charts are left out: a retry uses the ones in use at the time.
        conversation.state_before_last_turn = replace(state, people=()).to_json()
        conversation.asked_at = exchange.asked_at
        conversation.save(update_fields=["state_before_last_turn", "asked_at"])
    return _job(user, conversation, exchange, state, history, zone)


def accept_retry(
    user: User, conversation_id: UUID, exchange_id: int, after: int | None = None, zone: str = ""
) -> Job | None:
    """Answer the last question again.

    None means that it is no longer the last, or that the attempt `after` has already been retried.
    """
    with transaction.atomic():
        conversation = owned(user).select_for_update().get(pk=conversation_id)
        exchange = conversation.exchanges.last()
        if exchange is None or exchange.pk != exchange_id or after not in (None, exchange.attempt):
            return None
        _admit(user, conversation, exchange.question)
        exchange.refresh_from_db()
        exchange.begin_again()
        exchange.save()
        history = _history(conversation.exchanges.exclude(pk=exchange.pk))
    return _job(user, conversation, exchange, conversation.rewound_state(), history, zone)


def stop(conversation: Conversation) -> None:
    """Stop is stored, so it reaches a reply running in any worker."""
    end(conversation.exchanges.all(), Exchange.Status.STOPPED)


def mark_interrupted(conversation: Conversation) -> None:
    """A reply whose heartbeat has ceased will never finish."""
    limit = timezone.now() - Exchange.HEARTBEAT_LIMIT
    end(conversation.exchanges.filter(heartbeat_at__lt=limit), Exchange.Status.INTERRUPTED)


def end(exchanges: QuerySet[Exchange], status: Exchange.Status) -> None:
    """Cut short whichever of these is still being answered."""
    running = exchanges.filter(status=Exchange.Status.STREAMING)
    # Every page asks, and a transaction takes SQLite's one write lock.
    if not running.exists():
        return
    with transaction.atomic():
        for exchange in running.select_for_update():
            exchange.cut_short(status)
            exchange.sequence += 1
            exchange.save()


def title_from(topic: str) -> str:
    words = " ".join(topic.split())
    title = textwrap.shorten(words, _TITLE_WIDTH, placeholder="…")
    title = words[:_TITLE_WIDTH] if title == "…" else title
    return title[:1].upper() + title[1:]


def _admit(user: User, conversation: Conversation, text: str) -> None:
    running = conversation.exchanges.filter(status=Exchange.Status.STREAMING)
    if running.exists():
        mark_interrupted(conversation)
        if running.exists():
            raise refuse("busy", text, user)
    if not limits.allow("question", user.pk):
        raise refuse("too_fast", text, user)


def _history(exchanges: QuerySet[Exchange]) -> tuple[Past, ...]:
    rows = exchanges.order_by("-pk").values_list("pk", "question", "reply", "private", "voice")
    return tuple(Past(*row) for row in reversed(rows[:HISTORY_LIMIT]))


def _language(user: User) -> Lang:
    return page_language(user.language or translation.get_language())


def _job(
    user: User,
    conversation: Conversation,
    exchange: Exchange,
    state: State,
    history: tuple[Past, ...],
    zone: str,
) -> Job:
    turn = Turn(
        text=exchange.question,
        setting=Setting(timezone.now(), home_of(user), zone, style=user.chart_style),
        state=state,
        history=history,
        asker=Asker(user.pk, user.country, _language(user), user.memory_on),
        details=None if exchange.details is None else Draft.from_json(exchange.details),
        model=ModelChoice.parse(conversation.model) if conversation.model else None,
        about=Pointer.from_json(exchange.about) if exchange.about else None,
        saved=() if exchange.details else saved_people(user, exchange.question),
    )
    return Job(exchange, turn, user.pk)
