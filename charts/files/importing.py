"""Reading files of any kind into entries, marking the duplicates, and saving the rest."""

import datetime as dt
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePath

from django.db import transaction
from django.utils.translation import gettext as _

from astroagent.accounts.models import User
from charts.files.archive import archived_profiles, is_export, read_archived
from charts.files.columns import LEFT_OUT, Column
from charts.files.entry import BadFile, Entry
from charts.files.jhd import read_jhd
from charts.files.rows import read_exported, read_row
from charts.files.sheet import read_sheet
from charts.files.source import File, Limits, TooMuch
from charts.files.when import habits_of
from charts.jyotish.birth import Birth
from charts.models import Profile

SAME_TOWN_DEG = 0.25
ROWS_A_FILE = 1_000_000  # entries are numbered from this many times their file's place
EVERY_FILE = "*"
SHORTEST_EXPORTED = 60  # characters of one profile, which bounds how many an export can hold


@dataclass(frozen=True, slots=True)
class Answers:
    """What she has told us. The keys are numbers as text, since they travel as JSON."""

    day_first: bool | None = None  # for a sheet that does not settle the order itself
    columns: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # by file
    rows: Mapping[str, list[int | str]] = field(default_factory=dict)  # by entry


@dataclass(frozen=True, slots=True)
class Layout:
    """How the columns of one sheet were read."""

    index: int
    file: str
    columns: list[Column]
    problem: str

    @property
    def left_out(self) -> list[str]:
        unread = (each for each in self.columns if each.meaning == LEFT_OUT and each.sample)
        return [each.heading or str(each.index + 1) for each in unread]


@dataclass(slots=True)
class Batch:
    entries: list[Entry] = field(default_factory=list)
    layouts: list[Layout] = field(default_factory=list)
    people: int = 0  # those who count towards the limit


def read_files(files: Iterable[File], limits: Limits, *, today: dt.date, answers: Answers) -> Batch:
    """Everyone in the files, in order. A file that cannot be read is one bad entry."""
    batch, files = Batch(), list(files)
    for index, file in enumerate(files):
        try:
            entries = [
                entry.fit_to_save() for entry in _read(file, index, batch, limits, today, answers)
            ]
            if not entries:
                raise BadFile(_("There is nobody in this file."))
        except TooMuch as error:
            raise TooMuch(f"{file.name}: {error}") from None
        except BadFile as error:
            entries = [Entry(file.name, None, "").refused("file", str(error))]
        batch.entries += [replace(e, number=n) for n, e in enumerate(entries, index * ROWS_A_FILE)]
    # Beside a sheet of people, a workbook may have others, of fees or notes.
    books = {e.number: files[e.number // ROWS_A_FILE].workbook for e in batch.entries}
    read = {books[e.number] for e in batch.entries if e.about != "file"} - {""}
    batch.entries = [e for e in batch.entries if e.about != "file" or books[e.number] not in read]
    return batch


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

    saved, imported = _("Already among your profiles."), set()
    for profile in user.profiles.defer("notes") if user else ():
        earlier(profile.name, profile.birth, saved)
        imported.add(profile.source_key)
    marked, repeated = [], _("Repeats someone earlier in this import.")
    for entry in entries:
        reason = entry.birth and earlier(entry.name, entry.birth, repeated)
        if not entry.birth and entry.source_key and entry.source_key in imported:
            reason = saved  # its questions were answered when it was
            entry = replace(entry, about="", choices=(), needs_order=False, takes_typing=False)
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
            profile.source_key = entry.source_key
            profile.is_self = entry.is_self and not has_self
            has_self |= profile.is_self
            profiles.append(profile)
    Profile.objects.bulk_create(profiles, batch_size=500)
    return marked


def _read(
    file: File, index: int, batch: Batch, limits: Limits, today: dt.date, answers: Answers
) -> list[Entry]:
    def count(people: int) -> None:
        batch.people += people
        limits.check_people(batch.people)

    def given(position: int) -> list[int | str]:
        return answers.rows.get(str(index * ROWS_A_FILE + position), [])

    if file.problem:
        raise BadFile(file.problem)
    suffix, is_ours = PurePath(file.name).suffix.lower(), is_export(file.text)
    exempt = len(file.text) // SHORTEST_EXPORTED if is_ours else 0
    if suffix == ".jhd":
        count(1)
        entry = read_jhd(file.name, file.text, today)
        for choice in given(0):
            entry = entry.answered(choice, today) if isinstance(choice, int) else entry
        return [entry]
    if suffix == ".json" or file.text.lstrip().startswith("{"):
        profiles = archived_profiles(file.text)
        count(max(0, len(profiles) - exempt))
        return [read_archived(file.name, profile) for profile in profiles]

    chosen = answers.columns.get(str(index)) or answers.columns.get(EVERY_FILE, {})
    sheet = read_sheet(file.text, exempt + limits.people - batch.people, chosen)
    batch.layouts.append(Layout(index, file.name, sheet.columns, sheet.problem))
    if sheet.problem:
        raise BadFile(sheet.problem)
    exported = [read_exported(file.name, row) if is_ours else None for row in sheet.rows]
    others = [row for row, entry in zip(sheet.rows, exported, strict=True) if entry is None]
    count(len(others))
    habits = habits_of(replace(sheet, rows=others))
    if habits.day_first is None:
        habits = replace(habits, day_first=answers.day_first)
    return [
        entry or read_row(file.name, row, habits, today, given(position))
        for position, (row, entry) in enumerate(zip(sheet.rows, exported, strict=True))
    ]
