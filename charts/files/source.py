"""An uploaded file as text, and the limits on how much one import may hold."""

import gzip
import io
import zlib
from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from charts.files.archive import is_export, only_profiles
from charts.files.entry import BadFile, text_only
from charts.files.workbook import is_workbook, sheets_of, unpacked_size

MAX_WORKBOOKS = 20
MAX_GZIP_MEGABYTES = 50
# Tried in order, unless a byte-order mark says otherwise. Excel's plain "CSV" is the second.
_ENCODINGS = ["utf-8", "windows-1252"]
_GZIP = b"\x1f\x8b"


class TooMuch(BadFile):
    """Past a limit of the whole import, none of which is then read."""


@dataclass(frozen=True, slots=True)
class Limits:
    """For all the files of one import together. Our own exports count towards none of them."""

    megabytes: int
    people: int
    unpacked_megabytes: int = 20

    @property
    def bytes(self) -> int:
        return self.megabytes * 1_000_000

    def check_size(self, size: int) -> None:
        if size > self.bytes:
            message = _("One import can hold %(megabytes)d MB. Please split it.")
            raise TooMuch(message % {"megabytes": self.megabytes})

    def check_people(self, count: int) -> None:
        if count > self.people:
            message = _("One import can hold %(people)d people. Please split it.")
            raise TooMuch(message % {"people": self.people})


PAGE_LIMITS = Limits(megabytes=2, people=1_000)
COMMAND_LIMITS = Limits(megabytes=50, people=50_000, unpacked_megabytes=100)


@dataclass(frozen=True, slots=True)
class File:
    """A text file, or one sheet of a workbook."""

    name: str
    text: str
    problem: str = ""  # why there is no text
    workbook: str = ""  # the one that it is a sheet of


def opened(uploads: Iterable[tuple[str, bytes]], limits: Limits) -> list[File]:
    files: list[File] = []
    room, workbooks, size = limits.unpacked_megabytes * 1_000_000, 0, 0
    gzip_room = MAX_GZIP_MEGABYTES * 1_000_000
    for name, data in uploads:
        name = text_only(name)
        try:
            if data.startswith(_GZIP):
                name, data = name.removesuffix(".gz"), _gunzipped(data, gzip_room)
                gzip_room -= len(data)
            if not is_workbook(data):
                text = _decoded(data)
                files.append(File(name, only_profiles(text) or text))
                size += 0 if is_export(files[-1].text) else len(data)
                limits.check_size(size)
                continue
            workbooks, size = workbooks + 1, size + len(data)
            limits.check_size(size)
            sheets = _sheets(name, data, room, workbooks, limits)
            room -= max(unpacked_size(data), sum(len(sheet.text) for sheet in sheets))
            files += sheets
        except TooMuch:
            raise
        except BadFile as error:
            files.append(File(name, "", str(error)))
    return files


def _gunzipped(data: bytes, room: int) -> bytes:
    """The page compresses a large file before it sends it."""
    try:
        data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(room + 1)
    except (OSError, EOFError, zlib.error):
        raise BadFile(_("This is not text. Please save it as CSV UTF-8.")) from None
    if len(data) > room:
        message = _("One import can hold %(megabytes)d MB. Please split it.")
        raise TooMuch(message % {"megabytes": MAX_GZIP_MEGABYTES})
    return data


def _decoded(data: bytes) -> str:
    from bs4.dammit import UnicodeDammit  # slow to import, and seldom needed

    if not data:
        raise BadFile(_("This file is empty."))
    read = UnicodeDammit(data, user_encodings=_ENCODINGS)
    if read.unicode_markup is None or read.contains_replacement_characters:
        raise BadFile(_("This is not text. Please save it as CSV UTF-8."))
    return read.unicode_markup


def _sheets(name: str, data: bytes, room: int, count: int, limits: Limits) -> list[File]:
    if count > MAX_WORKBOOKS:
        raise BadFile(_("One import can hold %(count)d workbooks.") % {"count": MAX_WORKBOOKS})
    sheets = sheets_of(data, room) if unpacked_size(data) <= room else None
    if sheets is None:
        message = _("Workbooks may unpack to %(megabytes)d MB in all. Please save this one as CSV.")
        raise BadFile(message % {"megabytes": limits.unpacked_megabytes})
    if not sheets:
        raise BadFile(_("This file is empty."))
    return [
        File(name if len(sheets) == 1 else f"{name} ({text_only(title)})", text, workbook=name)
        for title, text in sheets.items()
    ]
