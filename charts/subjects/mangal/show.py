"""Mangal dosha from each point, with Mars's house and whatever cancels it."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from charts.language.wording import Wording
from charts.subjects import mangal
from charts.subjects.parts import Fact, Facts, Json, Part, Text, cell
from charts.subjects.placements import Point
from charts.subjects.sheet import Sheet


def parts(sheet: Sheet, words: Wording) -> Iterator[Part]:
    yield from (note(), tests(sheet, words))


def note() -> Text:
    return Text(
        _(
            "It is counted when Mars is in house 1, 2, 4, 7, 8 or 12, chiefly from the lagna "
            "(rising sign). About half of all charts have it. Tradition reads it as a direct, "
            "independent streak; it harms nobody."
        )
    )


def tests(sheet: Sheet, words: Wording) -> Facts:
    verdicts = {
        "absent": _("Not present"),
        "present": _("Present"),
        "cancelled": _("Present, and cancelled"),
        None: _("Depends on the birth time"),
    }

    def tested(origin: Point, term: str) -> Fact:
        if (test := mangal.test(sheet, origin)).lacks:
            return Fact(term, "", cell(words, test))
        house = cell(words, test.map(lambda each: each.house), "nth")
        eased = " ".join(map(words.rule, test.map(lambda each: each.cancellations).sure()))
        verdict = verdicts[mangal.dosha(sheet, origin).known]
        return Fact(term, _("Mars in the %(house)s") % {"house": house}, verdict, eased)

    terms = (_("From the lagna"), _("From the Moon"), _("From Venus"))
    return Facts(list(map(tested, mangal.ORIGINS, terms)))


def json(sheet: Sheet) -> Json:
    def tested(origin: Point) -> Json | None:
        if (dosha := mangal.dosha(sheet, origin).known) is None:
            return None
        test = mangal.test(sheet, origin)
        return {
            "present": dosha != "absent",
            "house": test.map(lambda each: each.house).known,
            "cancellations": test.map(lambda it: [*map(Wording().rule, it.cancellations)]).known,
        }

    return {"mangal": {f"from_{origin}": tested(origin) for origin in mangal.ORIGINS}}
