"""JSON Lines in and out, for every command that takes --batch."""

import codecs
import datetime as dt
import json
import sys
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, OutputWrapper

from charts.births.clocks import zone_names
from charts.jyotish.birth import FIRST_YEAR, LAST_YEAR, Birth, InvalidBirth, format_offset

Row = Mapping[str, Any]
MAX_QUESTION = 4_000
MAX_REPLY = 20_000
MAX_LINE_BYTES = 4_000_000


class BadRow(ValueError):
    """`about` names the key at fault."""

    def __init__(self, about: str, message: str) -> None:
        super().__init__(message)
        self.about = about


def write_json(out: OutputWrapper, value: Row) -> None:
    if hasattr(out, "reconfigure"):  # a lone surrogate can arrive in JSON, and leaves escaped
        out.reconfigure(encoding="utf-8", errors="backslashreplace")
    out.write(json.dumps(value, ensure_ascii=False))
    out.flush()


def run_batch(file: str, out: OutputWrapper, answer: Callable[[Row], Row]) -> None:
    """Write one line for each row. A bad row is reported and the batch goes on."""
    for line in _lines(file):
        row: Row = {}
        try:
            row = _parse(line)
            result = answer(row)
        except (BadRow, InvalidBirth) as error:
            result = {"status": "invalid", "about": error.about, "message": str(error)}
        write_json(out, {"id": row.get("id"), **result})


def text_of(row: Row, key: str = "text", limit: int = MAX_QUESTION) -> str:
    text = row.get(key)
    if not isinstance(text, str) or not text.strip():
        raise BadRow(key, f'"{key}" must hold some text.')
    if len(text) > limit:
        raise BadRow(key, f'"{key}" has {len(text):,} characters; the limit is {limit:,}.')
    return text.encode(errors="replace").decode()


def number_of(row: Row, key: str, about: str) -> float:
    try:
        if not isinstance(row[key], bool):
            return float(row[key])
    except (KeyError, TypeError, ValueError, OverflowError):
        pass
    raise BadRow(about, f'"{key}" must be a number.')


def birth_of(row: Row, key: str = "birth") -> Birth | None:
    """Read {"date", "time", "lat", "lon", "utc_offset"}; None where the key is absent."""
    if (given := row.get(key)) is None:
        return None
    if not isinstance(given, dict):
        raise BadRow(key, f'"{key}" must be an object with date, time, lat, lon and utc_offset.')
    try:
        date = dt.date.fromisoformat(given["date"])
    except (KeyError, TypeError, ValueError):
        raise BadRow("date", '"date" must be a real date, written YYYY-MM-DD.') from None
    try:
        time = None if given.get("time") is None else dt.time.fromisoformat(given["time"])
    except (TypeError, ValueError):
        raise BadRow("time", '"time" must be HH:MM or HH:MM:SS, or null if unknown.') from None
    if time and time.tzinfo:
        raise BadRow("time", '"time" is the local clock time; put its offset in "utc_offset".')
    try:
        offset = dt.datetime.strptime(given["utc_offset"], "%z").utcoffset() or dt.timedelta()
    except (KeyError, TypeError, ValueError):
        raise BadRow("time", '"utc_offset" must be written like +05:30.') from None
    lat, lon = number_of(given, "lat", "place"), number_of(given, "lon", "place")
    place, zone = (str(given.get(name) or "")[:200] for name in ("place", "zone"))
    return Birth(date, time, lat, lon, offset, place, zone if zone in zone_names() else "")


def birth_json(birth: Birth) -> dict[str, Any]:
    """The reverse of `birth_of`."""
    return {
        "date": birth.date.isoformat(),
        "time": None if birth.time is None else birth.time.isoformat("seconds"),
        "lat": birth.lat,
        "lon": birth.lon,
        "utc_offset": format_offset(birth.utc_offset),
        "place": birth.place,
    }


def instant_of(row: Row, default: dt.datetime, key: str = "at") -> dt.datetime:
    if row.get(key) is None:
        return default
    try:
        instant = dt.datetime.fromisoformat(row[key])
    except (TypeError, ValueError):
        raise BadRow(key, f'"{key}" must be an ISO 8601 instant.') from None
    if not FIRST_YEAR <= instant.year <= LAST_YEAR:
        raise BadRow(key, f'"{key}" must be in the years {FIRST_YEAR} to {LAST_YEAR}.')
    return instant if instant.tzinfo else instant.replace(tzinfo=dt.UTC)


def zone_of(row: Row) -> str:
    if (name := row.get("zone")) is None:
        return ""
    if not isinstance(name, str) or name not in zone_names():
        raise BadRow("zone", '"zone" must be an IANA time zone, such as Asia/Kolkata.')
    return name


def _lines(file: str) -> Iterator[bytes]:
    try:
        source = sys.stdin.buffer if file == "-" else Path(file).open("rb")  # noqa: SIM115
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
    with source:
        while line := source.readline(MAX_LINE_BYTES + 1):
            rest = line
            while len(rest) > MAX_LINE_BYTES and not rest.endswith(b"\n"):
                rest = source.readline(MAX_LINE_BYTES + 1)  # skipped, never held in memory
            if line.removeprefix(codecs.BOM_UTF8).strip():
                yield line


def _parse(line: bytes) -> Row:
    if len(line) > MAX_LINE_BYTES:
        raise BadRow("row", f"A line can hold at most {MAX_LINE_BYTES:,} bytes.")
    try:
        # NaN stays a string, so that an id written back is still JSON.
        row = json.loads(line, parse_constant=str)
    except (ValueError, RecursionError):
        raise BadRow("row", "This line is not JSON in UTF-8.") from None
    if not isinstance(row, dict):
        raise BadRow("row", "Each line must be a JSON object.")
    return row
