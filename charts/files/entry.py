"""One person found in a file, whether or not the birth could be read."""

import datetime as dt
import hashlib
import json
import re
from dataclasses import dataclass, replace
from typing import Literal

from django.utils.translation import gettext as _

from charts.births.draft import Choice, Draft, Status, settle
from charts.jyotish.birth import Birth
from charts.jyotish.options import DEFAULTS, Options
from charts.models import Profile
from charts.profiles.forms import tidy_name
from charts.wording import language

# PostgreSQL refuses a NUL, and no database takes half of a surrogate pair.
_NOT_TEXT = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufeff\u200b]")


class BadFile(ValueError):
    """A file that cannot be read at all. Those beside it are still imported."""


@dataclass(frozen=True, slots=True)
class Entry:
    file: str
    line: int | None  # in a CSV file
    name: str
    status: Status | Literal["duplicate"] = "incomplete"
    birth: Birth | None = None
    about: str = ""
    message: str = ""  # why it is not "ok"
    choices: tuple[Choice, ...] = ()
    needs_order: bool = False  # it waits to be told whether the day or the month comes first
    assumed: tuple[str, ...] = ()
    notes: str = ""
    options: Options = DEFAULTS
    is_self: bool = False
    number: int = 0  # names it in the answers to an import
    cell: str = ""  # what the file has for the value in doubt
    takes_typing: bool = False  # that value can be typed afresh
    source_key: str = ""  # the same whenever the same row is imported

    def refused(self, about: str, message: str, status: Status = "invalid") -> "Entry":
        return replace(self, status=status, birth=None, about=about, message=message, choices=())

    def settled(self, draft: Draft, today: dt.date) -> "Entry":
        """With the birth that the draft gives, or the question that it raises."""
        outcome = settle(draft, today=today, lang=language())
        if outcome.birth is None:
            asked = self.refused(outcome.about or "", outcome.message, outcome.status)
            return replace(asked, choices=outcome.choices if outcome.status == "ambiguous" else ())
        assumed = (*self.assumed, *outcome.notes)
        return replace(self.born(outcome.birth), assumed=assumed)

    def born(self, birth: Birth) -> "Entry":
        birth = replace(birth, place=tidy_name(text_only(birth.place))[: _most("place")])
        return replace(self, status="ok", birth=birth, about="", message="", choices=())

    def answered(self, choice: int, today: dt.date) -> "Entry":
        return (
            self.settled(self.choices[choice].draft, today) if choice < len(self.choices) else self
        )

    def fit_to_save(self) -> "Entry":
        """With its name and notes tidied, or refused if a profile cannot hold them."""
        name, notes = tidy_name(text_only(self.name)), text_only(self.notes).replace("\r\n", "\n")
        entry = replace(self, name=name[: _most("name")], notes=notes)
        for field, text in (("name", name), ("notes", notes)):
            if len(text) > _most(field):
                message = _("“%(start)s…” is longer than %(most)d characters.")
                return entry.refused(field, message % {"start": text[:20], "most": _most(field)})
        return entry if name else entry.refused("name", _("The name is missing."), "incomplete")


def source_key(*values: str) -> str:
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()[:32]


def text_only(text: str) -> str:
    return _NOT_TEXT.sub("", text)


def _most(field: str) -> int:
    return int(getattr(Profile._meta.get_field(field), "max_length", 0))
