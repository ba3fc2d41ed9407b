"""What a subject is shown with. Each part is worded once, for a page and a terminal alike."""

import datetime as dt
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.utils.translation import gettext as _

from charts.jyotish.dashas import Period
from charts.jyotish.search import Span
from charts.language.wording import Wording
from charts.subjects.sheet import Sheet, Value

Json = dict[str, Any]
Query = Mapping[str, Sequence[str]]  # of a page's address


@dataclass(frozen=True, slots=True)
class Drawing:
    """A page fills its template, and a terminal leaves it out."""

    template: str
    data: Any


@dataclass(frozen=True, slots=True)
class Text:
    text: str
    look: str = "soft small"  # CSS classes, or "heading"
    badge: str = ""
    template: str = "charts/_text.html"


@dataclass(frozen=True, slots=True)
class Fact:
    """One line of a list: a term, its plain meaning, and its value here."""

    term: str
    meaning: str
    value: str
    detail: str = ""
    badge: str = ""  # stands before the detail


@dataclass(frozen=True, slots=True)
class Facts:
    facts: Sequence[Fact]
    look: str = "facts"
    template: str = "charts/_facts.html"


@dataclass(frozen=True, slots=True)
class Cell:
    text: object
    gloss: object = ""
    stands_for: str = ""  # if the text is an abbreviation
    marked: bool = False

    def __str__(self) -> str:
        text = f"{self.text}*" if self.marked else str(self.text)
        return f"{text} ({self.gloss})" if self.gloss else text


@dataclass(frozen=True, slots=True)
class Table:
    headings: Sequence[object]
    rows: Sequence[Sequence[object]]
    look: str = ""
    template: str = "charts/_table.html"
    data: Any = None  # for a template that has room for more than the rows


@dataclass(frozen=True, slots=True)
class Stretch:
    """A named period, which may open to shorter ones."""

    name: str
    dates: str
    current: bool
    parts: tuple["Stretch", ...] = ()


@dataclass(frozen=True, slots=True)
class Stretches:
    periods: Sequence[Stretch]
    folded_under: str = ""
    template: str = "charts/_periods.html"


Part = Drawing | Text | Facts | Table | Stretches


@dataclass(frozen=True, slots=True)
class Card:
    key: str
    title: str
    gloss: str
    parts: Sequence[Part]


class Life:
    """Dates periods on her clock. One that began before the birth starts on the day of birth."""

    def __init__(self, sheet: Sheet, words: Wording) -> None:
        kundli = sheet.people[0].kundli
        self.born, self.now = kundli.charts[0].instant, sheet.setting.at
        self.birthday, self._words = kundli.birth.date, words
        # Some 800 dashas are dated, and each starts where another ends.
        self._dated = cache(words.short_date)

    def stretch(
        self, name: str, span: Period | Span[Any], parts: Iterable[Stretch] = ()
    ) -> Stretch:
        first = self._dated(span.start if span.start > self.born else self.birthday)
        parts = tuple(parts)
        current = any(part.current for part in parts) if parts else self.is_current(span)
        return Stretch(name, self._words.between(first, self._dated(span.end)), current, parts)

    def is_current(self, span: Period | Span[Any]) -> bool:
        return self.now >= self.born and span.holds_at(self.now)


def cell(words: Wording, value: Value[Any], kind: str = "") -> str:
    """ "Pisces", "Pisces or Aries", or what it would take to know. `kind` is as in Wording."""
    if value.lacks:
        needs = {"time": _("Needs the birth time"), "place": _("Needs a place")}
        return needs.get(value.lacks, "—")
    return words.join(value.map(lambda each: _named(words, each, kind)).options, "or")


def spread(words: Wording, value: Value[Any], kind: str = "") -> str:
    """The cell for a degree, a date or a score: "16.5–25.5"."""
    if not value.is_open:
        return cell(words, value, kind)
    first, last = (_named(words, end, kind) for end in value.ends)
    is_number = isinstance(value.options[0], int | float)
    return f"{first}–{last}" if is_number and first != last else words.between(first, last)


def instant_json(instant: dt.datetime) -> str:
    return f"{instant.astimezone(dt.UTC):%Y-%m-%dT%H:%M:%S}Z"


def _named(words: Wording, value: Any, kind: str) -> str:
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    return "—" if value in (None, ()) else words.format_field(value, kind)
