"""From typed words to cues, forgiving slips of the thumb and the many spellings of Sanskrit."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from rapidfuzz import process
from rapidfuzz.distance import OSA

from charts.language.lexicon import ORDINAL, called, everyday, jyotish, spellings
from charts.language.messages import LANGUAGES, messages, read
from charts.language.names import Names
from charts.language.prepared import prepared
from charts.language.spelling import INDIC, letters, plain, sound
from charts.language.words import listed, word_lists
from charts.subjects.subject import subjects
from chat.lore.library import passages

DATA = Path(__file__).parent / "data"
STOP = "stop"  # the cue of a comma or the end of a sentence

_WORD = re.compile(rf"(?:d-?|a)\d\d?\b|\d+[^\W\d]*[{INDIC}]*|(?:[^\W\d_]|[{INDIC}])+|[?.!,;&+।]")
_NUMERIC_DATE = re.compile(r"(?<!\d)\d{1,4}[/.-]\d\d?[/.-]\d{2,4}(?!\d)")
_A_DATE = "0date"
_QUESTIONS = word_lists("questions")
_TERMS = read(DATA / "terms.toml")
_OWNERS = ("graha:", "lagna", "sign:", "star:")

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
    bare = _NUMERIC_DATE.sub(f" {_A_DATE} ", letters(text).replace("'", ""))
    return tuple(word.replace("-", "") for word in _WORD.findall(bare))


def corrected(text: str) -> Phrase:
    words = jyotish().respelt(spell(text), keep=_cue_words())
    return tuple(word for typed in words for word in _correct(typed))


def hear(text: str) -> list[Heard]:
    return list(_heard(text))


@lru_cache(maxsize=16)  # each step of a turn hears the same few texts
def _heard(text: str) -> tuple[Heard, ...]:
    return tuple(_match(corrected(text), _phrases()))


def is_known(word: str) -> bool:
    """Whether a word is, letter for letter, one of ordinary speech or of astrology.

    Many names are Hindi words, so one with a capital is looked for in English alone.
    """
    known = _plainly_known(("en",) if word.istitle() else LANGUAGES)
    return all(plain(each) in known or each[0].isdigit() for each in spell(word))


@cache
@prepared
def _plainly_known(languages: tuple[str, ...]) -> frozenset[str]:
    return frozenset(map(plain, _known() if languages == LANGUAGES else _known(languages)))


@cache
def little_words(name: str) -> frozenset[str]:
    """A list under [grammar] in words/questions.toml."""
    return frozenset(" ".join(spell(each)) for each in listed(_QUESTIONS["grammar"][name]))


def naming(key: str) -> tuple[str, ...]:
    """The cues of a subject's or a value's own name."""
    return f"called:{key}", f"people:{subjects()[key.partition('.')[0]].people}"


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
    if ordinal := re.fullmatch(ORDINAL, word):
        return (f"ordinal:{int(ordinal[1])}",)
    if re.fullmatch(r"\d\d?[hl]", word):  # 7H and 7L, as the forums write them
        return (f"ordinal:{int(word[:-1])}", "house" if word[-1] == "h" else "lord")
    if word.isdecimal() and len(word) <= 4:
        return (f"year:{int(word)}",) if len(word) == 4 else (f"number:{int(word)}",)
    return ()


@cache
@prepared
def _phrases() -> dict[Phrase, tuple[str, ...]]:
    terms = dict(_from_lexicon())
    table = dict(terms)
    for key, entry in passages().items():
        if division := re.fullmatch(r"glossary\.d(\d+)", key):
            table |= {spell(alias): (f"varga:{division[1]}",) for alias in entry.aliases}
    for names in map(Names, LANGUAGES):
        table |= {spell(names.month_name(month)): (f"month:{month}",) for month in range(1, 13)}
    for cues, listing in _QUESTIONS["cues"].items():
        table |= {spell(phrase): tuple(cues.split()) for phrase in listed(listing)}
    # "Manglik dosha" says more as two phrases than as one.
    for phrase, meant in terms.items():
        first, last = table.get(phrase[:-1]), table.get(phrase[-1:])
        if first and last and table[phrase] is meant and set(meant) <= {*first, *last}:
            del table[phrase]
    taken = {phrase for phrase, cues in table.items() if _is_of_astrology(cues)}
    for _, key, spelling in spellings(called()):
        phrase = spell(spelling.rstrip("?"))
        if spelling.endswith("?") and f"{key}.only_with" in messages("en"):
            table[phrase] = (*table.get(phrase, ()), f"maybe:{key}")
        elif "!" not in spelling and phrase not in taken:
            table[phrase] = naming(key)
    for key in subjects():
        for phrase in map(spell, listed(messages("en").get(f"{key}.company", ""))):
            table[phrase] = (*table.get(phrase, ()), f"maybe:{key}")
    table.pop((), None)
    return table


def _from_lexicon() -> Iterator[tuple[Phrase, tuple[str, ...]]]:
    for kind, key, spelling in spellings(word_lists("terms")):
        cues = _TERMS["cues"].get(f"{kind}:{key}") or _TERMS["cues"].get(kind)
        is_doubtful = spelling.endswith("?") and kind not in _TERMS["trusted"]
        is_loose = " " in spelling and kind in _TERMS["one_word"]
        is_label = len(spelling) == 1 or spelling.endswith("!")
        if cues and not (is_doubtful or is_loose or is_label):
            yield spell(spelling.rstrip("?")), tuple(cues.format(key).split())


@cache
@prepared
def _cue_words() -> frozenset[str]:
    lists = word_lists("almanac")
    almanac = spell(" ".join([*lists["cues"].values(), *lists["grammar"].values()]))
    return little_words("filler").union(almanac, *_phrases())


@cache
@prepared
def _terms() -> dict[Phrase, tuple[str, ...]]:
    table: dict[Phrase, tuple[str, ...]] = {}
    for key, entry in passages().items():
        table |= {spell(alias): (f"term:{key}",) for alias in entry.aliases}
    return table


@cache
@prepared
def _targets() -> dict[str, str]:
    """Each word that a slip may be corrected to, under how it sounds."""
    words = [word for table in (_phrases(), _terms()) for phrase in table for word in phrase]
    return {sound(word): word for word in reversed(words) if len(word) > 2}


@cache
@prepared
def _known(languages: tuple[str, ...] = LANGUAGES) -> frozenset[str]:
    """Words that are taken as meant. The lore doubles as a dictionary of everyday language."""
    prose = " ".join(
        f"{entry.text} {entry.more}" for lang in languages for entry in passages(lang).values()
    )
    return _cue_words().union(spell(" ".join(set(prose.split()))), everyday(), *_terms())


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
    if alike := _targets().get(sound(word)):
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
    best = process.extractOne(sound(word), list(_targets()), scorer=OSA.distance, score_cutoff=1)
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
    if cues and cues[0].startswith("called:festivals"):  # Baroda is no slip for Basoda
        return False
    return cues is None or _is_of_astrology(cues)


def _is_of_astrology(cues: tuple[str, ...]) -> bool:
    return cues[0].partition(":")[0] in _TERMS["families"]


@cache
def _spellings() -> list[str]:
    words = {word for table in (_phrases(), _terms()) for phrase in table for word in phrase}
    return sorted(word for word in words if len(word) > 3)
