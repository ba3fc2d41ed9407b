"""Fitted heads. Each scores a text by its wording, and by its likeness in meaning to landmarks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import repeat

import numpy as np

from guardrails import embedder
from guardrails.classifier.devanagari import Respeller
from guardrails.embedder import Vectors

Features = Mapping[str, float]
Scores = dict[str, float]  # by the name of the head


@dataclass(frozen=True, slots=True)
class Space:
    """Where embeddings are compared, as unit vectors."""

    centre: Vectors
    axes: Vectors
    sharpness: float = 1.0

    def points(self, embeddings: Vectors) -> Vectors:
        points = (embeddings - self.centre) @ self.axes
        return np.asarray(points / np.linalg.norm(points, axis=1, keepdims=True), np.float32)

    def likeness(self, points: Vectors, others: Vectors) -> Vectors:
        """The Gaussian kernel."""
        return np.asarray(np.exp(self.sharpness * (points @ others.T - 1)), dtype=np.float32)


@dataclass(frozen=True, slots=True)
class Heads:
    names: Sequence[str]
    thresholds: Mapping[str, float]
    respeller: Respeller  # to be applied to a text before it is embedded
    features: Mapping[str, int]  # the row of each in `wording`
    space: Space
    landmarks: Vectors  # the points of some training texts
    # Weights, with a column for each head.
    wording: Vectors
    meaning: Vectors
    bias: Vectors

    def embed(self, texts: Sequence[str]) -> Vectors:
        """Of normalised texts. Blocks."""
        return embedder.embed_layers([*map(self.respeller.respell, texts)])

    def scores(self, texts: Sequence[Features], embeddings: Vectors | None = None) -> list[Scores]:
        """Without embeddings, only a head fitted on wording alone means anything."""
        totals = np.array([self._by_wording(text) for text in texts]) + self.bias
        if embeddings is not None:
            points = self.space.points(embeddings)
            totals += self.space.likeness(points, self.landmarks) @ self.meaning
        return [dict(zip(self.names, row, strict=True)) for row in totals.tolist()]

    def _by_wording(self, text: Features) -> Vectors:
        rows = np.fromiter(map(self.features.get, text, repeat(-1)), np.intp, len(text))
        values, known = np.fromiter(text.values(), np.float32, len(text)), rows >= 0
        return np.asarray(values[known] @ self.wording.take(rows[known], axis=0))
