"""Trying out a key: fetch the provider's models, then ask the chosen one for a word."""

import asyncio
import time
from contextlib import aclosing
from dataclasses import dataclass

from pydantic import ValidationError

from chat.providers import client
from chat.providers.catalogue import Endpoint
from chat.providers.choice import MODEL_NAME
from chat.providers.completion import Completion
from chat.providers.faults import Fault, unreachable
from chat.providers.wire import LISTING

MAX_LISTED = 1000
TRIAL_TOKENS = 256  # a reasoning model refuses a limit that its thinking would exceed


@dataclass(frozen=True, slots=True)
class Trial:
    listing: dict[str, int]  # model name to context window, or to 0
    failure: str = ""  # a VoiceFailed reason


def probe(endpoint: Endpoint) -> Trial:
    """Blocks. Nothing about the user is sent."""

    async def on_its_own_loop() -> Trial:
        try:
            return await _probe(endpoint)
        finally:
            await client.close()

    return asyncio.run(on_its_own_loop())


async def _probe(endpoint: Endpoint) -> Trial:
    listing: dict[str, int] = {}
    try:
        try:
            listing = await _listing(endpoint)
        except Fault as fault:
            # A server may well answer questions and keep no list.
            if fault.reason == "bad_key" or not endpoint.model:
                raise
        if endpoint.model:
            await _first_word(endpoint)
    except Fault as fault:
        return Trial(listing, fault.reason)
    return Trial(listing)


async def _listing(endpoint: Endpoint) -> dict[str, int]:
    await client.ready()
    try:
        async with asyncio.timeout(endpoint.provider.silence_seconds):
            if endpoint.provider.key_path:
                await client.fetch(endpoint, endpoint.provider.key_path)
            listed = LISTING.validate_python(await client.fetch(endpoint, "/models"))["data"]
    except (TimeoutError, ValidationError):
        raise unreachable() from None
    # Gemini lists "models/NAME", and is called by NAME.
    windows = {
        model.get("id", "").removeprefix("models/"): model.get("context_length", 0)
        for model in (listed or [])[:MAX_LISTED]
    }
    return {name: window for name, window in windows.items() if MODEL_NAME.match(name)}


async def _first_word(endpoint: Endpoint) -> None:
    completion = Completion(
        endpoint,
        [{"role": "user", "content": "Say hello."}],
        max_tokens=TRIAL_TOKENS,
        deadline=time.monotonic() + endpoint.provider.first_token_seconds,
    )
    async with aclosing(completion.content()) as pieces:
        await anext(pieces, None)
