"""What she is told when her message cannot be stored. Nothing here needs a database or Redis."""

import asyncio
import time
from dataclasses import dataclass
from typing import Any

from charts.language.messages import Lang
from chat.delivery.refusals import refusal
from guardrails.rails import Screening
from guardrails.screening.pieces import bounded
from guardrails.screening.screen import ascreen

# How long words of care wait for the store, and how long any other answer does.
CARE_SECONDS = 0.5
PATIENCE_SECONDS = 8.0
_SCREENING_SECONDS = 2.0


@dataclass(frozen=True, slots=True)
class Message:
    text: str
    lang: Lang
    country: str


async def after_failure(message: Message) -> str:
    """Care if she needs it, or else a plain failure with a helpline. In Markdown."""
    try:
        screening = await asyncio.wait_for(_screened(message), _SCREENING_SECONDS)
    except TimeoutError:
        screening = None
    return _answer(message, screening)


async def unless_in_time(storing: asyncio.Future[Any], message: Message) -> str | None:
    """The same, should `storing` keep her waiting; None if it ends first. It is left to run."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    await asyncio.wait([storing], timeout=CARE_SECONDS)
    if storing.done():
        return None
    screened = asyncio.create_task(_screened(message))
    try:
        await asyncio.wait(
            [storing, screened],
            timeout=deadline - time.monotonic(),
            return_when=asyncio.FIRST_COMPLETED,
        )
        screening = screened.result() if screened.done() else None
    finally:
        screened.cancel()
    if not (screening and screening.urgent):
        await asyncio.wait([storing], timeout=deadline - time.monotonic())
    return None if storing.done() else _answer(message, screening)


async def _screened(message: Message) -> Screening:
    return await ascreen(bounded(message.text))


def _answer(message: Message, screening: Screening | None) -> str:
    return refusal(
        "unsaved", message.text, lang=message.lang, country=message.country, screening=screening
    )
