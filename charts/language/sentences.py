"""Cutting a stream of tokens into the pieces that the gate judges.

A piece is a sentence, list item, heading or table row, with the space that follows it. The pieces
join up to the text exactly, and do not depend on how the text was cut into tokens: a cut is made
only once the first character of the next piece has arrived.
"""

import re

# An end is a line break, or closing punctuation and space. Either is followed by something visible.
_END = re.compile(r"""(?:\n|[.!?…।॥][*_"'”’)\]]{0,4}[ \t])\s*+(?=\S)""")
_NOT_AN_END = re.compile(
    r"(?:\b(?:dr|mr|mrs|ms|st|vs|approx|e\.g|i\.e|rs)|^[\s>#*_]*\d{1,2})$", re.IGNORECASE
)
_CLOCK = re.compile(r"\b[ap]\.m$", re.IGNORECASE)
# Far enough back to hold an end whose following space had not yet arrived.
_LOOK_BACK = 6
_LONGEST_ABBREVIATION = 12


class Splitter:
    def __init__(self) -> None:
        self._text = ""
        self._searched = 0

    def feed(self, token: str) -> list[str]:
        """The pieces that this token completes."""
        self._text += token
        if token.isspace():
            return []
        pieces, start = [], 0
        for end in _END.finditer(self._text, self._searched):
            if self._is_end(start, end):
                pieces.append(self._text[start : end.end()])
                start = end.end()
        self._text = self._text[start:]
        self._searched = max(0, len(self._text.rstrip()) - _LOOK_BACK)
        return pieces

    def flush(self) -> list[str]:
        """The last piece, once the text has ended."""
        text, self._text, self._searched = self._text, "", 0
        return [text] if text.strip() else []

    def _is_end(self, start: int, end: re.Match[str]) -> bool:
        if "\n" in end.group():
            return bool(self._text[start : end.start()].strip())
        if self._text[start : start + 4].lstrip().startswith("|"):
            return False
        if not end.group().startswith("."):
            return True
        before = self._text[max(start, end.start() - _LONGEST_ABBREVIATION) : end.start()]
        if _CLOCK.search(before):
            return self._text[end.end()].isupper()
        return not _NOT_AN_END.search(before)


def split(text: str) -> list[str]:
    splitter = Splitter()
    return splitter.feed(text) + splitter.flush()
