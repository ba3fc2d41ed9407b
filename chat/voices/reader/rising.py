"""The lagna, and how far the birth time could be out before it changes."""

import datetime as dt

from charts.jyotish.terms import Sign
from charts.subjects import certainty, placements
from chat.lore.library import sign_key
from chat.question.cues import Cues
from chat.voices.reader.page import Page


def lagna(page: Page, cues: Cues) -> None:
    point = placements.position(page.sheet, "lagna").one
    if cues.any("nakshatra", "pada", "star"):
        sentence = page.say("lagna.star", sign=point.sign, star=point.nakshatra, pada=point.pada)
    elif "degree" in cues:
        sentence = page.state(placements.position, "lagna")
    else:
        sentence = page.say("lagna.sign", sign=point.sign)
    agrees = point.sign in cues.signs if cues.signs else None
    if agrees is False and "yes_no" not in cues:
        sentence = page.say("in_fact", sentence=sentence)
    extra = [element_sentence(page, point.sign)] if "element" in cues else []
    page.lead_with(
        [sentence, *extra], agrees if cues.fit("yes_no !or") else None, page.say("lagna.label")
    )
    page.add_once("lagna.is")
    page.lore(f"lagna.{sign_key(point.sign)}")
    if min(_margins(page)) < certainty.CLOSE:
        page.paragraph()
        page.add_once("lagna.near_edge")
    page.then("lord", "lord", "house:1")


def element_sentence(page: Page, sign: Sign) -> str:
    element = page.say(f"placement.element_{sign.element}")
    return page.say("placement.element", sign=sign, element=element)


def _margins(page: Page) -> tuple[dt.timedelta, dt.timedelta]:
    sure, born = certainty.holds(page.sheet).one, placements.born(page.sheet).one
    return born - sure.lagna.start, sure.lagna.end - born


def lagna_certainty(page: Page, cues: Cues) -> None:
    sure = certainty.holds(page.sheet).one
    before, after = (int(margin.total_seconds() // 60) for margin in _margins(page))
    start, end = (page.birth_clock(edge) for edge in (sure.lagna.start, sure.lagna.end))
    page.lead("lagna.holds", sign=sure.lagna.value, start=start, end=end)
    page.add("lagna.margins", before=before, after=after)
    page.add("lagna.safe" if min(before, after) >= 15 else "lagna.check_time")
    start, end = (page.birth_clock(e) for e in (sure.navamsa_lagna.start, sure.navamsa_lagna.end))
    page.add("lagna.navamsa_holds", start=start, end=end)
