"""Fits the heads that hear a question, and measures them on conversations left out."""

import random
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from chat.question import labels
from chat.question.meaning import Meaning
from chat.question.network import Network, Sensed
from chat.question.parts import asking_parts
from chat.question.sensing import (
    Before,
    embeddings_of,
    sensed,
    texts_to_embed,
    vector,
)
from evaluation.training.descent import descend
from evaluation.training.question_rows import Row

LEFT_OUT = ("talks/coasts", "talks/faraway")
_FEWEST = 4  # rows that must have a feature for it to be learnt
# About how often a message opens a conversation, and how often it stays in the last one's area.
_OPENING, _STAYING = 0.3, 0.45


@dataclass(frozen=True, slots=True)
class Fit:
    heads: Network
    unseen: Sequence[tuple[Row, Meaning]]  # by heads that never saw the author


@dataclass(frozen=True, slots=True)
class _Seen:
    row: Row
    sensed: Sensed


def fit(rows: Sequence[Row]) -> Fit:
    seen = _seen(rows)
    left_out = [each for each in seen if each.row.author in LEFT_OUT]
    unseen = []
    if left_out:
        heads = _fitted([each for each in seen if each.row.author not in LEFT_OUT])
        unseen = [(s.row, Meaning(**heads.hear(s.sensed))) for s in left_out]
    return Fit(_fitted(seen), unseen)


def scorecard(unseen: Sequence[tuple[Row, Meaning]]) -> dict[str, dict[str, str]]:
    """For each set, the share whose likeliest label is a fair one."""
    card = {}
    for author in LEFT_OUT:
        own = [(row, meaning) for row, meaning in unseen if row.author == author]
        taken = [(r, m) for r, m in own if m.concern]
        shares = {
            "act": [_is_fair(r.fair["moves"], m.moves, labels.ACT_OF) for r, m in own],
            "area": [_has_its_area(r, m) for r, m in own],
            "whose": [next(iter(m.whose)) in r.fair["whose"] for r, m in own],
            "concerns found": [
                m.concern in r.fair["concerns"] for r, m in own if "" not in r.fair["concerns"]
            ],
            "of those taken, right": [m.concern in r.fair["concerns"] for r, m in taken],
        }
        card[author] = {"turns": f"{len(own):,}"}
        card[author] |= {name: f"{sum(v) / (len(v) or 1):.1%}" for name, v in shares.items()}
    return card


def _is_fair(fair: Sequence[str], heard: Mapping[str, float], groups: Mapping[str, str]) -> bool:
    return groups[next(iter(heard))] in map(groups.get, fair)


def _has_its_area(row: Row, meaning: Meaning) -> bool:
    earlier = labels.AREA_OF[row.before.matter if row.before else ""]
    return _is_fair(row.fair["matters"], meaning.matters, labels.AREA_OF | {labels.SAME: earlier})


def _seen(rows: Sequence[Row]) -> list[_Seen]:
    asked = [(row.text, asking_parts(row.text)[0]) for row in rows]
    embedded = embeddings_of([*dict.fromkeys(t for each in asked for t in texts_to_embed(*each))])
    befores = defaultdict(list)
    for row in rows:
        if row.before and row.before.matter:
            for group in ("", labels.AREA_OF[row.before.matter]):
                befores[group].append(row.before)
    chance = random.Random(0)
    return [
        _Seen(row, sensed(*each, vector(*each, embedded), before))
        for row, each in zip(rows, asked, strict=True)
        for before in [row.before or _imagined(row, befores, chance)]
    ]


def _imagined(row: Row, befores: Mapping[str, Sequence[Before]], chance: random.Random) -> Before:
    """A message written alone is learnt as if it followed another, unless that would change it."""
    move, matter = row.fair["moves"][0], row.fair["matters"][0]
    area = labels.AREA_OF[matter] if chance.random() < _STAYING else ""
    other = chance.choice(befores.get(area) or befores.get("") or [Before()])
    would_inherit = not matter and move in ("reading", "outlook", "when", "decide", "remedy")
    opens = labels.SAME not in (move, matter) and (would_inherit or chance.random() < _OPENING)
    return Before() if opens else Before(other.act, other.matter)


def _fitted(seen: Sequence[_Seen]) -> Network:
    counts = Counter(name for each in seen for name in each.sensed.wording)
    names = sorted(name for name, count in counts.items() if count >= _FEWEST)
    features = {name: at for at, name in enumerate(names)}
    concerns = {concern for each in seen for concern in each.row.fair.get("concerns", ())}
    heads = {
        "moves": [*labels.ACT_OF],
        "matters": [*labels.AREA_OF],
        "concerns": sorted({"", *concerns}),
        "whose": [*labels.WHOSE],
        "birth": [*labels.BIRTH],
    }
    return descend([(each.sensed, each.row.fair) for each in seen], features, heads)
