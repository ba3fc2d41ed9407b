"""A throwaway installation for the benchmarks that need a running server."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from django.conf import settings

from evaluation.workers import ISOLATED, Shown, Socket


@dataclass(frozen=True, slots=True)
class Account:
    session: str
    path: str  # of its conversation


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


@contextmanager
def installed(sizes: Sequence[int]) -> Iterator[Site]:
    """A prepared data folder with one account for each size. The operator's data is untouched."""
    with tempfile.TemporaryDirectory(prefix="astroagent-bench-") as home:
        for prepared in (settings.PLACE_INDEX, *settings.DATA_DIR.glob("lore-*")):
            shutil.copy(prepared, home)
        environment = {"ASTROAGENT_HOME": home}
        seeded = run_python(environment, "-m", "evaluation.bench.seed", *map(str, sizes))
        yield Site(environment, [Account(**each) for each in json.loads(seeded)])


def run_python(environment: dict[str, str], *arguments: str) -> str:
    whole = os.environ | ISOLATED | environment
    return subprocess.check_output([sys.executable, *arguments], env=whole, text=True)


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
