"""Which file of heads is in use: the operator's own fit, or the shipped one."""

import logging
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Generic

from django.conf import settings

from guardrails.classifier.weights import Fitted, UnusableWeights

logger = logging.getLogger(__name__)

_loading = threading.Lock()


@dataclass(frozen=True)
class Stored(Generic[Fitted]):
    shipped: Path
    name: str  # of the operator's file, in the data folder
    sources: tuple[Path, ...]  # the data files that must not change without a new fit
    read: Callable[[Path, Sequence[Path]], Fitted]
    write: Callable[[Fitted, Path, Sequence[Path]], None]

    @property
    def operators(self) -> Path:
        return Path(settings.DATA_DIR) / self.name

    def load(self) -> Fitted:
        """The operator's heads if there are any that suit this release, or else the shipped."""
        path = self.operators if self.operators.exists() else self.shipped
        with _loading:
            heads: Fitted = _loaded(self, path)
        return heads

    def save(self, heads: Fitted, *, shipped: bool) -> Path:
        path = self.shipped if shipped else self.operators
        self.write(heads, path, self.sources)
        _loaded.cache_clear()
        return path


@cache
def _loaded(stored: Stored[Any], path: Path) -> Any:
    try:
        return stored.read(path, stored.sources)
    except UnusableWeights as error:
        if path == stored.shipped:
            raise
        logger.warning("%s Until then the shipped heads are used, without your corrections.", error)
        return _loaded(stored, stored.shipped)
