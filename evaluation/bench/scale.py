"""How a worker starts, and how a turn and a page bear ten times the usual amount of data."""

import asyncio
import statistics
import time
import urllib.request
from collections import defaultdict
from collections.abc import Iterator

from evaluation.bench.figures import Figure
from evaluation.bench.site import Site, hear, installed
from evaluation.workers import Socket, Worker, visitor

USUAL, LARGE = 200, 2000
_STARTS = 3
# Within one minute's limit on questions.
_REPEATS = 25


def measure() -> Iterator[Figure]:
    with installed([USUAL, LARGE]) as site:
        starts = [_seconds_to_first_page(site) for _ in range(_STARTS)]
        yield Figure("Start to the first page", statistics.median(starts), "s", at_most=3)
        with Worker(site.environment) as worker:
            times = asyncio.run(_times(site, worker))
    for what, by_size in times.items():
        usual, large = (statistics.median(by_size[size]) * 1000 for size in (USUAL, LARGE))
        name = f"{what}, {LARGE:,} messages and profiles"
        yield Figure(name, large, "ms", usual, f"{USUAL} of each", at_most_ratio=1.5)


def _seconds_to_first_page(site: Site) -> float:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    began = time.perf_counter()
    with Worker(site.environment) as worker, direct.open(worker.url):
        return time.perf_counter() - began


async def _times(site: Site, worker: Worker) -> dict[str, dict[int, list[float]]]:
    await worker.ready()
    times: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    # The sizes take turns, so that the machine's ups and downs fall on both.
    for size, account in list(zip((USUAL, LARGE), site.accounts, strict=True)) * _REPEATS:
        async with visitor(worker, account.session) as http:
            socket = Socket(await http.ws_connect(f"/ws{account.path}"))
            heard = await hear(socket, "Where is my Venus?")
            times["A turn"][size].append(heard.ended_at - heard.asked_at)
            for what, path in (
                ("The chat page", account.path),
                ("The profiles page", "/profiles/"),
            ):
                began = time.perf_counter()
                async with http.get(path, raise_for_status=True) as page:
                    await page.read()
                times[what][size].append(time.perf_counter() - began)
    return times
