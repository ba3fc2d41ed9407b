"""Writing a reply's progress, and what it changed in its conversation."""

import copy
from collections.abc import Container
from dataclasses import replace

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.utils import timezone

from chat.delivery.intake import title_from
from chat.models import Conversation, Exchange
from chat.tracing.withholding import withhold
from chat.turn.events import Done
from chat.turn.state import State

_PROGRESS = ("status", "sequence", "heartbeat_at", "parts", "reply", "tools", "private", "rail")
_ALL = {*_PROGRESS, *Exchange.REPLY_FIELDS, "earlier", "quoted_profiles"}
# Distress that built up over several messages was in these earlier ones too.
_BUILD_UP = 3


def snapshot(exchange: Exchange) -> Exchange:
    frozen = copy.copy(exchange)
    frozen.parts, frozen.tools = list(exchange.parts), list(exchange.tools)
    frozen.heartbeat_at = timezone.now()
    return frozen


def save_progress(exchange: Exchange, began: State, state: State | None, done: Done | None) -> bool:
    """False if the reply has been stopped, retried or deleted, in which case nothing is written.

    A retry that ends unfinished leaves `exchange` holding the earlier reply again.
    """
    if exchange.status == Exchange.Status.DONE:
        exchange.earlier = None
    elif exchange.earlier:
        # The conversation stays as the earlier reply left it.
        state = done = None
        if not exchange.is_streaming:
            exchange.cut_short(exchange.status)
    if state is None and exchange.is_streaming:
        return _write(exchange, _PROGRESS)
    with transaction.atomic():
        # The conversation is locked first, as everywhere, so that two writers cannot deadlock.
        locked = Conversation.objects.select_for_update().filter(pk=exchange.conversation_id)
        conversation = locked.first()
        if conversation is None or not _write(exchange, _ALL):
            return False
        if state:
            conversation.save_state(_merged(conversation.load_state(), began, state))
        if done:
            _name(conversation, replace(done, topic="") if exchange.private else done)
        if exchange.private:
            withhold(conversation.exchanges.all())
    return True


def _write(exchange: Exchange, names: Container[str]) -> bool:
    """If this attempt is still live. In SQL, since the ORM costs several times the write itself."""
    database, meta = connections[DEFAULT_DB_ALIAS], Exchange._meta
    fields = [field for field in meta.concrete_fields if field.name in names]
    columns = ", ".join(f'"{field.column}" = %s' for field in fields)
    values = [field.get_db_prep_save(getattr(exchange, field.name), database) for field in fields]
    with database.cursor() as cursor:
        cursor.execute(
            f"UPDATE {meta.db_table} SET {columns} WHERE id = %s AND attempt = %s AND status = %s",
            [*values, exchange.pk, exchange.attempt, Exchange.Status.STREAMING.value],
        )
        return bool(cursor.rowcount)


def _merged(stored: State, began: State, after: State) -> State:
    """The turn's state, with whatever she has done to its people since it began."""
    merged = replace(after, people=stored.people, last_id=max(stored.last_id, began.last_id))
    for person in began.people:
        if not after.person(person.id):
            merged = merged.without_person(person.id)
    for person in after.people:
        before, current = began.person(person.id), stored.person(person.id)
        is_just_saved = current and current.profile_id and current.birth == person.birth
        if person == before or (is_just_saved and not person.profile_id):
            continue
        if before is None and current and current.birth != person.birth:
            # A profile that she added meanwhile has taken this number.
            if all(each.birth != person.birth for each in stored.people):
                merged = merged.with_person(replace(person, id=0))
        else:
            people = {each.id: each for each in (*merged.people, person)}
            merged = replace(merged, people=tuple(people.values()))
    return replace(merged, last_id=max(merged.last_id, after.last_id))


def _name(conversation: Conversation, done: Done) -> None:
    if done.private and done.built_up:
        recent = list(conversation.exchanges.order_by("-pk")[: _BUILD_UP + 2])
        built_on = Exchange.objects.filter(pk__in=[e.pk for e in recent[: _BUILD_UP + 1]])
        built_on.update(private=True, proposal="")
        if len(recent) <= _BUILD_UP + 1 and not conversation.named_by_user:
            conversation.title = ""
    elif not conversation.title:
        conversation.title = title_from(done.topic)
    conversation.save(update_fields=["title"])
