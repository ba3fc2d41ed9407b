"""The reader and the gate know the same spellings of a term."""

import re

import pytest

from charts.language.lexicon import everyday, spellings
from charts.language.words import word_lists
from chat.question.words import hear
from guardrails.claims.parsing.words import lexicon

KINDS = ["graha", "lagna", "sign", "nakshatra", "house_lord", "varga", "dasha", "dosha", "yoga"]
LONG_VOWELS = [("i", "ee"), ("u", "oo"), ("a", "aa"), ("v", "w")]
CONSONANTS = [("sh", "s"), ("t", "th"), ("l", "ll")]


def variants(word):
    for usual, other in LONG_VOWELS + (CONSONANTS if len(word) > 7 else []):
        for found in re.finditer(rf"(?<![aeiou]){usual}(?![aeiou])|{usual}(?=h?[aeiou])", word):
            is_vowel = usual in "aiu"
            beside = word[max(found.start() - 1, 0) : found.end() + 1]
            if not is_vowel or len(re.findall("[aeiou]", beside)) == 1:
                yield word[: found.start()] + other + word[found.end() :]


def to_gate(text):
    return [(token.kind, token.key) for token in lexicon().tokens(text, astrological=True)]


def to_reader(text):
    return [heard.cues for heard in hear(text)]


@pytest.mark.parametrize("kind", KINDS)
def test_both_know_a_term_however_it_is_spelt(kind):
    listed = [word for each, _, word in spellings(word_lists("terms")) if each == kind]
    words = [word for word in listed if re.fullmatch("[a-z]{4,}", word)]
    assert [word for word in words if not all(to_reader(word))] == []
    pairs = [(word, other) for word in words for other in variants(word) if other not in everyday()]
    assert len(pairs) > len(words)
    assert [other for word, other in pairs if to_gate(other) != to_gate(word)] == []
    assert [other for word, other in pairs if to_reader(other) != to_reader(word)] == []


@pytest.mark.parametrize(
    ("text", "term", "cue"),
    [
        ("Shanee", ("graha", "saturn"), "graha:saturn"),
        ("Sevvai", ("graha", "mars"), "graha:mars"),
        ("saade sathi", ("dosha", "sade_sati"), "sade_sati"),
        ("swakshetri", ("dignity", "own"), "dignity:own"),
    ],
)
def test_spellings_of_speech_and_region(text, term, cue):
    assert to_gate(text) == [term]
    assert cue in to_reader(text)[0]
