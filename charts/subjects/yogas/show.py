"""One entry for each yoga, however many ways it forms, with its rule."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from charts.language.wording import Wording
from charts.subjects import placements, yogas
from charts.subjects.parts import Fact, Facts, Json, Part, Text
from charts.subjects.sheet import Sheet


def parts(sheet: Sheet, words: Wording) -> Iterator[Part]:
    found = yogas.found(sheet).sure()

    def fact(key: str) -> Fact:
        ways = [yoga for yoga in found if yoga.key == key]
        rules = "\n".join(words.rule(yoga.rule) for yoga in ways)
        undone = " ".join(words.rule(yoga.cancelled_by) for yoga in ways if yoga.cancelled_by)
        return Fact(words.term(key), words.meaning(key), rules, undone, undone and _("Cancelled"))

    note = _(
        "Most charts have several. Each describes a tendency, and books differ on the rules, so "
        "ours is given."
    )
    if placements.sign(sheet, "lagna").lacks:
        note += " " + _("Only those that hold at any time of that day are listed.")
    yield Text(note)
    if keys := dict.fromkeys(yoga.key for yoga in found):
        yield Facts([fact(key) for key in keys], template="yogas/list.html")
    else:
        yield Text(_("None of the yogas that we look for can be confirmed here."), "soft")


def json(sheet: Sheet) -> Json:
    words = Wording()
    listed = [
        {
            "yoga": yoga.key,
            "rule": words.rule(yoga.rule),
            "cancelled_by": yoga.cancelled_by and words.rule(yoga.cancelled_by),
        }
        for yoga in yogas.found(sheet).sure()
    ]
    return {"yogas": listed}
