"""Each point with its house and nakshatra."""

from collections.abc import Iterator

from charts.language.wording import Wording
from charts.subjects import placements, upagrahas
from charts.subjects.parts import Fact, Facts, Json, Part, Text
from charts.subjects.sheet import Sheet
from charts.subjects.subject import Entry


def parts(sheet: Sheet, words: Wording) -> Iterator[Part]:
    def fact(entry: Entry) -> Fact:
        at = entry.value.one
        house = at.sign.counted_from(placements.sign(sheet, "lagna").one)
        detail = words.say("upagrahas.where", house=house, star=at.nakshatra)
        return Fact(entry.words(words, "label"), "", words.name(at), detail)

    yield Facts(list(map(fact, upagrahas.point.entries(sheet))), "facts brief")
    yield Text(words.say("upagrahas.about"), "method")


def json(sheet: Sheet) -> Json:
    """Each one's sign under its own name, and their longitudes together."""
    found = {entry.args[0]: entry.value.known for entry in upagrahas.point.entries(sheet)}
    longitudes = {name: at and round(at.longitude, 4) % 360 for name, at in found.items()}
    return {name: at and at.sign for name, at in found.items()} | {"upagrahas": longitudes}
