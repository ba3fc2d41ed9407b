"""Reads .xlsx, .xls and .ods workbooks, giving each sheet as the text of a CSV file."""

import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

from django.utils.translation import gettext as _

from charts.files.entry import BadFile

SECONDS = 30
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_CONVERTER = Path(__file__).with_name("workbook_to_csv.py")


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def unpacked_size(data: bytes) -> int:
    """As the workbook declares it, which costs nothing to read."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return len(data)


def sheets_of(data: bytes, most_bytes: int) -> dict[str, str] | None:
    """Each visible sheet that holds anything, by name. None if they unpack past `most_bytes`."""
    # A process of its own, since one far-off cell makes the library ask for gigabytes and abort.
    command = [sys.executable, "-P", str(_CONVERTER), str(most_bytes)]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=SECONDS)
    except subprocess.TimeoutExpired:
        return None
    if done.returncode == 1:
        raise BadFile(_("This workbook is damaged or has a password. Please save it again."))
    sheets: dict[str, str] | None = None if done.returncode else json.loads(done.stdout)
    return sheets
