"""What the heads are shown of a message: its wording, its embedding and the talk before it."""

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
from chat.question.meaning import Meaning
from chat.question.network import Network, Sensed
from chat.question.rules import understand
from chat.question.telltales import signs_in
from guardrails.classifier.heads import Features
from guardrails.embedder import Vectors
from guardrails.screening import model as screening
from guardrails.screening.features import features
from guardrails.screening.pieces import pieces

Embedded = Mapping[str, Vectors]  # by normalised text

_CUE_VALUE = 0.5
_HINT_VALUE = 1.0
_WITH_VALUE = frozenset({"topic", "span", "feeling", "weigh", "level", "people"})
_CONTEXT_VALUE = 0.7
_STORY_SHARE = 0.5  # of the embedding; the rest is the question's


@dataclass(frozen=True, slots=True)
class Before:
    """What the talk was last about."""

    act: str = ""
    matter: str = ""
    concerns: Sequence[str] = ()  # of her last few messages

    @property
    def features(self) -> Features:
        of_matter = (f"on {self.matter}", f"in {labels.AREA_OF.get(self.matter)}")
        names = (self.act, *(of_matter if self.act else ()), *(f"of {c}" for c in self.concerns))
        return dict.fromkeys((f"was:{name}" for name in names), _CONTEXT_VALUE)


def meanings_of(
    heads: Network, text: str, parts: Sequence[str], embedded: Embedded, before: Before
) -> list[Meaning]:
    """Of each question in a message. What screening has embedded is not embedded again."""
    needed = dict.fromkeys(each for part in parts for each in texts_to_embed(text, part))
    if wanted := [each for each in needed if each not in embedded]:
        embedded = {**embedded, **embeddings_of(wanted)}
    # The story is told for the first question.
    stories = (text, *parts[1:])
    first, *later = (
        Meaning(**heads.hear(sensed(story, part, vector(text, part, embedded), before)))
        for story, part in zip(stories, parts, strict=True)
    )
    is_bare = not first.area or not any(_hints("m", parts[0]))
    if is_bare and not text.startswith(parts[0]):
        # The "it" of "why is it happening?" is in the story, and not in the turn before.
        told = Meaning(**heads.hear(sensed(text, text, vector(text, text, embedded), before)))
        first = replace(first, matters=told.matters) if _says_more(told, first) else first
    return [first, *later]


def _says_more(story: Meaning, question: Meaning) -> bool:
    own = question.areas[question.area] if question.area else 0
    return bool(story.area) and story.areas[story.area] > own


def sensed(story: str, part: str, embedding: Vectors, before: Before) -> Sensed:
    signs = signs_in(story)
    named = {f"t:{concern}": each[2] for concern, each in signs.items() if each[2]}
    return Sensed({**wording(story, part), **named, **before.features}, embedding, signs)


def embeddings_of(texts: Sequence[str]) -> Embedded:
    """Of normalised texts, exactly as screening would make them."""
    return dict(zip(texts, screening.HEADS.load().embed(texts), strict=True))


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
