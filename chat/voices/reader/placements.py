"""Where one graha stands in the birth chart."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from charts.jyotish.certainty import nakshatras_of_day, signs_of_day
from charts.jyotish.chart import Chart
from charts.jyotish.dashas import nakshatra_lord
from charts.jyotish.dignity import Dignity, dignity, is_combust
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
from chat.lore.library import nakshatra_key, sign_key
from chat.voices.reader import rising
from chat.voices.reader.cues import Cues
from chat.voices.reader.page import Page

GROUPS = {"kendra": KENDRAS, "trikona": TRIKONAS, "dusthana": DUSTHANAS, "upachaya": UPACHAYAS}
_LEADS_TO = {
    Graha.MERCURY: "study",
    Graha.JUPITER: "money",
    Graha.VENUS: "love",
    Graha.SATURN: "career",
    Graha.RAHU: "travel",
}


def placement(page: Page, cues: Cues) -> None:
    if "lagna" in cues and cues.fit("yes_no|placed !from !and"):
        cues = cues.without("lagna").plus("house:1")
    for graha in cues.grahas or (Graha.MOON,):
        _graha(page, cues, graha)
    if cues.fit("lagna !from !house"):
        rising.lagna(page, cues)


def _graha(page: Page, cues: Cues, graha: Graha) -> None:
    kundli = page.kundli
    conditions = list(states(page, cues, graha))
    places = list(_places(page, cues, graha, alone=not conditions))
    sentences = [sentence for sentence, _ in places + conditions]
    answers = [holds for _, holds in places + conditions if holds is not None]
    if "house" in cues and cues.fit("where|which") and len(answers) < len(sentences):
        answers = []  # "which house is it in, and is it exalted?" supposes nothing
    yes = all(answers) if answers and cues.fit("yes_no !pair !or") else None
    if not all(answers) and yes is None and "or" not in cues:
        sentences[0] = page.say("in_fact", sentence=sentences[0])
    if "element" in cues and len(signs := signs_of(page, graha)) == 1:
        sentences.append(rising.element_sentence(page, signs[0]))
    page.lead_with(sentences, yes, page.say("name", graha=graha))
    page.working += ["placement", "glossary.kundli"]

    for state in ("retrograde", "combust"):
        if state in cues:
            page.lore(f"glossary.{state}")
            page.then("placement", f"graha:{graha}")
            return
    if "dignity" in cues:
        _explain_dignity(page, graha)
    if cues.any("nakshatra", "pada", "star") and not cues.any("zodiac", "rashi"):
        _read_nakshatra(page, graha)
    elif "house" in cues and kundli.exact and not cues.any("zodiac", "rashi", "from"):
        _read_house(page, kundli.exact, graha)
    else:
        _read_sign(page, cues, graha)
    if kundli.exact and page.is_fresh(f"house.{graha}.{kundli.exact.house(graha)}"):
        page.then("placement", f"graha:{graha}", "house")
    page.then("reading", f"topic:{_LEADS_TO.get(graha, 'self')}")


def _places(page: Page, cues: Cues, graha: Graha, alone: bool) -> Iterator[tuple[str, bool | None]]:
    """Each sentence that places the graha, and whether it agrees with what she supposed."""
    chart = page.kundli.exact
    signs = page.possible(lambda each: each.sign(graha))
    stars = page.possible(lambda each: each.grahas[graha].nakshatra)
    padas = page.possible(lambda each: each.grahas[graha].pada)
    wants_star = cues.any("nakshatra", "pada", "star")
    wants_sign = cues.any("zodiac", "rashi", "sign", "element") and cues.fit("!dignity")
    as_supposed = signs[0] in cues.signs if cues.signs and len(signs) == 1 else None

    if "degree" in cues:
        yield degree_sentence(page, graha), None
    if cues.fit("from house") and len(cues.grahas) > 1 and graha is not Graha.MOON:
        houses = page.possible(lambda each: each.house_from(Graha.MOON, graha))
        yield page.say("placement.from_moon", graha=graha, houses=houses), None
    elif cues.any("house", "group") and chart is None:
        yield page.say("placement.no_house", graha=graha, signs=signs), None
    elif chart and cues.any("house", "group"):
        house = chart.house(graha)
        supposed = cues.houses or [h for name in cues.values("group") for h in GROUPS[name]]
        agrees = house in supposed and as_supposed is not False if supposed else as_supposed
        yield page.say("placement.house", graha=graha, sign=signs[0], house=house), agrees
    elif wants_sign and wants_star and len(padas) == 1 and not cues.any("sign", "star"):
        values = {"graha": graha, "sign": signs[0], "star": stars[0], "pada": padas[0]}
        yield page.say("placement.sign_and_star", **values), None
        return
    elif wants_sign or (alone and not wants_star and "degree" not in cues):
        yield _sign(page, graha, plain=wants_sign, with_star=not wants_star), as_supposed
    if wants_star:
        named = cues.numbers("star")
        agrees = stars[0] in named if named and len(stars) == 1 else None
        yield nakshatra_sentence(page, cues, graha), agrees


def signs_of(page: Page, graha: Graha) -> tuple[Sign, ...]:
    return page.possible(lambda chart: chart.sign(graha))


def sure_dignity(page: Page, graha: Graha) -> Dignity | None:
    if len(signs_of(page, graha)) > 1:
        return None
    return page.kundli.certain(lambda chart: dignity(graha, chart.grahas[graha]))


def where_sentence(page: Page, graha: Graha) -> str:
    return _sign(page, graha, plain=False, with_star=False)


def _sign(page: Page, graha: Graha, plain: bool, with_star: bool) -> str:
    chart = page.kundli.exact
    signs = page.possible(lambda each: each.sign(graha))
    stars = page.possible(lambda each: each.moon.nakshatra)
    if len(signs) > 1:
        return page.say("placement.either_sign", graha=graha, signs=signs)
    if chart and not plain:
        return page.say("placement.where", graha=graha, sign=signs[0], house=chart.house(graha))
    if graha is Graha.MOON and with_star:
        key = "placement.moon" if len(stars) == 1 else "placement.moon_either_star"
        return page.say(key, sign=signs[0], stars=stars)
    return page.say("placement.sign", graha=graha, sign=signs[0])


def nakshatra_sentence(page: Page, cues: Cues, graha: Graha) -> str:
    stars = page.possible(lambda each: each.grahas[graha].nakshatra)
    padas = page.possible(lambda each: each.grahas[graha].pada)
    if len(stars) > 1:
        return page.say("placement.either_star", graha=graha, stars=stars)
    if len(padas) > 1:
        key = "placement.star_no_pada" if "pada" in cues else "placement.star_alone"
    else:
        key = "placement.birth_star" if graha is Graha.MOON else "placement.star"
    return page.say(key, graha=graha, star=stars[0], pada=padas[0])


def degree_sentence(page: Page, graha: Graha) -> str:
    first, last = (page.kundli.charts[index].grahas[graha] for index in (0, -1))
    if page.kundli.exact:
        return page.say("placement.degree", graha=graha, degree=first.degree, sign=first.sign)
    return page.say("placement.degree_range", graha=graha, first=first, last=last)


def states(page: Page, cues: Cues, graha: Graha) -> Iterator[tuple[str, bool | None]]:
    if "retrograde" in cues:
        sentence, holds = _state(page, graha, "retrograde", lambda c: c.grahas[graha].retrograde)
        if graha not in THE_FIVE:
            sentence = page.say("state.node" if graha in NODES else "state.light", graha=graha)
            holds = graha in NODES
        yield sentence, None if holds is None else holds != ("direct" in cues)
    if "combust" in cues:
        yield _state(page, graha, "combust", lambda chart: is_combust(chart, graha))
    if "dignity" in cues:
        found = page.possible(
            lambda chart: (chart.sign(graha), dignity(graha, chart.grahas[graha]))
        )
        sign, rank = found[0]
        if len(found) > 1:
            yield page.say("state.dignity_open", graha=graha), None
            return
        asked = {Dignity(each) for each in cues.values("dignity")}
        at_home = Dignity.OWN in asked and sign.lord is graha
        holds = (rank in asked or at_home) if asked else None
        yield page.say(f"dignity.{rank or 'none'}", graha=graha, sign=sign), holds


def _state(
    page: Page, graha: Graha, name: str, test: Callable[[Chart], bool]
) -> tuple[str, bool | None]:
    holds = page.kundli.certain(test)
    outcome = {True: "", False: "not_", None: "open_"}[holds]
    sign = page.possible(lambda chart: chart.sign(graha))
    return page.say(f"state.{outcome}{name}", graha=graha, signs=sign), holds


def _explain_dignity(page: Page, graha: Graha) -> None:
    if rank := sure_dignity(page, graha):
        page.add_once(f"dignity_means.{rank}")
    page.working[:0] = ["dignity", "glossary.dignity"]


def _read_sign(page: Page, cues: Cues, graha: Graha) -> None:
    signs = page.possible(lambda chart: chart.sign(graha))
    if len(signs) > 1:
        _either_sign(page, graha)
        return
    if "house" in cues and page.kundli.exact is None:
        page.add_once("no_time.why")
    if page.is_fresh(f"sign.{graha}.{sign_key(signs[0])}"):
        page.add_once(f"stands_for.{graha}")
    page.lore(f"sign.{graha}.{sign_key(signs[0])}")
    chart = page.kundli.exact
    if chart and not cues.any("zodiac", "rashi", "degree", "dignity", "sign"):
        page.paragraph()
        _read_house(page, chart, graha, after_sign=True)
    elif graha is Graha.MOON and len(cues.grahas) < 2:
        page.paragraph()
        _read_nakshatra(page, graha, introduce=True)


def _either_sign(page: Page, graha: Graha) -> None:
    first, second = signs_of_day(page.kundli, graha)[:2]
    time = page.birth_clock(second.start)
    page.add("placement.changeover", graha=graha, first=first.value, second=second.value, time=time)
    if graha is Graha.MOON:
        _nakshatra_changeover(page, graha, with_names=True)
    for span in (first, second):
        key = f"sign.{graha}.{sign_key(span.value)}"
        if page.is_fresh(key):
            page.paragraph()
            page.add("placement.if_earlier" if span is first else "placement.if_later")
            page.lore(key, ask=False)
            page.closing = page.closing or page.say("placement.which_fits")


def _read_nakshatra(page: Page, graha: Graha, introduce: bool = False) -> None:
    stars = page.possible(lambda chart: chart.grahas[graha].nakshatra)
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
    spans = nakshatras_of_day(page.kundli, graha)
    if with_names and len(spans) == 1:
        page.add("placement.star_alone", graha=graha, star=spans[0].value)
    for before, after in pairwise(spans):
        time = page.birth_clock(after.start)
        page.add(
            "placement.star_change", graha=graha, first=before.value, second=after.value, time=time
        )


def _read_house(page: Page, chart: Chart, graha: Graha, after_sign: bool = False) -> None:
    house = chart.house(graha)
    key = f"house.{graha}.{house}"
    if page.is_fresh(key):
        page.add("placement.house_is" if after_sign else "house.about", house=house)
    page.lore(key)


def lead_with_signs(page: Page) -> None:
    moons = page.possible(lambda chart: chart.moon.sign)
    suns = page.possible(lambda chart: chart.sign(Graha.SUN))
    chart = page.kundli.exact
    if chart and chart.lagna:
        page.lead("signs.three", moon=moons, sun=suns, lagna=chart.lagna.sign)
    else:
        page.lead("signs.two", moon=moons, sun=suns)


def main_signs(page: Page, cues: Cues) -> None:
    """ "What's my sign?" has three answers here, and the Moon's comes first."""
    lead_with_signs(page)
    page.add_once("signs.moon_first")
    _read_sign(page, Cues(("rashi", "graha:moon", "graha:sun")), Graha.MOON)
    page.working += ["placement", "glossary.sidereal"]


def star_lord(page: Page, cues: Cues) -> None:
    if named := cues.numbers("star"):
        page.lead("lord.of_star", star=named[0], lord=nakshatra_lord(named[0]))
        page.add("placement.star_theme", star=named[0])
        return
    if "lagna" in cues:
        if (chart := page.timed_chart()) and chart.lagna:
            star = chart.lagna.nakshatra
            page.lead("lord.of_lagna_star", star=star, lord=nakshatra_lord(star))
        return
    graha = (*cues.grahas, Graha.MOON)[0]
    stars = page.possible(lambda chart: chart.grahas[graha].nakshatra)
    if len(stars) > 1:
        page.lead("placement.either_star", graha=graha, stars=stars)
        for star in stars:
            page.add("lord.of_star", star=star, lord=nakshatra_lord(star))
        _nakshatra_changeover(page, graha)
        return
    page.lead("lord.of_own_star", graha=graha, star=stars[0], lord=nakshatra_lord(stars[0]))
    if graha is Graha.MOON:
        page.add_once("lord.star_starts_dashas")
    _read_nakshatra(page, graha)
