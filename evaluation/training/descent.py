"""Gradient descent for the question heads. No serving process imports this, or torch with it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn
from torch.nn import functional

from chat.question.network import Network, Sensed
from chat.question.telltales import SIGNS
from guardrails.embedder import Vectors

_WORDING_WIDTH, _HIDDEN_WIDTH = 96, 512
_PASSES, _FEWEST_STEPS, _BATCH = 8, 60, 128
_RATE, _WORDING_RATE, _DECAY = 2e-3, 0.08, 0.05
_MEANING_WEIGHT = 0.3  # or the embedding, which is learnt sooner, crowds out the wording
_DROPPED_WORDING, _DROPPED = 0.4, 0.3
_ALSO_FAIR = 0.3  # against 1 for the best label
_SMOOTHING = 0.02
_FIRST_SIGN_WEIGHT = 1.0
_TABLE_LEVELS = 31  # finer numbers change no figure, and compress less


Labels = Mapping[str, Sequence[str]]  # by head


@dataclass(frozen=True, slots=True)
class _Example:
    features: NDArray[np.int64]
    values: Vectors
    concerns: list[int]  # those of which it has signs
    signs: Vectors

    @classmethod
    def of(
        cls, sensed: Sensed, features: Mapping[str, int], concerns: Mapping[str, int]
    ) -> "_Example":
        known = [name for name in sensed.wording if name in features]
        named = [key for key in sensed.signs if key in concerns]
        return cls(
            np.array([features[name] for name in known], dtype=np.int64),
            np.array([sensed.wording[name] for name in known], dtype=np.float32),
            [concerns[key] for key in named],
            np.array([sensed.signs[key] for key in named], dtype=np.float32).reshape(-1, SIGNS),
        )


class _Layers(nn.Module):  # type: ignore[misc]
    def __init__(self, features: int, dimensions: int, outputs: int) -> None:
        super().__init__()
        self.table = nn.EmbeddingBag(features, _WORDING_WIDTH, mode="sum", sparse=True)
        nn.init.normal_(self.table.weight, std=0.01)
        self.from_wording = nn.Linear(_WORDING_WIDTH, _HIDDEN_WIDTH, bias=False)
        self.from_meaning = nn.Linear(dimensions, _HIDDEN_WIDTH)
        self.output = nn.Linear(_HIDDEN_WIDTH, outputs)
        self.from_signs = nn.Linear(SIGNS, 1, bias=False)
        nn.init.constant_(self.from_signs.weight, _FIRST_SIGN_WEIGHT)

    def forward(self, batch: Sequence[_Example], embeddings: torch.Tensor) -> torch.Tensor:
        features = np.concatenate([each.features for each in batch])
        values = np.concatenate([each.values for each in batch]) / (1 - _DROPPED_WORDING)
        owners = np.repeat(range(len(batch)), [len(each.features) for each in batch])
        kept = (torch.rand(len(features)) > _DROPPED_WORDING).numpy()
        starts = np.searchsorted(owners[kept], range(len(batch)))
        worded = self.table(*map(torch.from_numpy, (features[kept], starts, values[kept])))
        hidden = self.from_wording(worded) + self.from_meaning(
            functional.dropout(embeddings, _DROPPED)
        )
        scores = self.output(functional.dropout(functional.relu(hidden), _DROPPED))
        signs = self.from_signs(torch.from_numpy(np.concatenate([each.signs for each in batch])))
        places = [(row, column) for row, each in enumerate(batch) for column in each.concerns]
        at = torch.from_numpy(np.array(places, dtype=np.int64).reshape(-1, 2).T)
        return scores.index_put(tuple(at), signs[:, 0], accumulate=True)


def descend(
    rows: Sequence[tuple[Sensed, Labels]], features: Mapping[str, int], labels: Labels
) -> Network:
    """Each row comes with its fair labels."""
    torch.manual_seed(0)
    torch.sparse.check_sparse_tensor_invariants.disable()
    outputs = [(head, name) for head, names in labels.items() for name in names]
    concerns = {name: at for at, (head, name) in enumerate(outputs) if head == "concerns"}
    examples = [_Example.of(sensed, features, concerns) for sensed, _ in rows]
    embeddings = np.array([sensed.embedding for sensed, _ in rows])
    centre, spread = embeddings.mean(axis=0), embeddings.std(axis=0) / _MEANING_WEIGHT
    evened = torch.from_numpy((embeddings - centre) / spread)
    targets = [
        _targets([fair.get(head, ()) for _, fair in rows], names) for head, names in labels.items()
    ]
    widths = [len(names) for names in labels.values()]
    layers = _Layers(len(features), len(centre), sum(widths))

    passes = max(_PASSES, math.ceil(_FEWEST_STEPS * _BATCH / len(examples)))
    batches = [b for _ in range(passes) for b in torch.randperm(len(examples)).split(_BATCH)]
    table, *dense = layers.parameters()
    optimisers = (
        torch.optim.AdamW(dense, _RATE, weight_decay=_DECAY, fused=True),
        torch.optim.Adagrad([table], _WORDING_RATE),
    )
    rate = torch.optim.lr_scheduler.OneCycleLR(optimisers[0], _RATE, len(batches), pct_start=0.1)
    for batch in batches:
        scores = layers([examples[at] for at in batch.tolist()], evened[batch]).split(widths, 1)
        # A head that a row does not teach has all its targets at zero, and so no loss.
        losses = (
            functional.cross_entropy(s, t[batch]) for s, t in zip(scores, targets, strict=True)
        )
        torch.stack(tuple(losses)).sum().backward()
        for optimiser in optimisers:
            optimiser.step()
            optimiser.zero_grad()
        rate.step()

    words, from_wording, from_meaning, hidden_bias, output, output_bias, from_signs = (
        each.detach().numpy() for each in layers.parameters()
    )
    step = np.abs(words).max() / _TABLE_LEVELS
    return Network(
        labels,
        features,
        table=np.rint(words / step).astype(np.int8),
        from_wording=from_wording.T * step,
        from_meaning=(from_meaning / spread).T,
        hidden_bias=hidden_bias - from_meaning @ (centre / spread),
        output=output.T,
        output_bias=output_bias,
        from_signs=from_signs[0],
    )


def _targets(fair_labels: Sequence[Sequence[str]], names: Sequence[str]) -> torch.Tensor:
    columns = {name: at for at, name in enumerate(names)}
    shares = np.zeros((len(fair_labels), len(names)), dtype=np.float32)
    for row, fair in zip(shares, fair_labels, strict=True):
        if fair:
            row[[columns[name] for name in fair]] = _ALSO_FAIR
            row[columns[fair[0]]] = 1
            row[:] = (1 - _SMOOTHING) * row / row.sum() + _SMOOTHING / len(names)
    return torch.from_numpy(shares)
