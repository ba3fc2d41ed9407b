"""How a worker starts, and how a turn and a page bear ten times the usual amount of data."""

import asyncio
import statistics
import time
import urllib.request
from collections import defaultdict
from collections.abc import Iterator

from evaluation.bench.figures import Figure
from evaluation.bench.site import Site, connected, hear, installed, run_python
from evaluation.workers import Socket, Worker, visitor

USUAL, LARGE = 200, 2000
_STARTS = 3
# Within one minute's limit on questions.
_REPEATS = 25


def measure() -> Iterator[Figure]:
    with installed([USUAL, LARGE]) as site:
        pages, answers = zip(*(_seconds_from_start(site) for _ in range(_STARTS)), strict=True)
        yield Figure("Start to the first page", statistics.median(pages), "s", at_most=3)
        yield Figure("Start to the first answer", statistics.median(answers), "s", at_most=3)
        asks = [_seconds_to_ask(site) for _ in range(_STARTS)]
        yield Figure("One `ask`, from start to exit", statistics.median(asks), "s", at_most=3)
        with Worker(site.environment) as worker:
            times = asyncio.run(_times(site, worker))
    for what, by_size in times.items():
        usual, large = (statistics.median(by_size[size]) * 1000 for size in (USUAL, LARGE))
        name = f"{what}, {LARGE:,} messages and profiles"
        yield Figure(name, large, "ms", usual, f"{USUAL} of each", at_most_ratio=1.5)


def _seconds_from_start(site: Site) -> tuple[float, float]:
    """To the first page, and to the end of the reply to a question asked straight after it."""
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    began = time.perf_counter()
    with Worker(site.environment) as worker, direct.open(worker.url):
        page = time.perf_counter() - began
        return page, asyncio.run(_answered_at(site, worker)) - began


async def _answered_at(site: Site, worker: Worker) -> float:
    async with connected(worker, site.accounts[:1]) as [socket]:
        return (await hear(socket, "Where is my Venus?")).ended_at


def _seconds_to_ask(site: Site) -> float:
    question = "Born 14 Aug 1995, 9:30am, Mumbai. Where is my Venus?"
    began = time.perf_counter()
    run_python(site.environment, "-c", "from astroagent.cli import main; main()", "ask", question)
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
