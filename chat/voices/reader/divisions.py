"""The divisional charts."""

from charts.jyotish.chart import Chart
from charts.jyotish.terms import Graha, Sign
from charts.jyotish.vargas import Varga, is_vargottama, varga, varga_sign
from chat.voices.reader.cues import Cues
from chat.voices.reader.page import Page

# The graha that each chart is chiefly read for, where tradition names one.
_READ_FOR = {7: Graha.JUPITER, 9: Graha.VENUS, 10: Graha.SATURN, 24: Graha.MERCURY}


def division(page: Page, cues: Cues) -> None:
    number = next(each for each in cues.numbers("varga") if each > 1)
    name = page.say("varga.name", term=f"d{number}", number=number)
    grahas = cues.grahas or ((Graha.MOON,) if cues.fit("rashi !lagna !house") else ())
    page.working += ["varga", "glossary.varga"]
    if page.kundli.exact is None and grahas:
        _without_time(page, grahas[0], number, name)
    elif chart := page.timed_chart():
        _with_time(page, chart, cues, grahas, number, name)
    else:
        return
    page.paragraph()
    page.lore(f"glossary.d{number}")


def _without_time(page: Page, graha: Graha, number: int, name: str) -> None:
    sign = page.kundli.certain(lambda chart: varga_sign(chart.grahas[graha], number))
    page.lead("varga.sign" if sign else "varga.open", name=name, graha=graha, sign=sign)


def _with_time(
    page: Page, chart: Chart, cues: Cues, grahas: tuple[Graha, ...], number: int, name: str
) -> None:
    divided = varga(chart, number)
    assert divided.lagna is not None
    if grahas:
        sentences = [_graha(page, divided, graha, name) for graha in grahas[:3]]
        if "lagna" in cues:
            sentences.insert(0, page.say("varga.lagna", name=name, sign=divided.lagna))
        sign, house = divided.signs[grahas[0]], divided.house(grahas[0])
        agrees = sign in cues.signs if cues.signs else house in cues.houses if cues.houses else None
        page.lead_with(sentences, agrees if "yes_no" in cues else None)
        page.add("varga.manner", graha=grahas[0], sign=sign)
        if number == 9 and is_vargottama(chart.grahas[grahas[0]]):
            page.add("varga.also_vargottama", graha=grahas[0])
    elif cues.houses or "lord" in cues:
        _house(page, divided, divided.lagna, cues, name)
    else:
        agrees = divided.lagna in cues.signs if cues.fit("yes_no sign") else None
        page.lead("varga.lagna", yes=agrees, name=name, sign=divided.lagna)
        page.add("varga.lagna_manner", sign=divided.lagna)
        if "lagna" not in cues:
            page.add("varga.the_planets", name=name)
            page.bullets(_graha(page, divided, graha, name, "varga.row") for graha in Graha)
        page.then("varga", f"varga:{number}", f"graha:{_READ_FOR.get(number, Graha.MOON)}")


def _graha(page: Page, divided: Varga, graha: Graha, name: str, key: str = "varga.graha") -> str:
    sign, house = divided.signs[graha], divided.house(graha)
    return page.say(key, name=name, graha=graha, sign=sign, house=house)


def _house(page: Page, divided: Varga, lagna: Sign, cues: Cues, name: str) -> None:
    house = (*cues.houses, 1)[0]
    sign = lagna.nth(house)
    inside = [graha for graha in Graha if divided.signs[graha] is sign]
    key = "varga.lord" if "lord" in cues else "varga.holds" if inside else "varga.empty"
    page.lead(key, name=name, house=house, sign=sign, grahas=inside, lord=sign.lord)
    if "lord" in cues:
        page.write(_graha(page, divided, sign.lord, name))


def vargottama(page: Page, cues: Cues) -> None:
    chart = page.kundli.exact
    asks = "yes_no" in cues
    if "lagna" in cues:
        if (chart := page.timed_chart()) is None or chart.lagna is None:
            return
        holds = is_vargottama(chart.lagna)
        page.lead("varga.lagna_is" if holds else "varga.lagna_is_not", yes=holds if asks else None)
    elif cues.grahas:
        graha = cues.grahas[0]
        same = page.kundli.certain(lambda each: is_vargottama(each.grahas[graha]))
        key = {True: "varga.are", False: "varga.is_not", None: "survey.open"}[same]
        page.lead(key, yes=same if asks else None, grahas=[graha], graha=graha)
    else:
        page.lead_found(
            "varga.are",
            "varga.none",
            lambda each, graha: is_vargottama(each.grahas[graha]),
            asks=asks,
        )
        if chart is None:
            page.add_once("no_time.only_sure")
    page.paragraph()
    page.lore("glossary.vargottama")
    page.then("varga", "varga:9")
