"""From typed words to cues, forgiving slips of the thumb and the many spellings of Sanskrit."""

import datetime as dt
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path

from rapidfuzz import process
from rapidfuzz.distance import OSA

from charts.language.wording import Wording
from charts.subjects.subject import subjects
from chat.lore.library import passages
from guardrails.vocabulary import VOCABULARY, called, fold

DATA = Path(__file__).parent / "data"
LANGUAGES = ("en", "hinglish", "hi")
STOP = "stop"  # the cue of a comma or the end of a sentence

_WORD = re.compile(
    r"d-?\d\d?\b|\d+[^\W\d]*[\u0900-\u0963]*|(?:[^\W\d_]|[\u0900-\u0963])+|[?.!,;&+।]"
)
_NUMERIC_DATE = re.compile(r"(?<!\d)\d{1,4}[/.-]\d\d?[/.-]\d{2,4}(?!\d)")
_A_DATE = "0date"
_OWNERS = ("graha:", "lagna", "sign:", "star:")
_ORDINAL = re.compile(r"(\d\d?)(?:st|nd|rd|th|[vw][aei]+n?|व[ेंाी]+)")
_SOUNDS = (
    *(("ee", "i"), ("oo", "u"), ("w", "v"), ("z", "j"), ("ph", "f")),
    *(("ी", "ि"), ("ू", "ु"), ("ष", "श")),
)
_FROM_VOCABULARY = {
    "graha": "graha:{}",
    "sign": "sign:{}",
    "nakshatra": "star:{}",
    "varga": "varga:{}",
    "ordinal": "ordinal:{}",
    "house_lord": "lord house:{}",
    "yoga": "yogas yoga:{}",
}

Phrase = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Heard:
    """A phrase and its cues. A word that means nothing to the reader has none."""

    words: Phrase
    cues: tuple[str, ...] = ()

    def value(self, family: str) -> str | None:
        prefix = f"{family}:"
        return next((cue[len(prefix) :] for cue in self.cues if cue.startswith(prefix)), None)


def spell(text: str) -> Phrase:
    """The words of `text` as written, without case, accents or apostrophes."""
    plain = _NUMERIC_DATE.sub(f" {_A_DATE} ", fold(text).replace("'", ""))
    return tuple(word.replace("-", "") for word in _WORD.findall(plain))


def corrected(text: str) -> Phrase:
    words = list(spell(text))
    # A term of two words has too many spellings to list: sadhe saati, saade sathi.
    for at, pair in enumerate(pairwise(tuple(words))):
        if pair not in _phrases() and (meant := _pairs().get((_sound(pair[0]), _sound(pair[1])))):
            words[at : at + 2] = meant
    return tuple(word for typed in words for word in _correct(typed))


def hear(text: str) -> list[Heard]:
    return list(_match(corrected(text), _phrases()))


def is_everyday(word: str) -> bool:
    """Whether a word is one that the reader knows, or a slip for one, and so is not a name."""
    return all(each in _known() or each[0].isdigit() for each in corrected(word))


def is_filler(word: str) -> bool:
    """Whether a word with no cue only holds a sentence together."""
    return word in _fillers()


def glossary_terms(words: Phrase) -> list[Heard]:
    """`words` again, with the key of each lore entry that they name as its cue."""
    return list(_match(words, _terms()))


def _match(words: Phrase, table: dict[Phrase, tuple[str, ...]]) -> Iterator[Heard]:
    at = 0
    while at < len(words):
        phrases = (words[at : at + length] for length in range(6, 0, -1))
        phrase = next((each for each in phrases if each in table), words[at : at + 1])
        yield Heard(phrase, table.get(phrase) or _numeric(phrase[0]))
        at += len(phrase)


def _numeric(word: str) -> tuple[str, ...]:
    if word in "?.!,;।":
        return (STOP,)
    if word in "&+":
        return ("and",)
    if word == _A_DATE:
        return ("date",)
    if ordinal := _ORDINAL.fullmatch(word):
        return (f"ordinal:{int(ordinal[1])}",)
    if re.fullmatch(r"\d\d?[hl]", word):  # 7H and 7L, as the forums write them
        return (f"ordinal:{int(word[:-1])}", "house" if word[-1] == "h" else "lord")
    if word.isdecimal() and len(word) <= 4:
        return (f"year:{int(word)}",) if len(word) == 4 else (f"number:{int(word)}",)
    return ()


def _read(name: str) -> str:
    return (DATA / name).read_text(encoding="utf-8")


@cache
def _cue_file() -> dict[str, str]:
    return tomllib.loads(_read("cues.toml"))


@cache
def _fillers() -> frozenset[str]:
    return frozenset(spell(_cue_file()["filler"]))


@cache
def _phrases() -> dict[Phrase, tuple[str, ...]]:
    table: dict[Phrase, tuple[str, ...]] = {}
    vocabulary = tomllib.loads(VOCABULARY.read_text(encoding="utf-8"))
    for kind, cue in _FROM_VOCABULARY.items():
        for key, listed in vocabulary[kind].items():
            for spelling in map(str.strip, listed.split(",")):
                if spelling.endswith("+"):  # a yoga's name only with the word after it
                    forms = [f"{spelling[:-1]} {word}" for word in ("yoga", "yog", "योग")]
                else:
                    forms = [] if spelling.endswith("!") else [spelling.rstrip("?")]
                table |= {spell(form): tuple(cue.format(key).split()) for form in forms}
    for key, entry in passages().items():
        if division := re.fullmatch(r"glossary\.d(\d+)", key):
            table |= {spell(alias): (f"varga:{division[1]}",) for alias in entry.aliases}
    for lang in LANGUAGES:
        for number in range(1, 13):
            month, _year = Wording(lang).month(dt.date(2000, number, 1)).split()
            table[spell(month)] = (f"month:{number}",)
    for cues, listed in _cue_file().items():
        if cues not in ("terms", "filler"):
            table |= {spell(phrase): tuple(cues.split()) for phrase in listed.split(",")}
    taken = {phrase for phrase, cues in table.items() if _is_of_astrology(cues)}
    for key, listed in called():
        named = (f"called:{key}", f"people:{subjects()[key.partition('.')[0]].people}")
        phrases = {spell(each.rstrip("? ")) for each in listed.split(",") if "!" not in each}
        table |= dict.fromkeys(phrases - taken, named)
    table.pop((), None)
    return table


@cache
def _terms() -> dict[Phrase, tuple[str, ...]]:
    table: dict[Phrase, tuple[str, ...]] = {}
    for key, entry in passages().items():
        table |= {spell(alias): (f"term:{key}",) for alias in entry.aliases}
    return table


@cache
def _targets() -> dict[str, str]:
    """Each word that a slip may be corrected to, under how it sounds."""
    words = [word for table in (_phrases(), _terms()) for phrase in table for word in phrase]
    return {_sound(word): word for word in reversed(words) if len(word) > 2}


@cache
def _pairs() -> dict[Phrase, Phrase]:
    return {
        tuple(map(_sound, phrase)): phrase
        for phrase, cues in _phrases().items()
        if len(phrase) == 2 and min(map(len, phrase)) > 2 and _is_of_astrology(cues)
    }


@cache
def _known() -> frozenset[str]:
    """Words that are taken as meant. The lore doubles as a dictionary of everyday language."""
    prose = " ".join(
        f"{entry.text} {entry.more} {entry.question}"
        for lang in LANGUAGES
        for entry in passages(lang).values()
    )
    everyday = spell(" ".join(set(prose.split())) + " " + _read("everyday.txt"))
    return frozenset(everyday).union(_fillers(), *_phrases(), *_terms())


def _sound(word: str) -> str:
    """One form for shukra, sukra and shukr."""
    for written, heard in _SOUNDS:
        word = word.replace(written, heard)
    word = re.sub(r"(?<=[bcdgjkpst])h+", "", word)
    word = re.sub(r"(.)\1+", r"\1", word)
    return word.removesuffix("a") if len(word) > 3 else word


@lru_cache(maxsize=8192)
def _correct(word: str) -> Phrase:
    if _is_possessive(word):
        return (word[:-1],)
    if word in _known() or len(word) > 30 or word[0].isdigit():
        return (word,)
    if word.endswith("s") and (word[:-1],) in _phrases():
        return (word[:-1],)
    if len(word) < 4:
        return (word,)
    if alike := _targets().get(_sound(word)):
        return (alike,)
    for cut in range(3, len(word) - 2):  # moonrashi
        if (word[:cut],) in _phrases() and (word[cut:],) in _phrases() and len(word) > 7:
            return word[:cut], word[cut:]
    return (_nearest(word) or word,)


def _is_possessive(word: str) -> bool:
    """Saturn's, with its apostrophe gone."""
    if not word.endswith("s") or (word,) in _phrases():
        return False
    return any(cue.startswith(_OWNERS) for cue in _phrases().get((word[:-1],), ()))


def _nearest(word: str) -> str | None:
    slips = 1 if len(word) < 8 else 2
    near = process.extract(word, _spellings(), scorer=OSA.distance, score_cutoff=slips, limit=12)
    likely = [
        (slip, not _is_term(other), not set(word) <= set(other), other)
        for other, slip, _ in near
        if _is_likely_slip(word, other, int(slip))
    ]
    if likely:
        return min(likely)[-1]
    if len(word) < 7:
        return None
    best = process.extractOne(_sound(word), list(_targets()), scorer=OSA.distance, score_cutoff=1)
    meant = _targets()[best[0]] if best and len(best[0]) > 5 else None
    return meant if meant and _is_term(meant) else None


def _is_likely_slip(typed: str, meant: str, slips: int) -> bool:
    """Short words have many real neighbours, so they may only lose, double or swap a letter."""
    if sorted(typed) == sorted(meant):
        return True
    if typed[0] != meant[0] and not (len(typed) > 6 and _is_term(meant)):
        return False
    if slips > 1:
        return _is_term(meant)
    same_letters = len(typed) < len(meant) or set(typed) == set(meant)
    return same_letters or len(meant) >= (4 if _is_term(meant) and typed.isascii() else 7)


def _is_term(word: str) -> bool:
    """Whether a word belongs to astrology, and so is worth a bolder guess."""
    cues = _phrases().get((word,))
    return cues is None or _is_of_astrology(cues)


def _is_of_astrology(cues: tuple[str, ...]) -> bool:
    return cues[0].partition(":")[0] in _cue_file()["terms"].split()


@cache
def _spellings() -> list[str]:
    words = {word for table in (_phrases(), _terms()) for phrase in table for word in phrase}
    return sorted(word for word in words if len(word) > 3)
