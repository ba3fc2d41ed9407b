"""Which file of heads is in use: the operator's own fit, or the shipped one."""

import logging
import threading
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from django.conf import settings

from guardrails.classifier import weights
from guardrails.classifier.heads import Heads

logger = logging.getLogger(__name__)

_loading = threading.Lock()


@dataclass(frozen=True, slots=True)
class Stored:
    shipped: Path
    name: str  # of the operator's file, in the data folder
    sources: tuple[Path, ...]  # the data files that must not change without a new fit

    @property
    def operators(self) -> Path:
        return Path(settings.DATA_DIR) / self.name

    def load(self) -> Heads:
        """The operator's heads if there are any that suit this release, or else the shipped."""
        with _loading:
            return _loaded(self, self.operators if self.operators.exists() else self.shipped)

    def save(self, heads: Heads, *, shipped: bool) -> Path:
        path = self.shipped if shipped else self.operators
        weights.save(heads, path, self.sources)
        _loaded.cache_clear()
        return path


@cache
def _loaded(stored: Stored, path: Path) -> Heads:
    try:
        return weights.load(path, stored.sources)
    except weights.UnusableWeights as error:
        if path == stored.shipped:
            raise
        logger.warning("%s Until then the shipped heads are used, without your corrections.", error)
        return _loaded(stored, stored.shipped)
