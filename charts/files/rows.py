"""From the rows of a sheet to people, and from profiles back to rows."""

import csv
import datetime as dt
import io
from dataclasses import replace

from django.utils.translation import gettext as _

from astroagent.accounts.models import User
from charts.batch import BadRow
from charts.files.archive import options_of, profiles_json
from charts.files.entry import Entry
from charts.files.sheet import Sheet, SheetRow, as_text
from charts.files.when import Habits, habits_of, read_date, read_time
from charts.files.where import read_clock, read_where
from charts.jyotish.birth import InvalidBirth
from charts.wording import words

_EXPORTED = (
    "name date time place lat lon utc_offset zone ayanamsa node dasha_year notes karakas bindus"
)
_NAME_PARTS = ("first_name", "middle_name", "last_name")


def read_rows(file: str, sheet: Sheet, today: dt.date, day_first: bool | None) -> list[Entry]:
    """`day_first` is the answer for a sheet that does not settle the order itself."""
    habits = habits_of(sheet)
    if habits.day_first is None:
        habits = replace(habits, day_first=day_first)
    return [_entry(file, row, habits, today) for row in sheet.rows]


def write_rows(user: User) -> str:
    # The byte-order mark is what makes Excel read Devanagari.
    out = io.StringIO()
    out.write("\ufeff")
    writer = csv.DictWriter(out, _EXPORTED.split(), quoting=csv.QUOTE_ALL)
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
    if not cells.keys() & {"date", "year"}:
        return entry.refused("date", _("The date of birth is missing."), "incomplete")
    try:
        draft, assumed = read_time(cells, habits, read_date(cells, habits, today))
        draft = read_clock(cells, read_where(cells, draft))
        entry = replace(entry, options=options_of(cells), assumed=tuple(assumed))
    except (BadRow, InvalidBirth) as error:
        return entry.refused(error.about, str(error))
    if draft.order_unclear:
        one, other = map(words().date, draft.date_options)
        message = _("“%(text)s” could be %(one)s or %(other)s.")
        message %= {"text": cells["date"], "one": one, "other": other}
        return replace(entry.refused("date", message, "ambiguous"), needs_order=True)
    return entry.settled(draft, today)
