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
from chat.turn.state import State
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
                "model_calls": event.model_calls,
                "flagged": event.flagged,
                "failed": event.failed,
            }
    return None


async def answer(row: Row, show: Callable[[Event], None] = lambda event: None) -> Row:
    if isinstance(text := row.get("text"), str) and len(text) > MAX_QUESTION:
        raise BadRow("text", " ".join(refusal("too_long", text).split()))
    birth, partner = birth_of(row), birth_of(row, "partner")
    state = State(
        subject=Person(birth) if birth else None,
        partner=Person(partner, relation="partner") if partner else None,
    )
    async for event in OfflineConversation(state, zone=zone_of(row)).ask(
        text_of(row), instant_of(row, timezone.now())
    ):
        show(event)
    return as_json(event) or {}


class Command(BaseCommand):
    help = "Ask one question, with no account. Birth details may be part of it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        source = parser.add_mutually_exclusive_group(required=True)
        source.add_argument("question", nargs="?")
        source.add_argument(
            "--batch",
            metavar="FILE",
            help="JSON Lines with text, and any of birth, partner, at and zone; - for stdin",
        )
        parser.add_argument("--json", action="store_true", help="write one event a line")

    def handle(self, *args: Any, question: str, batch: str, json: bool, **options: Any) -> None:
        with asyncio.Runner() as runner:
            try:
                if batch:
                    run_batch(batch, self.stdout, lambda row: runner.run(answer(row)))
                elif not question.strip():
                    raise CommandError("The question is empty.")
                else:
                    runner.run(answer({"text": question}, self.emit if json else self.show))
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
