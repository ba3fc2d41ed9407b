"""The day being looked at, and the items that the page lists for it."""

import datetime as dt
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from charts.language.wording import Wording
from charts.subjects.pointer import Pointer
from charts.subjects.sheet import Sheet
from charts.wording import words


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    detail: str = ""
    badge: str = ""


@dataclass(frozen=True, slots=True)
class Item:
    term: str
    meaning: str
    lines: tuple[Line, ...]
    question: str  # what she is seen to ask
    about: Pointer  # what the chat answers


@dataclass(frozen=True)
class Day:
    sheet: Sheet

    @cached_property
    def words(self) -> Wording:
        return words(self.sheet.setting.clock)

    @property
    def date(self) -> dt.date:
        return self.sheet.setting.date

    @property
    def is_today(self) -> bool:
        return self.sheet.setting.moment is None

    def ask(self, question: str, **values: str) -> str:
        """Fill in a question, whose `when` names this day."""
        dated = _("on %(date)s") % {"date": self.words.date(self.date)}
        return question % (values | {"when": _("today") if self.is_today else dated})

    def time(self, instant: dt.datetime) -> str:
        return self.words.time_on(instant, self.date)

    def now_badge(self, start: dt.datetime, end: dt.datetime) -> str:
        return _("now") if self.is_today and start <= self.sheet.setting.now < end else ""
