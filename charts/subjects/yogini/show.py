"""The yoginis of a life, each with its graha."""

from collections.abc import Iterator

from charts.jyotish.yogini import LORDS, yogini_parts
from charts.language.wording import Wording
from charts.subjects import yogini
from charts.subjects.parts import Json, Part, Text
from charts.subjects.periods import dated, listed
from charts.subjects.sheet import Sheet


def parts(sheet: Sheet, words: Wording) -> Iterator[Part]:
    def name(number: int) -> str:
        return f"{words.name(number, 'yoginis')} ({words.term(LORDS[number - 1])})"

    yield listed(sheet, words, yogini.periods(sheet).one, name, yogini_parts)
    yield Text(words.say("yogini.about"), "method")


def json(sheet: Sheet) -> Json:
    found = [
        {"name": Wording().name(each, "yoginis").lower(), "lord": LORDS[each.value - 1]}
        | dated(each)
        for each in yogini.periods(sheet).sure()
    ]
    return {"yogini": found or None}
