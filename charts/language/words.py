"""The words that we listen for. Each language lists its own, and people mix them, so we do too."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from charts.language.messages import FOLDER, LANGUAGES, read


@cache
def word_lists(name: str) -> Mapping[str, Any]:
    """Every language's words/NAME.toml as one table, with its keys in the English file's order.

    Under one key, comma-separated texts are joined, and so are arrays.
    """
    merged: dict[str, Any] = {}
    for lang in sorted(LANGUAGES, key=lambda lang: lang != "en"):
        if (file := FOLDER / lang / f"words/{name}.toml").exists():
            merged = _joined(merged, read(file))
    return merged


def listed(listing: str) -> list[str]:
    """The entries of a comma-separated text."""
    return [" ".join(entry.split()) for entry in listing.split(",") if entry.strip()]


def either(patterns: Iterable[str]) -> str:
    """One regular expression for an array of them."""
    return f"(?:{'|'.join(patterns)})"


def _joined(ours: Any, theirs: Any) -> Any:
    if not ours:
        return theirs
    if isinstance(ours, dict):
        return ours | {key: _joined(ours.get(key), value) for key, value in theirs.items()}
    return f"{ours}, {theirs}" if isinstance(ours, str) else ours + theirs
