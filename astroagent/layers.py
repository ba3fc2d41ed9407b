import time

from channels.layers import InMemoryChannelLayer

_SWEEP_SECONDS = 5


class LocalChannelLayer(InMemoryChannelLayer):  # type: ignore[misc]
    """Channels' own layer sweeps every socket at every message, so idle ones slow each reply."""

    _next_sweep = 0.0

    def _clean_expired(self) -> None:
        if (now := time.monotonic()) >= self._next_sweep:
            self._next_sweep = now + _SWEEP_SECONDS
            super()._clean_expired()
