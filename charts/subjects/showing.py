"""A subject as a card and as JSON: by the `parts` and `json` of its show.py, or generically."""

import datetime as dt
from collections.abc import Iterator, Mapping
from dataclasses import asdict, is_dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from charts.language.messages import messages
from charts.language.wording import Wording, capitalised
from charts.subjects.parts import (
    Card,
    Fact,
    Facts,
    Json,
    Part,
    Query,
    Text,
    cell,
    instant_json,
    spread,
)
from charts.subjects.sheet import Missing, Sheet
from charts.subjects.subject import Entry, Subject, subjects

# Every chart has these, each in its own place on the page. Others follow them there, or stand
# behind their tab, and a command gives them on request.
USUAL = (
    "placements", "vargas", "certainty", "birth_panchang", "dashas", "yogas", "mangal", "saturn",
    "ashtakavarga",
)  # fmt: skip


def of_a_chart() -> dict[str, Subject]:
    """Those that a birth chart shows: each has a show.py, or says what it is `about`."""
    return {
        key: subject
        for key, subject in subjects().items()
        if (subject.people == 1 or subject.tab) and (_show(key) or f"{key}.about" in messages("en"))
    }


def card(subject: Subject, sheet: Sheet, words: Wording, query: Query | None = None) -> Card | None:
    """None where there is nothing to show. On a page, a `tool` in show.py reads the `query`."""
    own, tool = (getattr(_show(subject.key), name, None) for name in ("parts", "tool"))
    try:
        if tool and query is not None:
            parts = list(tool(sheet, words, query))
        else:
            parts = list(own(sheet, words) if own else _parts(subject, sheet, words))
    except Missing as missing:
        parts = [Text(words.say(f"lacking.{missing.what}"), "soft")]
    title, gloss = (words.say(f"{subject.key}.{name}") for name in ("title", "gloss"))
    return Card(subject.key, title, gloss, parts) if parts else None


def facts(subject: Subject, sheet: Sheet, words: Wording) -> Facts:
    return Facts([_fact(entry, words) for entry in subject.entries(sheet)], "facts brief")


def json(subject: Subject, sheet: Sheet) -> Json:
    """The keys that it adds to a chart. A value that an unknown time leaves open is null."""
    if own := getattr(_show(subject.key), "json", None):
        return dict(own(sheet))
    found: Json = {}
    for entry in subject.entries(sheet):
        names = entry.field.key.split(".")[: 2 if len(subject.fields) > 1 else 1]
        *path, last = (*names, *map(str, entry.args))
        within = found
        for name in path:
            within = within.setdefault(name, {})
        within[last] = _plain(entry.value.known)
    return found


@cache
def _show(key: str) -> ModuleType | None:
    has_own = (Path(__file__).parent / key / "show.py").exists()
    return import_module(f"{__package__}.{key}.show") if has_own else None


def _parts(subject: Subject, sheet: Sheet, words: Wording) -> Iterator[Part]:
    yield facts(subject, sheet, words)
    yield Text(words.say(f"{subject.key}.about"), "method")


def _fact(entry: Entry, words: Wording) -> Fact:
    # An article belongs in a sentence, and not in a cell.
    value, kind = entry.value, "" if entry.field.kind == "the" else entry.field.kind
    if entry.field.is_list and (clauses := entry.clauses(words)):
        shown = " ".join(map(words.sentence, clauses))
    elif entry.field.is_list:
        shown = cell(words, value.map(lambda _: None))
    else:
        shown = (spread if entry.field.shape == "range" else cell)(words, value, kind)
    return Fact(capitalised(entry.words(words, "label")), entry.words(words, "meaning"), shown)


def _plain(value: Any) -> Any:
    match value:
        case dt.datetime():
            return instant_json(value)
        case dt.date():
            return value.isoformat()
        case Mapping():
            return {key: _plain(item) for key, item in value.items()}
        case list() | tuple():
            return [_plain(item) for item in value]
    return _plain(asdict(value)) if is_dataclass(value) and not isinstance(value, type) else value
