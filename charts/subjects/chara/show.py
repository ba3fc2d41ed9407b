"""The signs' periods through a life."""

from collections.abc import Iterator

from charts.jyotish.jaimini import chara_parts
from charts.language.wording import Wording
from charts.subjects import chara
from charts.subjects.parts import Json, Part, Text
from charts.subjects.periods import dated, listed
from charts.subjects.sheet import Sheet


def parts(sheet: Sheet, words: Wording) -> Iterator[Part]:
    yield listed(sheet, words, chara.periods(sheet).one, words.sign, chara_parts)
    yield Text(words.say("chara.about"), "method")


def json(sheet: Sheet) -> Json:
    found = [{"sign": each.value} | dated(each) for each in chara.periods(sheet).sure()]
    return {"chara": found or None}
