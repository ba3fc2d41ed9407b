"""Telling a user's open sockets that something changed. The store, not this, is the record."""

import asyncio
import logging
from typing import Any
from weakref import WeakKeyDictionary

from channels.layers import get_channel_layer

logger = logging.getLogger(__name__)
_PATIENCE_SECONDS = 1.0
# This process's sockets and their users, which can be told even when the layer is away.
nearby: WeakKeyDictionary[Any, int] = WeakKeyDictionary()


def group_of(user_id: int) -> str:
    return f"user.{user_id}"


async def announce(user_id: int, conversation_id: object, html: str) -> None:
    await _send(user_id, {"type": "swap", "conversation": str(conversation_id), "html": html})


async def recheck_sessions(user_id: int, ended: str = "") -> None:
    """Have her sockets close if their session is `ended`, or no longer good."""
    await _send(user_id, {"type": "recheck", "ended": ended})


async def _send(user_id: int, message: dict[str, Any]) -> None:
    try:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            await get_channel_layer().group_send(group_of(user_id), message)
    except Exception:
        # A page on another worker hears nothing, and catches up from the store.
        logger.warning("An announcement could not be sent")
        hers = [socket for socket, owner in nearby.items() if owner == user_id]
        await asyncio.gather(*(each.dispatch(message) for each in hers), return_exceptions=True)
