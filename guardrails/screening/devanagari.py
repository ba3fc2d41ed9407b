"""Hinglish in Devanagari, because the embedder has learnt Hindi in that script alone."""

from collections import Counter
from collections.abc import Iterable, Mapping

from guardrails.language import detect_language
from guardrails.screening.spelling import WORD, fold_word, words

Spellings = Mapping[str, str]  # from a folded word to its usual form in Devanagari


def in_devanagari(text: str, spellings: Spellings) -> str:
    """Respell the Hindi words of normalised Hinglish. Its English words are left as they are."""
    if detect_language(text) != "hinglish":
        return text
    return WORD.sub(lambda word: spellings.get(fold_word(word[0]), word[0]), text)


def learn_spellings(texts: Iterable[str], vocabulary: Iterable[str]) -> dict[str, str]:
    """The commonest Devanagari word for each folded one, in the texts or else the vocabulary.

    A word that is at home in the English texts ("life", "exam") gets none.
    """
    used: dict[str, Counter[str]] = {"en": Counter(), "hinglish": Counter(), "hi": Counter()}
    for text in texts:
        used[detect_language(text)].update(words(text))
    spellings: dict[str, str] = {}
    for word in [*(word for word, _ in used["hi"].most_common()), *vocabulary]:
        if WORD.fullmatch(word) and not word.isascii() and not word.isdigit():
            spellings.setdefault(fold_word(word), word)
    as_hindi: Counter[str] = Counter()
    for word, count in used["hi"].items():
        as_hindi[fold_word(word)] += 0 if word.isascii() else count
    for word, count in used["en"].items():
        if 2 * count > as_hindi[fold_word(word)]:
            spellings.pop(fold_word(word), None)
    return dict(sorted(spellings.items()))
