"""The two tables of a KP chart: cusps, and grahas."""

from collections.abc import Iterator

from charts.jyotish.terms import GRAHAS, HOUSES, Graha
from charts.language.wording import Wording
from charts.subjects import kp
from charts.subjects.parts import Cell, Json, Part, Table, Text
from charts.subjects.sheet import Sheet

_LORDS = {"star": kp.star, "sub": kp.sub, "sub_sub": kp.sub_sub}


def parts(sheet: Sheet, words: Wording) -> Iterator[Part]:
    def short(graha: Graha, *, is_sub: bool = False) -> Cell:
        return Cell(words.short(graha), stands_for=words.term(graha), marked=is_sub)

    def lords(point: Graha | int) -> list[object]:
        at = kp.position(sheet, point).one
        named = (short(f(sheet, point).one, is_sub=f is kp.sub) for f in _LORDS.values())
        return [words.name(at), short(at.sign.lord), *named]

    def houses(graha: Graha) -> list[object]:
        signified = kp.signifies(sheet, graha).known or ()
        return [kp.house(sheet, graha).known or "—", ", ".join(map(str, signified)) or "—"]

    grahas = [(words.term(graha), *lords(graha), *houses(graha)) for graha in GRAHAS]
    cusp, graha, *of_both, house, signifies = words.messages["kp.headings"]
    if kp.cusp(sheet, 1).is_known:
        yield Table([cusp, *of_both], [(each, *lords(each)) for each in HOUSES], "plain wide")
    else:
        yield Text(words.say("kp.polar"), "notice")
    yield Table([graha, *of_both, house, signifies], grahas, "plain wide")
    yield Text(f"{words.say('kp.about')} {words.say('kp.method')}", "method")


def json(sheet: Sheet) -> Json:
    def lords(point: Graha | int) -> Json:
        longitude = round(kp.position(sheet, point).one.longitude, 6) % 360
        return {"longitude": longitude} | {key: f(sheet, point).one for key, f in _LORDS.items()}

    def houses(graha: Graha) -> Json:
        return {
            "house": kp.house(sheet, graha).known,
            "signifies": kp.signifies(sheet, graha).known,
        }

    if kp.position(sheet, Graha.SUN).lacks:
        return {"kp": None}
    cusps = list(map(lords, HOUSES)) if kp.cusp(sheet, 1).is_known else None
    return {"kp": {str(graha): lords(graha) | houses(graha) for graha in GRAHAS} | {"cusps": cusps}}
