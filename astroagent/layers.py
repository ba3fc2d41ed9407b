import time
from contextlib import suppress
from typing import Any

from channels.exceptions import ChannelFull
from channels.layers import InMemoryChannelLayer

_SWEEP_SECONDS = 5


class LocalChannelLayer(InMemoryChannelLayer):  # type: ignore[misc]
    """Channels' own layer sweeps every socket at every message, so idle ones slow each reply."""

    _next_sweep = 0.0

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        """Never waits: on a busy loop the sender would time out, and then send it twice."""
        self.require_valid_group_name(group)
        self._clean_expired()
        for channel in list(self.groups.get(group, ())):
            with suppress(ChannelFull):
                await self.send(channel, message)

    def _clean_expired(self) -> None:
        if (now := time.monotonic()) >= self._next_sweep:
            self._next_sweep = now + _SWEEP_SECONDS
            super()._clean_expired()
