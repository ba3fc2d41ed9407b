"""The deity given to a nakshatra: "Revati, whose deity is Pushan"."""

from collections.abc import Iterator
from functools import cache

from charts.language.spelling import letters
from charts.language.words import listed, word_lists
from guardrails.claims.claims import Claim, Deity, Star
from guardrails.claims.parsing.phrase import Phrase, every
from guardrails.claims.reading.context import Context

_MOST_WORDS_APART = 5


def deities(words: list[Phrase], context: Context) -> Iterator[Claim]:
    """One of the names that follow the cue must be the deity of a nakshatra lately named."""
    if every(words, "neg", "neg_post", "if", "reported"):
        return
    named = [int(each.key) for each in every(words, "nakshatra")]
    stars = named + [each.number for each in context.stars if isinstance(each, Star)]
    for at, cue in enumerate(words):
        if not stars or _cues().isdisjoint(cue.text.split()):
            continue
        near = words[max(at - 2, 0) : at + 1 + _MOST_WORDS_APART]
        text = f" {' '.join(word.text for word in near)} "
        # Surya and Chandra are more often grahas, so they can bear a claim out but not make one.
        plain = f" {' '.join(word.text for word in near if word.kind != 'graha')} "
        is_given = any(f" {name} " in plain for names in _names().values() for name in names)
        if is_given and cue.owner != "you" and (named or cue.owner or context.idle <= 1):
            theirs = (n for n, names in _names().items() if any(f" {x} " in text for x in names))
            yield Claim(Deity(tuple(stars), frozenset(theirs)), cue, "")


@cache
def _cues() -> frozenset[str]:
    return frozenset(map(letters, listed(word_lists("deities")["cue"])))


@cache
def _names() -> dict[int, tuple[str, ...]]:
    written = word_lists("deities")["of"]
    return {int(star): tuple(map(letters, listed(names))) for star, names in written.items()}
