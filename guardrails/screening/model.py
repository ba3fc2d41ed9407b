"""The heads of screening, and which of their files is in use."""

import logging
import threading
from functools import cache
from pathlib import Path

from django.conf import settings

from charts.language.spelling import SPELLINGS
from guardrails.classifier import weights
from guardrails.classifier.heads import Heads
from guardrails.screening import DATA

logger = logging.getLogger(__name__)

SHIPPED = DATA / "heads.npz"
SOURCES = (DATA / "concepts.toml", SPELLINGS, *sorted(DATA.glob("train/**/*.jsonl")))
# Beside these there is a head for each Rail and Kind.
STRUGGLING = "struggling"
WORRY = "worry"  # any rail, by wording alone: it chooses the pieces that are worth embedding
# Each head but that has a threshold, and crisis has a second, lower one by this name.
NEAR_CRISIS = "near crisis"

_loading = threading.Lock()


def operator_heads() -> Path:
    return Path(settings.DATA_DIR) / "screening-heads.npz"


def load() -> Heads:
    """The operator's heads if there are any that suit this release, or else the shipped ones."""
    with _loading:
        return _loaded(operator_heads() if operator_heads().exists() else SHIPPED)


@cache
def _loaded(path: Path) -> Heads:
    try:
        return weights.load(path, SOURCES)
    except weights.UnusableWeights as error:
        if path == SHIPPED:
            raise
        logger.warning("%s Until then the shipped heads are used, without your corrections.", error)
        return _loaded(SHIPPED)
