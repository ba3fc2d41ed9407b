import os
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import connections
from django.http.request import split_domain_port, validate_host

from astroagent.accounts.models import User
from chat.tracing import records
from chat.turn.loading import load_heads_ahead
from guardrails.safety import checker
from guardrails.screening import screen

_HIGHEST_PORT = 65_535


class Command(BaseCommand):
    help = "Prepare whatever is missing, then serve the site on daphne."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000, help="0 picks a free one")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        if not 0 <= port <= _HIGHEST_PORT:
            raise CommandError(f"The port must be between 0 and {_HIGHEST_PORT}.")
        load_heads_ahead()
        call_command("prepare")
        self.check()
        if problem := screen.problem() or checker.problem():
            raise CommandError(problem)
        records.prune()
        self.has_admin = User.objects.filter(is_superuser=True).exists()
        connections.close_all()

        # Importing daphne installs its reactor, which no other command should have to bear.
        from astroagent.serving import serve

        try:
            serve(host, port, self._announce)
        except OSError as error:
            raise CommandError(f"{error} Choose another with --host or --port.") from None
        # Replies are stored by now. Waiting for a half-loaded embedder would look like a hang.
        sys.stderr.flush()
        os._exit(0)

    def _announce(self, address: str) -> None:
        command = Path(sys.argv[0]).name
        if command == "manage.py":
            command = f"{os.path.relpath(sys.executable)} manage.py"
        lines = [f"AstroAgent is at {address} (Ctrl-C stops it)"]
        if not validate_host(
            split_domain_port(urlsplit(address).netloc)[0], settings.ALLOWED_HOSTS
        ):
            lines.append(f"It answers only to ALLOWED_HOSTS: {', '.join(settings.ALLOWED_HOSTS)}")
        if not self.has_admin:
            lines.append(f"To make the first admin for {address}admin/: {command} createsuperuser")
        self.stderr.write("\n".join(lines), style_func=str)
