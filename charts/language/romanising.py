"""Devanagari in Latin letters."""

from dataclasses import dataclass

from charts.language.messages import FOLDER, read

SPELLINGS = FOLDER / "hi/spelling.toml"
VIRAMA, NUKTA = "\u094d", "\u093c"
_JNA, _GYA = "\u091c\u094d\u091e", "\u0917\u094d\u092f"  # the first is said as the second
_CONSONANTS, _VOWELS, _VOWEL_SIGNS, _CODAS = (
    dict(pair.split("=") for pair in read(SPELLINGS)[name].split())
    for name in ("consonants", "vowels", "vowel_signs", "codas")
)


@dataclass(slots=True)
class _Syllable:
    consonant: str
    vowel: str = "a"
    inherent: bool = True  # the unwritten "a", which speech often drops
    coda: str = ""


def romanise(word: str) -> str:
    """Spell a Devanagari word as a Hinglish writer would. Other words are left alone."""
    if word.isascii():
        return word
    syllables = _syllables(word.replace(_JNA, _GYA).replace(NUKTA, ""))
    _drop_silent_vowels(syllables)
    return "".join(s.consonant + s.vowel + s.coda for s in syllables)


def _syllables(word: str) -> list[_Syllable]:
    syllables: list[_Syllable] = []
    for letter in word:
        if letter in _CONSONANTS:
            syllables.append(_Syllable(_CONSONANTS[letter]))
        elif letter in _VOWELS:
            syllables.append(_Syllable("", _VOWELS[letter], inherent=False))
        elif syllables and letter in _CODAS:
            syllables[-1].coda = _CODAS[letter]
        elif syllables and (letter == VIRAMA or letter in _VOWEL_SIGNS):
            syllables[-1].vowel = _VOWEL_SIGNS.get(letter, "")
            syllables[-1].inherent = False
    return syllables


def _drop_silent_vowels(syllables: list[_Syllable]) -> None:
    """Hindi drops the inherent vowel at the end of a word, and between two sounded syllables."""
    for index in range(len(syllables) - 1, 0, -1):
        this, before, after = syllables[index], syllables[index - 1], syllables[index + 1 :]
        if not this.inherent or this.coda:
            continue
        if not after:
            this.vowel = "a" if this.consonant == "y" and not before.vowel else ""
        elif before.vowel and not before.coda and after[0].consonant and after[0].vowel:
            this.vowel = ""
