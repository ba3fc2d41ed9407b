"""A value that she tapped, as data that can cross a form and be stored."""

import datetime as dt
from dataclasses import astuple, dataclass
from typing import Any, Self

from charts.language.wording import Wording
from charts.subjects.sheet import Sheet
from charts.subjects.subject import Entry, subjects


@dataclass(frozen=True, slots=True)
class Pointer:
    key: str  # an Entry's: the subject, the field and its arguments
    date: dt.date
    item: str = ""  # which one, of a list

    @classmethod
    def to(cls, entry: Entry, item: object = None) -> Self:
        return cls(entry.key, entry.sheet.setting.date, _name(item) if item else "")

    @classmethod
    def from_json(cls, stored: dict[str, str]) -> Self:
        return cls(stored["key"], dt.date.fromisoformat(stored["date"]), stored["item"])

    def to_json(self) -> dict[str, str]:
        return {"key": self.key, "date": self.date.isoformat(), "item": self.item}

    def follow(self, sheet: Sheet) -> "Pointed | None":
        """None if it is no longer there: the change has come, or the chart was taken away."""
        dated = Sheet(sheet.setting.on(self.date), *sheet.people)
        fields = (field for subject in subjects().values() for field in subject.fields)
        owners = (field for field in fields if f"{self.key}.".startswith(f"{field.key}."))
        for entry in (entry for field in owners for entry in field.entries(dated)):
            if entry.key != self.key or entry.value.lacks:
                continue
            if not entry.field.is_list:
                return Pointed(entry)
            items = (item for item in entry.value.sure() if _name(item) == self.item)
            return next((Pointed(entry, item) for item in items), None)
        return None


@dataclass(frozen=True, slots=True)
class Pointed:
    entry: Entry  # its sheet is for the day that she was looking at
    item: Any = None

    def clauses(self, wording: Wording) -> list[str]:
        return [self.entry.clause(wording, self.item)] if self.item else self.entry.clauses(wording)


def _name(item: Any) -> str:
    """By what it is and not by its place in the list, which shifts as time passes."""

    def named(part: object) -> str:
        if isinstance(part, tuple):
            return ".".join(map(named, part))
        # An instant that was searched for varies by a second with where the search began.
        return f"{part:%Y-%m-%d}" if isinstance(part, dt.date) else str(part)

    return named(astuple(item))
