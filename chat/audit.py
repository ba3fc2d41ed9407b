"""The audit log: one JSON line for each event, and never a word that a user or a model wrote."""

import json
import logging
from functools import cache
from pathlib import Path

from concurrent_log_handler import ConcurrentRotatingFileHandler
from django.conf import settings
from django.utils import timezone

MAX_BYTES = 10_000_000
BACKUPS = 5


def write(event: str, **fields: object) -> None:
    line = json.dumps({"at": timezone.now().isoformat(), "event": event, **fields})
    _handler(settings.AUDIT_LOG).handle(logging.makeLogRecord({"msg": line}))


@cache
def _handler(path: Path) -> logging.Handler:
    path.parent.mkdir(parents=True, exist_ok=True)
    # The standard handler loses lines when two workers rotate one file.
    return ConcurrentRotatingFileHandler(
        str(path), maxBytes=MAX_BYTES, backupCount=BACKUPS, encoding="utf-8"
    )
