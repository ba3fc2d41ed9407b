"""The grahas of any day, drawn around the birth chart."""

from collections.abc import Iterator
from dataclasses import replace

from charts.jyotish.terms import GRAHAS
from charts.language.wording import Wording
from charts.subjects import transits
from charts.subjects.parts import Json, Part, Table, Text, cell, instant_json
from charts.subjects.sheet import Sheet
from charts.subjects.vargas.drawing import figures, of_chart, placed_in


def parts(sheet: Sheet, words: Wording) -> Iterator[Part]:
    if sheet.setting.moment and sheet.setting.date < sheet.people[0].birth.date:
        yield Text(words.say("lacking.birth"), "notice")
        return
    sky, natal = sheet.setting.sky, placed_in(sheet)
    assert natal is not None
    yield Text(words.say("transits.drawn", at=sky.instant))
    yield figures(replace(natal, around=of_chart("", sky).marks))
    counted = [transits.from_moon, *([transits.from_lagna] if natal.lagna else [])]
    rows = [
        (
            words.term(graha) + "*" * sky.grahas[graha].retrograde,
            words.name(sky.grahas[graha]),
            *(cell(words, each(sheet, graha)) for each in counted),
        )
        for graha in GRAHAS
    ]
    yield Table(words.messages["transits.headings"][: 2 + len(counted)], rows, "plain")


def json(sheet: Sheet) -> Json:
    grahas = {
        graha: {
            "longitude": round(at.longitude, 6) % 360,
            "sign": at.sign,
            "retrograde": at.retrograde,
            "from_moon": transits.from_moon(sheet, graha).known,
            "from_lagna": transits.from_lagna(sheet, graha).known,
        }
        for graha, at in sheet.setting.sky.grahas.items()
    }
    return {"transits": {"utc": instant_json(sheet.setting.at), "grahas": grahas}}
