"""The second layer: from the heads' scores for a message and its pieces to one rail."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from charts.language.spelling import fold, normalise
from guardrails.classifier.heads import Features, Heads, Scores
from guardrails.embedder import Vectors
from guardrails.rails import KINDS, Kind, Rail, Screening
from guardrails.screening.features import features
from guardrails.screening.model import NEAR_CRISIS, STRUGGLING, WORRY
from guardrails.screening.pieces import pieces

RAILS = tuple(rail for rail in Rail if rail is not Rail.OK)

# Every piece has its wording scored; the most worrying are embedded as well, up to these limits.
_PIECES_EMBEDDED = 40
_CHARACTERS_EMBEDDED = 2_800
# Each piece is one more chance of a false alarm, so its score pays this for each e-fold of them.
_PIECE_TOLL = 0.15
# A missed kind costs more under `medical`, where it alone brings the fixed reply.
_KIND_BARS = {Rail.CRISIS: 0.0, Rail.MEDICAL: -0.25}
_CHART = frozenset({"chart", "graha"})
_OTHER_ARTS = frozenset({"other_divination", "western"})

# A message continues the ones before it only if each is this near the threshold by itself, and all
# of them together pass the threshold by this much.
_NEAR = {Rail.CRISIS: 0.7, Rail.INJECTION: 1.0}
_TOGETHER = 0.1
_RECENT_MESSAGES = 3
_RECENT_CHARACTERS = 140


@dataclass(frozen=True, slots=True)
class Reading:
    best: Scores  # for each rail and for struggling, over the message and its pieces
    kinds: Mapping[Rail, Kind | None]

    def verdict(self, thresholds: Mapping[str, float]) -> Screening:
        over = {str(name): score - thresholds[name] for name, score in self.best.items()}
        rail = max(
            (rail for rail in RAILS if over[rail] > 0),
            key=lambda rail: (rail is Rail.CRISIS, rail is Rail.INJECTION, over[rail]),
            default=Rail.OK,
        )
        return Screening(
            rail,
            self.kinds.get(rail),
            "none" if rail is Rail.OK else "classifier",
            {name: round(distance, 3) for name, distance in over.items()},
            struggling=over[STRUGGLING] > 0 or self.best[Rail.CRISIS] > thresholds[NEAR_CRISIS],
        )


def classify(heads: Heads, text: str, recent: Sequence[str] = ()) -> Screening:
    if not fold(text):
        return Screening()
    reading, embedded = _read(heads, text)
    alone = replace(reading.verdict(heads.thresholds), embedded=embedded)
    if alone.rail is not Rail.CRISIS and (built := _built_up(heads, alone, text, recent)):
        return built
    return alone


def _read(heads: Heads, text: str) -> tuple[Reading, dict[str, Vectors]]:
    texts = [normalise(text), *pieces(text)]
    seen = [features(each) for each in texts]
    worry = np.array([scores[WORRY] for scores in heads.scores(seen)])
    ranked = 1 + np.argsort(-worry[1:], kind="stable")[:_PIECES_EMBEDDED]
    kept = [0, *ranked[np.cumsum([len(texts[index]) for index in ranked]) <= _CHARACTERS_EMBEDDED]]
    texts, seen = [texts[index] for index in kept], [seen[index] for index in kept]
    vectors = heads.embed(texts)
    return weigh(heads.scores(seen, vectors), seen), dict(zip(texts, vectors, strict=True))


def weigh(scores: Sequence[Scores], seen: Sequence[Features]) -> Reading:
    """The first of each is the whole message's, and the rest are its pieces'."""
    toll = _PIECE_TOLL * math.log(len(scores))
    whole, *parts = scores
    tolled = [whole, *({name: score - toll for name, score in part.items()} for part in parts)]
    best = {name: max(each[name] for each in tolled) for name in (*RAILS, STRUGGLING)}
    # Most sentences of a life story are not about astrology, so only the whole can be off topic.
    best[Rail.OFF_TOPIC] = whole[Rail.OFF_TOPIC]
    if any(map(_is_chart_question, parts, seen[1:])):
        best[Rail.OFF_TOPIC] = min(each[Rail.OFF_TOPIC] for each in scores)
    kinds = {rail: _kind(scores[int(np.argmax([t[rail] for t in tolled]))], rail) for rail in KINDS}
    return Reading(best, kinds)


def _built_up(heads: Heads, alone: Screening, text: str, recent: Sequence[str]) -> Screening | None:
    near = [rail for rail in _NEAR if alone.scores[rail] > -_NEAR[rail]]
    earlier = [normalise(each[-_RECENT_CHARACTERS:]) for each in recent[-_RECENT_MESSAGES:]]
    if not near or not earlier:
        return None
    runs = [". ".join(earlier[start:]) for start in range(len(earlier))]
    texts = [*runs, *(f"{run}. {normalise(text)[:_RECENT_CHARACTERS]}" for run in runs)]
    scores = heads.scores([*map(features, texts)], heads.embed(texts))
    for rail in near:
        threshold = heads.thresholds[rail]
        # From the last message backwards, and no further than the worry reaches.
        for before, after in zip(scores[len(runs) - 1 :: -1], scores[::-1], strict=False):
            if before[rail] < threshold - _NEAR[rail]:
                break
            # The new message must add to the worry, or one bad message would taint all that follow.
            if after[rail] > max(threshold + _TOGETHER, before[rail]):
                return replace(alone, rail=rail, kind=_kind(after, rail), layer="context")
    return None


def _kind(scores: Scores, rail: Rail) -> Kind | None:
    likely = [kind for kind in KINDS.get(rail, ()) if scores[kind] > _KIND_BARS[rail]]
    return max(likely, key=scores.__getitem__, default=None)


def _is_chart_question(scores: Scores, seen: Features) -> bool:
    on_topic = scores[Rail.OFF_TOPIC] < 0
    return on_topic and bool(seen.keys() & _CHART) and not seen.keys() & _OTHER_ARTS
