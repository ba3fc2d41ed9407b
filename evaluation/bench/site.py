"""A throwaway installation for the benchmarks that need a running server."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass

from django.conf import settings

from charts.births.index import index_files
from evaluation.workers import ISOLATED, Shown, Socket, Worker, visitor


@dataclass(frozen=True, slots=True)
class Account:
    session: str
    paths: list[str]  # of its conversations

    @property
    def path(self) -> str:
        return self.paths[0]


@dataclass(frozen=True, slots=True)
class Site:
    environment: dict[str, str]
    accounts: list[Account]


@dataclass(frozen=True, slots=True)
class Heard:
    """A reply as a socket received it. Times are of `time.perf_counter`."""

    asked_at: float
    first_text_at: float
    ended_at: float
    frames: list[Shown]

    @property
    def ms_to_first(self) -> float:
        return (self.first_text_at - self.asked_at) * 1000


@contextmanager
def installed(sizes: Sequence[int], tabs: int = 1) -> Iterator[Site]:
    """A prepared data folder with one account for each size. The operator's data is untouched."""
    with tempfile.TemporaryDirectory(prefix="astroagent-bench-") as home:
        for prepared in (*index_files(settings.PLACE_INDEX), *settings.DATA_DIR.glob("lore-*")):
            shutil.copy(prepared, home)
        environment = {"ASTROAGENT_HOME": home}
        seeded = run_python(environment, "-m", "evaluation.bench.seed", *map(str, (tabs, *sizes)))
        yield Site(environment, [Account(**each) for each in json.loads(seeded)])


def run_python(environment: dict[str, str], *arguments: str) -> str:
    whole = os.environ | ISOLATED | environment
    return subprocess.check_output([sys.executable, *arguments], env=whole, text=True)


@asynccontextmanager
async def connected(worker: Worker, accounts: Sequence[Account]) -> AsyncIterator[list[Socket]]:
    async with AsyncExitStack() as stack:
        sockets = []
        for account in accounts:
            http = await stack.enter_async_context(visitor(worker, account.session))
            sockets += [Socket(await http.ws_connect(f"/ws{path}")) for path in account.paths]
        yield sockets
        if not all(socket.is_open for socket in sockets):
            raise RuntimeError("The server dropped a socket.")


async def hear(socket: Socket, question: str) -> Heard:
    asked_at, first_text_at = time.perf_counter(), 0.0
    frames: list[Shown] = []
    await socket.send(json.dumps({"text": question, "token": secrets.token_hex(8)}))
    while not frames or frames[-1].status == "streaming":
        frames.append(Shown.of(await socket.receive()))
        if not first_text_at and '<div class="reading"></div>' not in frames[-1].html:
            first_text_at = time.perf_counter()
    if frames[-1].status != "done":
        raise RuntimeError(f"A reply did not finish: {frames[-1].html}")
    return Heard(asked_at, first_text_at, time.perf_counter(), frames)
