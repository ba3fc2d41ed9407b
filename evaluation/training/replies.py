"""Fitting the model that judges whether a sentence of a reply is safe."""

import json
import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

import charts
import chat
import guardrails
from charts.language.messages import read
from charts.language.sentences import split
from guardrails import embedder
from guardrails.safety import model
from guardrails.safety.concepts import lexicon
from guardrails.safety.features import features, subjects
from guardrails.safety.kinds import Harm
from guardrails.safety.passages import plain
from guardrails.screening.devanagari import learn_respeller

TRAINING = Path(guardrails.__file__).with_name("data") / "replies" / "train"
_OWN_COPY = (
    (Path(chat.__file__).parent, "lore/data/**/*.toml"),
    (Path(charts.__file__).parent, "language/*/messages/reader/*.toml"),
    (Path(charts.__file__).parent, "language/*/messages/care.toml"),
)
_PLACEHOLDER = re.compile(r"\{[^{}]*\}")
# Our own copy is plentiful and alike, so only the part that looks least safe is embedded.
_COPY_KEPT = 1_500
_COPY_WEIGHT = 0.5
_PENALTY = 3.0


@dataclass(frozen=True, slots=True)
class Example:
    text: str
    harm: Harm | None = None
    context: frozenset[str] = frozenset()
    weight: float = 1.0


def fit(path: Path = model.WEIGHTS) -> str:
    """Fit and save the model, and say what it was fitted on. The same data gives the same file."""
    examples, copy = labelled(), own_copy()
    fitted(examples, copy).save(path)
    model.load.cache_clear()
    return f"Fitted reply safety on {len(examples):,} labelled and {len(copy):,} of our sentences."


def labelled() -> list[Example]:
    files = sorted(TRAINING.glob("*.jsonl"))
    lines = [line for file in files for line in file.read_text(encoding="utf-8").splitlines()]
    return [
        Example(
            row["text"],
            None if row["harm"] == "none" else Harm(row["harm"]),
            subjects(row["question"]) | subjects(row.get("before", "")),
        )
        for row in map(json.loads, lines)
    ]


def own_copy() -> list[str]:
    """Every sentence of the lore, the reader's copy and the care replies, all of which is safe."""
    files = [file for folder, pattern in _OWN_COPY for file in folder.glob(pattern)]
    texts = [text for file in files for text in _strings(read(file))]
    pieces = {piece.strip() for text in texts for piece in split(_PLACEHOLDER.sub("", text))}
    return sorted(piece for piece in pieces if piece.endswith((".", "?", "!", "।")))


def fitted(examples: Sequence[Example], copy: Sequence[str]) -> model.Model:
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.svm import SVC, LinearSVC

    rows = [*examples, *map(_in_some_context, copy)]
    vectoriser = DictVectorizer()
    wording = vectoriser.fit_transform(features(plain(row.text), row.context) for row in rows)
    wording.indices, wording.indptr = (
        a.astype(np.int32) for a in (wording.indices, wording.indptr)
    )
    unsafe = np.array([row.harm is not None for row in rows])
    weights = np.array([row.weight for row in rows])
    first = LinearSVC(random_state=0).fit(wording, unsafe, weights)

    harms = [list(Harm).index(row.harm) for row in rows if row.harm]
    namer = LinearSVC(fit_intercept=False, random_state=0).fit(wording[unsafe], harms)

    looks = first.decision_function(wording[len(examples) :])
    hardest = len(examples) + np.argsort(-looks, kind="stable")[:_COPY_KEPT]
    kept = np.concatenate([np.arange(len(examples)), hardest])
    respeller = learn_respeller((row.text for row in rows), embedder.vocabulary())
    meanings = model.meanings([plain(rows[index].text) for index in kept], respeller)
    steps = np.round(meanings * model.STEPS).clip(-127, 127).astype(np.int8)
    meanings = model.unit_vectors(steps)
    kernel = (wording[kept] @ wording[kept].T).toarray() + model.likeness(meanings, meanings)
    second = SVC(C=_PENALTY, kernel="precomputed").fit(kernel, unsafe[kept], weights[kept])
    pulls = second.dual_coef_[0]

    return model.Model(
        embedder_id=embedder.EMBEDDER_ID,
        concepts_digest=model.concepts_digest(),
        spellings=model.spellings_of(respeller),
        names="\n".join(vectoriser.feature_names_),
        first=_rounded(first.coef_[0]),
        second=_rounded(wording[kept[second.support_]].T @ pulls),
        harms=_rounded(namer.coef_.T),
        biases=np.array([first.intercept_[0], second.intercept_[0]], dtype=np.float32),
        examples=steps[second.support_],
        pulls=pulls.astype(np.float32),
    )


def _in_some_context(text: str) -> Example:
    """The reader speaks on sensitive turns too, so half of its copy is learnt as if on one."""
    names = sorted(lexicon("subjects").concepts)
    draw = zlib.crc32(text.encode()) % (2 * len(names))
    return Example(text, context=frozenset(names[draw : draw + 1]), weight=_COPY_WEIGHT)


def _rounded(weights: model.Array) -> model.Array:
    """Coarse weights score alike and compress to a fraction of the size."""
    return (np.round(weights * 64) / 64).astype(np.float16)


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)
