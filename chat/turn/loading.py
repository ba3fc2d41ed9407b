"""Reading the fitted heads on another core, ahead of the first turn."""

import threading
from contextlib import suppress

from chat.question import model as question
from guardrails.safety import model as safety
from guardrails.screening import model as screening


def load_heads_ahead() -> None:
    threading.Thread(target=_try_loading, name="heads").start()


def _try_loading() -> None:
    for load in (screening.HEADS.load, question.HEADS.load, safety.load):
        # Whoever first needs them tries again, and reports the fault.
        with suppress(Exception):
            load()
