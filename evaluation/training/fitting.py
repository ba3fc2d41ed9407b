"""Fitting heads of any kind: support vector machines over wording and meaning."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse

from guardrails.classifier.devanagari import Respeller
from guardrails.classifier.heads import Features, Heads, Space
from guardrails.classifier.weights import coarse
from guardrails.embedder import Vectors

_AXES = 256
_WHITENING = 0.5
_LANDMARKS = 1_500
_STEPS = 150

Indices = NDArray[np.intp]
# For each head and text: above zero if it should fire and below if not, by as much as the text
# counts. Zero leaves the text out.
Targets = Mapping[str, Sequence[float] | Vectors]


@dataclass(frozen=True, slots=True)
class Wordings:
    """A row for each text, and a column for each feature that enough of them have."""

    features: Mapping[str, int]
    emphasis: Vectors  # by which each column has been multiplied
    matrix: sparse.csr_array

    @classmethod
    def of(cls, texts: Sequence[Features], *, fewest: int, by_rarity: bool) -> "Wordings":
        counts = Counter(name for text in texts for name in text)
        names = sorted(name for name, count in counts.items() if count >= fewest)
        features = {name: column for column, name in enumerate(names)}
        matrix = sparse.csr_array(
            (
                np.fromiter((t[n] for t in texts for n in t if n in features), np.float32),
                np.fromiter((features[n] for t in texts for n in t if n in features), np.int32),
                np.cumsum([0, *(sum(name in features for name in text) for text in texts)]),
            ),
            shape=(len(texts), len(names)),
        )
        emphasis = np.ones(len(names), dtype=np.float32)
        if by_rarity:
            emphasis += np.log(len(texts) / np.array([counts[name] for name in names]))
            emphasis /= emphasis[matrix.indices].mean()
        matrix.data *= emphasis[matrix.indices]
        return cls(features, emphasis, matrix)


@dataclass(frozen=True, slots=True)
class Meanings:
    """A row for each text, such that the product of two rows is about their likeness.

    This is Nystroem's method. With a fixed number of landmarks, neither the cost of scoring nor the
    size of the weights grows with the number of texts.
    """

    space: Space
    landmarks: Vectors
    basis: Vectors  # from likenesses to the columns of the matrix
    usual: Vectors  # the mean likeness to each landmark, which is taken off first
    matrix: Vectors

    @classmethod
    def of(cls, embeddings: Vectors, hardest: Indices, *, weight: float) -> "Meanings":
        """The first of `hardest` become the landmarks. `weight` is set against the wording."""
        centre = embeddings.mean(axis=0)
        variances, axes = np.linalg.eigh(np.cov(embeddings, rowvar=False))
        kept = slice(-min(_AXES, len(embeddings) // 2), None)
        # Evening out the axes keeps topic from drowning tone.
        axes = axes[:, kept] / (variances[kept] / variances[-1]) ** (_WHITENING / 2)
        space = Space(centre, axes.astype(np.float16).astype(np.float32))
        points = space.points(embeddings)
        landmarks = coarse(points[hardest[:_LANDMARKS]])
        sizes, basis = np.linalg.eigh(space.likeness(landmarks, landmarks))
        distinct = sizes > 0.01
        basis = (basis[:, distinct] * np.sqrt(weight / sizes[distinct])).astype(np.float32)
        likenesses = space.likeness(points, landmarks)
        usual = likenesses.mean(axis=0)
        return cls(space, landmarks, basis, usual, (likenesses - usual) @ basis)


@dataclass(frozen=True, slots=True)
class Machine:
    """One head's weights, and its score for every text."""

    wording: Vectors
    meaning: Vectors | None
    bias: float
    scores: Vectors


def solve(
    targets: Targets,
    wording: sparse.csr_array,
    meaning: Vectors | None = None,
    *,
    penalty: float,
    steps: int = _STEPS,
) -> dict[str, Machine]:
    """Minimise the squared hinge loss. All heads share each pass over the texts, for speed."""
    wanted = np.array(list(targets.values()), dtype=np.float32).T
    ones = np.ones((len(wanted), 1), dtype=np.float32)
    dense = ones if meaning is None else np.hstack([meaning, ones])
    used, split = np.flatnonzero(wanted.any(axis=1)), wording.shape[1]
    words, rest = wording[used], dense[used]
    signs, costs = np.sign(wanted[used]), penalty * np.abs(wanted[used])
    # Columns of like size need far fewer steps.
    sizes = np.concatenate([words.power(2).sum(axis=0), np.square(rest).sum(axis=0)])
    scale = (1 + 0.1 * penalty * sizes[:, None]) ** -0.5

    def unpacked(flat: NDArray[np.float64]) -> Vectors:
        return np.asarray(flat.reshape(len(scale), -1) * scale, dtype=np.float32)

    def loss(flat: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        weights = unpacked(flat)
        short = np.maximum(0, 1 - signs * (words @ weights[:split] + rest @ weights[split:]))
        pull = -2 * costs * signs * short
        slope = weights + np.vstack([words.T @ pull, (pull.T @ rest).T])
        total = np.square(weights).sum(dtype=float) / 2 + (costs * short**2).sum(dtype=float)
        return total, (slope * scale).ravel().astype(float)

    start = np.zeros(len(scale) * len(targets))
    options = {"maxiter": steps, "maxcor": 5, "ftol": 1e-5}
    weights = unpacked(
        optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options=options).x
    )
    scores = wording @ weights[:split] + dense @ weights[split:]
    return {
        name: Machine(own[:split], None if meaning is None else own[split:-1], own[-1], its_scores)
        for name, own, its_scores in zip(targets, weights.T, scores.T, strict=True)
    }


def solve_exactly(
    target: Vectors,
    wording: sparse.csr_array,
    embeddings: Vectors,
    *,
    sharpness: float,
    penalty: float,
) -> tuple[Machine, Meanings]:
    """One head, with every text that it leans on as a landmark. For a few thousand texts."""
    from sklearn.svm import SVC

    axes = np.eye(embeddings.shape[1], dtype=np.float32)
    space = Space(np.zeros_like(axes[0]), axes, sharpness)
    points = coarse(embeddings)
    likenesses = space.likeness(points, points)
    kernel = (wording @ wording.T).toarray() + likenesses
    svm = SVC(C=penalty, kernel="precomputed").fit(kernel, target > 0, np.abs(target))
    support, pulls = svm.support_, svm.dual_coef_[0].astype(np.float32)
    scores = svm.decision_function(kernel)
    basis = np.eye(len(support), dtype=np.float32)
    return (
        Machine(wording[support].T @ pulls, pulls, svm.intercept_[0], scores),
        Meanings(space, points[support], basis, np.zeros_like(pulls), likenesses[:, support]),
    )


def assemble(
    machines: Mapping[str, Machine],
    wordings: Wordings,
    meanings: Meanings,
    respeller: Respeller,
    thresholds: Mapping[str, float],
) -> Heads:
    """Heads that score exactly as they will after saving."""
    each = machines.values()
    none = np.zeros(meanings.basis.shape[1], dtype=np.float32)
    pulls = meanings.basis @ np.array([none if m.meaning is None else m.meaning for m in each]).T
    return Heads(
        names=[str(name) for name in machines],
        thresholds=thresholds,
        respeller=respeller,
        features=wordings.features,
        space=meanings.space,
        landmarks=meanings.landmarks,
        wording=coarse(np.array([m.wording * wordings.emphasis for m in each]).T),
        meaning=pulls,
        bias=np.array([m.bias for m in each], dtype=np.float32) - meanings.usual @ pulls,
    )
