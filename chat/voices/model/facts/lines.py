"""Lines of a prompt, each with a rank, so that the least useful give way to a small window."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum

from chat.voices.model.budget import tokens_in
from chat.voices.model.references import References


class Rank(IntEnum):
    ESSENTIAL = 0  # sent whatever the room
    ASKED = 1
    RELEVANT = 2
    USEFUL = 3
    BACKGROUND = 4
    RESERVE = 5  # numbered, but sent only in a correction


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    rank: Rank = Rank.RELEVANT
    note: str = ""  # what it means, in English, for the model alone
    is_clause: bool = True  # in her language, and so given a number


@dataclass(frozen=True, slots=True)
class Section:
    heading: str
    lines: Sequence[Line]


def clauses(texts: Iterable[str], rank: Rank = Rank.RELEVANT, note: str = "") -> list[Line]:
    return [Line(text, rank, note) for text in texts]


def remark(text: str, rank: Rank = Rank.ASKED) -> Line:
    return Line(text, rank, is_clause=False)


def quoted(text: str, most: int = 100) -> str:
    """A name or note as one quoted line, so that it cannot pass for a line of ours."""
    return json.dumps(" ".join(text.split())[:most], ensure_ascii=False)


def rendered(sections: Sequence[Section], references: References, tokens: int) -> str:
    """The best lines that fit, in their own order. Numbers do not depend on what was left out."""
    written = {
        (at, place): _written(line, references)
        for at, section in enumerate(sections)
        for place, line in enumerate(section.lines)
    }
    kept: dict[int, list[int]] = {}
    seen: set[str] = set()
    # Later sections are closer to the question, so within a rank they take turns with the first.
    for at, place in sorted(written, key=lambda key: (sections[key[0]].lines[key[1]].rank, key[1])):
        line, text = sections[at].lines[place], written[at, place]
        cost = tokens_in(text) + (0 if at in kept else tokens_in(sections[at].heading))
        is_repeat = at > 0 and line.is_clause and text in seen
        if line.rank is Rank.RESERVE or is_repeat or (line.rank and cost > tokens):
            continue
        tokens -= cost
        kept.setdefault(at, []).append(place)
        seen |= {text} if at > 0 else set()
    blocks = (
        [sections[at].heading, *(written[at, place] for place in sorted(kept[at]))]
        for at in sorted(kept)
    )
    return "\n\n".join("\n".join(filter(None, block)) for block in blocks)


def _written(line: Line, references: References) -> str:
    text = f"{references.to(line.text)} {line.text}" if line.is_clause else line.text
    return f"{text} | {line.note}" if line.note else text
