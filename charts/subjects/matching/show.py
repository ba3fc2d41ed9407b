"""The 36 points of a match, as ranges wherever an unknown birth time leaves them open."""

from operator import attrgetter, itemgetter

from django.utils.translation import gettext as _

from charts.jyotish.matching import MAXIMUM
from charts.language.wording import Wording
from charts.subjects import matching
from charts.subjects.mangal.show import note
from charts.subjects.parts import Card, Cell, Json, Table, Text, cell, spread
from charts.subjects.sheet import Sheet, Value


def kootas(sheet: Sheet, words: Wording, bride: str, groom: str) -> Card:
    """`bride` and `groom` head their columns."""

    def row(key: str) -> tuple[object, ...]:
        koota = matching.compared(sheet, key)
        sides = (_compared(key, koota.map(attrgetter(who)), words) for who in ("bride", "groom"))
        points = spread(words, matching.points(sheet, key), "g")
        return Cell(words.term(key), words.meaning(key)), *sides, points, MAXIMUM[key]

    total = (_("Total"), "", "", spread(words, matching.total(sheet), "g"), sum(MAXIMUM.values()))
    headings = [_("Koota"), bride, groom, _("Points"), _("Out of")]
    table = Table(headings, [*map(row, MAXIMUM), total], template="matching/kootas.html")
    method = _(
        "Varna ranks the signs' elements (water, fire, earth, air) and has nothing to do with "
        "caste. Tara gives 1.5 for each count that, divided by 9, does not leave 3, 5 or 7. Graha "
        "maitri compares the lords of the Moon signs. Bhakoot is missed at 2 and 12, 5 and 9, or 6 "
        "and 8, and nadi when both are the same. These are the North Indian Ashtakoota tables; "
        "those for vashya, yoni and gana vary, so another program can be a few points away."
    )
    parts = (table, Text(method, "method"))
    return Card("kootas", _("The eight kootas"), _("the tests, with their working"), parts)


def exceptions(sheet: Sheet, words: Wording) -> Card:
    rules, unsure = matching.exceptions(sheet), _("Depends on the birth time")
    parts = [Text(words.rule(rule), "") for rule in rules.sure()]
    parts += [Text(words.rule(r), "", unsure) for r in rules.possible() if r not in rules.sure()]
    none = _("The usual exceptions excuse a missed bhakoot or nadi. None applies here.")
    gloss = _("read beside the score, which they do not change")
    return Card("exceptions", _("Exceptions"), gloss, parts or [Text(none, "soft")])


def mangal_dosha(sheet: Sheet, words: Wording) -> Card:
    """What holds for the two together. Each one's own tests follow it."""
    parts, both = [note()], matching.both_manglik(sheet)
    if both.lacks:
        said = _("The main test needs the time of birth, so the two cannot be fully compared.")
        parts.append(Text(said, "notice"))
    elif both.known:
        said = _(
            "Both have it from the lagna, and tradition says that the two then cancel each other."
        )
        parts.append(Text(said, "notice"))
    return Card("mangal", words.say("mangal.title"), words.say("mangal.gloss"), parts)


def score_json(sheet: Sheet) -> Json:
    match = matching.match(sheet)
    total = match.map(lambda each: each.total)
    points = match.map(lambda each: {koota.key: koota.points for koota in each.kootas})
    return {
        "kootas": {key: points.map(itemgetter(key)).known for key in MAXIMUM},
        "total": total.known,
        "total_range": total.ends,
        "exceptions": [*map(Wording().rule, match.map(lambda each: each.exceptions).sure())],
    }


def _compared(key: str, value: Value[str | int], words: Wording) -> str:
    if key in ("tara", "bhakoot"):
        counts = {"count": cell(words, Value(tuple(sorted(value.options))))}
        if key == "tara":
            return _("Stars to the other: %(count)s") % counts
        return _("Signs to the other: %(count)s") % counts
    if key in ("gana", "nadi"):
        return cell(
            words, value.map(lambda it: f"{words.term(str(it))} ({words.meaning(str(it))})")
        )
    return cell(words, value, "term")
