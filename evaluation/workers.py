"""Real workers on loopback, and a visitor to them: for the benchmarks and the tests."""

import asyncio
import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import aiohttp
from django.conf import settings

from evaluation.scripted import MODEL

SERVE = (sys.executable, "-c", "from astroagent.cli import main; main()", "serve")
_PATIENCE_SECONDS = 180
# Empty means unset, and wins over a .env file: a worker reaches nothing that it is not given.
ISOLATED = {
    **{
        f"{role.upper()}_{part}": ""
        for role in settings.MODEL_ROLES
        for part in ("PROVIDER", "MODEL")
    },
    **{f"{name}_API_KEY": "" for name in ("OPENROUTER", "OLLAMA", "OPENAI", "GEMINI", "CUSTOM")},
    **{f"{name}_URL": "" for name in ("DATABASE", "REDIS", "EMAIL", "CUSTOM_BASE", "OLLAMA_BASE")},
    **dict.fromkeys(("ALLOWED_HOSTS", "BEHIND_HTTPS_PROXY", "DEBUG"), ""),
    "GEOCODER": "off",
    "DJANGO_SETTINGS_MODULE": "astroagent.settings",
}
_EXCHANGE = re.compile(r'data-id="(\d+)" data-sequence="(\d+)" data-status="(\w+)"')


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def answering_from(provider_url: str) -> dict[str, str]:
    """The environment that makes a scripted provider a worker's model."""
    return {"DEFAULT_PROVIDER": "custom", "DEFAULT_MODEL": MODEL, "CUSTOM_BASE_URL": provider_url}


class Worker:
    """A server in a process of its own, from when it first takes a connection."""

    def __init__(self, environment: Mapping[str, str], command: Sequence[str] = SERVE) -> None:
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._command = [*command, "--port", str(self.port)]
        self._environment = os.environ | ISOLATED | dict(environment)

    def __enter__(self) -> Self:
        self._log = tempfile.NamedTemporaryFile(prefix="astroagent-worker-")
        self.process = subprocess.Popen(
            self._command, env=self._environment, stdout=self._log, stderr=self._log
        )
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return self
            time.sleep(0.02)
        self.process.kill()
        raise RuntimeError(f"The worker did not start: {self.log}")

    def __exit__(self, *exception: object) -> None:
        self.process.kill()
        self.process.wait()
        self._log.close()

    @property
    def log(self) -> str:
        return Path(self._log.name).read_text()

    def interrupt(self) -> int:
        """One Ctrl-C. Gives the exit status."""
        self.process.send_signal(signal.SIGINT)
        return self.process.wait(_PATIENCE_SECONDS)

    async def ready(self) -> None:
        async with aiohttp.ClientSession() as http, asyncio.timeout(_PATIENCE_SECONDS):
            while True:
                async with http.get(f"{self.url}/health/ready/") as response:
                    if response.ok:
                        return
                await asyncio.sleep(0.2)


@dataclass(frozen=True, slots=True)
class Shown:
    """An exchange as a page receives it."""

    html: str
    id: int = 0
    sequence: int = 0
    status: str = ""  # empty for anything but an exchange

    @classmethod
    def of(cls, html: str) -> Self:
        found = _EXCHANGE.search(html)
        return cls(html, int(found[1]), int(found[2]), found[3]) if found else cls(html)


class Socket:
    """A websocket that is always being read, as a browser's is, so that pings are answered."""

    def __init__(self, connection: aiohttp.ClientWebSocketResponse) -> None:
        self.send = connection.send_str
        self._frames: asyncio.Queue[str] = asyncio.Queue()
        self._reading = asyncio.create_task(self._read(connection))

    @property
    def is_open(self) -> bool:
        return not self._reading.done()

    async def receive(self) -> str:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            return await self._frames.get()

    async def closed(self) -> int | None:
        """Waits for the server to close it, and gives the code."""
        return await asyncio.wait_for(self._reading, _PATIENCE_SECONDS)

    async def _read(self, connection: aiohttp.ClientWebSocketResponse) -> int | None:
        async for frame in connection:
            self._frames.put_nowait(frame.data)
        return connection.close_code


def visitor(worker: Worker, session_key: str) -> aiohttp.ClientSession:
    """A signed-in browser, without the browser. Use it on one worker's paths."""
    csrf = "c" * 32
    headers = {
        "Cookie": f"sessionid={session_key}; csrftoken={csrf}",
        "X-CSRFToken": csrf,
        "Origin": worker.url,
    }
    return aiohttp.ClientSession(
        worker.url, headers=headers, connector=aiohttp.TCPConnector(limit=0)
    )
