"""Questions that look across the whole birth chart: which, how many, with whom."""

from charts.jyotish.dignity import Dignity
from charts.jyotish.terms import HOUSES, NODES, PLANETS, THE_FIVE, Graha, Sign
from charts.subjects import ashtakavarga, houses, matching, placements, shadbala
from charts.subjects.sheet import Sheet, Value
from charts.subjects.subject import Field
from chat.question.cues import Cues
from chat.voices.reader.houses import house
from chat.voices.reader.page import Page, Test
from chat.voices.reader.placements import (
    lead_with_signs,
    nakshatra_sentence,
    read_graha,
    where_sentence,
)

_BEST_FIRST = (
    *(Dignity.EXALTED, Dignity.MOOLATRIKONA, Dignity.OWN, Dignity.FRIEND),
    *(Dignity.NEUTRAL, Dignity.ENEMY, Dignity.DEBILITATED),
)


def positions(page: Page, cues: Cues) -> None:
    if "most" in cues and page.has_houses:
        fullest = max(HOUSES, key=lambda each: len(houses.occupants(page.sheet, each).one))
        house(page, Cues((f"house:{fullest}",)))
        return
    lead_with_signs(page)
    page.add("survey.all")
    if "degree" in cues:
        page.bullets(page.state(placements.position, graha) for graha in Graha)
    elif cues.any("nakshatra", "pada"):
        page.bullets(nakshatra_sentence(page, cues, graha) for graha in Graha)
    else:
        page.bullets(where_sentence(page, graha) for graha in Graha)
    page.then("overview")


def which_are(page: Page, cues: Cues) -> None:
    asked = [*cues.only("retrograde", "combust"), *cues.values("dignity")]
    if not asked:
        strongest(page, cues)
    for state in asked:
        asks = "yes_no" in cues and len(asked) == 1
        found = page.lead_found(
            f"survey.{state}", f"survey.none_{state}", _test_for(page.sheet, state), asks=asks
        )
        if state == "retrograde":
            page.add_once("survey.nodes_aside")
        if state in ("retrograde", "combust"):
            page.explain(f"glossary.{state}")
        elif found:
            page.add_once(f"dignity_means.{state}")
            read_graha(page, found[0])
        else:
            page.add_once("survey.none_is_usual")
            page.then("strongest")
    page.only_sure()


def _test_for(sheet: Sheet, state: str) -> Test:
    if state == "retrograde":
        return lambda graha: (
            placements.retrograde(sheet, graha) if graha in THE_FIVE else Value((False,))
        )
    if state == "combust":
        return lambda graha: placements.combust(sheet, graha)
    if state == Dignity.OWN:
        return lambda graha: placements.sign(sheet, graha).map(lambda sign: sign.lord is graha)
    return lambda graha: placements.dignity(sheet, graha).map(lambda rank: rank == state)


def _settled_signs(page: Page) -> dict[Graha, Sign]:
    return {graha: sign for graha in Graha if (sign := placements.sign(page.sheet, graha).known)}


def strongest(page: Page, cues: Cues) -> None:
    signs = _settled_signs(page)
    ranks = {each: rank for each in signs if (rank := placements.dignity(page.sheet, each).known)}
    pick = max if "weakest" in cues else min
    rank = pick(ranks.values(), key=_BEST_FIRST.index)
    found = [graha for graha in ranks if ranks[graha] is rank]
    page.lead("survey.weakest" if "weakest" in cues else "survey.strongest", grahas=found)
    for graha in found:
        page.add(f"dignity.{rank}", graha=graha, sign=signs[graha])
    page.add_once(f"dignity_means.{rank}")
    read_graha(page, found[0])
    page.paragraph()
    page.add_once("survey.by_sign_alone")
    by_shadbala = shadbala.weakest if "weakest" in cues else shadbala.strongest
    if by_shadbala(page.sheet).is_known:
        page.write(page.state(by_shadbala))


def conjunctions(page: Page, cues: Cues) -> None:
    if not cues.grahas:
        _all_conjunctions(page)
        return
    graha, *named = cues.grahas
    signs, company = _settled_signs(page), placements.conjunct(page.sheet, graha)
    sign, beside = signs.get(graha), company.sure()
    if not signs.keys() >= set(cues.grahas):
        page.lead_with([where_sentence(page, each) for each in cues.grahas])
        page.add("survey.open")
    elif named and not set(named) <= set(beside):
        apart = [where_sentence(page, each) for each in cues.grahas]
        page.lead_with(apart, None if cues.any("where", "which") else False)
        page.add("survey.apart")
    elif beside:
        yes = True if "yes_no" in cues else None
        page.lead("survey.together", yes=yes, grahas=(graha, *(named or beside)), sign=sign)
        page.add("survey.blend", first=graha, second=(named or beside)[0])
        read_graha(page, graha)
    elif company.possible():
        page.lead_with([where_sentence(page, graha), page.say("survey.company_open")])
    else:
        page.lead("survey.alone", yes=False if "yes_no" in cues else None, graha=graha, sign=sign)
        read_graha(page, graha)


def _all_conjunctions(page: Page) -> None:
    settled = _settled_signs(page)
    by_sign = {sign: [g for g in settled if settled[g] is sign] for sign in settled.values()}
    groups = sorted((g for g in by_sign.values() if len(g) > 1), key=len, reverse=True)
    if not groups:
        page.lead("survey.no_conjunctions" if len(settled) == len(Graha) else "survey.open")
        return
    page.lead_with([page.say("survey.together", grahas=g, sign=settled[g[0]]) for g in groups])
    page.add("survey.blend", first=groups[0][0], second=groups[0][1])
    read_graha(page, groups[0][0])


def aspect(page: Page, cues: Cues) -> None:
    numbers = cues.houses or ((1,) if "lagna" in cues else ())
    if numbers:
        _on_house(page, cues, numbers[0])
    elif len(cues.grahas) > 1:
        _between(page, cues)
    elif cues.grahas and cues.fit("received|which !house !cast"):
        _on_graha(page, cues.grahas[0], asks="yes_no" in cues)
    elif cues.grahas:
        _cast_by(page, cues, cues.grahas[0])
    else:
        _on_graha(page, Graha.MOON)
        page.bullets(_cast_sentence(page, graha) for graha in PLANETS)
    page.paragraph()
    page.add_once("aspect.is")


def _on_house(page: Page, cues: Cues, number: int) -> None:
    found = houses.aspected_by(page.sheet, number).one
    named = cues.grahas[:1]
    yes = named[0] in found if named else bool(found)
    if named and not yes:
        page.lead_with([_cast_sentence(page, named[0])], False if "yes_no" in cues else None)
        return
    key = "aspect.on_house" if found else "aspect.none_on_house"
    page.lead(key, yes=yes if "yes_no" in cues else None, grahas=named or found, house=number)
    for graha in (named or found)[:1]:
        page.add("aspect.brings", giver=graha, target=number)
    page.then("house", f"house:{number}")


def _aspects(page: Page, one: Graha, other: Graha) -> Value[bool]:
    return placements.aspected_grahas(page.sheet, one).map(lambda reached: other in reached)


def _between(page: Page, cues: Cues) -> None:
    one, other = cues.grahas[:2]
    if "passive" in cues:
        one, other = other, one
    if (holds := _aspects(page, one, other).known) is None:
        page.lead("aspect.open")
        return
    key = "aspect.between" if holds else "aspect.not_between"
    page.lead(key, yes=holds if "yes_no" in cues else None, one=one, other=other)
    if holds:
        page.add("aspect.brings", giver=one, target=other)
    elif _aspects(page, other, one).known:
        page.add("aspect.other_way", one=other, other=one)
    else:
        page.write(_cast_sentence(page, one))


def _on_graha(page: Page, graha: Graha, asks: bool = False) -> None:
    found = page.lead_found(
        "aspect.on_graha",
        "aspect.none_on_graha",
        lambda other: _aspects(page, other, graha),
        asks=asks,
        graha=graha,
    )
    if found:
        page.add("aspect.brings", giver=found[0], target=graha)


def _cast_by(page: Page, cues: Cues, graha: Graha) -> None:
    reached = placements.aspected_grahas(page.sheet, graha).sure()
    sentences = [_cast_sentence(page, graha)]
    if reached:
        sentences.append(page.say("aspect.reaches", graha=graha, grahas=reached))
    first, *rest = sentences[::-1] if "planets" in cues else sentences
    page.lead_with([first])
    page.write("".join(rest))
    if reached:
        page.add("aspect.brings", giver=graha, target=reached[0])
    elif graha not in NODES and (seen := placements.aspected_houses(page.sheet, graha).known):
        page.add("aspect.brings", giver=graha, target=seen[0])


def _cast_sentence(page: Page, graha: Graha) -> str:
    if graha in NODES:
        return page.say("aspect.node", graha=graha)
    if page.has_houses:
        return page.state(placements.aspected_houses, graha)
    signs = placements.aspected_signs(page.sheet, graha).known
    return page.say("aspect.signs" if signs else "aspect.open", graha=graha, signs=signs)


def temperament(page: Page, cues: Cues) -> None:
    """Her own gana, nadi, yoni, varna or vashya: what a match would compare."""
    for name in cues.values("koota"):
        found = matching.own_class(page.sheet, name)
        key = "survey.koota" if found.is_known else "survey.koota_open"
        page.lead(key, koota=name, classes=found.options)
        page.lore(f"koota.{name}")


def points(page: Page, cues: Cues) -> None:
    lagna = placements.sign(page.sheet, "lagna").one
    planet = [graha for graha in cues.grahas if graha in PLANETS][:1]
    field: Field[..., int] = ashtakavarga.points if planet else ashtakavarga.total
    if named := cues.houses or [sign.counted_from(lagna) for sign in cues.signs]:
        page.lead_with([page.state(field, *planet, named[0])])
        page.write(page.state(houses.sign, named[0]))
        if not planet:
            is_above = ashtakavarga.total(page.sheet, named[0]).one >= ashtakavarga.AVERAGE
            page.add("points.above" if is_above else "points.below")
    else:
        by_house = {each: field(page.sheet, *planet, each).one for each in HOUSES}
        name = page.say("points.own" if planet else "points.total", graha=planet)
        most, least = max(by_house.values()), min(by_house.values())
        best, worst = ([h for h in HOUSES if by_house[h] == each] for each in (most, least))
        page.lead("points.range", name=name, best=best, most=most, worst=worst, least=least)
        if planet:  # a bare row would be taken for the total
            page.bullets(page.state(field, *planet, h) for h in HOUSES)
        else:
            page.bullets(page.say("points.row", house=h, points=by_house[h]) for h in HOUSES)
    page.explain("glossary.ashtakavarga")
