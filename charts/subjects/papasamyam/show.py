"""Each one's malefics from the lagna, the Moon and Venus, and how the totals compare."""

from charts.jyotish.poruthams import PAPA_WEIGHTS
from charts.language.wording import Wording
from charts.subjects import papasamyam
from charts.subjects.papasamyam import SIDES
from charts.subjects.parts import Card, Cell, Json, Part, Table, Text, cell
from charts.subjects.sheet import Sheet


def card(sheet: Sheet, words: Wording) -> Card:
    def row(origin: str) -> list[object]:
        found = (cell(words, papasamyam.counted(sheet, side, origin)) for side in SIDES)
        return [Cell(words.term(origin), f"× {PAPA_WEIGHTS[origin]:g}"), *found]

    parts: list[Part] = [Text(words.say("papasamyam.lacking"), "soft")]
    if said := papasamyam.balanced.entry(sheet).clauses(words):
        *headings, total = words.messages["papasamyam.headings"]
        totals = [total, *(cell(words, papasamyam.points(sheet, side), "g") for side in SIDES)]
        table = Table(headings, [*map(row, PAPA_WEIGHTS), totals], "plain")
        parts = [Text(words.sentence(said[0]), ""), table]
    parts.append(Text(words.say("papasamyam.about"), "method"))
    return Card("papasamyam", words.say("papasamyam.title"), words.say("papasamyam.gloss"), parts)


def json(sheet: Sheet) -> Json:
    totals = {side: papasamyam.points(sheet, side).known for side in SIDES}
    balanced = papasamyam.balanced(sheet).known
    return {"papasamyam": None if balanced is None else totals | {"balanced": balanced}}
