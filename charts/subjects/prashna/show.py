"""The chart of this moment, drawn and listed."""

from collections.abc import Iterator

from charts.jyotish.chart import Chart
from charts.jyotish.position import Position
from charts.language.wording import Wording
from charts.subjects import prashna
from charts.subjects.parts import Json, Part, Table, Text, instant_json
from charts.subjects.sheet import Sheet
from charts.subjects.vargas.drawing import figures, of_chart


def parts(sheet: Sheet, words: Wording) -> Iterator[Part]:
    chart, place = prashna.chart(sheet).one, sheet.setting.place
    assert place is not None
    assert chart.lagna is not None
    yield Text(words.say("prashna.cast", place=place.name, at=chart.instant), "notice")
    yield figures(of_chart(words.say("prashna.title"), chart))
    rows = [
        (
            words.term(point),
            words.name(at),
            words.nakshatra(at.nakshatra),
            at.sign.counted_from(chart.lagna.sign),
        )
        for point, at in _points(chart)
    ]
    yield Table(words.messages["prashna.headings"], rows, "plain")
    yield Text(words.say("prashna.about"), "method")


def json(sheet: Sheet) -> Json:
    if (chart := prashna.chart(sheet).known) is None:
        return {"prashna": None}
    longitudes = {point: round(at.longitude, 6) % 360 for point, at in _points(chart)}
    return {"prashna": {"utc": instant_json(chart.instant), "longitudes": longitudes}}


def _points(chart: Chart) -> list[tuple[str, Position]]:
    assert chart.lagna is not None
    return [("lagna", chart.lagna), *chart.grahas.items()]
