"""The fitted weights: a linear model for every sentence, and a second look through the embedder."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from guardrails import embedder
from guardrails.embedder import Vectors
from guardrails.safety.features import Features
from guardrails.safety.kinds import DATA, Harm
from guardrails.screening.devanagari import Respeller

WEIGHTS = DATA / "weights.npz"
# Unit vectors are stored as whole numbers of this many steps.
STEPS = 200
_SHARPNESS = 4

Array = NDArray[np.floating[Any]]


@dataclass(frozen=True)
class Model:
    """Support vector machines. The higher a score, the more surely a sentence is unsafe."""

    embedder_id: str
    concepts_digest: str
    spellings: str  # a Respeller, as JSON
    names: str  # one feature a line, in the order of the rows of the next three
    first: Array
    second: Array
    harms: Array  # a column for each Harm
    biases: Array  # of the first look and the second
    examples: NDArray[np.int8]  # the embedded training sentences that the second look leans on
    pulls: Array  # how far likeness to each example moves its score

    def first_look(self, features: Features) -> float:
        return float(self._weigh(features, self.first) + self.biases[0])

    def second_look(self, features: Features, text: str) -> float:
        """Blocks on the embedder."""
        meaning = embedder.embed_middle(self._respeller.respell(text))
        pull = likeness(self._examples, meaning) @ self.pulls
        return float(self._weigh(features, self.second) + pull + self.biases[1])

    def harm(self, features: Features) -> Harm:
        return list(Harm)[int(self._weigh(features, self.harms).argmax())]

    def save(self, path: Path = WEIGHTS) -> None:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        np.savez_compressed(path, **{name: _packed(value) for name, value in values.items()})

    def _weigh(self, features: Features, weights: Array) -> Array:
        known = [name for name in features if name in self._rows]
        values = np.array([features[name] for name in known])
        return np.asarray(values @ weights[[self._rows[name] for name in known]])

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {name: row for row, name in enumerate(self.names.split("\n"))}

    @cached_property
    def _respeller(self) -> Respeller:
        hindi, english = json.loads(self.spellings)
        return Respeller(hindi, frozenset(english))

    @cached_property
    def _examples(self) -> Vectors:
        return unit_vectors(self.examples)


def meanings(texts: Sequence[str], respeller: Respeller) -> Vectors:
    """The embedder's middle layer, which tells "will" from "may" better than its last."""
    layers = embedder.embed_layers([respeller.respell(text) for text in texts])
    return layers[:, : embedder.DIMENSIONS]


def unit_vectors(steps: NDArray[np.int8]) -> Vectors:
    return (steps / STEPS).astype(np.float32)


def spellings_of(respeller: Respeller) -> str:
    return json.dumps([dict(respeller.hindi), sorted(respeller.english)], ensure_ascii=False)


def likeness(some: Vectors, others: Vectors) -> Array:
    """A Gaussian kernel over unit vectors."""
    return np.asarray(np.exp(_SHARPNESS * (some @ others.T - 1)))


@cache
def load(path: Path = WEIGHTS) -> Model:
    with np.load(path, allow_pickle=False) as arrays:
        return Model(**{name: _unpacked(array) for name, array in arrays.items()})


def concepts_digest() -> str:
    text = (DATA / "concepts.toml").read_text(encoding="utf-8")
    return hashlib.sha256(text.encode()).hexdigest()


def _packed(value: Any) -> Any:
    return np.frombuffer(value.encode(), dtype=np.uint8) if isinstance(value, str) else value


def _unpacked(array: Any) -> Any:
    return array.tobytes().decode() if array.dtype == np.uint8 else array
