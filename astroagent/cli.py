"""The `astroagent` command, and manage.py."""

import atexit
import gc
import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    # At the usual 700, start-up keeps stopping to look for garbage among the imports.
    gc.set_threshold(20_000)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "astroagent.settings")
    arguments = sys.argv if sys.argv[1:] else [*sys.argv, "serve"]
    # Looking for garbage among the tables would only delay the exit.
    atexit.register(gc.freeze)
    try:
        if arguments[1] in ("ask", "serve"):
            _load_embedder()
        execute_from_command_line(arguments)
    except ImproperlyConfigured as error:
        sys.exit(f"Settings: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # The reader of our output, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _load_embedder() -> None:
    """Beside Django's own start, which takes longer."""
    from astroagent.environment import read_environment
    from guardrails import embedder

    read_environment()  # a .env file may say where the embedder is
    embedder.load_ahead()
