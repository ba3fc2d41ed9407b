"""Gives back to the talk the everyday words that were typed next to birth details."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise

from charts.births.clauses import Clause, joined, tells_a_detail
from charts.births.persons import IsWord, spoken_of
from charts.births.places import PlaceIndex
from charts.births.scan import tidy, with_digits
from charts.births.terms import content_words

_SHORTEST_REMARK = 4  # words


def without_chatter(clauses: list[Clause], places: PlaceIndex, is_word: IsWord) -> list[Clause]:
    clauses = [
        clause
        for _, sentence in groupby(clauses, key=lambda clause: clause.sentence)
        for clause in _as_talk(list(sentence), places, is_word)
    ]
    for at, (clause, following) in enumerate(pairwise(clauses)):
        if clause.is_birth and following.kind == "question":
            kept, opening = _cut_before_question(clause, places, is_word)
            if opening:
                clauses[at] = _reworded(clause, kept)
                clauses[at + 1] = _reworded(following, opening + following.raw)
    return [clause for clause in clauses if clause.raw]


def _as_talk(sentence: list[Clause], places: PlaceIndex, is_word: IsWord) -> Iterator[Clause]:
    """ "My shop has had no customers for months" is short enough to pass for an address."""
    text = joined(sentence)
    is_talk = (
        len(text.split()) >= _SHORTEST_REMARK
        and any(map(is_word, content_words(tidy(text))))
        and not any(tells_a_detail(clause, places) for clause in sentence)
        and not spoken_of(text, (), is_word).only_announces
    )
    for clause in sentence:
        yield replace(clause, kind="talk") if is_talk and clause.kind == "detail" else clause


def _cut_before_question(clause: Clause, places: PlaceIndex, is_word: IsWord) -> tuple[str, str]:
    """Hindi asks late, so in "10 baje Pune padhai kaisi rahegi" the question begins at "padhai"."""
    words = clause.raw.split(" ")[:-1] if clause.raw.endswith(" ") else []
    cut = len(words)
    for at in reversed(range(len(words))):
        word = words[at]
        is_plain = word and word[-1] not in ",.;!।|\n" and not word.istitle() and is_word(word)
        if not is_plain or tells_a_detail(_reworded(clause, word), places):
            break
        cut = at if content_words(tidy(word)) else cut
    kept, opening = ("".join(f"{word} " for word in part) for part in (words[:cut], words[cut:]))
    return kept, opening


def _reworded(clause: Clause, raw: str) -> Clause:
    return replace(clause, raw=raw, text=with_digits(tidy(raw)))
