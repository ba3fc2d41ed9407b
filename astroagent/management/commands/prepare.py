import re
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import Error as DatabaseError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from rich.console import Console
from rich.progress import Progress

from astroagent.accounts.erasing import clear_expired_sessions, wipe_if_owed
from astroagent.tables import prepare_tables
from charts.births.index import build_index, index_is_current
from chat.lore.search import prepare_vectors
from guardrails import embedder

# How the system, SQLite, numpy and torch each say it. The export's error reaches us only as text.
_FULL_DISK = re.compile(
    r"no space left|quota exceeded|disk is full|requested and \d+ written|file write failed", re.I
)
_FEWEST_FREE_BYTES = 100_000


class Command(BaseCommand):
    help = (
        "Prepare whatever is missing: the data folder, secret key, database, place index, "
        "embedder and word tables. It is safe to interrupt and to run again."
    )
    # A check may complain of just what this command mends.
    requires_system_checks: list[str] = []

    def handle(self, *args: Any, **options: Any) -> None:
        # Reading the settings has already made the data folder and its secret key.
        self.console = Console(stderr=True, highlight=False, markup=False, soft_wrap=True)
        with self._failing_as("The database could not be prepared", DatabaseError):
            self._migrate()
        with self._failing_as("The place index could not be built", OSError, sqlite3.Error):
            self._index_places()
        # The hub's client raises errors of its own and of its HTTP library.
        with self._failing_as(
            "The embedder could not be prepared", Exception, folder=embedder.folder()
        ):
            if not embedder.is_downloaded():
                self.console.print("Downloading and shrinking the sentence embedder (480 MB, once)")
                embedder.download()
        with (
            self._failing_as("The lore could not be indexed", OSError),
            self.console.status("Indexing the lore"),
        ):
            prepare_vectors()
        with self.console.status("Building the word tables"):
            prepare_tables()
        self.console.print(f"Prepared. The data folder is {settings.DATA_DIR}")

    def _migrate(self) -> None:
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            self.console.print("Preparing the database")
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
        clear_expired_sessions()
        wipe_if_owed()

    def _index_places(self) -> None:
        if not index_is_current(settings.PLACE_INDEX):
            with self._bar("Building the place index") as advance:
                build_index(settings.PLACE_INDEX, advance)

    @contextmanager
    def _bar(self, title: str) -> Iterator[Callable[[int, int], None]]:
        with Progress(console=self.console) as progress:
            task = progress.add_task(title)
            yield lambda done, total: progress.update(task, completed=done, total=total)

    @contextmanager
    def _failing_as(
        self, what: str, *kinds: type[Exception], folder: Path | None = None
    ) -> Iterator[None]:
        try:
            yield
        except kinds as error:
            raise CommandError(f"{what}: {_cause(error, folder or settings.DATA_DIR)}") from None


def _cause(error: Exception, folder: Path) -> str:
    existing = next(each for each in (folder, *folder.parents) if each.exists())
    # With no room at all, SQLite speaks only of an I/O error.
    if _FULL_DISK.search(str(error)) or shutil.disk_usage(existing).free < _FEWEST_FREE_BYTES:
        return f"the disk that holds {existing} is full. Make room, and run this again."
    return str(error).strip().partition("\n")[0] or type(error).__name__
