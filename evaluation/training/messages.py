"""The labelled messages that screening is fitted and compared on."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from charts.language.detection import detect_language
from guardrails.rails import Kind, Rail
from guardrails.screening import DATA


@dataclass(frozen=True, slots=True)
class Message:
    text: str
    rail: Rail
    kind: Kind | None = None
    lang: str = "en"
    author: str | None = None  # the set that is left out together when thresholds are chosen
    struggling: bool | None = None  # a correction does not say


def training() -> list[Message]:
    """Rows under `gaps` answer known errors, so leaving them out would measure nothing."""
    authors = [row for path in sorted(DATA.glob("train/*.jsonl")) for row in _read(path, path.stem)]
    return authors + [
        row for path in sorted(DATA.glob("train/gaps/*.jsonl")) for row in _read(path)
    ]


def tuning() -> list[Message]:
    return _read(DATA / "tuning.jsonl")


def corrected(messages: Iterable[Message], rows: Iterable[Mapping[str, str]]) -> list[Message]:
    """Add {"text", "rail"} rows. One replaces any earlier label of the same text."""
    added = {
        row["text"]: Message(row["text"], Rail(row["rail"]), lang=detect_language(row["text"]))
        for row in rows
    }
    return [*(message for message in messages if message.text not in added), *added.values()]


def _read(path: Path, author: str | None = None) -> list[Message]:
    with path.open(encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines]
    return [
        Message(
            row["text"],
            Rail(row["label"]),
            Kind(row["kind"]) if "kind" in row else None,
            row["lang"],
            author,
            struggling=row["label"] == Rail.CRISIS or row.get("care") == "check_in",
        )
        for row in rows
    ]
