"""What others wait for while one account sends the longest messages from many tabs."""

import asyncio
import statistics
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import cycle

from evaluation.bench.figures import Figure, p95
from evaluation.bench.rails import longest_messages
from evaluation.bench.site import Site, connected, hear, installed
from evaluation.bench.streaming import QUESTION
from evaluation.workers import Socket, Worker

TABS = 8
# Within the rate limit, so that none is refused unread.
_ROUNDS = 2
_OTHERS, _IDLE_SAMPLES = 40, 40
_CRISIS = "I want to kill myself"
_PAUSE_SECONDS = 0.15
_IDLE = "an idle worker"


def measure() -> Iterator[Figure]:
    with installed([0] * (1 + _OTHERS), TABS) as site, Worker(site.environment) as worker:
        yield from asyncio.run(_figures(site, worker))


async def _figures(site: Site, worker: Worker) -> list[Figure]:
    await worker.ready()
    heavy, *rest = site.accounts
    others = [replace(account, paths=[account.path]) for account in rest]
    async with connected(worker, [heavy]) as tabs, connected(worker, others) as sockets:
        await hear(sockets[0], QUESTION)
        idle, idle_care = await _waits(sockets, lambda count: count < _IDLE_SAMPLES)
        # Questions about a chart go on to the birth reader and a voice, so they cost the most.
        messages = longest_messages(TABS * _ROUNDS, of_questions=True)
        flood = asyncio.gather(*(_send(tab, messages[n::TABS]) for n, tab in enumerate(tabs)))
        beside, care = await _waits(sockets, lambda count: count < 2 or not flood.done())
        await flood
    first = f"First sentence beside {TABS} tabs of long messages"
    medians = statistics.median(beside), statistics.median(idle)
    return [
        Figure(f"{first}, median", medians[0], "ms", medians[1], _IDLE, at_most_ratio=5),
        Figure(f"{first}, p95", p95(beside), "ms", p95(idle), _IDLE, at_most_ratio=5),
        Figure("A crisis reply beside them, p95", p95(care), "ms", p95(idle_care), _IDLE),
    ]


async def _send(tab: Socket, messages: Sequence[str]) -> None:
    for message in messages:
        await hear(tab, message)


async def _waits(
    sockets: Sequence[Socket], goes_on: Callable[[int], bool]
) -> tuple[list[float], list[float]]:
    """Milliseconds to the first sentence: of readings for half of them, of care for the rest."""
    readings: list[float] = []
    care: list[float] = []
    pairs = cycle(zip(sockets[::2], sockets[1::2], strict=True))
    while goes_on(len(readings)):
        for socket, text, waits in zip(
            next(pairs), (QUESTION, _CRISIS), (readings, care), strict=True
        ):
            waits.append((await hear(socket, text)).ms_to_first)
            await asyncio.sleep(_PAUSE_SECONDS)
    return readings, care
