"""A CSV file as spreadsheets save it, cut into rows of named cells."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from django.utils.translation import gettext as _

from charts.births.text import LETTER, entries, name_key
from charts.files.entry import BadFile, text_only
from charts.language.spelling import plain
from charts.language.words import either, word_lists

DELIMITERS = ",;\t|"
MAX_TITLE_LINES = 50
MAX_COLUMNS = 200

_DATA = word_lists("headings")
_BIRTH, _NOISE = frozenset(entries(_DATA["birth"])), frozenset(entries(_DATA["noise"]))
_BLANK = frozenset(entries(_DATA["cells"]["blank"]))
_HEADINGS = {
    name_key(heading): (column, rank)
    for column, listing in _DATA["columns"].items()
    for rank, heading in enumerate(entries(listing))
}
_OF_BIRTH = re.compile(rf"[dtp]ob$|{either(entries(_DATA['birth_prefix']))}")
_ASIDE = re.compile(r"\(.*?\)|\[.*?\]|\b[dm]{2}[./-][dm]{2}[./-]y{2,4}\b|\bhh:mm(?::ss)?\b")
_WORD = re.compile(f"[0-9{LETTER}]+")
_CLOCK_TIME = re.compile(r"\d\d?:\d\d(?::\d\d)? ?(?:[ap]m)?", re.IGNORECASE)
# What a spreadsheet would take for a formula, a number or a date, behind any apostrophes.
_NOT_PLAIN = re.compile(r"'*\s*[-+=@\d－＋＝＠]")
_FREE_TEXT = ("name", "first_name", "middle_name", "last_name", "notes")


@dataclass(frozen=True, slots=True)
class SheetRow:
    line: int
    cells: dict[str, str]  # by column; blank ones are left out
    overflow: str  # whatever stands past the last heading


@dataclass(frozen=True, slots=True)
class Sheet:
    headings: dict[str, str]  # each column's heading, as written
    rows: list[SheetRow]


def as_text(cell: str) -> str:
    """Put an apostrophe before what a spreadsheet would run or convert. Import takes it off."""
    return f"'{cell}" if _NOT_PLAIN.match(cell) else cell


def read_sheet(text: str, most_rows: int) -> Sheet:
    """It stops one row past `most_rows`."""
    delimiter, line, headings = _heading_row(text)
    columns = _columns(headings)
    body = (row for row in _rows(text, delimiter, skip=line) if row[1] != headings)
    rows = list(islice(body, most_rows + 1))
    if not columns.keys() & {"time", "hour"}:
        _refuse_stray_times(headings, [cells for _line, cells in rows], columns)
    width = max(index for index, heading in enumerate(headings) if heading) + 1
    return Sheet(
        {column: headings[index] for column, index in columns.items()},
        [_named(line, cells, columns, width) for line, cells in rows],
    )


def _rows(text: str, delimiter: str, skip: int = 0) -> Iterator[tuple[int, list[str]]]:
    """Each row that holds anything, with the line on which it starts."""
    # A quotation mark that is never closed would swallow the rest of the file, this end with it.
    source = io.StringIO(f"{text_only(text)}\n\0", newline="")
    reader = csv.reader(islice(source, skip, None), delimiter=delimiter, skipinitialspace=True)
    line = skip + 1
    try:
        for row in reader:
            if row != ["\0"] and any("\0" in cell for cell in row):
                raise csv.Error
            cells = [cell.strip() for cell in row]
            while cells and cells[-1] in ("", "\0"):
                cells.pop()
            if cells:
                yield line, cells
            line = skip + reader.line_num + 1
    except csv.Error:
        message = _("Line %(line)d has a quotation mark that is never closed, or a huge cell.")
        raise BadFile(message % {"line": line}) from None


def _heading_row(text: str) -> tuple[str, int, list[str]]:
    """The delimiter, line and cells of the first row that heads both a name and a date."""
    for number, line in enumerate(islice(io.StringIO(text, newline=""), MAX_TITLE_LINES), 1):
        for delimiter in DELIMITERS:
            try:
                cells = next(_rows(line, delimiter), (0, []))[1]
            except BadFile:
                continue
            found = {meaning[0] for cell in cells[:MAX_COLUMNS] if (meaning := _meaning(cell))}
            if found & {"name", "first_name"} and ("date" in found or "year" in found):
                return delimiter, number, cells
    raise BadFile(_("No row of headings was found. It needs Name, Date, Time and Place."))


def _meaning(heading: str) -> tuple[str, tuple[bool, int]] | None:
    """A heading's column, and its claim to it: the lower the better."""
    words = _WORD.findall(_ASIDE.sub(" ", plain(heading[:100]).lower().replace("_", " ")))
    whole = "".join(words)
    is_of_birth = bool(_BIRTH.intersection(words) or _OF_BIRTH.match(whole))
    bare = "".join(word for word in words if word not in _BIRTH | _NOISE)
    found = _HEADINGS.get(bare or whole) or _HEADINGS.get(whole)
    return (found[0], (not is_of_birth, found[1])) if found else None


def _columns(headings: list[str]) -> dict[str, int]:
    claims: dict[str, list[tuple[tuple[bool, int], int]]] = {}
    for index, heading in enumerate(headings[:MAX_COLUMNS]):
        if meaning := _meaning(heading):
            claims.setdefault(meaning[0], []).append((meaning[1], index))
    columns = {}
    for column, rivals in claims.items():
        (claim, index), *others = sorted(rivals)
        if others and others[0][0] == claim:
            message = _("“%(one)s” and “%(other)s” head the same thing. Please rename one.")
            raise BadFile(message % {"one": headings[index], "other": headings[others[0][1]]})
        columns[column] = index
    if len(claims.get("place", ())) > 1:
        # Beside "Birthplace" and "City", a plain "State" is where the person lives now.
        for part in ("district", "state", "country"):
            if part in claims and min(claims[part])[0][0] > min(claims["place"])[0][0]:
                del columns[part]
    if not columns.keys() & {"place", "district", "lat", "point"}:
        raise BadFile(_("No column is headed Place, or Latitude and Longitude."))
    return columns


def _refuse_stray_times(
    headings: list[str], rows: list[list[str]], columns: dict[str, int]
) -> None:
    """Times under a heading that we don't know would otherwise all pass as "not known"."""
    for cells in rows:
        for index, (heading, cell) in enumerate(zip(headings, cells, strict=False)):
            if index not in columns.values() and _CLOCK_TIME.fullmatch(cell):
                message = _("If “%(heading)s” holds the times of birth, please head it Time.")
                raise BadFile(message % {"heading": heading[:40]})


def _named(line: int, cells: list[str], columns: dict[str, int], width: int) -> SheetRow:
    if width - 1 in (columns.get("place"), columns.get("notes")):
        # The commas of a last column typed by hand, as in "Salem, Tamil Nadu".
        cells = [*cells[: width - 1], ", ".join(filter(None, cells[width - 1 :]))]
    named = {}
    for column, index in columns.items():
        cell = cells[index] if index < len(cells) else ""
        if cell.startswith("'") and _NOT_PLAIN.match(cell):
            cell = cell[1:]
        if cell and (column in _FREE_TEXT or cell.lower() not in _BLANK):
            named[column] = cell
    return SheetRow(line, named, ", ".join(filter(None, cells[width:])))
