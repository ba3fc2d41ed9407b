"""Hinglish in Devanagari, because the embedder has learnt Hindi in that script alone."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from charts.language.detection import detect_language
from charts.language.spelling import WORD, fold_word, words

# In a Hinglish sentence, a word that both languages use ("do", "baad") is usually the Hindi one.
_ODDS_FOR_HINDI = 2


@dataclass(frozen=True, slots=True)
class Respeller:
    hindi: Mapping[str, str]  # from a folded word to its usual form in Devanagari
    english: frozenset[str]  # words that only sound like one of those: "bag" is no garden

    def respell(self, text: str) -> str:
        """The Hindi words of normalised Hinglish in Devanagari, and all else as it was."""
        if detect_language(text) != "hinglish":
            return text
        return WORD.sub(lambda word: self._word(word[0]), text)

    def _word(self, word: str) -> str:
        if word in self.english or not word.isascii():
            return word
        return self.hindi.get(fold_word(word), word)


def learn_respeller(texts: Iterable[str], vocabulary: Iterable[str]) -> Respeller:
    """Take the commonest Devanagari word for each folded one, in the texts or the vocabulary."""
    used: dict[str, Counter[str]] = {"en": Counter(), "hinglish": Counter(), "hi": Counter()}
    for text in texts:
        used[detect_language(text)].update(words(text))
    hindi: dict[str, str] = {}
    as_hindi: Counter[str] = Counter()
    for word in [*(word for word, _ in used["hi"].most_common()), *vocabulary]:
        if WORD.fullmatch(word) and not word.isascii() and not word.isdigit():
            hindi.setdefault(fold_word(word), word)
    for word, count in used["hi"].items():
        as_hindi[fold_word(word)] += 0 if word.isascii() else count
    english = frozenset(
        word
        for word, count in used["en"].items()
        if fold_word(word) in hindi and count > _ODDS_FOR_HINDI * as_hindi[fold_word(word)]
    )
    return Respeller(hindi, english)
