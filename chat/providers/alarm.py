"""A time limit for each of many short waits, without a new timer for every token."""

import asyncio
from collections.abc import Awaitable
from typing import Self, TypeVar

Result = TypeVar("Result")

# A limit that stands still is worked out anew for each wait, and so jitters.
_SLACK_SECONDS = 0.001


class Alarm:
    """One timer, which is moved only when it rings early or a limit comes sooner."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._timer: asyncio.TimerHandle | None = None
        self._waiter: asyncio.Task[object] | None = None
        self._due = 0.0
        self._has_rung = False

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        if self._timer:
            self._timer.cancel()

    async def within(self, seconds: float, awaitable: Awaitable[Result]) -> Result:
        """Raises TimeoutError. Any other cancellation passes through, as with `asyncio.timeout`."""
        self._due = self._loop.time() + seconds
        if self._timer is None or self._due < self._timer.when() - _SLACK_SECONDS:
            self._set()
        waiter = self._waiter = asyncio.current_task()
        assert waiter is not None
        cancelling = waiter.cancelling()
        try:
            return await awaitable
        except asyncio.CancelledError:
            if self._has_rung and waiter.cancelling() <= cancelling + 1:
                raise TimeoutError from None
            raise
        finally:
            if self._has_rung:
                waiter.uncancel()
            self._waiter, self._has_rung = None, False

    def _set(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self._loop.call_at(self._due, self._ring, self._due)

    def _ring(self, set_for: float) -> None:
        self._timer = None
        if self._waiter is None:
            return
        if self._due > set_for:
            self._set()
        else:
            self._has_rung = True
            self._waiter.cancel()
