"""Tables: each cell is read as a small sentence made of its row's subject and its column."""

import re
from collections.abc import Iterator
from dataclasses import replace

from guardrails.claims.parsing.phrase import NOTHING, Phrase, every, first
from guardrails.claims.reading.context import Context

_RULE = re.compile(r"[\s|:+=–—-]*")
_VALUES = ("sign", "nakshatra", "number", "ordinal", "house", "date", "month")
_SUBJECTS = ("graha", "lagna", "koota", "yoga", "dosha", "house_lord")
_HOUSES = frozenset(map(str, range(1, 13)))
_IDLE = ("open", "close", "slash", "stop", "if", "link", "matters", "and", "forms")
_COLON = Phrase("colon", ":")
# A cell with more plain words than this is prose, and stands on its own.
_LONGEST_VALUE = 3


def is_row(text: str) -> bool:
    return text.lstrip().startswith("|") or (text.count("|") >= 2 and ":" not in text)


def cell_sentences(text: str, words: list[Phrase], context: Context) -> list[list[Phrase]]:
    """The sentences of a row. A header gives none, and is kept for the rows under it."""
    if _RULE.fullmatch(text):
        return []
    cells = _cells(text, words)
    if context.columns is None:
        context.columns = ()
        if not every(words, *_VALUES):
            context.columns = tuple(tuple(map(_unwritten, cell)) for cell in cells)
            return []
    columns = [*context.columns, *[()] * len(cells)]
    return list(_sentences([(list(h), c) for h, c in zip(columns, cells, strict=False) if c]))


def _cells(text: str, words: list[Phrase]) -> list[list[Phrase]]:
    cells: list[list[Phrase]] = [[]]
    for word in words:
        if word.kind == "bar":
            cells.append([])
        elif word.kind != "dash" or cells[-1]:
            cells[-1].append(word)
    return cells[1:] if text.lstrip().startswith("|") else cells


def _unwritten(word: Phrase) -> Phrase:
    return replace(word, start=0, end=0)


def _sentences(row: list[tuple[list[Phrase], list[Phrase]]]) -> Iterator[list[Phrase]]:
    if not row:
        return
    named = [at for at, (header, cell) in enumerate(row) if _is_subject(header, cell)]
    at = named[0] if named and not every([*row[0][0], *row[0][1]], "house_word", "house") else 0
    subject = _subject(*row[at])
    if len(row) == 1 or (len(subject) > 2 and not every(subject, "dasha", "period_word")):
        yield subject
    for place, (header, cell) in enumerate(row):
        if place == at:
            continue
        if len(every(cell, "word")) > _LONGEST_VALUE:
            yield cell
        else:
            yield _joined(subject, header, cell)


def _is_subject(header: list[Phrase], cell: list[Phrase]) -> bool:
    is_other = every(header, "lord", "aspect", "conjunct", "with") or len(every(cell, "word")) > 1
    return bool(every(cell, *_SUBJECTS)) and not is_other


def _subject(header: list[Phrase], cell: list[Phrase]) -> list[Phrase]:
    label = first(header, "dasha", "period_word")
    if label is not NOTHING and not every(cell, "dasha", "period_word"):
        return [*cell, label]
    if every(header, "house_word") and cell[0].kind in ("number", "ordinal") and len(cell) == 1:
        return [replace(cell[0], kind="house")] if cell[0].key in _HOUSES else cell
    return [*every(header, "scope", "varga", "moving"), *cell]


def _joined(subject: list[Phrase], header: list[Phrase], cell: list[Phrase]) -> list[Phrase]:
    holder = first(header, "you", "person")
    owner = holder.key or next((word.owner for word in header if word.owner), "")
    if owner:
        subject = [replace(word, owner=owner) for word in subject]
    label = [word for word in header if word.kind not in ("word", "you", "person", "planet_word")]
    label = [word for word in label if word.kind not in _IDLE]
    is_count = cell[0].kind in ("number", "ordinal") and len(cell) == 1
    if is_count and cell[0].key in _HOUSES and every(label, "from", "from_post"):
        counted = [word for word in label if word.kind != "house_word"]
        return [*subject, _COLON, replace(cell[0], kind="house"), *counted]
    houses = [replace(word, kind="ordinal") if word.kind == "number" else word for word in cell]
    if every(label, "aspect", "conjunct", "with", "rules", "ruled_by"):
        return [*subject, *label, *houses]
    if every(label, "lord") and every(cell, "graha"):
        return [*subject, Phrase("ruled_by"), *cell]
    if every(label, "lord") and every(subject, "graha"):
        return [*subject, Phrase("rules"), *houses]
    if cell[0].kind in ("yes", "neg", "neg_post"):
        label = every(label, "state", "dignity", "dosha", "yoga")
    if every(label, "dasha") and every(cell, "graha"):
        return [*subject, *cell, first(label, "dasha")]
    return [*subject, *label, _COLON, *cell]
