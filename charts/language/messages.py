"""A language's words, from its own folder and from each subject's, under dotted keys."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from charts.language.prepared import prepared

FOLDER = Path(__file__).parent
LANGUAGES = tuple(sorted(path.parent.name for path in FOLDER.glob("*/messages")))

Lang = str  # one of LANGUAGES


@cache
def messages(lang: str) -> Mapping[str, Any]:
    """Each is a text or a list of texts. English stands in for what a language lacks."""
    return {**written_in("en"), **written_in(lang)}


@cache
def written_in(lang: str) -> Mapping[str, Any]:
    files = [*(FOLDER / lang).glob("messages/**/*.toml")]
    files += FOLDER.parent.glob(f"subjects/*/{lang}.toml")
    return {key: value for file in sorted(files) for key, value in _flat(read(file))}


@cache
def read(file: Path) -> dict[str, Any]:
    """A data file, which its readers share and so must not change."""
    return _parsed(file.read_bytes())


@prepared
def _parsed(toml: bytes) -> dict[str, Any]:
    return tomllib.loads(toml.decode())


def _flat(table: Mapping[str, Any], above: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{above}{key}.")
        else:
            yield above + key, value
