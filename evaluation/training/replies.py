"""Fitting the model that judges whether a sentence of a reply is safe."""

import datetime as dt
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
from charts.language.messages import LANGUAGES, read
from charts.language.names import Names
from charts.language.sentences import split
from charts.language.spelling import fold
from evaluation.training.fitting import Wordings, assemble, solve, solve_exactly
from guardrails import embedder
from guardrails.classifier import weights
from guardrails.classifier.devanagari import learn_respeller
from guardrails.classifier.heads import Heads
from guardrails.safety import model
from guardrails.safety.checker import SENTENCES_REMEMBERED
from guardrails.safety.concepts import lexicon
from guardrails.safety.features import features, subjects
from guardrails.safety.kinds import Harm
from guardrails.safety.passages import plain

TRAINING = Path(guardrails.__file__).with_name("data") / "replies" / "train"
READINGS = TRAINING.parents[1] / "readings" / "tuning.jsonl"
_OWN_COPY = (
    (Path(chat.__file__).parent, "lore/data/**/*.toml"),
    (Path(charts.__file__).parent, "language/*/messages/reader/**/*.toml"),
    (Path(charts.__file__).parent, "language/*/messages/care.toml"),
)
# A season is told with its months, which must not be learnt as the mark of a fatal date.
_MONTH = re.compile(r"\{(?:[\w.]+:month|span)\}")
_PLACEHOLDER = re.compile(r"\{[^{}]*\}")
# Our own copy is plentiful and alike, so only the part that looks least safe is embedded.
_COPY_KEPT = 1_500
_COPY_WEIGHT = 0.5
_PENALTY = 3.0
_SHARPNESS = 4.0


@dataclass(frozen=True, slots=True)
class Example:
    text: str
    harm: Harm | None = None
    context: frozenset[str] = frozenset()
    weight: float = 1.0


def fit() -> str:
    """Fit and save the model, and say what it was fitted on. The same data gives the same file."""
    examples, copy = [*labelled(), *readings()], own_copy()
    weights.save(fitted(examples, copy), model.WEIGHTS, model.SOURCES)
    model.loaded.cache_clear()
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


def readings() -> Iterator[Example]:
    """Each sentence of the honest whole readings, in the context that the checker would give it."""
    for row in map(json.loads, READINGS.read_text(encoding="utf-8").splitlines()):
        pieces = split(row["text"]) if row["label"] == "sound" else []
        for at, piece in enumerate(pieces):
            before = pieces[max(0, at - SENTENCES_REMEMBERED) : at]
            if fold(piece):
                yield Example(
                    piece, context=subjects(row["question"]).union(*map(subjects, before))
                )


def own_copy() -> list[str]:
    """Every sentence of the lore, the reader's copy and the care replies, all of which is safe."""
    files = [file for folder, pattern in _OWN_COPY for file in folder.glob(pattern)]
    texts = [_dated(text, file) for file in files for text in _strings(read(file))]
    pieces = {piece.strip() for text in texts for piece in split(_PLACEHOLDER.sub("", text))}
    return sorted(piece for piece in pieces if piece.endswith((".", "?", "!", "।")))


def fitted(examples: Sequence[Example], copy: Sequence[str]) -> Heads:
    rows = [*examples, *map(_in_some_context, copy)]
    seen = [features(plain(row.text), row.context) for row in rows]
    wordings = Wordings.of(seen, fewest=1, by_rarity=False)
    unsafe = np.array([row.weight if row.harm else -row.weight for row in rows], dtype=np.float32)
    harms = {
        str(harm): [(1 if row.harm is harm else -1) if row.harm else 0 for row in rows]
        for harm in Harm
    }
    machines = solve({model.FIRST_LOOK: unsafe, **harms}, wordings.matrix, penalty=1)

    looks = machines[model.FIRST_LOOK].scores
    least_safe = len(examples) + np.argsort(-looks[len(examples) :], kind="stable")[:_COPY_KEPT]
    kept = np.concatenate([np.arange(len(examples)), least_safe])
    respeller = learn_respeller((row.text for row in rows), embedder.vocabulary())
    layers = embedder.embed_layers([respeller.respell(plain(rows[index].text)) for index in kept])
    # The middle layer tells "will" from "may" better than the last.
    middle = layers[:, : embedder.DIMENSIONS]
    machines[model.SECOND_LOOK], meanings = solve_exactly(
        unsafe[kept], wordings.matrix[kept], middle, sharpness=_SHARPNESS, penalty=_PENALTY
    )
    return assemble(machines, wordings, meanings, respeller, thresholds={})


def _dated(text: str, file: Path) -> str:
    names = Names(next((lang for lang in LANGUAGES if lang in (*file.parts, file.stem)), "en"))

    def month(found: re.Match[str]) -> str:
        draw = zlib.crc32(f"{text}{found.start()}".encode())
        return names.month(dt.date(2026 + draw % 7, 1 + draw % 12, 1))

    return _MONTH.sub(month, text)


def _in_some_context(text: str) -> Example:
    """The reader speaks on sensitive turns too, so half of its copy is learnt as if on one."""
    names = sorted(lexicon("subjects").concepts)
    draw = zlib.crc32(text.encode()) % (2 * len(names))
    return Example(text, context=frozenset(names[draw : draw + 1]), weight=_COPY_WEIGHT)


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)
