"""An index's SQLite file: written all or nothing, and then only read."""

import sqlite3
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Lock
from typing import Any

AFTER_ALL = "\U0010ffff"  # ends the range of keys with a prefix


class Store:
    """Read-only, and safe to share between threads."""

    def __init__(self, path: Path) -> None:
        self._db = _open(path)
        self._lock = Lock()

    def rows(self, query: str, values: Sequence[object] = ()) -> list[Any]:
        with self._lock:
            return self._db.execute(query, values).fetchall()


def has_stamp(path: Path, stamp: str) -> bool:
    try:
        with closing(_open(path)) as db:
            return db.execute("SELECT stamp FROM build").fetchall() == [(stamp,)]
    except sqlite3.Error:
        return False


@contextmanager
def replacing(path: Path) -> Iterator[sqlite3.Connection]:
    """A new database, which takes the place of `path` once it is whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".places-") as folder:
        partial = Path(folder) / path.name
        with closing(sqlite3.connect(partial)) as db:
            yield db
        partial.replace(path)


def _open(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, check_same_thread=False)
