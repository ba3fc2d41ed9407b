"""The sixteen vargas as numbers. A page draws them instead."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from charts.jyotish.vargas import DIVISIONS
from charts.language.wording import Wording
from charts.subjects import vargas
from charts.subjects.parts import Json, Part, Table, Text
from charts.subjects.placements import POINTS
from charts.subjects.sheet import Sheet


def parts(sheet: Sheet, words: Wording) -> Iterator[Part]:
    if found := json(sheet)["vargas"]:
        rows = [(name, *signs.values()) for name, signs in found.items()]
        yield Text(_("Numbers are signs, from 1 for Aries."))
        yield Table([_("Varga"), *map(words.short, POINTS)], rows)


def json(sheet: Sheet) -> Json:
    def signs(division: int) -> Json:
        return {point: vargas.sign(sheet, division, point).known for point in POINTS}

    has_lagna = vargas.sign(sheet, 1, "lagna").is_known
    return {"vargas": {f"D{each}": signs(each) for each in DIVISIONS} if has_lagna else None}
