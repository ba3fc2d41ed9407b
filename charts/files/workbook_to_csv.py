"""Run by `workbook.py`: a workbook on standard input, its sheets as JSON on standard output.

It exits with 1 for a workbook that cannot be read, and otherwise fails for one that is too large.
"""

import csv
import datetime as dt
import io
import json
import sys

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

TOO_LARGE = 2
_BASE_MEMORY = 200_000_000


def main(most_bytes: int) -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (_BASE_MEMORY + 4 * most_bytes,) * 2)
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    sheets, room = {}, most_bytes
    for sheet in book.sheets_metadata:
        if sheet.typ != SheetTypeEnum.WorkSheet or sheet.visible != SheetVisibleEnum.Visible:
            continue
        out, cells = io.StringIO(), book.get_sheet_by_name(sheet.name)
        if cells.end and (cells.end[0] + 1) * (cells.end[1] + 1) > room // 10:
            sys.exit(TOO_LARGE)
        # Row by row, since one long shared string may stand in every cell.
        for row in cells.iter_rows() if cells.end else ():
            room -= csv.writer(out).writerow(map(_text, row))
            if room < 0:
                sys.exit(TOO_LARGE)
        if out.getvalue().strip(",\r\n"):
            sheets[sheet.name] = out.getvalue()
    json.dump(sheets, sys.stdout)


def _text(cell: object) -> str:
    if isinstance(cell, dt.timedelta) and dt.timedelta() <= cell < dt.timedelta(days=1):
        cell = (dt.datetime(2000, 1, 1) + cell).time()
    if isinstance(cell, dt.time):
        return _to_the_second(dt.datetime.combine(dt.date(2000, 1, 1), cell)).time().isoformat()
    if isinstance(cell, dt.datetime):
        return _to_the_second(cell).isoformat().removesuffix("T00:00:00")
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return str(cell)


def _to_the_second(moment: dt.datetime) -> dt.datetime:
    """A time is stored as a fraction of a day, so 9:30 may come back as 9:29:59.999."""
    return (moment + dt.timedelta(milliseconds=500)).replace(microsecond=0)


if __name__ == "__main__":
    try:
        main(int(sys.argv[1]))
    except MemoryError:
        sys.exit(TOO_LARGE)
    except CalamineError as error:
        sys.exit(TOO_LARGE if "limit" in str(error) else 1)
