"""An upload between its preview and its saving. It travels in the page, so nothing is stored."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from django.core import signing
from django.utils.translation import gettext as _

from astroagent.accounts.models import User
from charts.files.entry import BadFile, Entry
from charts.files.importing import PAGE_LIMITS, File, read_files

DATE_ORDERS = {"day-first": True, "month-first": False}
_LIFETIME = dt.timedelta(hours=6)


@dataclass(frozen=True, slots=True)
class Pending:
    files: list[File]
    day_first: bool | None = None
    # By each entry's place in the import: the choices made for it, in the order asked.
    answers: Mapping[str, list[int]] = field(default_factory=dict)

    def sealed(self, user: User) -> str:
        state = [[(file.name, file.text) for file in self.files], self.day_first, self.answers]
        return signing.dumps(state, salt=f"import:{user.pk}", compress=True)

    @classmethod
    def unsealed(cls, text: str, user: User) -> "Pending":
        try:
            files, *rest = signing.loads(text, salt=f"import:{user.pk}", max_age=_LIFETIME)
        except signing.BadSignature:
            raise BadFile(_("That preview has expired. Please choose the files again.")) from None
        return cls([File(*file) for file in files], *rest)

    def answered(self, form: Mapping[str, object]) -> "Pending":
        """With the date order and the "answer-N" choices of a posted preview."""
        answers = dict(self.answers)
        for name in form:
            index, choice = name.removeprefix("answer-"), str(form[name])
            if index != name and choice in list("0123456789"):
                answers[index] = [*answers.get(index, []), int(choice)]
        day_first = DATE_ORDERS.get(str(form.get("order")), self.day_first)
        return replace(self, day_first=day_first, answers=answers)

    def entries(self, today: dt.date) -> list[Entry]:
        entries = read_files(self.files, PAGE_LIMITS, today=today, day_first=self.day_first)
        for index, entry in enumerate(entries):
            for choice in self.answers.get(str(index), ()):
                if choice < len(entry.choices):
                    entries[index] = entry = entry.settled(entry.choices[choice].draft, today)
        return entries
