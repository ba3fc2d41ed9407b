"""What each column of a sheet holds: by its heading, by its cells, or as she says."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from charts.births.scan import USED, Scan
from charts.births.text import LETTER, any_of, entries, meanings, name_key, pattern
from charts.births.times import take_clock, take_offset
from charts.language.spelling import plain
from charts.language.words import either, word_lists

MAX_COLUMNS = 200
LEFT_OUT = "none"
MEANINGS = {
    "name": gettext_lazy("Name"),
    "first_name": gettext_lazy("First name"),
    "middle_name": gettext_lazy("Middle name"),
    "last_name": gettext_lazy("Last name"),
    "date": gettext_lazy("Date of birth"),
    "day": gettext_lazy("Day of the month"),
    "month": gettext_lazy("Month of birth"),
    "year": gettext_lazy("Year of birth"),
    "time": gettext_lazy("Time of birth"),
    "hour": gettext_lazy("Hours"),
    "minute": gettext_lazy("Minutes"),
    "second": gettext_lazy("Seconds"),
    "half": gettext_lazy("am or pm"),
    "place": gettext_lazy("Place of birth"),
    "district": gettext_lazy("District"),
    "state": gettext_lazy("State or province"),
    "country": gettext_lazy("Country of birth"),
    "pin": gettext_lazy("PIN code"),
    "lat": gettext_lazy("Latitude in degrees"),
    "north_south": gettext_lazy("North or south"),
    "lon": gettext_lazy("Longitude in degrees"),
    "east_west": gettext_lazy("East or west"),
    "point": gettext_lazy("Both coordinates"),
    "offset": gettext_lazy("Offset from UTC"),
    "zone": gettext_lazy("Time zone"),
    "dst": gettext_lazy("Summer time (DST)"),
    "notes": gettext_lazy("Notes"),
    "ayanamsa": gettext_lazy("Ayanamsa"),
    "node": gettext_lazy("Rahu and Ketu"),
    "dasha_year": gettext_lazy("Dasha year"),
    "karakas": gettext_lazy("Jaimini karakas"),
    "bindus": gettext_lazy("Ashtakavarga"),
    LEFT_OUT: gettext_lazy("Leave it out"),
}

_DATA = word_lists("headings")
_BIRTH, _NOISE = frozenset(entries(_DATA["birth"])), frozenset(entries(_DATA["noise"]))
_HEADINGS = {
    name_key(heading): (column, rank)
    for column, listing in _DATA["columns"].items()
    for rank, heading in enumerate(entries(listing))
}
_OF_BIRTH = re.compile(rf"[dtp]ob$|{either(entries(_DATA['birth_prefix']))}")
_ASIDE = re.compile(r"\(.*?\)|\[.*?\]|\b[dm]{2}[./-][dm]{2}[./-]y{2,4}\b|\bhh:mm(?::ss)?\b")
_WORD = re.compile(f"[0-9{LETTER}]+")
_UNIVERSAL = pattern(any_of(entries(_DATA["universal_time"])))
_OTHER_SCALE = pattern(any_of(entries(_DATA["other_scale"])))
_MOVES_TIME = pattern(any_of(entries(_DATA["moves_time"])))
_CLOCK_TIME = pattern(r"\d\d?:\d\d(?::\d\d)? ?(?:[ap]m)?|\d\d?(?:\.\d\d)? ?[ap]\.?m\.?")
_WHOLE, _MINUTES = re.compile(r"-?\d+"), re.compile(r"[0-5]?\d")
_TOLD_BY_CELLS = {
    "half": pattern(rf"[ap]\.?m\.?|{any_of(meanings('day_parts'))}"),
    "north_south": pattern("[ns]|north|south"),
    "east_west": pattern("[ew]|east|west"),
}
# Letters that mean what the column before them suggests: "H, M, S" or "DD, MM, YYYY, HH, MM".
_AFTER = {("hour", "m"): "minute", ("hour", "mm"): "minute", ("minute", "s"): "second"}
_WHEN = ("date", "time", "hour")

_Claim = tuple[bool, int]  # the lower, the better


@dataclass(frozen=True, slots=True)
class Column:
    index: int
    heading: str  # as written
    sample: str
    meaning: str = LEFT_OUT
    is_chosen: bool = False  # by her


def known_headings(cells: Sequence[str]) -> set[str]:
    return {found[0] for cell in cells[:MAX_COLUMNS] if (found := _meaning(cell))}


def heading_clock(heading: str) -> str:
    """The clock that a heading names for its whole column, as "Time (UTC)" does."""
    return _without_clock(heading)[1]


def heading_says(meaning: str, heading: str) -> str:
    """The "PM" of "Time (PM)" or the "W" of "Long (W)", which hold for each of its cells."""
    asides = (aside.strip("()[] ") for aside in _ASIDE.findall(plain(heading[:100])))
    return next(filter(_TOLD_BY_CELLS[meaning].fullmatch, asides), "")


def read_columns(
    headings: Sequence[str], rows: Sequence[Sequence[str]], chosen: Mapping[str, str]
) -> tuple[list[Column], str]:
    """The columns, and why the sheet cannot be read by them, if it cannot.

    `chosen` gives her own meanings, each under its column's number (from 1) or heading.
    """
    by_key = {name_key(key): meaning for key, meaning in chosen.items() if meaning in MEANINGS}
    columns: list[Column] = []
    claims: dict[int, _Claim] = {}
    for index, heading in enumerate(headings[:MAX_COLUMNS]):
        cells = [row[index] for row in rows if index < len(row) and row[index]]
        column = Column(index, heading, cells[0][:40] if cells else "")
        after = _AFTER.get((columns[-1].meaning if columns else "", name_key(heading)))
        if meaning := by_key.get(str(index + 1)) or by_key.get(name_key(heading)):
            column, claims[index] = replace(column, meaning=meaning, is_chosen=True), (False, -1)
        elif found := (after, (True, 0)) if after else _meaning(heading) or _by_cells(cells):
            column, claims[index] = replace(column, meaning=found[0]), found[1]
        columns.append(column)
    columns, tie = _one_for_each_meaning(columns, claims)
    return columns, tie or _lacking(columns) or _overlooked(columns, rows, claims)


def _without_clock(heading: str) -> tuple[str, str]:
    scan = Scan(_UNIVERSAL.sub("UTC", heading[:100].replace("_", " ")))
    clock = take_offset(scan) or take_clock(scan)
    return scan.text.replace(USED, " "), clock


def _meaning(heading: str) -> tuple[str, _Claim] | None:
    if found := _by_words(heading):
        return None if found[0] in _WHEN and _OTHER_SCALE.search(plain(heading)) else found
    rest, clock = _without_clock(heading)
    if clock and (found := _by_words(rest)) and found[0] in _WHEN:
        return found
    # A form in two languages, or with a hint: "Name / Naam", "Time of birth - e.g. 9:30 am".
    first, *others = re.split(r" ?/ | - |\n|[:?] ", heading[:100])
    return _meaning(first) if others and not _OTHER_SCALE.search(plain(heading)) else None


def _by_words(heading: str) -> tuple[str, _Claim] | None:
    words = _WORD.findall(_ASIDE.sub(" ", plain(heading[:100]).lower().replace("_", " ")))
    words = words[1:] if len(words) > 1 and words[0].isdigit() else words  # a numbered question
    whole = "".join(words)
    is_of_birth = bool(_BIRTH.intersection(words) or _OF_BIRTH.match(whole))
    bare = "".join(word for word in words if word not in _BIRTH | _NOISE)
    plainer = "".join(word for word in words if word not in _NOISE)
    found = _HEADINGS.get(bare or plainer) or _HEADINGS.get(whole)
    return (found[0], (not is_of_birth, found[1])) if found else None


def _by_cells(cells: list[str]) -> tuple[str, _Claim] | None:
    for meaning, rule in _TOLD_BY_CELLS.items():
        if cells and all(rule.fullmatch(plain(cell[:20])) for cell in cells):
            return meaning, (True, 100)
    return None


def _one_for_each_meaning(
    columns: list[Column], claims: dict[int, _Claim]
) -> tuple[list[Column], str]:
    rivals: dict[str, list[Column]] = {}
    for column in sorted(columns, key=lambda each: claims.get(each.index, (True, 0))):
        if column.meaning != LEFT_OUT:
            rivals.setdefault(column.meaning, []).append(column)
    tie = ""
    for first, *others in rivals.values():
        if others and claims[others[0].index] == claims[first.index]:
            message = _("“%(one)s” and “%(other)s” head the same thing.")
            tie = message % {"one": first.heading, "other": others[0].heading}
    best = {meaning: found[0] for meaning, found in rivals.items()}
    if len(rivals.get("place", ())) > 1:
        # Beside "Birthplace" and "City", a plain "State" is where the person lives now.
        for part in best.keys() & {"district", "state", "country", "pin"}:
            if claims[best[part].index][0] > claims[best["place"].index][0]:
                del best[part]
    if (
        "pin" in best
        and "place" in best
        and claims[best["pin"].index][0] > claims[best["place"].index][0]
    ):
        del best["pin"]  # that of her address
    for side, angle in (("north_south", "lat"), ("east_west", "lon")):
        if angle not in best:
            best.pop(side, None)
    return [c if c in best.values() else replace(c, meaning=LEFT_OUT) for c in columns], tie


def _lacking(columns: list[Column]) -> str:
    found = {column.meaning for column in columns}
    if not found & {"name", "first_name"}:
        return _("No column is headed Name.")
    has_dated_times = any(c.meaning == "time" and len(c.sample) > 11 for c in columns)
    if not found & {"date", "year"} and not has_dated_times:
        return _("No column is headed Date of birth.")
    if not found & {"place", "district", "lat", "point", "pin"}:
        return _("No column is headed Place, or Latitude and Longitude.")
    return ""


def _overlooked(
    columns: list[Column], rows: Sequence[Sequence[str]], claims: dict[int, _Claim]
) -> str:
    """A column that may bear on the moment of birth is never left out unasked."""
    found = {column.meaning for column in columns}
    for column in columns:
        if column.index in claims or not column.sample:
            continue
        cells = [row[column.index] for row in rows if column.index < len(row)]
        heading = column.heading[:40] or column.sample
        if not found & {"time", "hour"} and any(map(_CLOCK_TIME.fullmatch, cells)):
            return _("“%(heading)s” may hold the times of birth.") % {"heading": heading}
        words = plain(column.heading[:100]).replace("_", " ")
        # The minutes of a whole number of hours or degrees.
        before = columns[max(column.index - 1, 0)]
        is_whole = before.meaning in ("hour", "lat", "lon") and _WHOLE.fullmatch(before.sample)
        is_part = is_whole and all(_MINUTES.fullmatch(cell) for cell in cells if cell)
        is_time = not found & {"time", "hour"} and known_headings(words.split()) & {"time", "hour"}
        if is_part or is_time or _MOVES_TIME.search(words):
            return _("“%(heading)s” may change the time or the place.") % {"heading": heading}
    return ""
