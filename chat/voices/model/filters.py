"""Removing from a stream of text what is not the reply: reasoning, and words already said."""

import re
from collections import Counter
from itertools import takewhile

from charts.language.sentences import Splitter, split
from chat.voices.model.wording import PROMPTS

_TAGS = [f"<{slash}{name}>" for name in PROMPTS["reasoning"]["tags"] for slash in ("", "/")]
_TAG = re.compile("|".join(_TAGS), re.IGNORECASE)
_LONGEST_TAG = max(map(len, _TAGS))
_OPENERS = tuple(PROMPTS["reasoning"]["openers"])
_STRAY_CALLS = tuple(PROMPTS["reasoning"]["stray_calls"])
_SENTENCE_END = re.compile(r"[.!?।](?=\s|$)|\n")
_LONGEST_OPENING = 400
# A sentence may come again on purpose until its repeats add up to this many characters.
_LONGEST_REFRAIN = 100
_LONGEST_LABEL = 30  # "No planets here." may fill a list


class ThoughtFilter:
    """Drops all between think tags, however the tags are split into tokens.

    Some models send only the closing tag. So the first sentence is held, which the gate would do
    anyway, and if it reads like reasoning, or the model has done this before, so is all the rest
    until a closing tag or the end. A tool call sent as text is dropped likewise.
    """

    def __init__(self, *, thinks_aloud: bool = False) -> None:
        self.saw_lone_closing_tag = False
        self._suspect = thinks_aloud
        self._opening: str | None = ""  # None once text is flowing
        self._inside = False
        self._partial_tag = ""

    def feed(self, text: str) -> str:
        text, self._partial_tag = self._partial_tag + text, ""
        shown, position = "", 0
        if "<" in text:
            for tag in _TAG.finditer(text):
                shown = self._at_tag(tag[0], shown, text[position : tag.start()])
                position = tag.end()
            start = text.rfind("<", max(position, len(text) - _LONGEST_TAG))
            if start >= 0 and any(tag.startswith(text[start:].lower()) for tag in _TAGS):
                text, self._partial_tag = text[:start], text[start:]
        return shown + self._pass(text[position:])

    def finish(self) -> str:
        held = (self._opening or "") + self._partial_tag
        return "" if self._inside or held.lstrip().lower().startswith(_STRAY_CALLS) else held

    def _at_tag(self, tag: str, shown: str, before: str) -> str:
        closing = tag.startswith("</")
        if closing and not self._inside:
            self.saw_lone_closing_tag = True
            shown = ""
        elif not self._inside:
            shown += (self._opening or "") + before
        self._opening, self._inside = None, not closing
        return shown

    def _pass(self, text: str) -> str:
        if self._inside:
            return ""
        if self._opening is None:
            return text
        self._opening += text
        if self._suspect:
            return ""
        opening = self._opening.lstrip().lower()
        self._suspect = opening.startswith(_OPENERS + _STRAY_CALLS) or any(
            words in opening for words in PROMPTS["reasoning"]["mentions"]
        )
        whole = len(split(self._opening)) > 1 or len(self._opening) > _LONGEST_OPENING
        if self._suspect or not whole:
            return ""
        text, self._opening = self._opening, None
        return text


class LoopWatch:
    """Notices a model going round in circles, as small ones do until their tokens run out."""

    def __init__(self) -> None:
        self._splitter = Splitter()
        self._seen: Counter[str] = Counter()

    def repeats(self, text: str) -> bool:
        """True at the token that would let a repeated sentence through to the gate."""
        for sentence in map(str.strip, self._splitter.feed(text)):
            repeated = self._seen[sentence] * len(sentence)
            if len(sentence) > _LONGEST_LABEL and repeated >= _LONGEST_REFRAIN:
                return True
            self._seen[sentence] += 1
        return False


class Joiner:
    """Joins new text to `said`, dropping sentences with which the model starts over."""

    def __init__(self, said: str, gap: str) -> None:
        self._said = said.strip()
        self._gap = gap if said and not said[-1].isspace() else ""
        self._held: str | None = ""  # None once text is flowing

    def feed(self, text: str) -> str:
        if self._held is None:
            return text
        self._held = (self._held + text).lstrip()
        return "" if self._said.startswith(self._held) else self.finish()

    def finish(self) -> str:
        if not self._held:
            return ""
        pairs = zip(self._said, self._held, strict=False)
        echo = "".join(old for old, _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
        ends = [end.end() for end in _SENTENCE_END.finditer(echo)]
        fresh = self._held[len(echo) if echo == self._said else max(ends, default=0) :].lstrip()
        if not fresh:
            return ""
        self._held = None
        return self._gap + fresh
