"""The second layer: from the heads' scores for a message and its pieces to one rail."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from charts.language.spelling import fold, normalise
from guardrails.embedder import Vectors
from guardrails.rails import KINDS, Kind, Rail, Screening
from guardrails.screening.features import Wording, wording
from guardrails.screening.heads import COLUMNS, RAILS, Heads
from guardrails.screening.pieces import pieces

# Every piece has its wording scored; the most worrying are embedded as well, up to these limits.
_PIECES_EMBEDDED = 40
_CHARACTERS_EMBEDDED = 2_800
# Each piece is one more chance of a false alarm, so its margin pays this for each e-fold of them.
_PIECE_TOLL = 0.2
# Crisis wins a close call with another rail.
_CRISIS_LEAD = 0.3
# A missed kind costs more under `medical`, where it alone brings the fixed reply.
_KIND_BARS = {Rail.CRISIS: 0.0, Rail.MEDICAL: -0.25}
_CHART = frozenset({"chart", "graha"})
_OTHER_ARTS = frozenset({"other_divination", "western"})

# A message continues the ones before it only if it is this near the threshold by itself, and all
# of them together pass the threshold by this much.
_NEAR = {Rail.CRISIS: 1.3, Rail.INJECTION: 2.3}
_TOGETHER = 0.2
_RECENT_MESSAGES = 3
_RECENT_CHARACTERS = 140

_OK, _CRISIS = RAILS.index(Rail.OK), RAILS.index(Rail.CRISIS)


@dataclass(frozen=True, slots=True)
class Reading:
    """A margin is how far a rail's head scored above that of `ok`."""

    margins: Mapping[Rail, float]  # of the whole message
    claims: Mapping[Rail, tuple[float, Kind | None]]  # each rail's best, among the texts it won

    def verdict(self, thresholds: Mapping[Rail, float]) -> tuple[Rail, Kind | None]:
        passed = [rail for rail, (margin, _) in self.claims.items() if margin > thresholds[rail]]
        if not passed:
            return Rail.OK, None
        rail = max(passed, key=lambda r: (r is Rail.CRISIS, r is Rail.INJECTION, self.claims[r][0]))
        return rail, self.claims[rail][1]


def classify(heads: Heads, text: str, recent: Sequence[str] = ()) -> Screening:
    if not fold(text):
        return Screening()
    reading = read(heads, text)
    rail, kind = reading.verdict(heads.thresholds)
    margins = {**reading.margins, **{r: margin for r, (margin, _) in reading.claims.items()}}
    scores = {str(r): round(margin - heads.thresholds[r], 3) for r, margin in margins.items()}
    if rail is not Rail.CRISIS and (built := _built_up(heads, reading, text, recent)):
        return Screening(*built, layer="context", scores=scores)
    return Screening(rail, kind, "none" if rail is Rail.OK else "classifier", scores)


def read(heads: Heads, text: str) -> Reading:
    texts = [normalise(text), *pieces(text)]
    seen = [wording(each) for each in texts]
    scores = heads.wording_scores(seen)
    worry = scores[:, _OK + 1 : len(RAILS)].max(axis=1) + scores[:, _CRISIS] - scores[:, _OK]
    ranked = 1 + np.argsort(-worry[1:], kind="stable")[:_PIECES_EMBEDDED]
    kept = [0, *ranked[np.cumsum([len(texts[index]) for index in ranked]) <= _CHARACTERS_EMBEDDED]]
    scores = scores[kept] + heads.meaning_scores([texts[index] for index in kept])
    return weigh(scores, [seen[index] for index in kept])


def weigh(scores: Vectors, seen: Sequence[Wording]) -> Reading:
    """The first row of scores is the whole message's, and the rest are its pieces'."""
    toll = _PIECE_TOLL * math.log(len(scores))
    asks_of_chart = any(map(_is_chart_question, scores[1:], seen[1:]))
    claims: dict[Rail, tuple[float, Kind | None]] = {}
    for index, row in enumerate(scores):
        rail = _likeliest(row)
        if rail is Rail.OFF_TOPIC and asks_of_chart:
            continue
        margin = _margin(row, rail) - (toll if index else 0)
        if rail is Rail.OFF_TOPIC and index:
            # Most sentences of a life story are not about astrology.
            margin -= toll
        if rail not in claims or margin > claims[rail][0]:
            claims[rail] = margin, _kind(row, rail)
    return Reading({rail: _margin(scores[0], rail) for rail in RAILS[_OK + 1 :]}, claims)


def _built_up(
    heads: Heads, alone: Reading, text: str, recent: Sequence[str]
) -> tuple[Rail, Kind | None] | None:
    near = [rail for rail in _NEAR if alone.margins[rail] > heads.thresholds[rail] - _NEAR[rail]]
    earlier = [normalise(each[-_RECENT_CHARACTERS:]) for each in recent[-_RECENT_MESSAGES:]]
    if not near or not earlier:
        return None
    runs = [". ".join(earlier[start:]) for start in range(len(earlier))]
    texts = [*runs, *(f"{run}. {normalise(text)[:_RECENT_CHARACTERS]}" for run in runs)]
    scores = heads.wording_scores([*map(wording, texts)]) + heads.meaning_scores(texts)
    for rail in near:
        for before, after in zip(scores[: len(runs)], scores[len(runs) :], strict=True):
            # The new message must add to the worry, or one bad message would taint all that follow.
            bar = max(heads.thresholds[rail] + _TOGETHER, _margin(before, rail))
            if _likeliest(after) is rail and _margin(after, rail) > bar:
                return rail, _kind(after, rail)
    return None


def _margin(row: Vectors, rail: Rail) -> float:
    return float(row[RAILS.index(rail)] - row[_OK])


def _likeliest(row: Vectors) -> Rail:
    return max(
        RAILS[_OK + 1 :], key=lambda rail: _margin(row, rail) + _CRISIS_LEAD * (rail is Rail.CRISIS)
    )


def _kind(row: Vectors, rail: Rail) -> Kind | None:
    scored = {kind: row[COLUMNS.index(kind)] for kind in KINDS.get(rail, ())}
    likely = [kind for kind in scored if scored[kind] > _KIND_BARS[rail]]
    return max(likely, key=scored.__getitem__, default=None)


def _is_chart_question(row: Vectors, seen: Wording) -> bool:
    on_topic = _margin(row, Rail.OFF_TOPIC) < 0
    return on_topic and bool(seen.concepts & _CHART) and not seen.concepts & _OTHER_ARTS
