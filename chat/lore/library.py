"""The passages in data/, by key: "sign.moon.pisces", "lord.10.4", "glossary.lagna"."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from charts.jyotish.terms import Sign
from charts.language.messages import read
from charts.language.wording import Wording

_DATA = Path(__file__).parent / "data"
_TITLES = read(Path(__file__).parent / "titles.toml")


@dataclass(frozen=True, slots=True)
class Passage:
    key: str
    title: str
    text: str
    lang: str = "en"
    more: str = ""  # the harder side, and what helps
    theme: str = ""
    definition: str = ""
    high: str = ""  # of a koota that scored well
    low: str = ""
    aliases: tuple[str, ...] = ()


def passage(key: str, lang: str = "en") -> Passage | None:
    return passages(lang).get(key)


@cache
def passages(lang: str = "en") -> Mapping[str, Passage]:
    """Every passage written in one language."""
    folder = _DATA if lang == "en" else _DATA / lang
    found = {}
    for path in sorted(folder.glob("*.toml")):
        for key, fields in _tables(path.stem, read(path)):
            fields = {"title": _title(key), **fields, "aliases": tuple(fields.get("aliases", ()))}
            found[key] = Passage(key=key, lang=lang, **fields)
    return found


def sign_key(sign: Sign) -> str:
    return sign.name.lower()


def nakshatra_key(number: int) -> str:
    return Wording().nakshatra(number).lower().replace(" ", "_")


def _tables(key: str, table: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    if "text" in table:
        yield key, table
    else:
        for name, inner in table.items():
            yield from _tables(f"{key}.{name}", inner)


def _title(key: str) -> str:
    family, *parts = key.split(".")
    words = [
        Wording().ordinal(int(part)) if part.isdigit() else part.replace("_", " ").title()
        for part in parts
    ]
    return str(_TITLES.get(family, "{0}")).format(*words)
