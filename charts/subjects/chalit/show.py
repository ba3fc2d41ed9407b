"""The chalit drawn beside the rasi, who changes house, and where each bhava lies."""

from collections.abc import Iterator

from charts.jyotish.terms import GRAHAS, HOUSES
from charts.language.wording import Wording
from charts.subjects import chalit, placements
from charts.subjects.parts import Part, Table, Text
from charts.subjects.sheet import Sheet
from charts.subjects.vargas.drawing import Mark, figures, in_houses, placed_in


def parts(sheet: Sheet, words: Wording) -> Iterator[Part]:
    bhavas = chalit.bhavas(sheet).one
    was = {graha: placements.house(sheet, graha).one for graha in GRAHAS}
    now = {graha: chalit.house(sheet, graha).one for graha in GRAHAS}
    moved = [graha for graha in GRAHAS if was[graha] != now[graha]]
    retrogrades = placements.retrogrades(sheet).sure()
    marks = {Mark(g, g in retrogrades, moved=g in moved): now[g] for g in GRAHAS}
    yield figures(
        placed_in(sheet), in_houses(words.say("chalit.title"), {Mark("lagna"): 1} | marks)
    )
    changes = (words.say("chalit.change", graha=g, was=was[g], now=now[g]) for g in moved)
    yield Text(" ".join(changes) or words.say("chalit.no_change"), "notice")
    rows = [
        (
            house,
            words.name(start),
            words.name(middle),
            ", ".join(words.term(g) for g in now if now[g] == house),
        )
        for house, start, middle in zip(HOUSES, bhavas.starts, bhavas.middles, strict=True)
    ]
    yield Table(words.messages["chalit.headings"], rows, "plain")
    yield Text(words.say("chalit.about"), "method")
