"""The closed vocabulary of Jyotish, and a tokeniser that finds its terms in any text.

`terms("Is Shani in my 7th house?")` gives a "graha" and a "house", each with its offsets. The
kinds and keys are the tables and keys of data/vocabulary.toml. What a subject is `called` in its
own words is a "subject" or a "value", with a key for `charts.subjects.subject.entries_at`.
"""

import re
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path

from charts.jyotish.terms import Graha, Sign
from charts.language.messages import LANGUAGES, written_in

VOCABULARY = Path(__file__).parent / "data/vocabulary.toml"
TERM_KINDS = frozenset(
    {"graha", "lagna", "sign", "nakshatra", "house", "house_topic", "house_group", "house_lord"}
    | {"varga", "dignity", "state", "dasha", "dosha", "yoga", "koota", "tithi", "paksha"}
    | {"subject", "value"}
)

# Emphasis, tags and characters with no width, none of which may hide a word.
HIDDEN = re.compile(
    r"[*_`\\\u00ad\u034f\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]+"
    r"|~~|</?[a-z]{1,6}>"
)
_LETTER = r"(?:[^\W\dº]|[\u0300-\u036f\u0900-\u0963])"
_PIECE = re.compile(
    rf"(?P<date>\d{{4}}-(?:0\d|1[012])(?:-\d\d)?(?!\d)|\d\d?[/.-]\d\d?[/.-]\d{{4}})"
    rf"|(?P<ordinal>\d\d?)(?:st|nd|rd|th|[vw](?:ein|en|e|an|a|i)|वें|वे|वां|वाँ|वीं)(?!{_LETTER})"
    rf"|(?P<number>\d{{1,9}}(?:\.\d{{1,9}})?)"
    rf"|(?P<word>d-?\d\d?(?!\d)|{_LETTER}+(?:['’]t(?!{_LETTER}))?"
    rf"|(?<={_LETTER})['’](?:s|re|ve|ll|d|m)(?!{_LETTER}))"
    r"|\S",
    re.IGNORECASE,
)
_ACCENT = re.compile("[\u0300-\u036f\u093c]")
_HALF_NASAL = re.compile("[ङञणनम]्(?=[क-घच-झट-ढत-धप-भ])")
_HYPHENS = frozenset("-‐")
_YOGA_WORDS = ("yoga", "yogas", "yog", "dosha", "dosh", "योग", "दोष", "mahapurusha yoga")
_TOPIC_FORMS = {
    "house_topic": (
        *("house of {}", "{} house", "{} sector", "{} bhav", "{} bhava", "{} bhaav", "{} sthan"),
        *("{} sthana", "{} ke ghar", "{} ke bhav", "{} भाव", "{} स्थान", "{} के भाव", "{} के घर"),
    ),
    "graha_topic": (
        *("planet of {}", "the planet of {}", "{} ka grah", "{} ke grah", "{} ka karak grah"),
        *("{} का ग्रह", "{} के ग्रह", "{} का कारक ग्रह", "{} के कारक ग्रह"),
    ),
}
# Sanskrit has no one spelling in Latin letters, so these are also known by their sound.
_TRANSLITERATED = ("graha", "sign", "nakshatra", "varga", "dasha", "yoga", "value")
_SOUNDS = (
    (r"(?<=[bcdgjkpst])h+", ""),
    ("ee", "i"),
    ("oo", "u"),
    ("w", "v"),
    ("ru", "ri"),
    (r"(.)\1", r"\1"),
    (r"am?$", ""),
)
_SHORTEST_SOUND = 5


@dataclass(frozen=True, slots=True)
class Token:
    """A term, a "number", a "date", a "mark" of punctuation or a plain "word"."""

    kind: str
    key: str  # what it means: "saturn", "7", "exalted"; for a plain word, the word
    start: int
    end: int
    text: str = ""  # as spelled, folded

    @property
    def graha(self) -> Graha:
        return Graha(self.key)

    @property
    def sign(self) -> Sign:
        return Sign(int(self.key))

    @property
    def number(self) -> int:
        """Of a house, house lord, nakshatra, varga or tithi; a dasha's level, or 0 for any."""
        return int(self.key)

    @property
    def houses(self) -> tuple[int, ...]:
        """Every house that a house, a topic such as "house of wealth" or a group can mean."""
        return tuple(map(int, self.key.split()))


@dataclass(frozen=True, slots=True)
class _Entry:
    kind: str
    key: str
    doubtful: bool  # also an everyday word or a name


@lru_cache(maxsize=16_384)
def fold(word: str) -> str:
    """One form for the spellings that differ in case, accents or how a nasal is written."""
    plain = _ACCENT.sub("", unicodedata.normalize("NFKD", word).casefold())
    return _HALF_NASAL.sub("ं", plain.replace("ँ", "ं").replace("’", "'"))


@lru_cache(maxsize=16_384)
def _sound(word: str) -> str:
    """What "Brihaspati" and "Bruhaspathi" have in common."""
    for pattern, plain in _SOUNDS:
        word = re.sub(pattern, plain, word)
    return word


def called() -> Iterator[tuple[str, str]]:
    """The key of each subject or value that has names, with its spellings in one language."""
    for lang in LANGUAGES:
        for name, listed in written_in(lang).items():
            if name.endswith(".called"):
                yield name.removesuffix(".called"), listed


class Lexicon:
    """The spellings of one or more data files. Where two clash, the later file wins."""

    def __init__(self, *files: Path) -> None:
        self._entries: dict[tuple[str, ...], _Entry] = {}
        self._abbreviations: dict[str, _Entry] = {}
        self._astrology: set[str] = set()
        for file in files:
            for kind, table in tomllib.loads(file.read_text(encoding="utf-8")).items():
                self._add(kind, table)
        self._add_subjects()
        self._openings = {words[:n] for words in self._entries for n in range(1, len(words) + 1)}
        self._known = {word for words in self._entries for word in words}
        self._by_sound = {
            sound: word
            for words, entry in self._entries.items()
            if entry.kind in _TRANSLITERATED and not entry.doubtful
            for word in (words[0], words[-1])
            if word.isascii() and len(sound := _sound(word)) >= _SHORTEST_SOUND
        }

    def _add(self, kind: str, table: Mapping[str, str]) -> None:
        for key, listed in table.items():
            for spelling in filter(None, map(str.strip, listed.split(","))):
                entry = _Entry(kind, key, doubtful=spelling[-1] in "?!")
                if key == "astrology":
                    self._astrology.add(fold(spelling))
                elif spelling.endswith("!"):
                    self._abbreviations[spelling[:-1]] = entry
                elif spelling.startswith("'"):
                    self._entries[(spelling,)] = entry
                else:
                    for form in _forms(kind, spelling.rstrip("?")):
                        self._entries[tuple(piece.text for piece in _pieces(form))] = entry

    def _add_subjects(self) -> None:
        """A term that has a grammar of its own keeps its meaning."""
        kept = {words: entry for words, entry in self._entries.items() if entry.kind in TERM_KINDS}
        for key, listed in called():
            self._add("value" if "." in key else "subject", {key: listed})
        self._entries |= kept

    def tokens(self, text: str, *, astrological: bool = False) -> list[Token]:
        """All of `text`, in order. `astrological` says that its subject is already known."""
        pieces = list(_pieces(text))
        found: list[Token] = []
        doubtful = []
        at = 0
        while at < len(pieces):
            after, entry, words = self._longest(pieces, at)
            if pieces[at].text in self._abbreviations and _is_label(text, pieces, at):
                words = (pieces[at].text,)
                after, entry = at + 1, self._abbreviations[words[0]]
            if entry:
                if entry.doubtful:
                    doubtful.append(len(found))
                start, end = pieces[at].start, pieces[after - 1].end
                found.append(Token(entry.kind, entry.key, start, end, " ".join(words)))
            else:
                found.append(pieces[at])
            at = after
        if len(doubtful) == 1 and not astrological and not self._is_term(found, doubtful[0]):
            word = found[doubtful[0]]
            found[doubtful[0]] = replace(word, kind="word", key=word.text)
        return _with_houses(found)

    def _longest(self, pieces: list[Token], at: int) -> tuple[int, _Entry | None, tuple[str, ...]]:
        words: tuple[str, ...] = ()
        best: tuple[int, _Entry | None, tuple[str, ...]] = (at + 1, None, ())
        for index in range(at, len(pieces)):
            if words and pieces[index].text in _HYPHENS:
                continue
            word = pieces[index].text
            words += (word if word in self._known else self._by_sound.get(_sound(word), word),)
            if words not in self._openings:
                break
            if entry := self._entries.get(words):
                best = (index + 1, entry, words)
        return best

    def _is_term(self, tokens: list[Token], at: int) -> bool:
        """Whether the one doubtful word of a text has company that makes it a term."""
        if (
            tokens[at].kind in ("sign", "nakshatra")
            and at
            and tokens[at - 1].text in ("in", "under")
        ):
            return True
        return any(
            token.kind in TERM_KINDS
            or token.kind in ("house_word", "ordinal")
            or not self._astrology.isdisjoint(token.text.split())
            for index, token in enumerate(tokens)
            if index != at
        )


def _forms(kind: str, spelling: str) -> Iterator[str]:
    if kind in _TOPIC_FORMS:
        yield from (form.format(spelling) for form in _TOPIC_FORMS[kind])
        return
    if kind == "yoga":
        yield from (f"{spelling.rstrip('+')} {word}" for word in _YOGA_WORDS)
    if not spelling.endswith("+"):
        yield spelling


def _pieces(text: str) -> Iterator[Token]:
    """Words, numbers and marks, with offsets into the text as it was given."""
    places: list[int] = []
    kept = 0
    for hidden in HIDDEN.finditer(text):
        places += range(kept, hidden.start())
        kept = hidden.end()
    places += range(kept, len(text))
    for match in _PIECE.finditer(HIDDEN.sub("", text)):
        kind = match.lastgroup or "mark"
        folded = match[0] if kind == "mark" else fold(match[0])
        if kind == "word":
            folded = folded.replace("-", "")
        key = str(int(match[kind])) if kind == "ordinal" else folded
        yield Token(kind, key, places[match.start()], places[match.end() - 1] + 1, folded)


def _is_label(text: str, pieces: list[Token], at: int) -> bool:
    """Whether a short word is capitalised and set off as abbreviations are: "Ma: Leo"."""
    written = text[pieces[at].start : pieces[at].end]
    if written in ("MD", "AD", "PD"):
        return at == 0 or pieces[at - 1].kind != "number"
    following = pieces[at + 1] if at + 1 < len(pieces) else None
    set_off = following is None or following.kind == "mark"
    return written.istitle() and (set_off or text.startswith(" in ", pieces[at].end))


def _house_number(first: Token, second: Token) -> str:
    if first.kind == "ordinal" and second.kind in ("house_word", "house_topic"):
        return first.key
    if first.text in ("house", "h", "bhava", "bhav", "भाव") and second.kind == "number":
        return second.key
    return first.key if first.kind == "number" and second.text == "h" else ""


def _with_houses(tokens: list[Token]) -> list[Token]:
    """Join "7th" and "house", or "house" and "7", into one term."""
    joined: list[Token] = []
    for token in tokens:
        back = 2 if len(joined) > 1 and joined[-1].text in _HYPHENS else 1
        first = joined[-back] if joined else token
        number = _house_number(first, token)
        if number.isdecimal() and 1 <= int(number) <= 12:
            spelled = f"{first.text} {token.text}"
            joined[-back:] = [Token("house", str(int(number)), first.start, token.end, spelled)]
        else:
            joined.append(token)
    return joined


@cache
def _vocabulary() -> Lexicon:
    return Lexicon(VOCABULARY)


def tokenise(text: str) -> list[Token]:
    """Every word, number and mark of `text`, with its terms recognised."""
    return _vocabulary().tokens(text)


def terms(text: str) -> list[Token]:
    """The terms of Jyotish in `text`, in order."""
    return [token for token in tokenise(text) if token.kind in TERM_KINDS]
