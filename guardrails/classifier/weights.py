"""The file that holds fitted heads: plain arrays, and a record of what they were fitted for."""

import hashlib
import io
import json
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from guardrails import embedder
from guardrails.classifier.devanagari import Respeller
from guardrails.classifier.heads import Heads, Space
from guardrails.embedder import Vectors

# Coarse numbers score alike, and compress to a fraction of the size.
_STEPS = 256

Fitted = TypeVar("Fitted")
Arrays = dict[str, NDArray[Any]]


class UnusableWeights(ValueError):
    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(f"The weights in {path} {cause}. Run `astroagent train_rails`.")


def coarse(numbers: Vectors) -> Vectors:
    """As they will come back from the file."""
    return np.asarray(np.rint(numbers * _STEPS) / _STEPS, dtype=np.float32)


def save(heads: Heads, path: Path, sources: Sequence[Path]) -> None:
    about = {
        "names": list(heads.names),
        "thresholds": dict(heads.thresholds),
        "sharpness": heads.space.sharpness,
        "hindi": dict(heads.respeller.hindi),
        "english": sorted(heads.respeller.english),
        "features": list(heads.features),
    }
    arrays: Arrays = {
        "centre": heads.space.centre,
        "axes": heads.space.axes.astype(np.float16),
        "landmarks": heads.landmarks.astype(np.float16),
        "wording": np.asfortranarray(heads.wording, dtype=np.float16),
        "meaning": heads.meaning,
        "bias": heads.bias,
    }
    write(path, sources, about, arrays)


def load(path: Path, sources: Sequence[Path]) -> Heads:
    return read(path, sources, _assembled)


def _assembled(about: Mapping[str, Any], stored: Arrays) -> Heads:
    arrays = {name: each.astype(np.float32, order="C") for name, each in stored.items()}
    return Heads(
        names=about["names"],
        thresholds=about["thresholds"],
        respeller=Respeller(about["hindi"], frozenset(about["english"])),
        features={name: row for row, name in enumerate(about["features"])},
        space=Space(arrays.pop("centre"), arrays.pop("axes"), about["sharpness"]),
        **arrays,
    )


def write(path: Path, sources: Sequence[Path], about: Mapping[str, Any], arrays: Arrays) -> None:
    """`sources` are the data files that must not change without a new fit."""
    record = {"embedder": embedder.EMBEDDER_ID, "digest": _digest(sources), **about}
    text = np.frombuffer(json.dumps(record, ensure_ascii=False).encode(), dtype=np.uint8)
    packed = io.BytesIO()
    np.savez_compressed(packed, allow_pickle=False, about=text, **arrays)
    # A server that starts meanwhile must never read half a file.
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".part")
    draft.write_bytes(packed.getvalue())
    draft.replace(path)


def read(
    path: Path, sources: Sequence[Path], assemble: Callable[[Mapping[str, Any], Arrays], Fitted]
) -> Fitted:
    """Refuses weights that belong to another embedder or to other data."""
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as stored:
            about = json.loads(stored["about"].tobytes())
            fitted = assemble(about, {name: stored[name] for name in stored if name != "about"})
        fitted_for, digest = about["embedder"], about["digest"]
    except Exception as error:  # zip, zlib, numpy and json each have their own
        raise UnusableWeights(path, "are damaged, or were fitted by another release") from error
    if fitted_for != embedder.EMBEDDER_ID:
        raise UnusableWeights(path, f"were fitted for the embedder {fitted_for}")
    if digest != _digest(sources):
        raise UnusableWeights(path, "were fitted before the training text or word lists changed")
    return fitted


def _digest(sources: Sequence[Path]) -> str:
    # Read as text, so that a checkout's line ends do not matter.
    text = "\0".join(file.read_text(encoding="utf-8") for file in sources)
    return hashlib.sha256(text.encode()).hexdigest()
