"""Each planet's points in each sign."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from charts.jyotish.terms import PLANETS, Sign
from charts.language.wording import Wording
from charts.subjects import ashtakavarga, placements
from charts.subjects.parts import Cell, Json, Part, Table, Text
from charts.subjects.sheet import Sheet


def parts(sheet: Sheet, words: Wording) -> Iterator[Part]:
    found, lagna = ashtakavarga.table(sheet).known, placements.sign(sheet, "lagna").known
    if found is None or lagna is None:
        return
    yield Text(
        _(
            "Each planet gives a sign up to 8 points. The totals (sarva) add up to 337, and those "
            "above the average of 28 are marked. The number by a sign is its house."
        )
    )
    planets = [Cell(words.short(planet), stands_for=words.term(planet)) for planet in PLANETS]
    rows = [
        (
            Cell(words.sign(sign), sign.counted_from(lagna)),
            *(Cell(found.planets[planet][sign - 1]) for planet in PLANETS),
            Cell(total, marked=total > ashtakavarga.AVERAGE),
        )
        for sign, total in zip(Sign, found.sarva, strict=True)
    ]
    yield Table([_("Sign"), *planets, _("Total")], rows, "points")


def json(sheet: Sheet) -> Json:
    found = ashtakavarga.table(sheet).known
    return {"ashtakavarga": found and {"sarva": found.sarva, "planets": found.planets}}
