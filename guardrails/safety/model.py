"""The heads of reply safety. The higher a score, the more surely a sentence is unsafe."""

import threading
from functools import cache

from guardrails.classifier import weights
from guardrails.classifier.heads import Heads
from guardrails.safety.kinds import DATA

WEIGHTS = DATA / "weights.npz"
SOURCES = (DATA / "concepts.toml",)
# Beside these there is a head for each Harm, which names what is held. All but the second look
# see wording alone.
FIRST_LOOK, SECOND_LOOK = "first look", "second look"

_loading = threading.Lock()


def load() -> Heads:
    with _loading:
        return loaded()


@cache
def loaded() -> Heads:
    return weights.load(WEIGHTS, SOURCES)
