"""The divisional charts."""

from functools import partial

from charts.jyotish.terms import Graha
from charts.subjects import placements, vargas
from chat.question.cues import Cues
from chat.voices.reader.page import Page

# The graha that each chart is chiefly read for, where tradition names one.
_READ_FOR = {7: Graha.JUPITER, 9: Graha.VENUS, 10: Graha.SATURN, 24: Graha.MERCURY}


def division(page: Page, cues: Cues) -> None:
    number = next(each for each in cues.numbers("varga") if each > 1)
    grahas = cues.grahas or ((Graha.MOON,) if cues.fit("rashi !lagna !house") else ())
    if grahas and page.has_houses:
        _grahas(page, cues, number, grahas)
    elif grahas and vargas.sign(page.sheet, number, grahas[0]).lacks:
        page.lead("varga.open", division=number, graha=grahas[0])
    elif grahas:
        page.lead_with([page.state(vargas.sign, number, grahas[0])])
    elif cues.houses or "lord" in cues:
        _house(page, cues, number)
    else:
        _lagna(page, cues, number)
    page.explain(f"glossary.d{number}")


def _grahas(page: Page, cues: Cues, number: int, grahas: tuple[Graha, ...]) -> None:
    first, sheet = grahas[0], page.sheet
    sentences = [_placed(page, number, graha) for graha in grahas[:3]]
    if "lagna" in cues:
        sentences.insert(0, page.state(vargas.sign, number, "lagna"))
    sign, house = vargas.sign(sheet, number, first).one, vargas.house(sheet, number, first).one
    agrees = sign in cues.signs if cues.signs else house in cues.houses if cues.houses else None
    page.lead_with(sentences, agrees if "yes_no" in cues else None)
    page.add("varga.manner", graha=first, sign=sign)
    if number == 9 and placements.vargottama(sheet, first).one:
        page.add("varga.also_vargottama", graha=first)


def _lagna(page: Page, cues: Cues, number: int) -> None:
    sign = vargas.sign(page.sheet, number, "lagna").one
    agrees = sign in cues.signs if cues.fit("yes_no sign") else None
    page.lead_with([page.state(vargas.sign, number, "lagna")], agrees)
    page.add("varga.lagna_manner", sign=sign)
    if "lagna" not in cues:
        page.add("varga.the_planets", division=number)
        page.bullets(_placed(page, number, graha, "varga.row") for graha in Graha)
    page.then("varga", f"varga:{number}", f"graha:{_READ_FOR.get(number, Graha.MOON)}")


def _placed(page: Page, number: int, graha: Graha, key: str = "varga.graha") -> str:
    sign, house = (field(page.sheet, number, graha).one for field in (vargas.sign, vargas.house))
    return page.say(key, division=number, graha=graha, sign=sign, house=house)


def _house(page: Page, cues: Cues, number: int) -> None:
    house = (*cues.houses, 1)[0]
    sign = vargas.sign(page.sheet, number, "lagna").one.nth(house)
    inside = [graha for graha in Graha if vargas.house(page.sheet, number, graha).one == house]
    key = "varga.lord" if "lord" in cues else "varga.holds" if inside else "varga.empty"
    page.lead(key, division=number, house=house, sign=sign, grahas=inside, lord=sign.lord)
    if "lord" in cues:
        page.write(_placed(page, number, sign.lord))


def vargottama(page: Page, cues: Cues) -> None:
    test, asks = partial(placements.vargottama, page.sheet), "yes_no" in cues
    if cues.any("lagna", "graha"):
        point: placements.Point = "lagna" if "lagna" in cues else cues.grahas[0]
        yes = test(point).known if asks else None
        page.lead_with([page.state(placements.vargottama, point)], yes)
    else:
        page.lead_found("varga.are", "varga.none", test, asks=asks)
        page.only_sure()
    page.explain("glossary.vargottama")
    page.then("varga", "varga:9")
