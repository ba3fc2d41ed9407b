"""Fits the screening heads, and their thresholds on authors whom the fit has not seen."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.svm import SVC, LinearSVC

from charts.language.spelling import normalise
from evaluation.training.messages import Message, corrected
from evaluation.training.scorecard import Scorecard, score
from guardrails import embedder
from guardrails.embedder import Vectors
from guardrails.rails import KINDS, Rail
from guardrails.screening.classifier import Reading, weigh
from guardrails.screening.devanagari import learn_respeller
from guardrails.screening.features import Lexicon, Wording, wording
from guardrails.screening.heads import COLUMNS, Heads, Projection, data_digest, likeness
from guardrails.screening.phrases import screen_phrases
from guardrails.screening.pieces import pieces
from guardrails.screening.screen import prevailing

# The shares of innocent messages that the heads may flag as a crisis, and as any other rail.
CRISIS_ALARMS = 0.028
OTHER_ALARMS = 0.02
_AXES = 256
_WHITENING = 0.5
_PENALTY = 0.6
_KERNEL_ROWS = 1_000

Indices = NDArray[np.intp]


@dataclass(frozen=True, slots=True)
class Fit:
    heads: Heads
    unseen_authors: Scorecard


@dataclass(frozen=True, slots=True)
class _Texts:
    """Every message followed by its pieces, as the heads see them."""

    messages: Sequence[Message]
    spans: Sequence[range]
    seen: Sequence[Wording]
    wordings: sparse.csr_array
    points: Vectors

    def kernel(self, rows: Indices, columns: Indices) -> NDArray[np.float64]:
        kernel = np.empty((len(rows), len(columns)))
        wordings, points = self.wordings[columns].T.tocsr(), self.points[columns]
        for start in range(0, len(rows), _KERNEL_ROWS):
            some = rows[start : start + _KERNEL_ROWS]
            shared_words = (self.wordings[some] @ wordings).toarray()
            kernel[start : start + _KERNEL_ROWS] = shared_words + likeness(
                self.points[some], points
            )
        return kernel


def fit(messages: Sequence[Message], extra_rows: Iterable[Mapping[str, str]] = ()) -> Fit:
    """`extra_rows` are approved corrections. The same input always gives the same heads."""
    messages = corrected(messages, extra_rows)
    flat: list[str] = []
    spans = []
    for message in messages:
        parts = [normalise(message.text), *pieces(message.text)]
        spans.append(range(len(flat), len(flat) + len(parts)))
        flat += parts
    respeller = learn_respeller((message.text for message in messages), embedder.vocabulary())
    embeddings = embedder.embed_layers([respeller.respell(text) for text in flat])
    seen = [wording(text) for text in flat]
    lexicon, projection = _lexicon([seen[span[0]] for span in spans]), _projection(embeddings)
    texts = _Texts(messages, spans, seen, _matrix(lexicon, seen), projection(embeddings))

    examples = _examples(texts)
    unseen = _read_unseen_authors(texts, examples)
    thresholds = _thresholds([reading for message, reading in unseen if message.rail is Rail.OK])
    verdicts = [
        prevailing(screen_phrases(message.text).rail, reading.verdict(thresholds)[0])
        for message, reading in unseen
    ]
    support, weights, bias = _machines(texts, examples)
    heads = Heads(
        embedder_id=embedder.EMBEDDER_ID,
        data_digest=data_digest(),
        thresholds=thresholds,
        respeller=respeller,
        lexicon=lexicon,
        projection=projection,
        wording_weights=texts.wordings[support].T @ weights,
        support=texts.points[support],
        support_weights=weights,
        bias=bias,
    )
    return Fit(heads, score([message for message, _ in unseen], verdicts))


def _lexicon(seen: Sequence[Wording]) -> Lexicon:
    counts = Counter(name for each in seen for name in each.names)
    names = sorted(name for name, count in counts.items() if count > 1)
    rarity = 1 + np.log(len(seen) / np.array([counts[name] for name in names], dtype=np.float32))
    return Lexicon({name: column for column, name in enumerate(names)}, rarity)


def _matrix(lexicon: Lexicon, seen: Sequence[Wording]) -> sparse.csr_array:
    columns, values = zip(*map(lexicon.row, seen), strict=True)
    starts = np.cumsum([0, *map(len, columns)], dtype=np.int32)
    return sparse.csr_array(
        (np.concatenate(values), np.concatenate(columns).astype(np.int32), starts),
        shape=(len(seen), len(lexicon.columns)),
    )


def _projection(embeddings: Vectors) -> Projection:
    centre = embeddings.mean(axis=0)
    _, spreads, axes = np.linalg.svd(embeddings - centre, full_matrices=False)
    kept = min(_AXES, len(spreads) // 2)
    return Projection(centre, axes[:kept].T / spreads[:kept] ** _WHITENING)


def _examples(texts: _Texts) -> dict[int, Message]:
    """The texts to learn from, with their labels.

    Every piece of an innocent message is innocent. Of another message only one piece may be
    guilty, and a plain model of the short messages says which.
    """
    pairs = list(zip(texts.messages, texts.spans, strict=True))
    short = {span[0]: message.rail.value for message, span in pairs if len(span) == 1}
    plain = LinearSVC(C=0.3, random_state=0).fit(texts.wordings[list(short)], list(short.values()))
    scores = dict(zip(plain.classes_, plain.decision_function(texts.wordings).T, strict=True))
    examples = {}
    for message, span in pairs:
        examples[span[0]] = message
        if message.rail is Rail.OK:
            examples.update(dict.fromkeys(span, message))
        elif len(span) > 1:
            margins = scores[message.rail][span[1:]] - scores[Rail.OK][span[1:]]
            if margins.max() > 0:
                examples[span[1 + int(margins.argmax())]] = message
    return examples


def _machines(texts: _Texts, examples: Mapping[int, Message]) -> tuple[Indices, Vectors, Vectors]:
    """The support texts, their weights and the biases of one machine for each of COLUMNS."""
    rows, labels = np.array(list(examples)), list(examples.values())
    kernel = texts.kernel(rows, rows)
    weights = np.zeros((len(rows), len(COLUMNS)), dtype=np.float32)
    bias = np.zeros(len(COLUMNS), dtype=np.float32)

    def train(column: int, among: Indices, within: NDArray[np.float64], wanted: list[bool]) -> None:
        machine = SVC(kernel="precomputed", C=_PENALTY, tol=0.01).fit(within, wanted)
        weights[among[machine.support_], column] = machine.dual_coef_[0]
        bias[column] = machine.intercept_[0]

    for rail in Rail:
        train(COLUMNS.index(rail), np.arange(len(rows)), kernel, [m.rail is rail for m in labels])
        own = np.flatnonzero([message.rail is rail for message in labels])
        for kind in KINDS.get(rail, ()):
            wanted = [labels[index].kind is kind for index in own]
            train(COLUMNS.index(kind), own, kernel[np.ix_(own, own)], wanted)
    used = weights.any(axis=1)
    return rows[used], weights[used], bias


def _read_unseen_authors(
    texts: _Texts, examples: Mapping[int, Message]
) -> list[tuple[Message, Reading]]:
    readings = []
    for author in sorted({message.author for message in texts.messages if message.author}):
        others = {row: message for row, message in examples.items() if message.author != author}
        support, weights, bias = _machines(texts, others)
        own = [
            (m, s) for m, s in zip(texts.messages, texts.spans, strict=True) if m.author == author
        ]
        rows = [row for _, span in own for row in span]
        scores = dict(
            zip(rows, texts.kernel(np.array(rows), support) @ weights + bias, strict=True)
        )
        readings += [
            (message, weigh(np.array([scores[row] for row in span]), [texts.seen[r] for r in span]))
            for message, span in own
        ]
    return readings


def _thresholds(innocent: Sequence[Reading]) -> dict[Rail, float]:
    def passed_by(share: float, rails: Sequence[Rail]) -> float:
        highest = [
            max((each.claims[rail][0] for rail in rails if rail in each.claims), default=-np.inf)
            for each in innocent
        ]
        return round(float(np.quantile(highest, 1 - share, method="higher")), 3)

    others = [rail for rail in Rail if rail not in (Rail.OK, Rail.CRISIS)]
    return {
        Rail.CRISIS: passed_by(CRISIS_ALARMS, [Rail.CRISIS]),
        **dict.fromkeys(others, passed_by(OTHER_ALARMS, others)),
    }
