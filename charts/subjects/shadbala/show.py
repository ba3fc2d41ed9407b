"""Each planet's strength as a bar against what it requires, and then part by part."""

from collections.abc import Iterator
from typing import Any

from charts.jyotish.shadbala import PARTS, REQUIRED_RUPAS, RUPA, Shadbala
from charts.jyotish.terms import PLANETS, Graha
from charts.language.wording import Wording, capitalised
from charts.subjects import shadbala
from charts.subjects.parts import Cell, Json, Part, Table, Text
from charts.subjects.sheet import Sheet


def parts(sheet: Sheet, words: Wording) -> Iterator[Part]:
    found = shadbala.whole(sheet).one
    bars = [_bar(found, planet, words) for planet in found.ranked]
    rows = [(bar["name"], bar["rupas"], bar["required"], bar["percent"]) for bar in bars]
    yield Text(words.say("shadbala.key"))
    yield Table(words.messages["shadbala.headings"], rows, template="shadbala/bars.html", data=bars)

    def row(name: str) -> list[Cell]:
        label = capitalised(words.say(f"shadbala.part.{name}.label"))
        cells = [Cell(label), *(Cell(f"{found.parts[name][each]:.1f}") for each in PLANETS)]
        return [Cell(cell.text, marked=name in PARTS) for cell in cells]

    planets = [Cell(words.short(planet), stands_for=words.term(planet)) for planet in PLANETS]
    totals = [words.say("shadbala.sum"), *(f"{found.total(planet):.1f}" for planet in PLANETS)]
    by_part = [*map(row, shadbala.EVERY_PART), [Cell(each, marked=True) for each in totals]]
    yield Table([words.say("shadbala.unit"), *planets], by_part, "figures")
    yield Text(words.say("shadbala.lords", **found.lords), "method")
    yield Text(f"{words.say('shadbala.about')} {words.say('shadbala.method')}", "method")


def json(sheet: Sheet) -> Json:
    """In virupas."""
    if (found := shadbala.whole(sheet).known) is None:
        return {"shadbala": None}
    rows = {name: found.parts[name] for name in shadbala.EVERY_PART}
    rows["total"] = {planet: found.total(planet) for planet in PLANETS}
    rows["required"] = {planet: rupas * RUPA for planet, rupas in REQUIRED_RUPAS.items()}
    rounded = {name: {p: round(row[p], 3) for p in PLANETS} for name, row in rows.items()}
    return {"shadbala": rounded | {"lords": found.lords, "ranked": found.ranked}}


def _bar(found: Shadbala, planet: Graha, words: Wording) -> dict[str, Any]:
    """Lengths are percentages of the longest bar or mark."""
    rupas, required = found.total(planet) / RUPA, REQUIRED_RUPAS[planet]
    longest = 1.02 * max(*(found.total(each) / RUPA for each in PLANETS), *REQUIRED_RUPAS.values())
    return {
        "name": words.term(planet),
        "rupas": f"{rupas:.2f}",
        "required": f"{required:g}",
        "percent": f"{found.ratio(planet):.0%}",
        "is_short": rupas < required,
        "length": f"{100 * rupas / longest:.1f}%",
        "mark": f"{100 * required / longest:.1f}%",
    }
