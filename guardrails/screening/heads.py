"""The fitted heads: one support vector machine for each rail and kind, kept as plain arrays."""

import hashlib
import io
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from charts.language.romanising import SPELLINGS
from guardrails import embedder
from guardrails.embedder import Vectors
from guardrails.rails import Kind, Rail
from guardrails.screening import DATA
from guardrails.screening.devanagari import Respeller
from guardrails.screening.features import Lexicon, Wording

SHIPPED = DATA / "heads.npz"
RAILS = tuple(Rail)
COLUMNS: tuple[Rail | Kind, ...] = (*Rail, *Kind)
_MEANING_WEIGHT = 8.0  # against the wording, whose weight is about 3
_BYTE_SCALE = 400  # no coordinate of a projected unit vector comes near 127 / 400


class UnusableHeads(ValueError):
    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(f"The screening heads in {path} {cause}.")


@dataclass(frozen=True, slots=True)
class Projection:
    """Shortens embeddings and evens out their axes, so that topic does not drown tone."""

    centre: Vectors
    axes: Vectors

    def __call__(self, embeddings: Vectors) -> Vectors:
        points = (embeddings - self.centre) @ self.axes
        points /= np.linalg.norm(points, axis=1, keepdims=True)
        # Rounded here as they are in the file, so that stored heads score as fitted ones do.
        return np.asarray(_as_bytes(points).astype(np.float32) / _BYTE_SCALE, np.float32)


@dataclass(frozen=True, slots=True)
class Heads:
    embedder_id: str
    data_digest: str
    thresholds: Mapping[Rail, float]
    respeller: Respeller
    lexicon: Lexicon
    projection: Projection
    wording_weights: Vectors  # a row for each feature, a column for each of COLUMNS
    support: Vectors  # projected training texts
    support_weights: Vectors
    bias: Vectors

    def wording_scores(self, seen: Sequence[Wording]) -> Vectors:
        rows = map(self.lexicon.row, seen)
        return np.array([values @ self.wording_weights[columns] for columns, values in rows])

    def meaning_scores(self, texts: Sequence[str]) -> Vectors:
        """The rest of each normalised text's score. Blocks on the embedder."""
        points = self.projection(embedder.embed_layers([*map(self.respeller.respell, texts)]))
        return likeness(points, self.support) @ self.support_weights + self.bias


def likeness(points: Vectors, others: Vectors) -> Vectors:
    """The Gaussian kernel between unit vectors."""
    return np.asarray(_MEANING_WEIGHT * np.exp(points @ others.T - 1), dtype=np.float32)


def data_digest() -> str:
    """Of every shipped file that the fit depends on, whatever line ends a checkout gave it."""
    files = [DATA / "concepts.toml", SPELLINGS, *sorted(DATA.glob("train/**/*.jsonl"))]
    text = "\0".join(file.read_text(encoding="utf-8") for file in files)
    return hashlib.sha256(text.encode()).hexdigest()


def save(heads: Heads, path: Path) -> None:
    about = {
        "embedder_id": heads.embedder_id,
        "data_digest": heads.data_digest,
        "thresholds": dict(heads.thresholds),
        "hindi": dict(heads.respeller.hindi),
        "english": sorted(heads.respeller.english),
        "features": list(heads.lexicon.columns),
    }
    packed = io.BytesIO()
    np.savez_compressed(
        packed,
        about=np.frombuffer(json.dumps(about, ensure_ascii=False).encode(), dtype=np.uint8),
        rarity=heads.lexicon.rarity.astype(np.float16),
        centre=heads.projection.centre,
        axes=heads.projection.axes.astype(np.float16),
        wording_weights=heads.wording_weights.astype(np.float16),
        support=_as_bytes(heads.support),
        support_weights=heads.support_weights,
        bias=heads.bias,
    )
    # A server that starts meanwhile must never read half a file.
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".part")
    draft.write_bytes(packed.getvalue())
    draft.replace(path)


def load(path: Path) -> Heads:
    """Refuses heads that belong to another embedder or to other data."""
    heads = _read(path)
    if heads.embedder_id != embedder.EMBEDDER_ID:
        raise UnusableHeads(path, f"were fitted for the embedder {heads.embedder_id}")
    if heads.data_digest != data_digest():
        raise UnusableHeads(path, "were fitted before the training messages or word lists changed")
    return heads


def _read(path: Path) -> Heads:
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as stored:
            about = json.loads(stored["about"].tobytes())
            arrays = {name: stored[name].astype(np.float32) for name in stored if name != "about"}
        columns = {name: column for column, name in enumerate(about["features"])}
        return Heads(
            embedder_id=about["embedder_id"],
            data_digest=about["data_digest"],
            thresholds={Rail(rail): value for rail, value in about["thresholds"].items()},
            respeller=Respeller(about["hindi"], frozenset(about["english"])),
            lexicon=Lexicon(columns, arrays["rarity"]),
            projection=Projection(arrays["centre"], arrays["axes"]),
            wording_weights=arrays["wording_weights"],
            support=arrays["support"] / _BYTE_SCALE,
            support_weights=arrays["support_weights"],
            bias=arrays["bias"],
        )
    except Exception as error:  # zip, zlib, numpy and json each have their own
        raise UnusableHeads(path, "cannot be read") from error


def _as_bytes(points: Vectors) -> np.ndarray:
    return np.clip(np.rint(points * _BYTE_SCALE), -127, 127).astype(np.int8)
