"""Where one graha stands in the birth chart."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from charts.jyotish.dashas import nakshatra_lord
from charts.jyotish.dignity import Dignity
from charts.jyotish.terms import (
    DUSTHANAS,
    KENDRAS,
    NODES,
    THE_FIVE,
    TRIKONAS,
    UPACHAYAS,
    Graha,
    Sign,
)
from charts.subjects import certainty, houses, placements
from chat.lore.library import nakshatra_key, sign_key
from chat.question.cues import Cues
from chat.voices.reader import rising
from chat.voices.reader.page import Page

GROUPS = {"kendra": KENDRAS, "trikona": TRIKONAS, "dusthana": DUSTHANAS, "upachaya": UPACHAYAS}
_LEADS_TO = {
    Graha.MERCURY: "study",
    Graha.JUPITER: "money",
    Graha.VENUS: "love",
    Graha.SATURN: "career",
    Graha.RAHU: "abroad",
}


def placement(page: Page, cues: Cues) -> None:
    if "lagna" in cues and cues.fit("yes_no|placed !from !and"):
        cues = cues.without("lagna").plus("house:1")
    for graha in cues.grahas or (Graha.MOON,):
        _graha(page, cues, graha)
    if cues.fit("lagna !from !house"):
        rising.lagna(page, cues)


def _graha(page: Page, cues: Cues, graha: Graha) -> None:
    house = placements.house(page.sheet, graha).known
    conditions = list(states(page, cues, graha))
    places = list(_places(page, cues, graha, alone=not conditions))
    sentences = [sentence for sentence, _ in places + conditions]
    answers = [holds for _, holds in places + conditions if holds is not None]
    if "house" in cues and cues.fit("where|which") and len(answers) < len(sentences):
        answers = []  # "which house is it in, and is it exalted?" supposes nothing
    yes = all(answers) if answers and cues.fit("yes_no !pair !or") else None
    if not all(answers) and yes is None and "or" not in cues and not cues.fit("what|which !my"):
        sentences[0] = page.say("in_fact", sentence=sentences[0])
    if "element" in cues and (sign := placements.sign(page.sheet, graha).known):
        sentences.append(rising.element_sentence(page, sign))
    page.lead_with(sentences, yes, page.say("name", graha=graha))

    for state in ("retrograde", "combust"):
        if state in cues:
            if graha in THE_FIVE or state == "combust":
                _explain_state(page, graha, state)
            page.then("placement", f"graha:{graha}")
            return
    if "dignity" in cues:
        _explain_dignity(page, graha)
    if cues.any("nakshatra", "pada", "star") and not cues.any("zodiac", "rashi"):
        _read_nakshatra(page, graha)
    elif "house" in cues and house and not cues.any("zodiac", "rashi", "from"):
        _read_house(page, graha, house)
    else:
        _read_sign(page, cues, graha)
    if house and page.is_fresh(f"house.{graha}.{house}"):
        page.then("placement", f"graha:{graha}", "house")
    page.then("reading", f"area:{_LEADS_TO.get(graha, 'self')}")


def _explain_state(page: Page, graha: Graha, state: str) -> None:
    """The meaning of a state that it is not in would only mislead."""
    field = placements.retrograde if state == "retrograde" else placements.combust
    if field(page.sheet, graha).known is False:
        page.add(f"state.means_not_{state}")
    else:
        page.lore(f"glossary.{state}")


def _places(page: Page, cues: Cues, graha: Graha, alone: bool) -> Iterator[tuple[str, bool | None]]:
    """Each sentence that places the graha, and whether it agrees with what she supposed."""
    sheet = page.sheet
    sign, star = placements.sign(sheet, graha).known, placements.nakshatra(sheet, graha).known
    house = placements.house(sheet, graha).known
    wants_star = cues.any("nakshatra", "pada", "star")
    wants_sign = cues.any("zodiac", "rashi", "sign", "element") and cues.fit("!dignity")
    as_supposed = sign in cues.signs if cues.signs and sign else None

    if "degree" in cues:
        yield page.state(placements.position, graha), None
    if cues.fit("from house") and len(cues.grahas) > 1 and graha is not Graha.MOON:
        yield page.state(placements.from_moon, graha), None
    elif cues.any("house", "group") and house is None:
        yield page.say("placement.no_house", graha=graha, signs=signs_of(page, graha)), None
    elif cues.any("house", "group"):
        supposed = cues.houses or [h for name in cues.values("group") for h in GROUPS[name]]
        agrees = house in supposed and as_supposed is not False if supposed else as_supposed
        yield page.say("placement.house", graha=graha, sign=sign, house=house), agrees
    elif (
        wants_sign and wants_star and not cues.any("sign", "star") and (pada := _pada(page, graha))
    ):
        yield (
            page.say("placement.sign_and_star", graha=graha, sign=sign, star=star, pada=pada),
            None,
        )
        return
    elif wants_sign or (alone and not wants_star and "degree" not in cues):
        yield _sign(page, graha, plain=wants_sign, with_star=not wants_star), as_supposed
    if wants_star:
        named = cues.numbers("star")
        agrees = star in named if named and star else None
        yield nakshatra_sentence(page, cues, graha), agrees


def signs_of(page: Page, graha: Graha) -> tuple[Sign, ...]:
    return placements.sign(page.sheet, graha).options


def _pada(page: Page, graha: Graha) -> int | None:
    return placements.position(page.sheet, graha).map(lambda point: point.pada).known


def where_sentence(page: Page, graha: Graha) -> str:
    return _sign(page, graha, plain=False, with_star=False)


def _sign(page: Page, graha: Graha, plain: bool, with_star: bool) -> str:
    sheet = page.sheet
    if (sign := placements.sign(sheet, graha).known) is None:
        return page.state(placements.sign, graha)
    if not plain and (house := placements.house(sheet, graha).known):
        return page.say("placement.where", graha=graha, sign=sign, house=house)
    if graha is Graha.MOON and with_star:
        stars = placements.nakshatra(sheet, graha)
        key = "placement.moon" if stars.is_known else "placement.moon_either_star"
        return page.say(key, sign=sign, stars=stars.options)
    return page.say("placement.sign", graha=graha, sign=sign)


def nakshatra_sentence(page: Page, cues: Cues, graha: Graha) -> str:
    star, pada = placements.nakshatra(page.sheet, graha).known, _pada(page, graha)
    if star and (pada or "pada" in cues):
        key = "placement.star" if pada else "placement.star_no_pada"
        return page.say(key, graha=graha, star=star, pada=pada)
    return page.state(placements.nakshatra, graha)


def states(page: Page, cues: Cues, graha: Graha) -> Iterator[tuple[str, bool | None]]:
    """A sentence for each condition asked about, and whether it is as she supposed."""
    sheet, signs = page.sheet, signs_of(page, graha)
    if "retrograde" in cues:
        holds = placements.retrograde(sheet, graha).known if graha in THE_FIVE else graha in NODES
        key = {True: "retrograde", False: "not_retrograde", None: "open_retrograde"}[holds]
        if graha not in THE_FIVE:
            key = "node" if holds else "light"
        agrees = None if holds is None else holds != ("direct" in cues)
        yield page.say(f"state.{key}", graha=graha, signs=signs), agrees
    if "combust" in cues:
        if (holds := placements.combust(sheet, graha).known) is False:
            yield page.state(placements.combust, graha), holds
        else:
            yield page.say("state.combust" if holds else "state.open_combust", graha=graha), holds
    if "dignity" in cues:
        rank = placements.dignity(sheet, graha)
        if len(signs) > 1 or not rank.is_known:
            yield page.say("state.dignity_open", graha=graha), None
            return
        asked = {Dignity(each) for each in cues.values("dignity")}
        at_home = Dignity.OWN in asked and signs[0].lord is graha
        holds = (rank.one in asked or at_home) if asked else None
        yield page.say(f"dignity.{rank.one or 'none'}", graha=graha, sign=signs[0]), holds


def _explain_dignity(page: Page, graha: Graha) -> None:
    if rank := placements.dignity(page.sheet, graha).known:
        page.add_once(f"dignity_means.{rank}")
    page.working = ["dignity", "glossary.dignity"]


def read_graha(page: Page, graha: Graha) -> None:
    """What its sign says, for a graha that came up in the answer to something else."""
    if sign := placements.sign(page.sheet, graha).known:
        page.paragraph()
        _sign_lore(page, graha, sign)
        page.then("placement", f"graha:{graha}")


def _sign_lore(page: Page, graha: Graha, sign: Sign) -> None:
    if page.is_fresh(key := f"sign.{graha}.{sign_key(sign)}"):
        page.add_once(f"stands_for.{graha}")
    page.lore(key)


def _read_sign(page: Page, cues: Cues, graha: Graha) -> None:
    if (sign := placements.sign(page.sheet, graha).known) is None:
        _either_sign(page, graha)
        return
    house = placements.house(page.sheet, graha).known
    if "house" in cues and house is None:
        page.add_once("no_time.why")
    _sign_lore(page, graha, sign)
    if house and not cues.any("zodiac", "rashi", "degree", "dignity", "sign"):
        page.paragraph()
        _read_house(page, graha, house, after_sign=True)
    elif graha is Graha.MOON and len(cues.grahas) < 2:
        page.paragraph()
        _read_nakshatra(page, graha, introduce=True)


def _either_sign(page: Page, graha: Graha) -> None:
    first, second = certainty.signs_of_day(page.sheet, graha).one[:2]
    time = page.birth_clock(second.start)
    page.add("placement.changeover", graha=graha, first=first.value, second=second.value, time=time)
    if graha is Graha.MOON:
        _nakshatra_changeover(page, graha, with_names=True)
    for span in (first, second):
        key = f"sign.{graha}.{sign_key(span.value)}"
        if page.is_fresh(key):
            page.paragraph()
            page.add("placement.if_earlier" if span is first else "placement.if_later")
            page.lore(key)


def _read_nakshatra(page: Page, graha: Graha, introduce: bool = False) -> None:
    stars = placements.nakshatra(page.sheet, graha).options
    key = f"nakshatra.{nakshatra_key(stars[0])}"
    if len(stars) > 1:
        _nakshatra_changeover(page, graha)
        for star in stars:
            page.add("placement.star_theme", star=star)
    elif graha is not Graha.MOON:
        page.add("placement.star_colours", star=stars[0], graha=graha)
    elif introduce and page.is_fresh(key):
        page.add("placement.star_adds", star=stars[0])
        page.lore(key)
    elif not introduce:
        page.add_once("placement.star_is")
        page.lore(key)


def _nakshatra_changeover(page: Page, graha: Graha, with_names: bool = False) -> None:
    spans = certainty.nakshatras_of_day(page.sheet, graha).one
    if with_names and len(spans) == 1:
        page.write(page.state(placements.nakshatra, graha))
    for before, after in pairwise(spans):
        time = page.birth_clock(after.start)
        page.add(
            "placement.star_change", graha=graha, first=before.value, second=after.value, time=time
        )


def _read_house(page: Page, graha: Graha, house: int, after_sign: bool = False) -> None:
    key = f"house.{graha}.{house}"
    if page.is_fresh(key):
        page.add("placement.house_is" if after_sign else "house.about", house=house)
    page.lore(key)


def her_signs(page: Page) -> dict[str, Any]:
    moons, suns = signs_of(page, Graha.MOON), signs_of(page, Graha.SUN)
    return {"moon": moons, "sun": suns, "lagna": placements.sign(page.sheet, "lagna").known}


def lead_with_signs(page: Page) -> None:
    page.lead("signs.three" if page.has_houses else "signs.two", **her_signs(page))


def main_signs(page: Page, cues: Cues) -> None:
    """ "What's my sign?" has three answers here, and the Moon's comes first."""
    lead_with_signs(page)
    page.add_once("signs.moon_first")
    _read_sign(page, Cues(("rashi", "graha:moon", "graha:sun")), Graha.MOON)


def star_lord(page: Page, cues: Cues) -> None:
    if named := cues.numbers("star"):
        page.lead("lord.of_star", star=named[0], lord=nakshatra_lord(named[0]))
        page.add("placement.star_theme", star=named[0])
        return
    if cues.houses:
        lord = houses.lord(page.sheet, cues.houses[0]).one
        page.lead_with(
            [page.state(houses.lord, cues.houses[0]), nakshatra_sentence(page, cues, lord)]
        )
        _read_nakshatra(page, lord)
        return
    if "lagna" in cues:
        star = placements.nakshatra(page.sheet, "lagna").one
        page.lead("lord.of_lagna_star", star=star, lord=nakshatra_lord(star))
        return
    graha = (*cues.grahas, Graha.MOON)[0]
    stars = placements.nakshatra(page.sheet, graha).options
    if len(stars) > 1:
        page.lead_with([page.state(placements.nakshatra, graha)])
        for star in stars:
            page.add("lord.of_star", star=star, lord=nakshatra_lord(star))
        _nakshatra_changeover(page, graha)
        return
    page.lead("lord.of_own_star", graha=graha, star=stars[0], lord=nakshatra_lord(stars[0]))
    if graha is Graha.MOON:
        page.add_once("lord.star_starts_dashas")
    _read_nakshatra(page, graha)
