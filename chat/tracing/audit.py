"""The audit log: one JSON line for each event, and never a word that a user or a model wrote."""

import json
import logging
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.utils import timezone

MAX_BYTES = 10_000_000
BACKUPS = 5


def write(event: str, **fields: object) -> None:
    line = json.dumps({"at": timezone.now().isoformat(), "event": event, **fields})
    _handler(settings.AUDIT_LOG).handle(logging.makeLogRecord({"msg": line}))


class Tail:
    """Reads the log from its oldest file on, and then only what is new, across rotations."""

    def __init__(self) -> None:
        # By first line, which stays with a file through renames; inode numbers are reused.
        self._read_to: dict[bytes, int] = {}

    def read(self) -> Iterator[dict[str, Any]]:
        backups = [Path(f"{settings.AUDIT_LOG}.{number}") for number in range(BACKUPS, 0, -1)]
        for path in (*backups, settings.AUDIT_LOG):
            with suppress(FileNotFoundError), path.open("rb") as file:
                first = file.readline()
                file.seek(self._read_to.get(first, 0))
                while (line := file.readline()).endswith(b"\n"):
                    self._read_to[first] = file.tell()
                    # A full disk can leave half a line.
                    with suppress(ValueError):
                        yield json.loads(line)


@cache
def _handler(path: Path) -> logging.Handler:
    from concurrent_log_handler import ConcurrentRotatingFileHandler  # slow to import

    path.parent.mkdir(parents=True, exist_ok=True)
    # The standard handler loses lines when two workers rotate one file.
    return ConcurrentRotatingFileHandler(
        str(path), maxBytes=MAX_BYTES, backupCount=BACKUPS, encoding="utf-8"
    )
