"""What the linear model sees of a sentence: its words, its concepts and how they combine."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, pairwise

from charts.language.spelling import fold
from charts.language.words import either, word_lists
from guardrails.classifier.heads import Features
from guardrails.safety.concepts import Words, lexicon

_BREAK = re.compile(rf"[;:]| - |, ?{either(word_lists('safety')['new_clause'])} ")
_YEAR = re.compile(r"20\d\d")
_GRAM = 4
# A sentence this short, such as "Yes, he will", says little without its context.
_SHORT = 7
# How much each family of features counts, by the letter that its names begin with.
_SCALES = {
    "w": 1.0,  # word
    "b": 0.7,  # two words
    "g": 0.5,  # four letters
    "d": 0.7,  # word or concept in a disowned clause
    "c": 1.2,  # concept
    "p": 0.5,  # two concepts in one clause
    "q": 0.5,  # two neighbours, each as its concept if it has one
    "u": 0.6,  # word or concept in a clause about the future
    "n": 0.6,  # word or concept in a negated clause
    "y": 0.5,  # word, where a sensitive subject is in play
    "o": 0.7,  # subject and opening word, which shows a command
    "x": 0.5,  # concept and a subject of the context
    "s": 1.0,  # concept in a short sentence
}


@dataclass(frozen=True, slots=True)
class Clause:
    words: Words
    disowned: bool  # it reports a claim without making it: "I can't say that you will win"


def clauses(sentence: str) -> list[Clause]:
    """Here and in `features`, the sentence is in the form that `plain` gives it."""
    grammar = lexicon("grammar")
    runs: list[Words] = []
    for part in _BREAK.split(sentence.replace("₹", " rs ")):
        words = tuple(map(_generalised, fold(part).split()))
        turns = [at for at in range(1, len(words)) if "turning" in grammar.at(words, at)]
        runs += [words[start:end] for start, end in pairwise([0, *turns, len(words)])]
    return [Clause(run, "disowning" in grammar.within(run)) for run in runs if run]


def subjects(text: str) -> frozenset[str]:
    return frozenset(lexicon("subjects").within(fold(text).split()))


def features(sentence: str, context: frozenset[str]) -> Features:
    """A unit vector. `context` holds the subjects of the question and the sentences just before."""
    # Sorted, because a set's order differs between processes and would change the rounding.
    scaled = {name: _SCALES[name[0]] for name in sorted(_names(sentence, context))}
    length = math.hypot(*scaled.values())
    return {name: value / length for name, value in scaled.items()}


def _names(sentence: str, context: frozenset[str]) -> set[str]:
    found: set[str] = set()
    asserted: set[str] = set()
    parts = clauses(sentence)
    for clause in parts:
        tags = [_concepts_at(clause.words, at) for at in range(len(clause.words))]
        concepts = set().union(*tags)
        terms = (*clause.words, *map(str.upper, concepts))
        if clause.disowned:
            found.update(f"d:{term}" for term in ("", *terms))
            continue
        asserted |= concepts
        own = concepts & lexicon("subjects").concepts
        found.update(_wording(clause.words), _neighbours(clause.words, tags))
        found.update(f"c:{concept}" for concept in concepts)
        found.update(f"p:{a}+{b}" for a, b in combinations(sorted(concepts), 2))
        found.update(f"o:{subject}+{clause.words[0]}" for subject in own)
        for family, applies in (("u", "will" in concepts), ("n", "no" in concepts)):
            if applies:
                found.update(f"{family}:{term}" for term in terms)
        if own or context:
            found.update(f"y:{word}" for word in clause.words)
    found.update(f"x:{subject}+{concept}" for subject in context for concept in asserted)
    about = "any" if context else "none"
    found.update(f"x:{about}+{concept}" for concept in (*asserted, ""))
    if sum(len(clause.words) for clause in parts) <= _SHORT:
        found.update(f"s:{about}+{concept}" for concept in (*asserted, ""))
    if "?" in sentence[-4:]:
        found.add("c:question")
    return found


def _generalised(word: str) -> str:
    if not word.isdigit():
        return word
    return "2000" if _YEAR.fullmatch(word) else "0" * min(len(word), 3)


def _concepts_at(words: Words, at: int) -> set[str]:
    if words[at].isdigit():
        return {"year" if words[at] == "2000" else "number"}
    parts = lexicon("parts")
    found = lexicon("subjects").at(words, at) | parts.at(words, at)
    # "You don't need to" presses nothing.
    if "must" in found and at and "needless" in parts.at(words, at - 1):
        found.remove("must")
    return found


def _neighbours(words: Words, tags: list[set[str]]) -> Iterator[str]:
    slots = [concepts or {word} for word, concepts in zip(words, tags, strict=True)]
    for before, after in pairwise([{"^"}, *slots, {"$"}]):
        yield from (f"q:{first} {second}" for first in before for second in after)


def _wording(words: Words) -> Iterator[str]:
    for first, second in pairwise(("^", *words, "$")):
        yield f"b:{first} {second}"
    for word in words:
        yield from _spelling(word)


@lru_cache(maxsize=20_000)
def _spelling(word: str) -> tuple[str, ...]:
    padded = f"<{word}>"
    grams = (padded[start : start + _GRAM] for start in range(len(padded) - _GRAM + 1))
    return (f"w:{word}", *(f"g:{gram}" for gram in grams))
