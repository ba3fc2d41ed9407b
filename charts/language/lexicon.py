"""The closed vocabulary of Jyotish, and a tokeniser that finds its terms in any text.

`terms("Is Shani in my 7th house?")` gives a "graha" and a "house", each with its offsets. The
kinds and keys are the tables and keys of words/terms.toml. What a subject is `called` in its
own words is a "subject" or a "value", with a key for `charts.subjects.subject.entries_at`.
"""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from charts.jyotish.terms import Graha, Sign
from charts.language.messages import LANGUAGES, written_in
from charts.language.prepared import prepared
from charts.language.spelling import INDIC, letters, shortened, sound
from charts.language.words import listed, word_lists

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
_FORMS = word_lists("forms")
_LETTER = rf"(?:[^\W\dº]|[\u0300-\u036f{INDIC}])"
ORDINAL = rf"(?P<ordinal>\d\d?)(?:{'|'.join(listed(_FORMS['ordinal_endings']))})(?!{_LETTER})"
_PIECE = re.compile(
    rf"(?P<date>\d{{4}}-(?:0\d|1[012])(?:-\d\d)?(?!\d)|\d\d?[/.-]\d\d?[/.-]\d{{4}})"
    rf"|{ORDINAL}"
    rf"|(?P<number>\d{{1,9}}(?:\.\d{{1,9}})?)"
    rf"|(?P<word>(?:d-?|a)\d\d?(?!\d)|{_LETTER}+(?:['’]t(?!{_LETTER}))?"
    rf"|(?<={_LETTER})['’](?:s|re|ve|ll|d|m)(?!{_LETTER}))"
    r"|\S",
    re.IGNORECASE,
)
_PLACES = ("sign", "house", "house_word", "lagna")
_CLOCK = re.compile(r"\d:\d\d")
_HYPHENS = frozenset("-‐")
_NUMBERED_HOUSE = listed(_FORMS["numbered_house"])
# Sanskrit has no one spelling in Latin letters, so these are also known by their sound.
_TRANSLITERATED = TERM_KINDS - {"house_topic"} | {"ordinal"}
# Anything shorter sounds like too many everyday words: "budh" like "bud", "sun" like "soon".
_SHORTEST_SOUND, _SHORTEST_SPELLING = 5, 4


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


class _Entry(NamedTuple):
    kind: str
    key: str
    doubtful: bool  # also an everyday word or a name


Table = Mapping[str, Mapping[str, str]]  # by kind and key, spellings with commas between


def called() -> Table:
    """The spellings of each subject or value that has names of its own."""
    table: dict[str, dict[str, str]] = {"subject": {}, "value": {}}
    for lang in LANGUAGES:
        for name, names in written_in(lang).items():
            if (key := name.removesuffix(".called")) != name:
                keys = table["value" if "." in key else "subject"]
                keys[key] = f"{keys.get(key, '')}, {names}"
    return table


def everyday() -> frozenset[str]:
    """Ordinary words that look like a spelling of something else."""
    return frozenset(letters(word_lists("everyday")["words"]).replace(",", " ").split())


def spellings(table: Table) -> Iterator[tuple[str, str, str]]:
    """Each kind, key and spelling, with its "?" or "!", and the phrases that its kind makes."""
    for kind, keys in table.items():
        phrases = listed(_FORMS["phrases"].get(kind, ""))
        for key, listing in keys.items():
            for spelling in listed(listing):
                word, mark = spelling.rstrip("+?"), "?" * spelling.endswith("?")
                yield from ((kind, key, phrase.format(word) + mark) for phrase in phrases)
                if not spelling.endswith("+") and not kind.endswith("_topic"):
                    yield kind, key, spelling


class Lexicon:
    """Tables of words, and what subjects are `called`. Where two tables clash, the later wins."""

    def __init__(self, tables: Sequence[Table], names: Table) -> None:
        self._entries: dict[tuple[str, ...], _Entry] = {}
        self._abbreviations: dict[str, _Entry] = {}
        self._astrology: set[str] = set()
        for table in tables:
            self._add(table)
        # A term that has a grammar of its own keeps its meaning.
        kept = {words: entry for words, entry in self._entries.items() if entry.kind in TERM_KINDS}
        earlier = dict(self._entries)
        self._add(names)
        # So does any other word, against a doubtful name. The name may yet win by its company.
        self._second = {
            words: entry
            for words, entry in self._entries.items()
            if entry != earlier.get(words, entry) and (entry.doubtful or words in kept)
        }
        self._entries |= {words: earlier[words] for words in self._second}
        self._openings = {words[:n] for words in self._entries for n in range(1, len(words) + 1)}
        self._known = everyday().union(*self._entries)
        heard = [words for words, entry in self._entries.items() if entry.kind in _TRANSLITERATED]
        # Of two words that sound alike, one that is a whole term comes last, and wins.
        heard.sort(key=len, reverse=True)
        self._alike = {_likeness(word): word for words in heard for word in (words[0], words[-1])}
        self._alike.pop("", None)
        self._pairs = {
            sounds: words
            for words in heard
            if len(words) == 2 and min(map(len, sounds := _sounds(words))) >= _SHORTEST_SPELLING
        }

    def _add(self, table: Table) -> None:
        shared = cache(_Entry)
        for kind, key, spelling in spellings(table):
            entry = shared(kind, key, spelling[-1] in "?!")
            if key == "astrology":
                self._astrology.add(letters(spelling))
            elif spelling.endswith("!"):
                self._abbreviations[spelling[:-1]] = entry
            elif spelling.startswith("'"):
                self._entries[(spelling,)] = entry
            else:
                self._entries[_spelt(spelling.rstrip("?"))] = entry

    def kind_of(self, spelling: str) -> str:
        """Of the entry that is spelt just so, if there is one."""
        entry = self._entries.get(_spelt(spelling))
        return entry.kind if entry else ""

    def respelt(self, words: Sequence[str], keep: Container[str] = ()) -> list[str]:
        """`words`, with each unlisted spelling of a term as it is listed."""
        meant = [
            word if word in self._known or word in keep else self._alike.get(_likeness(word), word)
            for word in words
        ]
        # A term of two words has too many spellings to list: sadhe saati, saade sathi.
        for at, pair in enumerate(pairwise(words)):
            if pair not in self._openings and (term := self._pairs.get(_sounds(pair))):
                meant[at : at + 2] = term
        return meant

    def tokens(self, text: str, *, astrological: bool = False) -> list[Token]:
        """All of `text`, in order. `astrological` says that its subject is already known."""
        pieces = list(_pieces(text))
        meant = self.respelt([piece.text for piece in pieces])
        found: list[Token] = []
        doubtful = []
        at = 0
        while at < len(pieces):
            after, entry, words = self._longest(meant, at)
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
        for at, token in enumerate(found):
            entry = self._second.get(tuple(token.text.split()))
            if entry and _has_its_company(entry, found, text):
                found[at] = replace(token, kind=entry.kind, key=entry.key)
        if len(doubtful) == 1 and not astrological and not self._is_term(found, doubtful[0]):
            word = found[doubtful[0]]
            found[doubtful[0]] = replace(word, kind="word", key=word.text)
        return _with_houses(found)

    def _longest(self, meant: list[str], at: int) -> tuple[int, _Entry | None, tuple[str, ...]]:
        words: tuple[str, ...] = ()
        best: tuple[int, _Entry | None, tuple[str, ...]] = (at + 1, None, ())
        for index in range(at, len(meant)):
            if words and meant[index] in _HYPHENS:
                continue
            words += (meant[index],)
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
        if tokens[at].kind == "tithi" and any(token.kind == "month" for token in tokens):
            return True
        return any(
            token.kind in TERM_KINDS
            or token.kind in ("house_word", "ordinal")
            or not self._astrology.isdisjoint(token.text.split())
            for index, token in enumerate(tokens)
            if index != at
        )


def _has_its_company(name: _Entry, tokens: Sequence[Token], text: str) -> bool:
    """A word of its subject's `company`; or for a doubtful name, a place in a chart and no time."""
    if name.doubtful:
        return any(each.kind in _PLACES for each in tokens) and not _CLOCK.search(text)
    company = listed(written_in("en").get(f"{name.key.partition('.')[0]}.company", ""))
    return any(each.text in company for each in tokens)


def _likeness(word: str) -> str:
    """What the spellings of a term share; empty for a word that is too short to tell."""
    if len(heard := sound(word)) >= _SHORTEST_SOUND:
        return heard
    return short if len(short := shortened(word)) >= _SHORTEST_SPELLING else ""


def _sounds(words: Sequence[str]) -> tuple[str, ...]:
    return tuple(map(sound, words))


def _spelt(spelling: str) -> tuple[str, ...]:
    return tuple(text for word in spelling.split() for text in _texts(word))


@lru_cache(maxsize=16_384)
def _texts(word: str) -> tuple[str, ...]:
    return tuple(piece.text for piece in _pieces(word))


def _pieces(text: str) -> Iterator[Token]:
    """Words, numbers and marks, with offsets into the text as it was given."""
    places: list[int] = []
    kept = 0
    for hidden in HIDDEN.finditer(text):
        places += range(kept, hidden.start())
        kept = hidden.end()
    places += range(kept, len(text))
    for match in _PIECE.finditer(HIDDEN.sub("", text) if kept else text):
        kind = match.lastgroup or "mark"
        folded = match[0] if kind == "mark" else letters(match[0])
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
    if first.text in _NUMBERED_HOUSE and second.kind == "number":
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


def with_terms(*tables: Table) -> Lexicon:
    """The terms, and any further tables of words."""
    return _lexicon((word_lists("terms"), *tables), called())


@prepared
def _lexicon(tables: Sequence[Table], names: Table) -> Lexicon:
    return Lexicon(tables, names)


@cache
def jyotish() -> Lexicon:
    """The terms alone."""
    return with_terms()


def terms(text: str) -> list[Token]:
    """The terms of Jyotish in `text`, in order."""
    return [token for token in jyotish().tokens(text) if token.kind in TERM_KINDS]
