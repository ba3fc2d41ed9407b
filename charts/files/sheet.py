"""CSV text as spreadsheets save it, cut into rows of named cells."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from django.utils.translation import gettext as _

from charts.births.text import entries
from charts.files.columns import LEFT_OUT, Column, heading_says, known_headings, read_columns
from charts.files.entry import BadFile, text_only
from charts.language.words import word_lists

DELIMITERS = ",;\t|"
MAX_TITLE_LINES = 50
MAX_WRAPS = 8

_BLANK = frozenset(entries(word_lists("headings")["cells"]["blank"]))
_HAS_YEAR = re.compile(r"\d{4}|\d[/.-]\d\d?[/.-]\d")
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
    columns: list[Column]
    rows: list[SheetRow]
    problem: str  # why the columns must be told before the rows can be read

    @property
    def headings(self) -> dict[str, str]:
        """Each meaning's heading, as written."""
        return {each.meaning: each.heading for each in self.columns if each.meaning != LEFT_OUT}


def as_text(cell: str) -> str:
    """Put an apostrophe before what a spreadsheet would run or convert. Import takes it off."""
    return f"'{cell}" if _NOT_PLAIN.match(cell) else cell


def read_sheet(text: str, most_rows: int, chosen: Mapping[str, str]) -> Sheet:
    """It stops one row past `most_rows`. `chosen` is as for `read_columns`."""
    delimiter, line, headings = _heading_row(text) or _first_row(text)
    body = (row for row in _rows(text, delimiter, skip=line) if row[1] != headings)
    rows = list(islice(body, most_rows + 1))
    if not any(headings):
        headings = [""] * max((len(cells) for _line, cells in rows), default=0)
    columns, problem = read_columns(headings, [cells for _line, cells in rows], chosen)
    indexes = {each.meaning: each.index for each in columns if each.meaning != LEFT_OUT}
    common = {
        side: said
        for side, part in (("half", "time"), ("north_south", "lat"), ("east_west", "lon"))
        if part in indexes and (said := heading_says(side, headings[indexes[part]]))
    }
    named = [_named(line, cells, indexes, len(headings), common) for line, cells in rows]
    return Sheet(columns, named, problem)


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


def _opening_rows(text: str) -> Iterator[tuple[str, int, list[str]]]:
    """The first rows, as each delimiter would cut them, with the last line that each takes."""
    lines = list(islice(io.StringIO(text, newline=""), MAX_TITLE_LINES))
    for start in range(len(lines)):
        for delimiter in DELIMITERS:
            # A heading may be wrapped over several lines.
            for end in range(start + 1, min(start + MAX_WRAPS, len(lines)) + 1):
                try:
                    cells = next(_rows("".join(lines[start:end]), delimiter), (0, []))[1]
                except BadFile:
                    continue
                if len(cells) > 1:
                    yield delimiter, end, cells
                break


def _heading_row(text: str) -> tuple[str, int, list[str]] | None:
    """The first row that heads both a name and a date, or else the one with most headings."""
    best, most = None, 1
    for row in _opening_rows(text):
        found = known_headings(row[2])
        if found & {"name", "first_name"} and found & {"date", "year"}:
            return row
        if len(found) > most:
            best, most = row, len(found)
    return best


def _first_row(text: str) -> tuple[str, int, list[str]]:
    """For headings that we don't know, or none: she will say what each column holds."""
    for delimiter, line, cells in _opening_rows(text):
        if len(cells) > 2:
            is_a_person = any(map(_HAS_YEAR.search, cells))
            return (delimiter, line - 1, []) if is_a_person else (delimiter, line, cells)
    raise BadFile(_("No row of headings was found. It needs Name, Date, Time and Place."))


def _named(
    line: int, cells: list[str], columns: dict[str, int], width: int, common: dict[str, str]
) -> SheetRow:
    if width - 1 in (columns.get("place"), columns.get("notes")):
        # The commas of a last column typed by hand, as in "Salem, Tamil Nadu".
        cells = [*cells[: width - 1], ", ".join(filter(None, cells[width - 1 :]))]
    named = dict(common)
    for column, index in columns.items():
        cell = cells[index] if index < len(cells) else ""
        if cell.startswith("'") and _NOT_PLAIN.match(cell):
            cell = cell[1:]
        if cell and (column in _FREE_TEXT or cell.lower() not in _BLANK):
            named[column] = cell
    return SheetRow(line, named, ", ".join(filter(None, cells[width:])))
