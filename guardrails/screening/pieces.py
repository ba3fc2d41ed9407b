"""Cutting a message into pieces, since one sentence is lost in the average of many."""

import re
from collections.abc import Iterator
from itertools import pairwise

from charts.language.spelling import fold, normalise

# A longer message is refused anyway; reading its two ends keeps the refusal quick.
MAX_CHARACTERS = 20_000
_SENTENCE_END = re.compile(r"(?<=[.!?…])\s+|(?<=[।॥])|(?<=[a-z]{2}[.!?])(?=[A-Za-z])|\n")
# A pasted link or a held key is cut up, so that no piece outgrows the embedder.
_WORD = re.compile(r"\S{1,30}")
# A message this short is judged only whole, and a piece this short only with its neighbour.
_SHORT_MESSAGE_WORDS = 11
_SHORT_PIECE_WORDS = 3
# Dictated text has no stops, so a long run is read through windows that overlap.
_LONGEST_SENTENCE_WORDS = 28
_WINDOW_WORDS = 16
_STRIDE_WORDS = 8


def bounded(text: str) -> str:
    if len(text) <= MAX_CHARACTERS:
        return text
    return f"{text[: MAX_CHARACTERS // 2]}. {text[-MAX_CHARACTERS // 2 :]}"


def pieces(text: str) -> list[str]:
    """The normalised sentences or windows of a message; none if it is one short piece itself."""
    whole, sentences = normalise(text), _sentences(text)
    if len(_WORD.findall(whole)) <= _SHORT_MESSAGE_WORDS:
        return []
    windows = [window for words in sentences for window in _windows(words)]
    # Two short sentences can say together what neither says alone.
    pairs = [one + two for one, two in pairwise(sentences) if len(one + two) <= _WINDOW_WORDS]
    found = (" ".join(words) for words in (*windows, *pairs))
    return [piece for piece in dict.fromkeys(found) if piece != whole and fold(piece)]


def _sentences(text: str) -> list[list[str]]:
    sentences: list[list[str]] = []
    for sentence in _SENTENCE_END.split(text):
        words = _WORD.findall(normalise(sentence))
        if sentences and min(len(words), len(sentences[-1])) < _SHORT_PIECE_WORDS:
            sentences[-1] += words
        else:
            sentences.append(words)
    return sentences


def _windows(words: list[str]) -> Iterator[list[str]]:
    if len(words) <= _LONGEST_SENTENCE_WORDS:
        yield words
        return
    last = len(words) - _WINDOW_WORDS
    for start in (*range(0, last, _STRIDE_WORDS), last):
        yield words[start : start + _WINDOW_WORDS]
