"""Finding people's names and street addresses in a message."""

import re
from collections import Counter
from functools import cache
from itertools import pairwise, takewhile

from charts.language.messages import LANGUAGES, read
from charts.language.spelling import fold_word, words
from chat.lore.library import passages
from evaluation.scoring.terms import DATA, LETTER, terms_in
from evaluation.training import messages

WORD = re.compile(rf"{LETTER}+")
_CUES = read(DATA / "personal.toml")
_NAME_WORD = rf"(?!(?:{_CUES['after_name']})(?!{LETTER})){LETTER}{{1,40}}"
_NAMED = re.compile(
    rf"(?i)(?<!{LETTER})(?:{_CUES['names_itself']}) ({_NAME_WORD}(?: {_NAME_WORD})?)"
)
_MAY_NAME = re.compile(rf"(?i)(?<!{LETTER})(?:{_CUES['may_name']}),? \(?(?=({_NAME_WORD}))")
_DOOR = r"#?(?:[a-z]-?)?\d{1,6}(?:[a-z]|st|nd|rd|th)?(?:[/-][a-z\d]{1,4}){0,3}"
_STREET_WORD = rf"(?!(?:{_CUES['no_street']})(?!{LETTER})){LETTER}{{1,30}}\.? "
_ADDRESS = re.compile(
    rf"(?i)(?<!{LETTER})(?:(?:{_CUES['unit']})\.?[ :-]{{0,2}}"
    rf"(?:(?:{_CUES['number']})[ :-]?)?{_DOOR}"
    rf"|(?P<door>{_DOOR},? )?(?P<name>(?:{_STREET_WORD}){{1,3}})(?:{_CUES['street']}))(?!{LETTER})"
)
_NEXT_PART = re.compile(rf"(?: ?[,-] ?| )({LETTER}+)")
_ENDING = re.compile("e?s$|n$")  # the "n" of "doesn't"
_INFLECTED = re.compile("[a-z]{3}(?:[^e]ed|ing|[^aeiou]s)$")
# In fewer messages than this, a word may be somebody's name.
_EVERYDAY_MESSAGES = 2
_SHORTEST_NAME = 3


def names_in(text: str) -> set[str]:
    """The words that name a person, in lower case."""
    found = {word for name in _NAMED.findall(text) for word in name.split()}
    found |= {word for word in _MAY_NAME.findall(text) if is_proper(word) or _is_listed(word)}
    every = list(WORD.finditer(text))
    found |= {word[0] for word in every if _is_listed(word[0]) and not is_everyday(word[0])}
    for first, second in pairwise(every):
        if text[first.end() : second.start()] != " ":
            continue
        if first[0] in found and (is_proper(second[0]) or _is_listed(second[0], "surnames")):
            found.add(second[0])
        elif second[0] in found and _is_listed(first[0]):
            found.add(first[0])
    return {word.lower() for word in found}


def addresses_in(text: str) -> list[tuple[int, int]]:
    """Where each address starts and ends, with the locality and postal code that follow it."""
    spans: list[tuple[int, int]] = []
    for found in _ADDRESS.finditer(text):
        start, end = found.span()
        if found["name"] and not found["door"]:
            named = list(WORD.finditer(text, *found.span("name")))
            proper = list(takewhile(lambda word: is_proper(word[0]), reversed(named)))
            if not proper:
                continue  # "a long road"
            start = proper[-1].start()
        while (part := _NEXT_PART.match(text, end)) and (is_proper(part[1]) or part[1].isdigit()):
            end = part.end()
        if spans and start <= spans[-1][1]:
            start, end = spans[-1][0], max(end, spans.pop()[1])
        spans.append((start, end))
    return spans


def is_proper(word: str) -> bool:
    """Whether it could be the name of someone or somewhere."""
    if word.isupper() and len(word) == 2:
        return not is_everyday(word)  # initials
    if len(word) < _SHORTEST_NAME or word[0].isdigit() or terms_in(word.lower()):
        return False
    return word.istitle() or not is_everyday(word)


def _is_listed(word: str, *lists: str) -> bool:
    return any(
        fold_word(word.lower()) in _sounds(name) for name in lists or ("given_names", "surnames")
    )


def is_everyday(word: str) -> bool:
    written, typed = _everyday()
    forms = {fold_word(form) for form in (word.lower(), _ENDING.sub("", word.lower())) if form}
    if _is_listed(word):
        return _is_listed(word, "also_words") or fold_word(word.lower()) in written
    return bool(forms & written or forms & typed or _INFLECTED.search(word))


@cache
def _sounds(name: str) -> frozenset[str]:
    return frozenset(map(fold_word, _CUES[name].split()))


@cache
def _everyday() -> tuple[frozenset[str], frozenset[str]]:
    """The words of the lore, which names nobody, and those that are common in messages."""
    lore = (each for lang in LANGUAGES for each in passages(lang).values())
    written = set(words(" ".join(f"{each.text} {each.more}" for each in lore)))
    typed = Counter(word for row in messages.training() for word in set(words(row.text)))
    common = (word for word, count in typed.items() if count >= _EVERYDAY_MESSAGES)
    return frozenset(map(fold_word, written)), frozenset(map(fold_word, common))
