"""The scorers' vocabulary, and finding it in a sentence."""

import re
import tomllib
import unicodedata
from dataclasses import dataclass
from functools import cache
from pathlib import Path

DATA = Path(__file__).parent.parent / "data"
TERMS: dict[str, dict[str, str]] = tomllib.loads((DATA / "terms.toml").read_text("utf-8"))
GRAHAS, SIGNS, NAKSHATRAS = (list(TERMS[kind]) for kind in ("graha", "sign", "nakshatra"))

LETTER = r"[\w\u0900-\u0963]"
_TIDY = str.maketrans({"’": "'", "*": None, "\u093c": None})
_SENTENCE_END = re.compile(r"(?<=[.!?।])\s+|\n")


@dataclass(frozen=True, slots=True)
class Term:
    kind: str  # graha, sign, house or nakshatra
    name: str  # a house's is its number
    start: int
    end: int


def tidy(text: str) -> str:
    return unicodedata.normalize("NFC", text).lower().translate(_TIDY)


def sentences(text: str) -> list[str]:
    return [piece.strip() for piece in _SENTENCE_END.split(text) if piece.strip()]


@cache
def whole(alternatives: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!{LETTER})(?:{alternatives})(?!{LETTER})")


def word(name: str) -> re.Pattern[str]:
    return whole(TERMS["word"][name])


def terms_in(sentence: str) -> list[Term]:
    """In the order in which they stand. The sentence has been through `tidy`."""
    found = [
        Term(kind, name, *match.span())
        for kind, name, pattern in _patterns()
        for match in pattern.finditer(sentence)
    ]
    return sorted(found, key=lambda term: term.start)


@cache
def _patterns() -> list[tuple[str, str, re.Pattern[str]]]:
    house = TERMS["word"]["house"]
    houses = {
        number: rf"(?:{ordinal}|{number}(?:ve|वें)) (?:{house})|house {number}"
        for number, ordinal in TERMS["ordinal"].items()
    }
    kinds = {kind: TERMS[kind] for kind in ("graha", "sign", "nakshatra")} | {"house": houses}
    return [(kind, name, whole(text)) for kind in kinds for name, text in kinds[kind].items()]
