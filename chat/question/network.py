"""The fitted heads that hear a question: one hidden layer over its wording and its embedding."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from chat.question.telltales import Signs
from guardrails.classifier import weights
from guardrails.classifier.heads import Features
from guardrails.embedder import Vectors

Likelihoods = Mapping[str, float]  # by label, the likeliest first


@dataclass(frozen=True, slots=True)
class Sensed:
    wording: Features
    embedding: Vectors
    signs: Signs


@dataclass(frozen=True, slots=True)
class Network:
    labels: Mapping[str, Sequence[str]]  # of each head, in the order of the output's columns
    features: Mapping[str, int]  # the row of each in `table`
    table: NDArray[np.int8]
    from_wording: Vectors
    from_meaning: Vectors
    hidden_bias: Vectors
    output: Vectors
    output_bias: Vectors
    from_signs: Vectors  # shared by all concerns, since each alone has too few rows to learn them

    def hear(self, sensed: Sensed) -> dict[str, Likelihoods]:
        wording, embedding = sensed.wording, sensed.embedding
        known = [name for name in wording if name in self.features]
        values = np.array([wording[name] for name in known], dtype=np.float32)
        worded = values @ self.table[[self.features[name] for name in known]]
        hidden = worded @ self.from_wording + embedding @ self.from_meaning + self.hidden_bias
        scores = np.maximum(hidden, 0) @ self.output + self.output_bias
        ends = np.cumsum([len(names) for names in self.labels.values()])
        own = dict(zip(self.labels, np.split(scores, ends[:-1]), strict=True))
        for at, concern in enumerate(self.labels["concerns"]):
            if concern in sensed.signs:
                own["concerns"][at] += self.from_signs @ sensed.signs[concern]
        return {head: _likelihoods(self.labels[head], each) for head, each in own.items()}


def _likelihoods(names: Sequence[str], scores: Vectors) -> Likelihoods:
    odds = np.exp(scores.astype(float) - scores.max())
    shares = (odds / odds.sum()).tolist()
    return {names[at]: shares[at] for at in np.argsort(-scores).tolist()}


def save(network: Network, path: Path, sources: Sequence[Path]) -> None:
    about = {"labels": dict(network.labels), "features": list(network.features)}
    arrays: weights.Arrays = {
        "table": network.table,
        "from_wording": network.from_wording,
        "from_meaning": network.from_meaning.astype(np.float16),
        "hidden_bias": network.hidden_bias,
        "output": network.output.astype(np.float16),
        "output_bias": network.output_bias,
        "from_signs": network.from_signs,
    }
    weights.write(path, sources, about, arrays)


def load(path: Path, sources: Sequence[Path]) -> Network:
    return weights.read(path, sources, _assembled)


def _assembled(about: Mapping[str, Any], arrays: dict[str, NDArray[Any]]) -> Network:
    features = {name: row for row, name in enumerate(about["features"])}
    table = arrays.pop("table")
    layers = {name: each.astype(np.float32) for name, each in arrays.items()}
    return Network(about["labels"], features, table, **layers)
