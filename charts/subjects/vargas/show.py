"""The sixteen vargas as numbers, and on a page any of them drawn side by side."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from charts.jyotish.vargas import DIVISIONS
from charts.language.wording import Wording
from charts.subjects import vargas
from charts.subjects.parts import Drawing, Json, Part, Query, Table, Text
from charts.subjects.placements import POINTS
from charts.subjects.sheet import Missing, Sheet
from charts.subjects.vargas.drawing import figures, placed_in

_AT_FIRST = (1, 9, 10, 7)


def tool(sheet: Sheet, words: Wording, query: Query) -> Iterator[Part]:
    if placed_in(sheet, 9) is None:
        raise Missing("time")
    chosen = [each for each in DIVISIONS if str(each) in query.get("d", ())] or sorted(_AT_FIRST)
    choices = [(each, words.meaning(f"d{each}"), each in chosen) for each in DIVISIONS]
    yield Drawing("vargas/choice.html", {"legend": words.say("vargas.choose"), "vargas": choices})
    yield figures(*(placed_in(sheet, each) for each in chosen))
    yield from parts(sheet, words)


def parts(sheet: Sheet, words: Wording) -> Iterator[Part]:
    if found := json(sheet)["vargas"]:
        rows = [(name, *signs.values()) for name, signs in found.items()]
        yield Text(_("Numbers are signs, from 1 for Aries."))
        yield Table([_("Varga"), *map(words.short, POINTS)], rows, "figures")


def json(sheet: Sheet) -> Json:
    def signs(division: int) -> Json:
        return {point: vargas.sign(sheet, division, point).known for point in POINTS}

    has_lagna = vargas.sign(sheet, 1, "lagna").is_known
    return {"vargas": {f"D{each}": signs(each) for each in DIVISIONS} if has_lagna else None}
