"""The words that play one part in the grammar, from each language's words/claim_roles.toml."""

from functools import cache

from charts.language.spelling import letters
from charts.language.words import listed, word_lists


@cache
def role(name: str) -> tuple[str, ...]:
    return tuple(map(letters, listed(word_lists("claim_roles")[name])))


def contains(text: str, name: str) -> bool:
    """Whether a cue of several words has one of these among them."""
    return any(f" {words} " in f" {text} " for words in role(name))
