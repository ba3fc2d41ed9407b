"""A worker streaming a scripted model's replies, beside a bare relay of the same stream."""

import asyncio
import html
import json
import re
import sys
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path

import psutil

from evaluation.bench.figures import Figure, p95
from evaluation.bench.relay import END
from evaluation.bench.site import Heard, Site, connected, hear, installed, run_python
from evaluation.scripted import Pause, Response, ScriptedProvider, chunk, stream, usage
from evaluation.workers import SERVE, Socket, Worker, answering_from

QUESTION = "What does my chart say about my work?"
READING = (Path(__file__).parent / "reading.txt").read_text(encoding="utf-8").strip()
# About four characters each, as a model's tokenizer cuts English.
TOKENS = re.findall(r"\s*\S{1,5}", READING)
TOKENS_PER_SECOND = 50
AT_ONCE, OVERLOAD, IDLE = 20, 100, 2000
_RELAY = (sys.executable, "-m", "evaluation.bench.relay")
_BARE = "bare relay"
_ROUNDS = 3

Listen = Callable[[Socket], Awaitable[Heard]]


def measure() -> Iterator[Figure]:
    _allow_many_sockets()
    reply = _reply()
    with installed([0] * (OVERLOAD + IDLE)) as site, ScriptedProvider(lambda _: reply) as provider:
        environment = site.environment | answering_from(provider.url)
        with Worker(environment) as ours, Worker(environment, _RELAY) as bare:
            yield from asyncio.run(_Run(site, provider, ours, bare).figures())


class _Run:
    def __init__(self, site: Site, provider: ScriptedProvider, ours: Worker, bare: Worker) -> None:
        self.site, self.provider, self.ours, self.bare = site, provider, ours, bare
        self.ask: Listen = partial(hear, question=QUESTION)

    async def figures(self) -> list[Figure]:
        await self.ours.ready()
        busy, idle = self.site.accounts[:OVERLOAD], self.site.accounts[OVERLOAD:]
        async with connected(self.ours, busy) as ours, connected(self.bare, busy) as bare:
            await asyncio.gather(self.ask(ours[-1]), _relayed(bare[-1]))
            figures = [await self._first_sentence(ours[-60:], bare[-60:])]
            self.provider.tokens_per_second = TOKENS_PER_SECOND
            async with connected(self.ours, idle), connected(self.bare, idle):
                figures += await self._usual_load(ours, bare)
                figures += await self._overload(ours, bare)
                memory = psutil.Process(self.ours.process.pid).memory_info().rss / 1e6
        return [*figures, Figure("A worker's memory, after that load", memory, "MB", at_most=700)]

    async def _first_sentence(self, ours: Sequence[Socket], bare: Sequence[Socket]) -> Figure:
        """The provider sends one sentence at once and then pauses, so its own time is nil."""
        usual, self.provider.script = self.provider.script, lambda _: _opening()
        heard = [await self.ask(socket) for socket in ours]
        relayed = [await _relayed(socket) for socket in bare]
        self.provider.script = usual
        traces = run_python(self.site.environment, *SERVE[1:3], "trace", "--json").splitlines()
        screening = [json.loads(line)["steps"][0]["detail"]["ms"] for line in traces[1:]]
        delays = [each.ms_to_first - ms for each, ms in zip(heard, screening, strict=True)]
        baseline = p95([each.ms_to_first for each in relayed])
        name = "Delay to the first sentence, less screening, p95"
        return Figure(name, p95(delays), "ms", baseline, _BARE, at_most=75)

    async def _usual_load(self, ours: Sequence[Socket], bare: Sequence[Socket]) -> list[Figure]:
        costs: dict[Worker, list[float]] = {self.ours: [], self.bare: []}
        lags: dict[Worker, list[float]] = {self.ours: [], self.bare: []}
        for start in range(0, _ROUNDS * AT_ONCE, AT_ONCE):
            for worker, sockets, listen in (
                (self.ours, ours, self.ask),
                (self.bare, bare, _relayed),
            ):
                before = _cpu_ms(worker)
                heard = await asyncio.gather(*map(listen, sockets[start : start + AT_ONCE]))
                costs[worker].append((_cpu_ms(worker) - before) / (AT_ONCE * len(TOKENS)))
                sent = sorted(request.ended_at for request in self.provider.requests[-AT_ONCE:])
                shown = sorted(each.ended_at for each in heard)
                lags[worker] += [(b - a) * 1000 for a, b in zip(sent, shown, strict=True)]
        cost, bare_cost = (sum(costs[worker]) / _ROUNDS for worker in (self.ours, self.bare))
        lag = f"Lag behind the provider, {AT_ONCE} replies beside {IDLE:,} idle sockets, p95"
        return [
            Figure("CPU a token, whole turn", cost, "ms", bare_cost, _BARE, at_most_ratio=1.3),
            Figure(lag, p95(lags[self.ours]), "ms", p95(lags[self.bare]), _BARE, at_most=500),
        ]

    async def _overload(self, ours: Sequence[Socket], bare: Sequence[Socket]) -> list[Figure]:
        heard = await asyncio.gather(*map(self.ask, ours))
        relayed = await asyncio.gather(*map(_relayed, bare))
        slowest, baseline = (max(e.ended_at - e.asked_at for e in h) for h in (heard, relayed))
        faulty = sum(not _is_whole(each) for each in heard)
        return [
            Figure(
                f"Slowest of {OVERLOAD} replies at once",
                slowest,
                "s",
                baseline,
                _BARE,
                at_most_ratio=1.3,
            ),
            Figure("Of those, incomplete or out of order", faulty, "replies", at_most=0),
        ]


def _reply() -> Response:
    return stream(*(chunk(content=t) for t in TOKENS), chunk("stop"), usage(1000, len(TOKENS)))


def _opening() -> Response:
    first = READING.index(". ") + len(". Y")
    tokens = re.findall(r"\s*\S{1,5}", READING[:first])
    return stream(*(chunk(content=t) for t in tokens), Pause(0.15), chunk("stop", content="es."))


async def _relayed(socket: Socket) -> Heard:
    asked_at, first_text_at = time.perf_counter(), 0.0
    await socket.send(QUESTION)
    while (token := await socket.receive()) != END:
        if not first_text_at and "." in token:
            first_text_at = time.perf_counter()
    return Heard(asked_at, first_text_at, time.perf_counter(), [])


def _is_whole(heard: Heard) -> bool:
    text = " ".join(html.unescape(re.sub("<[^>]*>", "", heard.frames[-1].html)).split())
    in_order = all(a.sequence < b.sequence for a, b in pairwise(heard.frames))
    return in_order and " ".join(READING.split()) in text


def _cpu_ms(worker: Worker) -> float:
    times = psutil.Process(worker.process.pid).cpu_times()
    return (times.user + times.system) * 1000


def _allow_many_sockets() -> None:
    import resource  # Unix alone has it, and the other benchmarks run without.

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 4 * IDLE)), hard))
