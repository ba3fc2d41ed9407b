"""Reading files of any kind into entries, marking the duplicates, and saving the rest."""

import datetime as dt
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath

from bs4.dammit import UnicodeDammit
from django.db import transaction
from django.utils.translation import gettext as _

from astroagent.accounts.models import User
from charts.files.archive import archived_profiles, read_archived
from charts.files.entry import BadFile, Entry, text_only
from charts.files.jhd import read_jhd
from charts.files.rows import read_rows
from charts.files.sheet import read_sheet
from charts.jyotish.birth import Birth
from charts.models import Profile

SAME_TOWN_DEG = 0.25
# Tried in order, unless a byte-order mark says otherwise. Excel's plain "CSV" is the second.
_ENCODINGS = ["utf-8", "windows-1252"]
_WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")


@dataclass(frozen=True, slots=True)
class Limits:
    """For all the files of one import together."""

    megabytes: int
    people: int

    @property
    def bytes(self) -> int:
        return self.megabytes * 1_000_000

    def check_size(self, size: int) -> None:
        if size > self.bytes:
            message = _("One import can hold %(megabytes)d MB. Please split it.")
            raise BadFile(message % {"megabytes": self.megabytes})


PAGE_LIMITS = Limits(megabytes=2, people=1_000)
COMMAND_LIMITS = Limits(megabytes=50, people=50_000)


@dataclass(frozen=True, slots=True)
class File:
    name: str
    text: str

    @classmethod
    def decoded(cls, name: str, data: bytes) -> "File":
        name = text_only(name)
        if name.lower().endswith(_WORKBOOKS):
            raise BadFile(f"{name}: " + _("Please save the sheet as CSV first."))
        if not data:
            raise BadFile(f"{name}: " + _("This file is empty."))
        read = UnicodeDammit(data, user_encodings=_ENCODINGS)
        if read.unicode_markup is None or read.contains_replacement_characters:
            raise BadFile(f"{name}: " + _("This is not text. Please save it as CSV UTF-8."))
        return cls(name, read.unicode_markup)


def read_files(
    files: Iterable[File], limits: Limits, *, today: dt.date, day_first: bool | None = None
) -> list[Entry]:
    """Everyone in the files, in order. A file that cannot be read raises BadFile."""
    entries: list[Entry] = []
    for file in files:
        try:
            entries += _read(file, limits, limits.people - len(entries), today, day_first)
        except BadFile as error:
            raise BadFile(f"{file.name}: {error}") from None
    return [entry.fit_to_save() for entry in entries]


def mark_duplicates(entries: Iterable[Entry], user: User | None) -> list[Entry]:
    """A duplicate has the name, date, time and town of a saved profile or an earlier entry."""
    seen: dict[tuple[object, ...], list[tuple[Birth, str]]] = {}

    def earlier(name: str, birth: Birth, reason: str) -> str:
        namesakes = seen.setdefault((name.casefold(), birth.date, birth.time), [])
        for other, found in namesakes:
            if max(abs(other.lat - birth.lat), abs(other.lon - birth.lon)) < SAME_TOWN_DEG:
                return found
        namesakes.append((birth, reason))
        return ""

    for profile in user.profiles.defer("notes") if user else ():
        earlier(profile.name, profile.birth, _("Already among your profiles."))
    marked, repeated = [], _("Repeats someone earlier in this import.")
    for entry in entries:
        reason = entry.birth and earlier(entry.name, entry.birth, repeated)
        marked.append(replace(entry, status="duplicate", message=reason) if reason else entry)
    return marked


@transaction.atomic
def save(entries: Sequence[Entry], user: User) -> list[Entry]:
    """Save every "ok" entry or none, and give the entries back with their duplicates marked."""
    # The lock makes a second press of the button wait, and then find only duplicates.
    User.objects.select_for_update().get(pk=user.pk)
    marked = mark_duplicates(entries, user)
    has_self = user.profiles.filter(is_self=True).exists()
    profiles = []
    for entry in marked:
        if entry.status == "ok" and entry.birth:
            profile = Profile(owner=user, name=entry.name, notes=entry.notes)
            profile.birth, profile.options = entry.birth, entry.options
            profile.is_self = entry.is_self and not has_self
            has_self |= profile.is_self
            profiles.append(profile)
    Profile.objects.bulk_create(profiles, batch_size=500)
    return marked


def _read(
    file: File, limits: Limits, room: int, today: dt.date, day_first: bool | None
) -> list[Entry]:
    def check(count: int) -> None:
        if count == 0:
            raise BadFile(_("There is nobody in this file."))
        if count > room:
            message = _("One import can hold %(people)d people. Please split it.")
            raise BadFile(message % {"people": limits.people})

    suffix = PurePath(file.name).suffix.lower()
    if suffix == ".jhd":
        check(1)
        return [read_jhd(file.name, file.text, today)]
    if suffix == ".json" or file.text.lstrip().startswith("{"):
        profiles = archived_profiles(file.text)
        check(len(profiles))
        return [read_archived(file.name, profile) for profile in profiles]
    sheet = read_sheet(file.text, room)
    check(len(sheet.rows))
    return read_rows(file.name, sheet, today, day_first)
