"""Fits the heads that hear a question, and measures them on each set of rows left out."""

import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import optimize
from scipy.special import logsumexp

from chat.question import labels, model
from chat.question.meaning import Embedded, Meaning, from_scores, texts_to_embed, vector, wording
from chat.question.parts import asking_parts
from evaluation.training.fitting import Machine, Meanings, Wordings, assemble, solve
from guardrails import embedder
from guardrails.classifier.devanagari import Respeller
from guardrails.classifier.heads import Heads, Scores

_MEANING_WEIGHT = 8.0
_PENALTY = 0.5
_STEPS = 25  # more change no figure
# Each family of labels, the wider one that groups it, and the group of each label.
_FAMILIES = (("move", "act", labels.ACT_OF), ("matter", "area", labels.AREA_OF))


@dataclass(frozen=True, slots=True)
class Row:
    """Every fair label, the best first."""

    text: str
    moves: tuple[str, ...]
    matters: tuple[str, ...]
    author: str = ""  # the set that is left out together

    def fair(self, family: str) -> tuple[str, ...]:
        return self.moves if family == "move" else self.matters


@dataclass(frozen=True, slots=True)
class Fit:
    heads: Heads
    unseen: Sequence[tuple[Row, Meaning]]  # each by heads that never saw its author


def training() -> list[Row]:
    """Rows under `gaps` answer known errors, so leaving them out would measure nothing."""
    return [
        Row(row["text"], tuple(row["acts"]), tuple(row["topics"] or [""]), author)
        for path in model.ROWS
        for author in ["" if path.parent.name == "gaps" else path.stem]
        for row in map(json.loads, path.read_text(encoding="utf-8").splitlines())
    ]


def corrected(rows: Iterable[Row], corrections: Iterable[Mapping[str, str]]) -> list[Row]:
    """Add {"text", "move", "matter"} rows. One replaces any earlier labels of the same text."""
    added = {
        each["text"]: Row(each["text"], (each["move"],), (each["matter"],))
        for each in corrections
        if each["move"]
    }
    return [*(row for row in rows if row.text not in added), *added.values()]


def fit(rows: Sequence[Row], respeller: Respeller) -> Fit:
    """`respeller` is screening's, whose embeddings these heads will be handed."""
    asked = [(row.text, asking_parts(row.text)[0]) for row in rows]
    texts = list(dict.fromkeys(text for each in asked for text in texts_to_embed(*each)))
    vectors = embedder.embed_layers([*map(respeller.respell, texts)])
    embedded: Embedded = dict(zip(texts, vectors, strict=True))
    wordings = Wordings.of([wording(*each) for each in asked], fewest=2, by_rarity=True)
    meanings = Meanings.of(
        np.array([vector(*each, embedded) for each in asked]),
        np.random.default_rng(0).permutation(len(rows)),
        weight=_MEANING_WEIGHT,
    )
    targets = _targets(rows)

    def machines(without: str | None = None) -> dict[str, Machine]:
        counted = np.array([row.author != without for row in rows])
        wanted = {name: column * counted for name, column in targets.items()}
        return solve(wanted, wordings.matrix, meanings.matrix, penalty=_PENALTY, steps=_STEPS)

    unseen: list[tuple[Row, Scores]] = []
    for author in sorted({row.author for row in rows} - {""}):
        fitted = machines(author)
        for at in (at for at, row in enumerate(rows) if row.author == author):
            unseen.append((rows[at], {n: float(each.scores[at]) for n, each in fitted.items()}))
    scales = {family: _scale(family, names, unseen) for family, _, names in _FAMILIES}
    heads = assemble(machines(), wordings, meanings, respeller, scales)
    return Fit(heads, [(row, from_scores(scores, scales)) for row, scores in unseen])


def scorecard(unseen: Sequence[tuple[Row, Meaning]]) -> dict[str, dict[str, str]]:
    """For each set, the share whose likeliest label is a fair one."""
    card: dict[str, dict[str, str]] = {}
    for author in [*sorted({row.author for row, _ in unseen}), "all"]:
        own = [(row, meaning) for row, meaning in unseen if author in (row.author, "all")]
        card[author] = {"rows": f"{len(own):,}"}
        for family, wider, groups in _FAMILIES:
            pairs = [
                (next(iter(meaning.moves if family == "move" else meaning.matters)), row)
                for row, meaning in own
            ]
            fine = np.mean([best in row.fair(family) for best, row in pairs])
            wide = np.mean([groups[b] in map(groups.get, row.fair(family)) for b, row in pairs])
            card[author] |= {wider: f"{wide:.1%}", family: f"{fine:.1%}"}
    return card


def _targets(rows: Sequence[Row]) -> dict[str, embedder.Vectors]:
    """A label that is fair but not the best is learnt neither way."""
    return {
        f"{family}:{label}": np.array(
            [1 if label == fair[0] else 0 if label in fair else -1 for fair in given], np.float32
        )
        for family, _, names in _FAMILIES
        for given in [[row.fair(family) for row in rows]]
        for label in names
    }


def _scale(family: str, names: Collection[str], unseen: Sequence[tuple[Row, Scores]]) -> float:
    """That under which the best labels of unseen authors are likeliest."""
    scores = np.array([[each[f"{family}:{name}"] for name in names] for _, each in unseen])
    best = np.array([each[f"{family}:{row.fair(family)[0]}"] for row, each in unseen])
    found = optimize.minimize_scalar(
        lambda scale: np.mean(logsumexp(scale * scores, axis=1) - scale * best), bounds=(0, 20)
    )
    return round(float(found.x), 2)
