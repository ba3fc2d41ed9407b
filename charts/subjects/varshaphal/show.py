"""The annual chart beside the birth chart, its officers and its periods."""

from collections.abc import Iterator

from charts.jyotish.varshaphal import strength
from charts.language.wording import Wording, capitalised
from charts.subjects import varshaphal
from charts.subjects.parts import Cell, Fact, Facts, Json, Part, Table, Text, instant_json
from charts.subjects.periods import dated, listed
from charts.subjects.sheet import Sheet
from charts.subjects.vargas.drawing import figures, of_chart, placed_in


def parts(sheet: Sheet, words: Wording) -> Iterator[Part]:
    year = varshaphal.year_running(sheet).one
    found, birth = varshaphal.whole(sheet, year).one, sheet.people[0].birth
    chart, house = found.chart, varshaphal.muntha_house(sheet, year).one

    def fact(name: str, value: str, detail: str = "") -> Fact:
        return Fact(capitalised(words.say(f"varshaphal.{name}.label")), "", value, detail)

    begins = f"{words.date(chart.instant)}, {words.time(chart.instant, seconds=True)}"
    age = words.say("varshaphal.age", age=year - birth.date.year)
    facts = [
        fact("begins", f"{begins} {chart.instant.astimezone(words.clock):%Z}", age),
        fact("lagna", words.name(chart.lagna)),
        fact("muntha", words.sign(found.muntha), words.say("varshaphal.where", house=house)),
        fact("lord", words.term(found.lord)),
    ]
    yield Facts(facts, "headlines")
    yield figures(of_chart(words.say("varshaphal.drawn", year=year), chart), placed_in(sheet))
    rows = [
        (
            words.say(f"varshaphal.office.{office}"),
            Cell(words.term(graha), marked=graha is found.lord),
            chart.house(graha),
            f"{strength(chart, graha):.1f}",
        )
        for office, graha in found.officers.items()
    ]
    yield Table(words.messages["varshaphal.headings"], rows, "plain")
    yield Text(capitalised(words.say("varshaphal.mudda.label")), "heading")
    yield listed(sheet, words, varshaphal.mudda(sheet).one, words.term)
    yield Text(f"{words.say('varshaphal.about')} {words.say('varshaphal.method')}", "method")


def json(sheet: Sheet) -> Json:
    if (year := varshaphal.year_running(sheet).known) is None:
        return {"varshaphal": None}
    found = varshaphal.whole(sheet, year).one
    return {
        "varshaphal": {
            "year": year,
            "utc": instant_json(found.chart.instant),
            "lagna": varshaphal.lagna(sheet, year).one,
            "signs": {graha: at.sign for graha, at in found.chart.grahas.items()},
            "muntha": found.muntha,
            "muntha_house": varshaphal.muntha_house(sheet, year).one,
            "lord": found.lord,
            "officers": found.officers,
            "mudda": [{"lord": each.value} | dated(each) for each in varshaphal.mudda(sheet).one],
        }
    }
