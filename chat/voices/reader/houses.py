"""Houses, their lords and who stands in them."""

from typing import Any

from charts.jyotish.chart import Chart
from charts.jyotish.drishti import aspected_houses
from charts.jyotish.terms import HOUSES, Graha, Sign
from chat.lore.library import sign_key
from chat.voices.reader import placements
from chat.voices.reader.cues import Cues
from chat.voices.reader.page import Page

_TOPIC_OF = {2: "money", 4: "family", 5: "study", 7: "love", 9: "travel", 10: "career"}


def sign_on(chart: Chart, house: int) -> Sign:
    assert chart.lagna is not None
    return chart.lagna.sign.nth(house)


def house_of(chart: Chart, graha: Graha) -> int:
    return chart.sign(graha).counted_from(sign_on(chart, 1))


def house(page: Page, cues: Cues) -> None:
    if cues.fit("from rashi|graha:moon"):
        _from_moon(page, cues)
    elif chart := page.timed_chart():
        for number in cues.houses[:3] or (1,):
            _house(page, chart, cues, number)


def _house(page: Page, chart: Chart, cues: Cues, number: int) -> None:
    sign = sign_on(chart, number)
    inside = chart.occupants(sign)
    yes = None
    if cues.fit("yes_no sign"):
        yes = sign in cues.signs
    elif cues.fit("yes_no empty|planets"):
        yes = bool(inside) != ("empty" in cues)
    key = "house.holds" if inside else "house.empty"
    sentence = page.say(key, house=number, sign=sign, grahas=inside)
    page.lead_with([sentence], yes, page.say("house.label", house=number))
    page.add_once("house.about", house=number, once=f"house.about.{number}")
    if not inside:
        page.add_once("house.empty_is_fine")
        page.add("lord.in_house", **_lordship(chart, number))
        page.paragraph()
        page.lore(f"lord.{number}.{house_of(chart, sign.lord)}")
    for graha in inside[:2]:
        page.paragraph()
        if len(inside) > 1 and page.is_fresh(f"house.{graha}.{number}"):
            page.add("house.take_first" if graha is inside[0] else "house.take_next", graha=graha)
        page.lore(f"house.{graha}.{number}")
    page.working += ["house", "glossary.whole_sign"]
    if topic := _TOPIC_OF.get(number):
        page.then("reading", f"topic:{topic}")
    page.then("aspects", f"house:{number}")


def _from_moon(page: Page, cues: Cues) -> None:
    number = (*cues.houses, 1)[0]
    signs = page.possible(lambda chart: chart.moon.sign.nth(number))
    if len(signs) > 1:
        placements.placement(page, Cues(("rashi",)))
        return
    inside = page.kundli.certain(lambda chart: chart.occupants(signs[0]))
    key = "house.from_moon_holds" if inside and "lord" not in cues else "house.from_moon"
    page.lead(key, house=number, sign=signs[0], grahas=inside, lord=signs[0].lord)
    page.lore("glossary.chandra_lagna")


def _lordship(chart: Chart, number: int) -> dict[str, Any]:
    sign = sign_on(chart, number)
    return {
        "house": number,
        "house_sign": sign,
        "lord": sign.lord,
        "sits": house_of(chart, sign.lord),
        "sign": chart.sign(sign.lord),
    }


def lord(page: Page, cues: Cues) -> None:
    if cues.fit("from rashi|graha:moon"):
        _from_moon(page, cues)
    elif chart := page.timed_chart():
        asks_position = cues.fit("placed|where|yes_no !and !lords") and len(cues.houses) == 2
        numbers = (1,) if "lagna" in cues and not cues.fit("house_number !yes_no") else cues.houses
        for number in numbers[: 1 if asks_position else 3] or (1,):
            _lord(page, chart, cues, number)


def _lord(page: Page, chart: Chart, cues: Cues, number: int) -> None:
    ruler = sign_on(chart, number).lord
    sits = house_of(chart, ruler)
    key = "lord.of_lagna" if number == 1 else "lord.of_house"
    sentences = [page.say(key, **_lordship(chart, number))]
    states = list(placements.states(page, cues, ruler))
    answers = [holds for _, holds in states if holds is not None]
    if cues.any("nakshatra", "pada"):
        sentences.append(placements.nakshatra_sentence(page, cues, ruler))
    if cues.grahas:
        answers.append(ruler in cues.grahas)
    if cues.signs:
        answers.append(chart.sign(ruler) in cues.signs)
    if elsewhere := [each for each in cues.houses if each != number]:
        answers.append(sits in elsewhere)
    yes = all(answers) if answers and "yes_no" in cues else None
    sentences += [sentence for sentence, _ in states]
    page.lead_with(sentences, yes, page.say("lord.label", house=number))
    if page.is_fresh(passage := f"lord.{number}.{sits}"):
        page.add("lord.at_home" if sits == number else "lord.links", house=number, sits=sits)
    page.paragraph()
    page.lore(passage)
    page.working += ["lord", "glossary.lord"]
    page.then("placement", f"graha:{ruler}")


def helpers(page: Page, cues: Cues) -> None:
    """Which grahas are "good for me", or "bad": tradition goes by the houses that they rule."""
    if chart := page.timed_chart():
        side, numbers = ("testing", (6, 8, 12)) if "weigh:bad" in cues else ("helping", (1, 5, 9))
        rulers = list(dict.fromkeys(sign_on(chart, number).lord for number in numbers))
        page.lead(f"lord.{side}", grahas=rulers)
        page.bullets(page.say("lord.of_house", **_lordship(chart, each)) for each in numbers)
        page.add("lord.no_villains")
        page.working += ["lord", "glossary.lord"]
        page.then("placement", f"graha:{rulers[0]}")


def lords(page: Page, cues: Cues) -> None:
    if chart := page.timed_chart():
        page.lead("lord.of_lagna", **_lordship(chart, 1))
        page.add("lord.the_rest")
        page.bullets(page.say("lord.of_house", **_lordship(chart, each)) for each in HOUSES[1:])
        page.lore("glossary.lord")


def rulership(page: Page, cues: Cues) -> None:
    if (chart := page.timed_chart()) is None:
        return
    for graha in cues.grahas[:3]:
        if not (ruled := chart.houses_ruled(graha)):
            page.lead("lord.node", graha=graha, sits=house_of(chart, graha))
            continue
        page.lead("lord.rules", graha=graha, houses=ruled, sits=house_of(chart, graha))
        page.add("lord.carries", houses=ruled, sits=house_of(chart, graha))
        page.paragraph()
        page.lore(f"lord.{ruled[0]}.{house_of(chart, graha)}")
    page.working += ["lord", "glossary.lord"]


def sign_lord(page: Page, cues: Cues) -> None:
    graha = (*cues.grahas, Graha.MOON)[0]
    signs = page.possible(lambda chart: chart.sign(graha))
    if len(signs) > 1:
        page.lead("placement.either_sign", graha=graha, signs=signs)
        for sign in signs:
            page.add("lord.of_sign", sign=sign, lord=sign.lord)
        return
    ruler = signs[0].lord
    page.lead("lord.of_own_sign", graha=graha, sign=signs[0], lord=ruler)
    host = page.kundli.certain(lambda chart: chart.sign(ruler))
    if host and ruler is not graha:
        page.add("lord.host", lord=ruler, sign=host)
    if host:
        page.paragraph()
        page.lore(f"sign.{ruler}.{sign_key(host)}")
    page.working += ["lord", "glossary.lord"]
    page.then("placement", f"graha:{ruler}")


def occupants(page: Page, cues: Cues) -> None:
    chart = page.kundli.exact
    if stars := cues.numbers("star"):
        page.lead_found(
            "house.in_star",
            "house.none_in_star",
            lambda each, graha: each.grahas[graha].nakshatra == stars[0],
            star=stars[0],
        )
        page.add("placement.star_theme", star=stars[0])
        return
    sign = cues.signs[0]
    if chart:
        _house(page, chart, cues.without("sign"), sign.counted_from(sign_on(chart, 1)))
        return
    inside = page.lead_found(
        "house.in_sign",
        "house.none_in_sign",
        lambda each, graha: each.sign(graha) is sign,
        sign=sign,
    )
    page.add_once("no_time.only_sure")
    if inside:
        page.lore(f"sign.{inside[0]}.{sign_key(sign)}")


def house_group(page: Page, cues: Cues) -> None:
    if (chart := page.timed_chart()) is None:
        return
    if not (groups := cues.values("group")):
        empty = [each for each in HOUSES if not chart.occupants(sign_on(chart, each))]
        page.lead("house.all_empty", houses=empty)
        page.add("house.empty_is_fine")
        return
    inside = [graha for graha in Graha if house_of(chart, graha) in placements.GROUPS[groups[0]]]
    name = page.say(f"house.{groups[0]}")
    page.lead("house.in_group" if inside else "house.none_in_group", grahas=inside, group=name)
    page.bullets(placements.where_sentence(page, graha) for graha in inside)
    page.lore(f"glossary.{groups[0]}")


def aspecting(chart: Chart, number: int) -> list[Graha]:
    return [graha for graha in Graha if number in aspected_houses(chart, graha)]
