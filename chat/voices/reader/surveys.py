"""Questions that look across the whole birth chart: which, how many, with whom."""

from charts.jyotish.ashtakavarga import ashtakavarga
from charts.jyotish.chart import Chart
from charts.jyotish.dignity import Dignity, dignity, is_combust
from charts.jyotish.drishti import aspected_houses, aspected_signs, aspects
from charts.jyotish.matching import match
from charts.jyotish.terms import HOUSES, NODES, PLANETS, THE_FIVE, Graha
from chat.lore.library import sign_key
from chat.voices.reader import houses, placements
from chat.voices.reader.cues import Cues
from chat.voices.reader.page import Page, Test

_BEST_FIRST = (
    *(Dignity.EXALTED, Dignity.MOOLATRIKONA, Dignity.OWN, Dignity.FRIEND),
    *(Dignity.NEUTRAL, Dignity.ENEMY, Dignity.DEBILITATED),
)
_AVERAGE_POINTS = 28


def positions(page: Page, cues: Cues) -> None:
    if "most" in cues and (chart := page.kundli.exact):
        fullest = max(HOUSES, key=lambda house: len(chart.occupants(houses.sign_on(chart, house))))
        houses.house(page, Cues((f"house:{fullest}",)))
        return
    placements.lead_with_signs(page)
    page.add("survey.all")
    if "degree" in cues:
        page.bullets(placements.degree_sentence(page, graha) for graha in Graha)
    elif cues.any("nakshatra", "pada"):
        page.bullets(placements.nakshatra_sentence(page, cues, graha) for graha in Graha)
    else:
        page.bullets(placements.where_sentence(page, graha) for graha in Graha)
    page.closing = page.say("survey.which_first")
    page.working += ["placement", "glossary.graha"]
    page.then("overview")


def which_are(page: Page, cues: Cues) -> None:
    asked = [*cues.only("retrograde", "combust"), *cues.values("dignity")]
    if not asked:
        strongest(page, cues)
    for state in asked:
        asks = "yes_no" in cues and len(asked) == 1
        found = page.lead_found(
            f"survey.{state}", f"survey.none_{state}", _test_for(state), asks=asks
        )
        if state == "retrograde":
            page.add_once("survey.nodes_aside")
        if state in ("retrograde", "combust"):
            page.paragraph()
            page.lore(f"glossary.{state}")
        elif found:
            page.add_once(f"dignity_means.{state}")
            _read_sign(page, found[0])
        else:
            page.add_once("survey.none_is_usual")
            page.then("strongest")
    if page.kundli.exact is None:
        page.add_once("no_time.only_sure")
    page.working += ["dignity", "glossary.dignity"]


def _test_for(state: str) -> Test:
    if state == "retrograde":
        return lambda chart, graha: graha in THE_FIVE and chart.grahas[graha].retrograde
    if state == "combust":
        return is_combust
    if state == Dignity.OWN:
        return lambda chart, graha: chart.sign(graha).lord is graha
    return lambda chart, graha: dignity(graha, chart.grahas[graha]) == state


def _read_sign(page: Page, graha: Graha) -> None:
    if sign := page.kundli.certain(lambda chart: chart.sign(graha)):
        page.paragraph()
        if page.is_fresh(key := f"sign.{graha}.{sign_key(sign)}"):
            page.add_once(f"stands_for.{graha}")
        page.lore(key)
        page.then("placement", f"graha:{graha}")


def strongest(page: Page, cues: Cues) -> None:
    ranks = {graha: rank for graha in PLANETS if (rank := placements.sure_dignity(page, graha))}
    pick = max if "weakest" in cues else min
    rank = pick(ranks.values(), key=_BEST_FIRST.index)
    found = [graha for graha in ranks if ranks[graha] is rank]
    page.lead("survey.weakest" if "weakest" in cues else "survey.strongest", grahas=found)
    for graha in found:
        page.add(f"dignity.{rank}", graha=graha, sign=page.kundli.charts[0].sign(graha))
    page.add_once(f"dignity_means.{rank}")
    _read_sign(page, found[0])
    page.paragraph()
    page.add_once("survey.by_sign_alone")
    page.working += ["dignity", "glossary.dignity"]


def conjunctions(page: Page, cues: Cues) -> None:
    page.working += ["conjunction", "glossary.conjunction"]
    if not cues.grahas:
        _all_conjunctions(page)
        return
    graha, *named = cues.grahas
    sign = page.kundli.certain(lambda chart: chart.sign(graha))
    beside = page.sure_of(lambda chart, other: other in chart.conjunct(graha))
    if sign is None or any(len(placements.signs_of(page, other)) > 1 for other in named):
        page.lead_with([placements.where_sentence(page, each) for each in cues.grahas])
        page.add("survey.open")
    elif named and not set(named) <= set(beside):
        apart = [placements.where_sentence(page, each) for each in cues.grahas]
        page.lead_with(apart, False if "yes_no" in cues else None)
        page.add("survey.apart")
    elif beside:
        yes = True if "yes_no" in cues else None
        page.lead("survey.together", yes=yes, grahas=(graha, *(named or beside)), sign=sign)
        page.add("survey.blend", first=graha, second=(named or beside)[0])
        _read_sign(page, graha)
    elif any(page.possible(lambda chart: chart.conjunct(graha))):
        page.lead_with([placements.where_sentence(page, graha), page.say("survey.company_open")])
    else:
        page.lead("survey.alone", yes=False if "yes_no" in cues else None, graha=graha, sign=sign)
        _read_sign(page, graha)


def _all_conjunctions(page: Page) -> None:
    chart = page.kundli.charts[0]
    settled = page.sure_of(lambda each, graha: each.sign(graha) is chart.sign(graha))
    by_sign = {
        sign: [graha for graha in settled if chart.sign(graha) is sign]
        for sign in map(chart.sign, settled)
    }
    groups = sorted((g for g in by_sign.values() if len(g) > 1), key=len, reverse=True)
    if not groups:
        page.lead("survey.no_conjunctions" if len(settled) == len(Graha) else "survey.open")
        return
    page.lead_with([page.say("survey.together", grahas=g, sign=chart.sign(g[0])) for g in groups])
    page.add("survey.blend", first=groups[0][0], second=groups[0][1])
    _read_sign(page, groups[0][0])


def aspect(page: Page, cues: Cues) -> None:
    numbers = cues.houses or ((1,) if "lagna" in cues else ())
    if numbers:
        if chart := page.timed_chart():
            _on_house(page, chart, cues, numbers[0])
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
    page.working += ["aspect", "glossary.drishti"]


def _on_house(page: Page, chart: Chart, cues: Cues, number: int) -> None:
    found = houses.aspecting(chart, number)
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


def _between(page: Page, cues: Cues) -> None:
    one, other = cues.grahas[:2]
    if "passive" in cues:
        one, other = other, one
    holds = page.kundli.certain(lambda chart: aspects(chart, one, other))
    if holds is None:
        page.lead("aspect.open")
        return
    key = "aspect.between" if holds else "aspect.not_between"
    page.lead(key, yes=holds if "yes_no" in cues else None, one=one, other=other)
    if holds:
        page.add("aspect.brings", giver=one, target=other)
    elif page.kundli.certain(lambda chart: aspects(chart, other, one)):
        page.add("aspect.other_way", one=other, other=one)
    else:
        page.write(_cast_sentence(page, one))


def _on_graha(page: Page, graha: Graha, asks: bool = False) -> None:
    found = page.lead_found(
        "aspect.on_graha",
        "aspect.none_on_graha",
        lambda chart, other: aspects(chart, other, graha),
        asks=asks,
        graha=graha,
    )
    if found:
        page.add("aspect.brings", giver=found[0], target=graha)


def _cast_by(page: Page, cues: Cues, graha: Graha) -> None:
    reached = page.sure_of(lambda chart, other: aspects(chart, graha, other))
    sentences = [_cast_sentence(page, graha)]
    if reached:
        sentences.append(page.say("aspect.reaches", graha=graha, grahas=reached))
    first, *rest = sentences[::-1] if "planets" in cues else sentences
    page.lead_with([first])
    page.write("".join(rest))
    if reached:
        page.add("aspect.brings", giver=graha, target=reached[0])
    elif (chart := page.kundli.exact) and graha not in NODES:
        page.add("aspect.brings", giver=graha, target=aspected_houses(chart, graha)[0])


def _cast_sentence(page: Page, graha: Graha) -> str:
    if graha in NODES:
        return page.say("aspect.node", graha=graha)
    if chart := page.kundli.exact:
        return page.say("aspect.houses", graha=graha, houses=aspected_houses(chart, graha))
    signs = page.kundli.certain(lambda each: aspected_signs(each, graha))
    return page.say("aspect.signs" if signs else "aspect.open", graha=graha, signs=signs)


def karaka(page: Page, cues: Cues) -> None:
    rank = cues.numbers("karaka")[0]
    found = page.possible(
        lambda chart: sorted(PLANETS, key=lambda graha: -chart.grahas[graha].degree)[rank - 1]
    )
    name = page.say(f"karaka.name_{rank}")
    page.lead("karaka.is" if len(found) == 1 else "karaka.open", name=name, grahas=found)
    page.add(f"karaka.about_{rank}")
    if len(found) == 1:
        page.add("karaka.theme", graha=found[0])
        _read_sign(page, found[0])
    page.working += ["karaka", "glossary.atmakaraka"]


def temperament(page: Page, cues: Cues) -> None:
    """Her own gana, nadi, yoni, varna or vashya: what a match would compare."""
    for name in cues.values("koota"):

        def own_class(chart: Chart, name: str = name) -> str | int:
            return next(k.bride for k in match(chart.moon, chart.moon).kootas if k.key == name)

        found = page.possible(own_class)
        key = "survey.koota" if len(found) == 1 else "survey.koota_open"
        page.lead(key, koota=name, classes=found)
        page.lore(f"koota.{name}", ask=False)


def points(page: Page, cues: Cues) -> None:
    chart = page.timed_chart()
    table = ashtakavarga(chart) if chart else None
    if chart is None or table is None:
        return
    planet = next((graha for graha in cues.grahas if graha in PLANETS), None)
    row = table.planets[planet] if planet else table.sarva
    by_house = {house: row[houses.sign_on(chart, house) - 1] for house in HOUSES}
    name = page.say("points.own", graha=planet) if planet else page.say("points.total")
    named = cues.houses or [sign.counted_from(houses.sign_on(chart, 1)) for sign in cues.signs]
    if named:
        house = named[0]
        sign = houses.sign_on(chart, house)
        page.lead("points.house", name=name, house=house, sign=sign, points=by_house[house])
        if not planet:
            page.add("points.above" if by_house[house] >= _AVERAGE_POINTS else "points.below")
    else:
        most, least = max(by_house.values()), min(by_house.values())
        best, worst = ([h for h in HOUSES if by_house[h] == each] for each in (most, least))
        page.lead("points.range", name=name, best=best, most=most, worst=worst, least=least)
        page.bullets(page.say("points.row", house=h, points=by_house[h]) for h in HOUSES)
    page.paragraph()
    page.lore("glossary.ashtakavarga")
