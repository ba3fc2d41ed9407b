import asyncio
from argparse import ArgumentParser
from collections.abc import Callable
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils import timezone

from charts.batch import (
    MAX_QUESTION,
    BadRow,
    Row,
    birth_json,
    birth_of,
    instant_of,
    run_batch,
    text_of,
    write_json,
    zone_of,
)
from charts.person import Person
from chat.delivery.refusals import refusal
from chat.providers import client
from chat.turn.events import Done, Event, Retracted, Text
from chat.turn.in_memory import OfflineConversation
from chat.turn.loading import load_heads_ahead
from chat.voices.interface import ToolUse


def as_json(event: Event) -> Row | None:
    """The events that a user would see. What the gate held back is not one of them."""
    match event:
        case Text(text):
            return {"type": "text", "text": text}
        case ToolUse(name):
            return {"type": "tool", "name": name}
        case Retracted():
            return {"type": "retracted"}
        case Done():
            return {
                "type": "done",
                "reply": event.reply,
                "voice": event.voice,
                "rail": event.rail,
                "care": event.care,
                "lean": event.lean,
                "heard": {"act": event.heard.act, "area": event.heard.area},
                "clarifies": event.clarifies,
                "people": [_person(each, event) for each in event.state.people],
                "model_calls": event.model_calls,
                "flagged": event.flagged,
                "failed": event.failed,
            }
    return None


def _person(person: Person, done: Done) -> Row:
    return {
        "name": person.name or None,
        "relation": person.relation or "self",
        "birth": birth_json(person.birth),
        "about": any(person.id == each.id for each in done.about),
    }


def _conversation(row: Row, begun: dict[str, OfflineConversation]) -> OfflineConversation:
    """Rows that name the same conversation continue it. A row's births are added to it."""
    name = row.get("conversation")
    if name is not None and (isinstance(name, bool) or not isinstance(name, str | int)):
        raise BadRow("conversation", '"conversation" must be a text or a whole number.')
    births = {"": birth_of(row), "partner": birth_of(row, "partner")}
    zone, conversation = zone_of(row), OfflineConversation()
    if name is not None:
        conversation = begun.setdefault(str(name), conversation)
    conversation.zone = zone or conversation.zone
    state = conversation.state
    for relation, birth in births.items():
        # A birth repeated on every row must not undo a correction made in between.
        if birth and all(each.relation != relation for each in state.people):
            state = state.with_person(Person(birth, relation=relation))
    conversation.state = state if state.recent else state.turned_to(*state.people[:1])
    return conversation


async def answer(
    row: Row,
    begun: dict[str, OfflineConversation],
    show: Callable[[Event], None] = lambda event: None,
) -> Row:
    if isinstance(text := row.get("text"), str) and len(text) > MAX_QUESTION:
        raise BadRow("text", " ".join(refusal("too_long", text).split()))
    async for event in _conversation(row, begun).ask(text_of(row), instant_of(row, timezone.now())):
        show(event)
    return as_json(event) or {}


class Command(BaseCommand):
    help = "Ask one question, with no account. Birth details may be part of it."
    # The checks of routes and the admin would import every page.
    requires_system_checks = ["providers"]

    def add_arguments(self, parser: ArgumentParser) -> None:
        source = parser.add_mutually_exclusive_group(required=True)
        source.add_argument("question", nargs="?")
        source.add_argument(
            "--batch",
            metavar="FILE",
            help="JSON Lines with text, and any of conversation, birth, partner, at and zone",
        )
        parser.add_argument("--json", action="store_true", help="write one event a line")

    def handle(self, *args: Any, question: str, batch: str, json: bool, **options: Any) -> None:
        load_heads_ahead()
        begun: dict[str, OfflineConversation] = {}
        with asyncio.Runner() as runner:
            try:
                if batch:
                    run_batch(batch, self.stdout, lambda row: runner.run(answer(row, begun)))
                elif not question.strip():
                    raise CommandError("The question is empty.")
                else:
                    runner.run(answer({"text": question}, begun, self.emit if json else self.show))
            except BadRow as error:
                raise CommandError(error) from None
            finally:
                runner.run(client.close())

    def emit(self, event: Event) -> None:
        if line := as_json(event):
            write_json(self.stdout, line)

    def show(self, event: Event) -> None:
        if isinstance(event, Text):
            self.stdout.write(event.text, ending="")
        elif isinstance(event, Retracted | Done):
            self.stdout.write("")
        self.stdout.flush()
