"""From the rows of a sheet to people, and from profiles back to rows."""

import csv
import datetime as dt
import io
from collections.abc import Mapping, Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from astroagent.accounts.models import User
from charts.batch import BadRow
from charts.births.dates import take_dates
from charts.births.draft import Choice
from charts.births.scan import Scan
from charts.births.times import take_clock, take_offset, take_times
from charts.files.archive import CSV_COLUMNS, options_of, profiles_json, read_archived
from charts.files.entry import Entry, source_key
from charts.files.sheet import SheetRow, as_text
from charts.files.when import (
    Habits,
    clock_beside,
    has_date,
    is_against_heading,
    read_date,
    read_time,
)
from charts.files.where import ADDRESS, CLOCK, POINT, read_clock, read_where
from charts.jyotish.birth import InvalidBirth
from charts.wording import words

_NAME_PARTS = ("first_name", "middle_name", "last_name")
# The cells that a question is about.
_CELLS = {
    "name": ("name", *_NAME_PARTS),
    "date": ("date", "day", "month", "year"),
    "time": ("time", "hour", "minute", "second", "half", *CLOCK),
    "place": (*ADDRESS, *POINT),
}


def read_row(
    file: str, row: SheetRow, habits: Habits, today: dt.date, answers: Sequence[int | str] = ()
) -> Entry:
    """`answers` are hers, in the order asked: the number of a choice, or what she typed."""
    key = source_key(*(row.cells.get(part, "") for parts in _CELLS.values() for part in parts))
    entry = _entry(file, row, habits, today)
    chosen: set[str] = set()
    for answer in answers:
        if isinstance(answer, int):
            chosen.update(choice.label for choice in entry.choices[answer : answer + 1])
            entry = entry.answered(answer, today)
        elif entry.about in _CELLS and entry.status != "ok":
            cells, habits = _typed_over(row.cells, habits, entry.about, answer)
            row = replace(row, cells=cells)
            entry = _chosen_again(_entry(file, row, habits, today), chosen, today)
    if entry.status == "ok" or entry.about not in _CELLS:
        return replace(entry, source_key=key)
    shown = [row.cells[part] for part in _CELLS[entry.about] if part in row.cells]
    if not shown and entry.about in ("date", "time"):  # one cell may hold both
        shown = [row.cells[part] for part in ("date", "time") if part in row.cells]
    return replace(entry, source_key=key, cell=", ".join(shown), takes_typing=True)


def read_exported(file: str, row: SheetRow) -> Entry | None:
    """A row just as `write_rows` wrote it, which comes back exactly and unasked."""
    cells = row.cells
    if row.overflow or not cells.get("offset", "").startswith("UTC"):
        return None
    birth = {**cells, "utc_offset": cells["offset"].removeprefix("UTC")}
    entry = read_archived(file, {**cells, "birth": birth, "options": cells})
    return replace(entry, line=row.line) if entry.birth else None


def _typed_over(
    cells: Mapping[str, str], habits: Habits, about: str, typed: str
) -> tuple[dict[str, str], Habits]:
    """What she types is read alone, and not by the habits of the column."""
    gone = set(_CELLS[about])
    if about == "date":
        habits = replace(habits, is_order_stated=False, is_half_converted=False)
        if not habits.has_time_column and (times := take_times(_undated(cells.get("date", "")))):
            cells = {**cells, "time": cells["date"][cells["date"].find(times[0].typed) :]}
            habits = replace(habits, has_time_column=True)
    if about == "time":
        scan = Scan(typed)
        names_a_clock = bool(take_offset(scan) or take_clock(scan)) or typed[0] in "+-"
        if names_a_clock and (typed[0] in "+-" or not take_times(scan)):
            about, gone, habits = "offset", set(CLOCK), replace(habits, clock="")
        else:
            gone -= set() if names_a_clock else set(CLOCK)
            # The time in a cell that holds both has just been replaced.
            both = cells.get("date") or cells.get("time", "")
            if dates := take_dates(Scan(both)):
                cells = {**cells, "date": dates[0].typed}
            habits = replace(habits, has_time_column=True, has_am_or_pm=True, serial_times=False)
    return {part: cell for part, cell in cells.items() if part not in gone} | {about: typed}, habits


def _undated(text: str) -> Scan:
    scan = Scan(text)
    take_dates(scan)
    return scan


def _chosen_again(entry: Entry, labels: set[str], today: dt.date) -> Entry:
    for _question in labels:
        again = (n for n, choice in enumerate(entry.choices) if choice.label in labels)
        entry = entry.answered(next(again, len(entry.choices)), today)
    return entry


def write_rows(user: User) -> str:
    # The byte-order mark is what makes Excel read Devanagari.
    out = io.StringIO()
    out.write("\ufeff")
    writer = csv.DictWriter(out, CSV_COLUMNS, quoting=csv.QUOTE_ALL)
    writer.writeheader()
    for profile in profiles_json(user):
        birth = profile["birth"]
        texts = {"name": profile["name"], "notes": profile["notes"], "place": birth["place"]}
        texts["utc_offset"] = f"UTC{birth['utc_offset']}"  # a bare +05:30 would be a formula
        writer.writerow(birth | profile["options"] | {k: as_text(v) for k, v in texts.items()})
    return out.getvalue()


def _entry(file: str, row: SheetRow, habits: Habits, today: dt.date) -> Entry:
    cells = row.cells
    parts = [cells.get(part, "") for part in _NAME_PARTS]
    name = cells.get("name", "")
    if parts[0] or parts[2] not in name:  # "Name" beside "Surname" is the first name
        name = " ".join([parts[0] or name, *parts[1:]])
    entry = Entry(file, row.line, name, notes=cells.get("notes", ""))
    if row.overflow:
        message = _(
            "“%(text)s” stands past the last heading. Put quotes around a cell with commas."
        )
        return entry.refused("row", message % {"text": row.overflow[:40]})
    if (named := entry.fit_to_save()).about == "name" and named.message:
        return named
    if not has_date(cells):
        return entry.refused("date", _("The date of birth is missing."), "incomplete")
    try:
        draft, assumed = read_time(cells, habits, read_date(cells, habits, today))
        draft = read_clock(cells, clock_beside(cells, habits), read_where(cells, draft))
        entry = replace(entry, options=options_of(cells), assumed=tuple(assumed))
    except (BadRow, InvalidBirth) as error:
        return entry.refused(error.about, str(error))
    if draft.order_unclear:
        one, other = map(words().date, draft.date_options)
        message = _("“%(text)s” could be %(one)s or %(other)s.")
        message %= {"text": cells.get("date") or cells.get("time"), "one": one, "other": other}
        return replace(entry.refused("date", message, "ambiguous"), needs_order=True)
    if draft.date and is_against_heading(cells, habits):
        message = _("This date is not in the order that its heading gives. Which date is it?")
        choice = Choice(words().date(draft.date), draft)
        return replace(entry.refused("date", message, "ambiguous"), choices=(choice,))
    return entry.settled(draft, today)
