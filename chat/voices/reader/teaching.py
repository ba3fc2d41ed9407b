"""What a term means, apart from anyone's chart, and then where it shows in hers."""

from typing import Any

from charts.jyotish.dashas import nakshatra_lord
from charts.jyotish.dignity import DEBILITATION, EXALTATION
from charts.jyotish.terms import NODES, RULED_SIGNS, Graha
from charts.subjects import placements
from charts.subjects.yogas import FAMILIES
from chat.lore.library import nakshatra_key, passage, sign_key
from chat.question.cues import Cues
from chat.voices.reader import called, rising, unsure
from chat.voices.reader.almanac import festivals
from chat.voices.reader.page import Page
from chat.voices.reader.placements import her_signs, placement, where_sentence

# The question about her own chart that "tell me more" leads to after a definition.
_IN_HER_CHART = {
    "glossary.lagna": ("lagna", "lagna"),
    "glossary.nakshatra": ("placement", "nakshatra"),
    "glossary.pada": ("placement", "pada"),
    "glossary.rashi": ("placement", "rashi"),
    "glossary.moon_sign": ("placement", "rashi"),
    "glossary.dasha": ("dasha", "dasha"),
    "glossary.mahadasha": ("dasha", "level:1"),
    "glossary.antardasha": ("dasha", "level:2"),
    "glossary.d9": ("varga", "varga:9"),
    "glossary.d10": ("varga", "varga:10"),
    "glossary.retrograde": ("which_are", "retrograde"),
    "glossary.yoga": ("yogas",),
    "dosha.mangal": ("manglik",),
    "dosha.sade_sati": ("sade_sati",),
    "asked.sade_sati": ("sade_sati",),
    "asked.manglik_rule": ("manglik",),
    "asked.dasha_years": ("dasha", "dasha"),
    "asked.navamsa": ("varga", "varga:9"),
    **{f"glossary.{graha}": ("placement", f"graha:{graha}") for graha in Graha},
    **{f"glossary.house_{house}": ("house", f"house:{house}") for house in range(1, 13)},
}
_ENDS_ON_HER_SIGNS = ("asked.moon_or_sun", "asked.lagna_or_rashi", "asked.name_rashi")


def term(page: Page, cues: Cues) -> None:
    keys = (
        ("dosha.pitra",)
        if "pitra" in cues
        else (cues.values("term") or cues.values("named")[:1])[:2]
    )
    if not keys:
        unsure.unknown(page, cues.plus("act:explain"))
        return
    if "nearly" in cues:
        page.lead("differ.nearly")
    for key in keys:
        page.paragraph()
        family, name = key.split(".", 1)
        if family == "called" and name.startswith(festivals.TOLD_BY_A_DATE):
            festivals.answer(page, Cues((f"called:{name}",)))
        elif family == "called":
            called.teach(page, name)
        elif family == "star":
            star = int(name)
            page.add("teach.star", star=star, lord=nakshatra_lord(star))
        elif family == "yoga" and name in FAMILIES:
            page.add(f"teach.{name}")
        else:
            _entry(page, key)
    if keys[0] in _ENDS_ON_HER_SIGNS and page.known:
        page.paragraph()
        lead = page.say("signs.three" if page.has_houses else "signs.two", **her_signs(page))
        page.add("teach.but_yours", sentence=lead)
    elif keys[0] == "asked.time_error" and page.known and page.has_houses:
        page.paragraph()
        for division in (1, 9):
            page.write(rising.holding(page, division))
    elif onward := _IN_HER_CHART.get(keys[0]):
        page.then(*onward)
        page.closing = page.say("teach.offer")
    elif keys[0].startswith("yoga."):
        page.then("yoga", keys[0].replace(".", ":"))
        page.closing = page.say("teach.offer")


def _entry(page: Page, key: str) -> None:
    """A definition is given whenever it is asked for, even a second time."""
    if (found := passage(key, page.brief.lang)) is None:
        page.add("unsure.explain")
        return
    named = f"**{found.title}:** {found.definition} " if found.definition else ""
    page.quote(found, named + found.text)


def in_general(page: Page, cues: Cues) -> None:
    """ "What does Saturn in the 7th mean?", which may or may not be hers."""
    graha = cues.grahas[0] if cues.grahas else None if "lagna" in cues else Graha.MOON
    if page.known and _is_hers(page, cues, graha):
        (placement if graha else rising.lagna)(page, cues.plus("my"))
        return
    if graha is None:
        key = f"lagna.{sign_key(cues.signs[0])}"
        page.lead("teach.lagna", sign=cues.signs[0])
    elif cues.houses:
        key = f"house.{graha}.{cues.houses[0]}"
        page.lead("teach.house", graha=graha, house=cues.houses[0])
    elif cues.signs:
        key = f"sign.{graha}.{sign_key(cues.signs[0])}"
        page.lead("teach.sign", graha=graha, sign=cues.signs[0])
    else:
        star = cues.numbers("star")[0]
        key = f"nakshatra.{nakshatra_key(star)}" if graha is Graha.MOON else ""
        page.lead("teach.star", star=star, lord=nakshatra_lord(star))
    if page.is_fresh(key):
        page.add("teach.as_if")
        page.lore(key, "text")
    if page.known and graha:
        page.paragraph()
        page.add("teach.but_yours", sentence=where_sentence(page, graha))
        page.then("placement", f"graha:{graha}")


def _is_hers(page: Page, cues: Cues, graha: Graha | None) -> bool:
    sheet = page.sheet
    if graha is None:
        return placements.sign(sheet, "lagna").known in cues.signs
    return (
        placements.house(sheet, graha).known in cues.houses
        or placements.sign(sheet, graha).known in cues.signs
        or placements.nakshatra(sheet, graha).known in cues.numbers("star")
    )


def rule_of_thumb(page: Page, cues: Cues) -> None:
    """Who rules a sign or a nakshatra, and where a graha is exalted: true of every chart."""
    ranks = cues.values("dignity")
    if stars := cues.numbers("star"):
        page.lead("teach.star", star=stars[0], lord=nakshatra_lord(stars[0]))
    elif cues.signs and not ranks:
        page.lead("lord.of_sign", sign=cues.signs[0], lord=cues.signs[0].lord)
        page.lore(f"glossary.{sign_key(cues.signs[0])}")
    elif not cues.grahas:
        table = DEBILITATION if "debilitated" in ranks else EXALTATION
        found = [graha for graha, sign in table.items() if sign in cues.signs]
        page.lead("teach.dignities" if found else "teach.no_dignity", **_dignities(found))
    elif (graha := cues.grahas[0]) in NODES:
        page.lead("teach.node", graha=graha)
    else:
        key = "teach.dignities" if ranks else "teach.rules"
        page.lead(key, signs=RULED_SIGNS[graha], **_dignities([graha]))
        page.lore(
            f"glossary.{ranks[0] if ranks[:1] in (('exalted',), ('debilitated',)) else graha}"
        )


def _dignities(grahas: list[Graha]) -> dict[str, Any]:
    if not grahas:
        return {}
    return {"graha": grahas[0], "high": EXALTATION[grahas[0]], "low": DEBILITATION[grahas[0]]}


def conventions(page: Page, cues: Cues) -> None:
    page.lead("teach.conventions", conventions=page.wording.conventions(page.sky().setting.options))
    if cues.any("convention:true", "convention:mean"):
        page.explain("glossary.nodes")
    elif cues.any("convention:savana", "about:year_length"):
        page.add("differ.year_length")
    else:
        page.explain("asked.ayanamsas")
    page.paragraph()
    page.add("variant.offer")


def science(page: Page, cues: Cues) -> None:
    _entry(page, "asked.believe")
