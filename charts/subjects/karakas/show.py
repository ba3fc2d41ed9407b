"""The two schemes side by side, with the chart's own marked."""

from collections.abc import Iterator

from charts.jyotish.jaimini import EIGHT_ROLES, SEVEN_ROLES
from charts.jyotish.options import Karakas
from charts.jyotish.terms import Graha
from charts.language.wording import Wording, capitalised
from charts.subjects import karakas
from charts.subjects.parts import Cell, Fact, Facts, Json, Part, Table, Text, cell
from charts.subjects.sheet import Sheet, Value


def parts(sheet: Sheet, words: Wording) -> Iterator[Part]:
    is_eight = sheet.setting.options.karakas is Karakas.EIGHT

    def row(role: str) -> list[object]:
        key = f"karakas.karaka.{role}" if role in SEVEN_ROLES else "karakas.pitri"
        name = Cell(capitalised(words.say(f"{key}.label")), words.say(f"{key}.meaning"))
        eight = cell(words, _of_eight(sheet, role))
        if is_eight:
            return [name, eight]
        return [
            name,
            cell(words, karakas.karaka(sheet, role)) if role in SEVEN_ROLES else "—",
            eight,
        ]

    role, seven, eight = words.messages["karakas.headings"]
    headings = [role, eight] if is_eight else [role, seven, eight]
    yield Table(headings, list(map(row, EIGHT_ROLES)), "plain")
    label, meaning = (words.say(f"karakas.karakamsa.{name}") for name in ("label", "meaning"))
    yield Facts(
        [Fact(capitalised(label), meaning, cell(words, karakas.karakamsa(sheet)))], "facts brief"
    )
    yield Text(words.say("karakas.about"), "method")


def json(sheet: Sheet) -> Json:
    is_eight = sheet.setting.options.karakas is Karakas.EIGHT
    read, roles = (_of_eight, EIGHT_ROLES) if is_eight else (karakas.karaka, SEVEN_ROLES)
    found = {role: read(sheet, role).known for role in roles}
    return {"karakas": found, "karakamsa": karakas.karakamsa(sheet).known}


def _of_eight(sheet: Sheet, role: str) -> Value[Graha]:
    return sheet.resolve(lambda given: karakas.of_eight.compute(given, role))
