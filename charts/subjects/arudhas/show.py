"""Each arudha's sign and house."""

from collections.abc import Iterator

from charts.language.wording import Wording, capitalised
from charts.subjects import arudhas, placements
from charts.subjects.parts import Fact, Facts, Json, Part, Text
from charts.subjects.sheet import Sheet
from charts.subjects.subject import Entry


def parts(sheet: Sheet, words: Wording) -> Iterator[Part]:
    def fact(entry: Entry) -> Fact:
        sign, label = entry.value.one, capitalised(entry.words(words, "label"))
        house = sign.counted_from(placements.sign(sheet, "lagna").one)
        where = words.say("arudhas.where", sign=sign, house=house)
        return Fact(f"A{entry.args[0]} {label}", entry.words(words, "meaning"), where)

    yield Facts(list(map(fact, arudhas.pada.entries(sheet))), "facts brief")
    yield Text(words.say("arudhas.about"), "method")


def json(sheet: Sheet) -> Json:
    return {
        "arudhas": {f"A{each.args[0]}": each.value.known for each in arudhas.pada.entries(sheet)}
    }
