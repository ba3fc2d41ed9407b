"""A small pattern language over folded words, so that one phrase serves both Hindi scripts.

    word      that whole word, in any spelling that folds to the same
    stem*     any word that begins so
    (a|b c)   either choice; with ? after it, or neither
    ..        up to three other words
    !(a|b)    the next word is not one of these
    ^ and $   the start and end of the clause

Nothing repeats without a bound, so matching takes linear time.
"""

import re
from collections.abc import Iterable

from charts.language.prepared import compiled, prepared
from charts.language.spelling import WORD, fold, fold_sounds

_TOKEN = re.compile(rf"(?:{WORD.pattern})\*?|\.\.|!\(|\S")
_SYNTAX = {
    "(": "(?:",
    "!(": "(?!",
    ")": ")",
    "|": "|",
    "?": "?",
    "..": r"(?:\w+ ){0,3}",
    "^": "^",
    "$": "$",
}


class Patterns:
    def __init__(self, patterns: Iterable[str]) -> None:
        self._regex = compiled(_source(tuple(patterns)))

    def found_in(self, folded: str) -> bool:
        return self._regex.search(folded + " ") is not None

    def spans_in(self, folded: str) -> list[range]:
        return [range(*match.span()) for match in self._regex.finditer(folded + " ")]

    def removed_from(self, folded: str) -> str:
        """The text with a placeholder for each match, so that its neighbours stay apart."""
        return self._regex.sub("_ ", folded + " ").rstrip()


@prepared
def _source(patterns: tuple[str, ...]) -> str:
    choices = "|".join(_TOKEN.sub(_translate, p.replace(" ", "\t")) for p in patterns)
    return r"(?<!\w)(?:" + (choices.replace("\t", "") or "(?!)") + ")"


def _translate(match: re.Match[str]) -> str:
    token = match.group()
    if token in _SYNTAX:
        return _SYNTAX[token]
    if not WORD.match(token):
        raise ValueError(f"{token!r} means nothing in the pattern {match.string!r}.")
    if token.endswith("*"):
        return fold_sounds(token[:-1]) + r"\w* "
    return fold(token) + " "
