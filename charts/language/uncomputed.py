"""The terms of astrology and its neighbours that no subject works out."""

from functools import cache

from charts.language.lexicon import (
    TERM_KINDS,
    Lexicon,
    Table,
    Token,
    jyotish,
    spellings,
    with_terms,
)
from charts.language.messages import FOLDER, read
from charts.language.prepared import prepared
from charts.language.words import word_lists

KIND = "uncomputed"


def uncomputed(text: str) -> list[Token]:
    """Those in `text`, in order. Each has a `key` for `name_of`, and its offsets."""
    return [token for token in _lexicon().tokens(text) if token.kind == KIND]


def name_of(key: str, lang: str) -> str:
    """As it stands in a sentence: "the chara dasha"."""
    own, english = (read(FOLDER / each / f"words/{KIND}.toml") for each in (lang, "en"))
    return str(own.get(key, {}).get("name") or english[key]["name"])


@cache
@prepared
def still_uncomputed() -> Table:
    """The list, less each entry that a subject has since named, as a table for a lexicon."""
    listed = {key: ", ".join(entry["called"]) for key, entry in word_lists(KIND).items()}
    named = {key for _, key, spelling in spellings({KIND: listed}) if _is_a_term(spelling)}
    return {KIND: {key: called for key, called in listed.items() if key not in named}}


def _is_a_term(spelling: str) -> bool:
    return jyotish().kind_of(spelling.rstrip("?")) in TERM_KINDS


@cache
def _lexicon() -> Lexicon:
    return with_terms(still_uncomputed())
