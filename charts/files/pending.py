"""An upload between its preview and its saving. It travels in the page, so nothing is stored."""

import datetime as dt
import re
from collections.abc import Mapping
from dataclasses import asdict, astuple, dataclass, field, replace

from django.core import signing
from django.utils.translation import gettext as _

from astroagent.accounts.models import User
from charts.files.columns import MEANINGS
from charts.files.entry import BadFile
from charts.files.importing import ROWS_A_FILE, Answers, Batch, read_files
from charts.files.source import PAGE_LIMITS, File
from charts.files.when import MAX_CELL

DATE_ORDERS = {"day-first": True, "month-first": False}
_LIFETIME = dt.timedelta(hours=6)
# Before a meaning that she has not changed. It is her choice only if she sends that file's columns.
_AS_SHOWN = "as-shown:"
_FIELD = re.compile(r"(answer|typed|column)-([0-9]{1,10})(?:-([0-9]{1,3}))?")


@dataclass(frozen=True, slots=True)
class Pending:
    files: list[File]
    answers: Answers = field(default_factory=Answers)

    def sealed(self, user: User) -> str:
        state = [[astuple(file) for file in self.files], asdict(self.answers)]
        return signing.dumps(state, salt=_salt(user), compress=True)

    @classmethod
    def unsealed(cls, text: str, user: User) -> "Pending":
        try:
            files, answers = signing.loads(text, salt=_salt(user), max_age=_LIFETIME)
        except signing.BadSignature:
            raise BadFile(_("That preview has expired. Please choose the files again.")) from None
        return cls([File(*file) for file in files], Answers(**answers))

    def answered(self, form: Mapping[str, object]) -> "Pending":
        """With a posted preview's date order, "answer-N", "typed-N" and "column-FILE-N"."""
        rows = dict(self.answers.rows)
        columns = {file: dict(chosen) for file, chosen in self.answers.columns.items()}
        for match in filter(None, map(_FIELD.fullmatch, form)):
            (kind, index, column), value = match.groups(), str(form[match[0]]).strip()
            if kind == "column" and form.get("columns") == index:
                value = value.removeprefix(_AS_SHOWN)
            if kind == "column" and column and value in MEANINGS:
                columns.setdefault(index, {})[column] = value
            elif kind == "typed" and value:
                rows[index] = [*self.answers.rows.get(index, []), value[:MAX_CELL]]
            elif (
                kind == "answer" and value in list("0123456789") and not form.get(f"typed-{index}")
            ):
                rows[index] = [*self.answers.rows.get(index, []), int(value)]
        # Under other columns a file's rows raise other questions.
        changed = {file for file in columns if columns[file] != self.answers.columns.get(file)}
        rows = {n: given for n, given in rows.items() if str(int(n) // ROWS_A_FILE) not in changed}
        day_first = DATE_ORDERS.get(str(form.get("order")), self.answers.day_first)
        return replace(self, answers=Answers(day_first, columns, rows))

    def read(self, today: dt.date) -> Batch:
        return read_files(self.files, PAGE_LIMITS, today=today, answers=self.answers)


def _salt(user: User) -> str:
    return f"import preview:{user.pk}"
