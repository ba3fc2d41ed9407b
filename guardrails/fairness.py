"""Sharing the processor between users: the embedder, and whatever else a long message makes slow.

One job runs at a time, since threads would only contend for the interpreter's lock. Each user's
jobs run in her own order, and a long one steps aside at every `give_way` for users who have had
less of late.
"""

import asyncio
import contextvars
import math
import threading
import time
from collections import deque
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar, TypeVarTuple

Result = TypeVar("Result")
Args = TypeVarTuple("Args")

# Users who have had less than this are equals, and are served as they came.
_ALLOWANCE_SECONDS = 0.15
_HALF_LIFE_SECONDS = 2.0
_FORGOTTEN_AFTER_SECONDS = 10 * _HALF_LIFE_SECONDS
# A turn is several jobs with short gaps. Were a heavy user let into each gap, the waits would add.
_GAP_SECONDS = 0.03
_SLICE_SECONDS = 0.003
# A job that has stepped aside keeps its thread. Threads are made only as they are needed.
_MOST_THREADS = 10_000

_user: contextvars.ContextVar[Hashable] = contextvars.ContextVar("user", default=None)


@dataclass(slots=True)
class _Share:
    jobs: deque[tuple[Future[Any], Callable[[], Any]]] = field(default_factory=deque)
    paused: threading.Event | None = None
    waiting_since: float = 0.0
    seconds: float = 0.0  # as they stood when she was last seen
    seen_at: float = 0.0

    def used(self, now: float) -> float:
        return self.seconds * math.exp2((self.seen_at - now) / _HALF_LIFE_SECONDS)

    def charge(self, seconds: float, now: float) -> None:
        self.seconds, self.seen_at = self.used(now) + seconds, now

    @property
    def is_waiting(self) -> bool:
        return bool(self.paused or self.jobs)


class Queue:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._shares: dict[Hashable, _Share] = {}
        self._running: _Share | None = None
        self._began = 0.0
        self._timer: threading.Timer | None = None
        self._threads = ThreadPoolExecutor(_MOST_THREADS, thread_name_prefix="fairness")
        self._this_thread = threading.local()

    def expect(self, user: Hashable) -> None:
        """Her message has come, so heavier users hold back a moment for its first job."""
        with self._lock:
            self._shares.setdefault(user, _Share()).charge(0, self._clock())

    def submit(self, user: Hashable, work: Callable[[], Result]) -> Future[Result]:
        future: Future[Result] = Future()
        with self._lock:
            share = self._shares.setdefault(user, _Share())
            if not share.is_waiting:
                share.waiting_since = self._clock()
            share.jobs.append((future, work))
            self._start_next()
        return future

    def give_way(self) -> None:
        share = getattr(self._this_thread, "share", None)
        # Stepping aside costs more than the little that it would spare anyone.
        if share and self._clock() - self._began >= _SLICE_SECONDS:
            resumed = threading.Event()
            self._release(share, resumed)
            resumed.wait()

    def _work(self, share: _Share, future: Future[Any], work: Callable[[], Any]) -> None:
        self._this_thread.share = share
        try:
            if future.set_running_or_notify_cancel():
                future.set_result(work())
        except BaseException as error:
            future.set_exception(error)
        finally:
            self._release(share, None)

    def _release(self, share: _Share, resumed: threading.Event | None) -> None:
        with self._lock:
            now = self._clock()
            share.charge(now - self._began, now)
            share.paused, share.waiting_since, self._running = resumed, now, None
            self._start_next()

    def _wake(self) -> None:
        with self._lock:
            self._timer = None
            self._start_next()

    def _start_next(self) -> None:
        if self._running:
            return
        now = self._clock()
        self._shares = {
            user: share
            for user, share in self._shares.items()
            if share.is_waiting or now - share.seen_at < _FORGOTTEN_AFTER_SECONDS
        }
        share = min(
            (share for share in self._shares.values() if share.is_waiting),
            key=lambda share: (max(share.used(now), _ALLOWANCE_SECONDS), share.waiting_since),
            default=None,
        )
        if share is None:
            return
        if (delay := self._holds_back_until(share, now) - now) > 0:
            if self._timer is None:
                self._timer = threading.Timer(delay, self._wake)
                self._timer.start()
            return
        self._running, self._began = share, now
        if resumed := share.paused:
            share.paused = None
            resumed.set()
        else:
            self._threads.submit(self._work, share, *share.jobs.popleft())

    def _holds_back_until(self, share: _Share, now: float) -> float:
        used = share.used(now)
        if used <= _ALLOWANCE_SECONDS:
            return now
        lighter = (each for each in self._shares.values() if each.used(now) < used / 2)
        return max((each.seen_at + _GAP_SECONDS for each in lighter), default=now)


_queue = Queue()


def work_for(user: Hashable) -> None:
    """Charge to her whatever this task, and the tasks that it starts, go on to `run`."""
    _user.set(user)
    _queue.expect(user)


async def run(function: Callable[[*Args], Result], *args: *Args) -> Result:
    """Compute in her turn, off the event loop. Never for work that waits on a network."""
    work = partial(contextvars.copy_context().run, function, *args)
    return await asyncio.wrap_future(_queue.submit(_user.get(), work))


def give_way() -> None:
    """Call between the steps of long work, holding no lock. Does nothing outside `run`."""
    _queue.give_way()
