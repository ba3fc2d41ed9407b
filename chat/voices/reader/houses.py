"""Houses, their lords and who stands in them."""

from typing import Any

from charts.jyotish.terms import HOUSES, Graha
from charts.subjects import houses, placements
from chat.lore.library import sign_key
from chat.question.cues import Cues
from chat.voices.reader.page import Page
from chat.voices.reader.placements import (
    GROUPS,
    nakshatra_sentence,
    placement,
    states,
    where_sentence,
)

_AREA_OF = {2: "money", 4: "family", 5: "study", 7: "love", 9: "spirit", 10: "career"}


def house(page: Page, cues: Cues) -> None:
    if cues.fit("from rashi|graha:moon"):
        _from_moon(page, cues)
    else:
        for number in cues.houses[:3] or (1,):
            _house(page, cues, number)


def _house(page: Page, cues: Cues, number: int) -> None:
    sign, inside = houses.sign(page.sheet, number).one, houses.occupants(page.sheet, number).one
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
        page.add("lord.in_house", **_lordship(page, number))
        page.explain(f"lord.{number}.{houses.lord_sits(page.sheet, number).one}")
    for graha in inside[:2]:
        page.paragraph()
        if len(inside) > 1 and page.is_fresh(f"house.{graha}.{number}"):
            page.add("house.take_first" if graha is inside[0] else "house.take_next", graha=graha)
        page.lore(f"house.{graha}.{number}")
    if area := _AREA_OF.get(number):
        page.then("reading", f"area:{area}")
    page.then("aspects", f"house:{number}")


def _from_moon(page: Page, cues: Cues) -> None:
    number = (*cues.houses, 1)[0]
    if (moon := placements.sign(page.sheet, Graha.MOON).known) is None:
        placement(page, Cues(("rashi",)))
        return
    sign, inside = moon.nth(number), houses.in_sign(page.sheet, moon.nth(number)).known
    key = "house.from_moon_holds" if inside and "lord" not in cues else "house.from_moon"
    page.lead(key, house=number, sign=sign, grahas=inside, lord=sign.lord)
    page.lore("glossary.chandra_lagna")


def _lordship(page: Page, number: int) -> dict[str, Any]:
    ruler, sits = houses.lord(page.sheet, number).one, houses.lord_sits(page.sheet, number).one
    return {"house": number, "lord": ruler, "sits": sits, "sign": houses.sign(page.sheet, sits).one}


def lord(page: Page, cues: Cues) -> None:
    if cues.fit("from rashi|graha:moon"):
        _from_moon(page, cues)
    else:
        asks_position = cues.fit("placed|where|yes_no !and !lords") and len(cues.houses) == 2
        numbers = (1,) if "lagna" in cues and not cues.fit("house_number !yes_no") else cues.houses
        for number in numbers[: 1 if asks_position else 3] or (1,):
            _lord(page, cues, number)


def _lord(page: Page, cues: Cues, number: int) -> None:
    ruler, sits = houses.lord(page.sheet, number).one, houses.lord_sits(page.sheet, number).one
    key = "lord.of_lagna" if number == 1 else "lord.of_house"
    sentences = [page.say(key, **_lordship(page, number))]
    conditions = list(states(page, cues, ruler))
    answers = [holds for _, holds in conditions if holds is not None]
    if cues.any("nakshatra", "pada"):
        sentences.append(nakshatra_sentence(page, cues, ruler))
    if cues.grahas:
        answers.append(ruler in cues.grahas)
    if cues.signs:
        answers.append(placements.sign(page.sheet, ruler).one in cues.signs)
    if elsewhere := [each for each in cues.houses if each != number]:
        answers.append(sits in elsewhere)
    yes = all(answers) if answers and "yes_no" in cues else None
    sentences += [sentence for sentence, _ in conditions]
    page.lead_with(sentences, yes, page.say("lord.label", house=number))
    if page.is_fresh(passage := f"lord.{number}.{sits}"):
        page.add("lord.at_home" if sits == number else "lord.links", house=number, sits=sits)
    page.explain(passage)
    page.then("placement", f"graha:{ruler}")


def helpers(page: Page, cues: Cues) -> None:
    """Which grahas are "good for me", or "bad": tradition goes by the houses that they rule."""
    side, numbers = ("testing", (6, 8, 12)) if "weigh:bad" in cues else ("helping", (1, 5, 9))
    rulers = list(dict.fromkeys(houses.lord(page.sheet, number).one for number in numbers))
    page.lead(f"lord.{side}", grahas=rulers)
    page.bullets(page.say("lord.of_house", **_lordship(page, each)) for each in numbers)
    page.add("lord.no_villains")
    page.then("placement", f"graha:{rulers[0]}")


def lords(page: Page, cues: Cues) -> None:
    page.lead("lord.of_lagna", **_lordship(page, 1))
    page.add("lord.the_rest")
    page.bullets(page.say("lord.of_house", **_lordship(page, each)) for each in HOUSES[1:])
    page.lore("glossary.lord")


def rulership(page: Page, cues: Cues) -> None:
    for graha in cues.grahas[:3]:
        sits = placements.house(page.sheet, graha).one
        if not (ruled := placements.rules(page.sheet, graha).one):
            page.lead("lord.node", graha=graha, sits=sits)
            continue
        page.lead("lord.rules", graha=graha, houses=ruled, sits=sits)
        page.add("lord.carries", houses=ruled, sits=sits)
        page.explain(f"lord.{ruled[0]}.{sits}")


def sign_lord(page: Page, cues: Cues) -> None:
    graha = (*cues.grahas, Graha.MOON)[0]
    signs = placements.sign(page.sheet, graha).options
    if len(signs) > 1:
        page.lead_with([page.state(placements.sign, graha)])
        for sign in signs:
            page.add("lord.of_sign", sign=sign, lord=sign.lord)
        return
    ruler = signs[0].lord
    page.lead("lord.of_own_sign", graha=graha, sign=signs[0], lord=ruler)
    host = placements.sign(page.sheet, ruler).known
    if host and ruler is not graha:
        page.add("lord.host", lord=ruler, sign=host)
    if host:
        page.explain(f"sign.{ruler}.{sign_key(host)}")
    page.then("placement", f"graha:{ruler}")


def occupants(page: Page, cues: Cues) -> None:
    sheet = page.sheet
    if stars := cues.numbers("star"):
        page.lead_found(
            "house.in_star",
            "house.none_in_star",
            lambda graha: placements.nakshatra(sheet, graha).map(stars[0].__eq__),
            star=stars[0],
        )
        page.add("placement.star_theme", star=stars[0])
        return
    sign = cues.signs[0]
    if lagna := placements.sign(sheet, "lagna").known:
        _house(page, cues.without("sign"), sign.counted_from(lagna))
        return
    inside = page.lead_found(
        "house.in_sign",
        "house.none_in_sign",
        lambda graha: placements.sign(sheet, graha).map(sign.__eq__),
        sign=sign,
    )
    page.only_sure()
    if inside:
        page.lore(f"sign.{inside[0]}.{sign_key(sign)}")


def house_group(page: Page, cues: Cues) -> None:
    if not (groups := cues.values("group")):
        empty = [each for each in HOUSES if not houses.occupants(page.sheet, each).one]
        page.lead("house.all_empty", houses=empty)
        page.add("house.empty_is_fine")
        return
    inside = [each for each in Graha if placements.house(page.sheet, each).one in GROUPS[groups[0]]]
    name = page.say(f"house.{groups[0]}")
    page.lead("house.in_group" if inside else "house.none_in_group", grahas=inside, group=name)
    page.bullets(where_sentence(page, graha) for graha in inside)
    page.lore(f"glossary.{groups[0]}")
