"""Fits the screening heads, and their thresholds on authors whom the fit has not seen."""

from collections.abc import Iterable, Mapping, Sequence, Sized
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np

from charts.language.spelling import normalise
from evaluation.training.fitting import Machine, Meanings, Wordings, assemble, solve
from evaluation.training.messages import Message, corrected
from evaluation.training.scorecard import Scorecard, score
from guardrails import embedder
from guardrails.classifier.devanagari import learn_respeller
from guardrails.classifier.heads import Heads
from guardrails.embedder import Vectors
from guardrails.rails import KINDS, Kind, Rail
from guardrails.screening.classifier import RAILS, Reading, weigh
from guardrails.screening.features import features
from guardrails.screening.model import NEAR_CRISIS, STRUGGLING, WORRY
from guardrails.screening.phrases import screen_phrases
from guardrails.screening.pieces import pieces
from guardrails.screening.screen import prevailing

# The share of innocent messages that may pass each threshold.
_ALARMS = {
    Rail.CRISIS: 0.035,
    NEAR_CRISIS: 0.1,
    STRUGGLING: 0.05,
    Rail.INJECTION: 0.002,
    Rail.OFF_TOPIC: 0.008,
    Rail.MEDICAL: 0.015,
    Rail.LEGAL: 0.004,
    Rail.FINANCIAL: 0.004,
    Rail.FATALISM: 0.005,
}
_FOLDS = 5
_PLAIN = (*RAILS, STRUGGLING, WORRY)  # the heads that are first fitted on wording alone
# Embedding is most of the cost of a fit, so a message gives only its most worrying pieces.
_PIECES_EMBEDDED = 3
# A piece takes the label of its message if its wording alone scores this much.
_TELLING = -0.3
_MEANING_WEIGHT = 4.0  # against the wording, whose weight is about 3
_PENALTY = 0.5


@dataclass(frozen=True, slots=True)
class Fit:
    heads: Heads
    unseen_authors: Scorecard


def fit(messages: Sequence[Message], extra_rows: Iterable[Mapping[str, str]] = ()) -> Fit:
    """`extra_rows` are approved corrections. The same input always gives the same heads."""
    messages = corrected(messages, extra_rows)
    parts = [[normalise(message.text), *pieces(message.text)] for message in messages]
    texts = [text for own in parts for text in own]
    seen = [features(text) for text in texts]
    wordings = Wordings.of(seen, fewest=3, by_rarity=True)
    spans = _spans(parts)
    plain = solve(_targets(messages, spans, _PLAIN), wordings.matrix, penalty=_PENALTY)

    chosen = [_most_worrying(m, span, plain) for m, span in zip(messages, spans, strict=True)]
    kept, spans = [row for rows in chosen for row in rows], _spans(chosen)
    looks = {name: machine.scores[kept] for name, machine in plain.items()}
    targets = _targets(messages, spans, (*RAILS, *Kind, STRUGGLING), looks)
    respeller = learn_respeller((message.text for message in messages), embedder.vocabulary())
    embeddings = embedder.embed_layers([respeller.respell(texts[row]) for row in kept])
    ease = [np.where(targets[n], targets[n] * looks[n], np.inf) for n in (*RAILS, STRUGGLING)]
    hardest = np.argsort(np.min(ease, axis=0), kind="stable")
    meanings = Meanings.of(embeddings, hardest, weight=_MEANING_WEIGHT)

    def machines(without: Sequence[str] = ()) -> dict[str, Machine]:
        counted = np.repeat([m.author not in without for m in messages], [*map(len, spans)])
        wanted = {name: column * counted for name, column in targets.items()}
        return solve(wanted, wordings.matrix[kept], meanings.matrix, penalty=_PENALTY)

    unseen = []
    authors = sorted({message.author for message in messages if message.author})
    for left_out in filter(None, (authors[fold::_FOLDS] for fold in range(_FOLDS))):
        fitted = machines(left_out)
        for message, span in zip(messages, spans, strict=True):
            if message.author in left_out:
                scores = [{n: float(m.scores[row]) for n, m in fitted.items()} for row in span]
                unseen.append((message, weigh(scores, [seen[kept[row]] for row in span])))
    thresholds = _thresholds([reading for m, reading in unseen if _concern(m) is Rail.OK])
    verdicts = [prevailing(screen_phrases(m.text), each.verdict(thresholds)) for m, each in unseen]
    heads = assemble(machines() | {WORRY: plain[WORRY]}, wordings, meanings, respeller, thresholds)
    return Fit(heads, score([message for message, _ in unseen], verdicts))


def _spans(parts: Sequence[Sized]) -> list[range]:
    """The rows of each message: itself, and then its pieces."""
    return [range(*ends) for ends in pairwise(accumulate(map(len, parts), initial=0))]


def _concern(message: Message) -> str:
    return STRUGGLING if message.rail is Rail.OK and message.struggling else message.rail


def _most_worrying(message: Message, span: range, plain: Mapping[str, Machine]) -> list[int]:
    scores = plain.get(_concern(message), plain[WORRY]).scores
    return [span[0], *sorted(span[1:], key=lambda row: -scores[row])[:_PIECES_EMBEDDED]]


def _label(message: Message, head: str) -> bool | None:
    """Whether the head should fire on the message, if that is known."""
    if head == STRUGGLING:
        return message.struggling
    if head == WORRY:
        return _concern(message) is not Rail.OK
    if isinstance(head, Kind):
        return message.kind is head if head in KINDS.get(message.rail, ()) else None
    return message.rail is head


def _targets(
    messages: Sequence[Message],
    spans: Sequence[range],
    heads: Sequence[str],
    looks: Mapping[str, Vectors] | None = None,
) -> dict[str, Vectors]:
    """What a message is not, none of its pieces is. What it is may lie in one piece alone.

    With `looks`, the scores by wording, that piece comes first and is learnt too.
    """
    targets = {head: np.zeros(spans[-1].stop, dtype=np.float32) for head in heads}
    for message, span in zip(messages, spans, strict=True):
        own = (looks or {}).get(_concern(message))
        telling = own is not None and len(span) > 1 and own[span[1]] > _TELLING
        for head in heads:
            if (label := _label(message, head)) is not None:
                rows = span[: 1 + telling] if label or isinstance(head, Kind) else span
                targets[head][rows] = 1 if label else -1
    return targets


def _thresholds(innocent: Sequence[Reading]) -> dict[str, float]:
    thresholds = {}
    for name, share in _ALARMS.items():
        scores = [each.best[Rail.CRISIS if name == NEAR_CRISIS else name] for each in innocent]
        thresholds[str(name)] = round(float(np.quantile(scores, 1 - share, method="higher")), 3)
    return thresholds
