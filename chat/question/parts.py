"""Where in a message the questions are."""

import re
from collections.abc import Iterator
from functools import cache

from charts.language.sentences import split
from charts.language.words import either
from chat.question.cues import cues_of
from chat.question.words import hear, little_words

_MOST = 3
# Dictated text has no stops, and most often ends with what it asks.
_LONGEST_WORDS, _TAIL_WORDS = 28, 16
_LEANING_WORDS = 4
_CROWDED = re.compile(r"(?<=[?।])(?=\w)")
_QUESTION_WORDS = ("what", "which", "how", "when", "where", "why", "yes_no", "decide", "count")


def asking_parts(text: str) -> list[str]:
    """Each sentence or half of one that asks something. Failing that, the whole message."""
    sentences = [sentence.strip() for sentence in split(_CROWDED.sub(" ", text))]
    asking = [sentence for sentence in sentences if "?" in sentence]
    if asking and asking[-1] != sentences[-1] and _opens_by_asking(sentences[-1]):
        asking.append(sentences[-1])  # the last mark is the one that people leave off
    asking = asking or [sentence for sentence in sentences if _asks(sentence)][-1:]
    # "Is she right?" and "why is it so?" lean on the sentence before.
    if asking and _leans(asking[0]) and (at := sentences.index(asking[0])):
        asking[0] = f"{sentences[at - 1]} {asking[0]}"
    parts = [part for sentence in asking for part in _halves(sentence)]
    return [_tail(part) for part in parts[:_MOST] or [text]]


def _leans(question: str) -> bool:
    count = len(question.split())
    return count < 3 or (count <= _LEANING_WORDS and not cues_of(hear(question)).any("stray", "my"))


def _opens_by_asking(sentence: str) -> bool:
    return _asks(" ".join(sentence.split()[:2]))


def _asks(text: str) -> bool:
    heard = hear(text)
    opens = bool(heard) and heard[0].words[0] in little_words("modal")
    return opens or cues_of(heard).any(*_QUESTION_WORDS)


def _halves(sentence: str) -> Iterator[str]:
    """ "When will I marry, and will it be love or arranged?" is two questions."""
    if len(sentence.split()) <= _LONGEST_WORDS:
        for join in _joins().finditer(sentence):
            first, second = sentence[: join.start()], sentence[join.end() :]
            if min(len(first.split()), len(second.split())) > 1 and _asks(first) and _asks(second):
                yield first
                yield from _halves(second)
                return
    yield sentence


def _tail(part: str) -> str:
    words = part.split()
    return " ".join(words[-_TAIL_WORDS:]) if len(words) > _LONGEST_WORDS else part


@cache
def _joins() -> re.Pattern[str]:
    return re.compile(rf",? {either(sorted(little_words('join')))} ", re.IGNORECASE)
