from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import Error as DatabaseError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from rich.console import Console
from rich.progress import Progress

from astroagent.accounts.erasing import wipe_if_owed
from charts.births.index import build_index, index_is_current
from chat.lore.search import prepare_vectors
from guardrails import embedder


class Command(BaseCommand):
    help = (
        "Prepare whatever is missing: the data folder, secret key, database, place index and "
        "embedder. It is safe to interrupt and to run again."
    )
    # A check may complain of just what this command mends.
    requires_system_checks: list[str] = []

    def handle(self, *args: Any, **options: Any) -> None:
        # Reading the settings has already made the data folder and its secret key.
        self.console = Console(stderr=True, highlight=False, markup=False, soft_wrap=True)
        with self._failing_as("The database could not be prepared", DatabaseError):
            self._migrate()
        with self._failing_as("The place index could not be built", OSError):
            self._index_places()
        # The hub's client raises errors of its own and of its HTTP library.
        with self._failing_as("The embedder could not be prepared", Exception):
            if not embedder.is_downloaded():
                self.console.print("Downloading and shrinking the sentence embedder (480 MB, once)")
                embedder.download()
        with (
            self._failing_as("The lore could not be indexed", OSError),
            self.console.status("Indexing the lore"),
        ):
            prepare_vectors()
        self.console.print(f"Prepared. The data folder is {settings.DATA_DIR}")

    def _migrate(self) -> None:
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            self.console.print("Preparing the database")
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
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
    def _failing_as(self, what: str, kind: type[Exception]) -> Iterator[None]:
        try:
            yield
        except kind as error:
            cause = str(error).strip().partition("\n")[0] or type(error).__name__
            raise CommandError(f"{what}: {cause}") from None
