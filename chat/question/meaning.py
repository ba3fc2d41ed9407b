"""What a message means, by the learned heads: its move and the matter that it is about."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise

import numpy as np

from charts.language.patterns import Patterns
from charts.language.spelling import fold, normalise
from charts.language.words import listed, word_lists
from chat.question import labels
from chat.question.cues import family
from chat.question.rules import understand
from guardrails.classifier.heads import Features, Heads, Scores
from guardrails.embedder import Vectors
from guardrails.screening.features import features
from guardrails.screening.pieces import pieces

Embedded = Mapping[str, Vectors]  # by normalised text

_CUE_VALUE = 0.5
_HINT_VALUE = 1.0
_WITH_VALUE = frozenset({"topic", "span", "feeling", "weigh", "level", "people"})
_ANY_AREA = 0.25
_STAYING = 2.0
_STORY_SHARE = 0.4  # of the embedding; the rest is the question's


@dataclass(frozen=True, slots=True)
class Meaning:
    """Probabilities, the likeliest first."""

    moves: Mapping[str, float]  # an act, or one kind of `talk` or `share`: "when", "talk.sum_up"
    matters: Mapping[str, float]  # "job", "marriage"; empty for none

    @property
    def acts(self) -> dict[str, float]:
        return _grouped(self.moves, labels.ACT_OF)

    @property
    def areas(self) -> dict[str, float]:
        return _grouped(self.matters, labels.AREA_OF)

    @property
    def area(self) -> str:
        """The likeliest, if it names one and that is at all likely."""
        area, likelihood = next(iter(self.areas.items()))
        return area if area != labels.SAME and likelihood >= _ANY_AREA else ""

    def after(self, matter: str) -> "Meaning":
        """People stay on a subject, so where two areas are close the last one wins."""
        area = labels.AREA_OF.get(matter)
        if not area or not self.area:
            return self
        odds = {
            name: likelihood * (_STAYING if labels.AREA_OF[name] == area else 1)
            for name, likelihood in self.matters.items()
        }
        return replace(self, matters=_shares(odds))


def _shares(odds: Mapping[str, float]) -> dict[str, float]:
    total = sum(odds.values())
    return {name: odds[name] / total for name in sorted(odds, key=lambda name: -odds[name])}


def _grouped(likelihoods: Mapping[str, float], groups: Mapping[str, str]) -> dict[str, float]:
    totals = dict.fromkeys(groups.values(), 0.0)
    for label, likelihood in likelihoods.items():
        totals[groups[label]] += likelihood
    return dict(sorted(totals.items(), key=lambda pair: -pair[1]))


def meanings_of(heads: Heads, text: str, parts: Sequence[str], embedded: Embedded) -> list[Meaning]:
    """Of each question in a message. What screening has embedded is not embedded again."""
    needed = dict.fromkeys(each for part in parts for each in texts_to_embed(text, part))
    if wanted := [each for each in needed if each not in embedded]:
        embedded = {**embedded, **dict(zip(wanted, heads.embed(wanted), strict=True))}
    # The story is told for the first question.
    seen = [wording(part if at else text, part) for at, part in enumerate(parts)]
    scores = heads.scores(seen, np.array([vector(text, part, embedded) for part in parts]))
    first, *later = (from_scores(each, heads.thresholds) for each in scores)
    is_bare = not first.area or not any(_hints("m", parts[0]))
    if is_bare and not text.startswith(parts[0]):
        # The "it" of "why is it happening?" is in the story, and not in the turn before.
        (whole,) = heads.scores([wording(text, text)], vector(text, text, embedded)[None])
        told = from_scores(whole, heads.thresholds)
        first = replace(first, matters=told.matters) if _says_more(told, first) else first
    return [first, *later]


def _says_more(story: Meaning, question: Meaning) -> bool:
    own = question.areas[question.area] if question.area else 0
    return bool(story.area) and story.areas[story.area] > own


def from_scores(scores: Scores, scales: Mapping[str, float]) -> Meaning:
    def likelihoods(family: str, names: Iterable[str]) -> dict[str, float]:
        return _shares({n: math.exp(scales[family] * scores[f"{family}:{n}"]) for n in names})

    return Meaning(likelihoods("move", labels.ACT_OF), likelihoods("matter", labels.AREA_OF))


def texts_to_embed(text: str, part: str) -> list[str]:
    """A short message is embedded only whole."""
    return list(dict.fromkeys(map(normalise, [text, part] if pieces(text) else [text])))


def vector(text: str, part: str, embedded: Embedded) -> Vectors:
    story, *asked = (embedded[each] for each in texts_to_embed(text, part))
    mixed = _STORY_SHARE * story + (1 - _STORY_SHARE) * asked[0] if asked else story
    return np.asarray(mixed * np.linalg.norm(story) / np.linalg.norm(mixed), dtype=np.float32)


def wording(text: str, part: str) -> Features:
    """The question's letters and words, what the rules make of it, and the story's words."""
    words = ["^", *fold(part).split(), "$"]
    found = dict(features(part))
    found |= dict.fromkeys(_cues("c", part), _CUE_VALUE)
    found |= dict.fromkeys((f"e:{a} {b}" for a, b in (words[:2], words[-2:])), _CUE_VALUE)
    found |= dict.fromkeys(_hints("m", part), _HINT_VALUE)
    if part != text.strip():
        found |= dict.fromkeys(_hints("n", text), _HINT_VALUE / 2)
        story = fold(text).split()
        found |= _scaled([*(f"s:{w}" for w in story), *(f"s:{a} {b}" for a, b in pairwise(story))])
        found |= dict.fromkeys(_cues("d", text), _CUE_VALUE / 2)
    return found


def _cues(prefix: str, text: str) -> Iterator[str]:
    query = understand(text).queries[0]
    yield f"{prefix}:={query.kind} {'stray' in query.cues}"
    for tag in query.cues.tags:
        yield f"{prefix}:{tag if family(tag) in _WITH_VALUE else family(tag)}"


def _hints(prefix: str, text: str) -> Iterator[str]:
    folded = fold(text)
    for matter, words in _matter_words().items():
        if words.found_in(folded):
            yield from (f"{prefix}:{matter}", f"{prefix}:in {labels.AREA_OF[matter]}", f"{prefix}:")


@cache
def _matter_words() -> dict[str, Patterns]:
    return {matter: Patterns(listed(words)) for matter, words in word_lists("matters").items()}


def _scaled(names: Iterable[str]) -> dict[str, float]:
    distinct = dict.fromkeys(names)
    return dict.fromkeys(distinct, 0.7 / math.sqrt(len(distinct) or 1))
