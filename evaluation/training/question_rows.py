"""The labelled messages that teach the question heads."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from chat.question import model
from chat.question.labels import ACT_OF, SAME
from chat.question.sensing import Before

_CONCERNS_REMEMBERED = 3


@dataclass(frozen=True, slots=True)
class Row:
    text: str
    # For each head that the row teaches, every fair label, the best first.
    fair: Mapping[str, tuple[str, ...]] = field(hash=False)
    author: str = ""
    before: Before | None = None  # None for a message that was written alone


def training() -> list[Row]:
    rows: list[Row] = []
    for path in model.ROWS:
        lines = map(json.loads, path.read_text(encoding="utf-8").splitlines())
        author = f"{path.parent.name}/{path.stem}"
        for conversation, turns in groupby(lines, key=lambda line: line.get("conversation")):
            alone = (Row(line["text"], _fair(line), author) for line in turns)
            rows += _in_order(alone) if conversation else alone
    return rows


def corrected(rows: Iterable[Row], corrections: Iterable[Mapping[str, str]]) -> list[Row]:
    """Add {"text", "move", "matter"} rows. One replaces any earlier labels of the same text."""
    added = {
        each["text"]: Row(each["text"], {"moves": (each["move"],), "matters": (each["matter"],)})
        for each in corrections
        if each["move"]
    }
    return [*(row for row in rows if row.text not in added), *added.values()]


def _fair(line: Mapping[str, Any]) -> dict[str, tuple[str, ...]]:
    keys = {"moves": "acts", "matters": "topics", "concerns": "concerns"}
    keys |= {"whose": "whose", "birth": "birth"}
    return {head: tuple(line[key] or [""]) for head, key in keys.items() if key in line}


def _in_order(turns: Iterable[Row]) -> Iterator[Row]:
    """Each with what the reader would have noted of the turns before it."""
    act = matter = ""
    raised: list[str] = []
    for turn in turns:
        recent = tuple(filter(None, raised[-_CONCERNS_REMEMBERED:]))
        yield Row(turn.text, turn.fair, turn.author, Before(act, matter, recent))
        asked, about = ACT_OF[turn.fair["moves"][0]], turn.fair["matters"][0]
        raised.append(turn.fair["concerns"][0])
        if asked != "talk":
            act, matter = act if asked == SAME else asked, matter if about == SAME else about
