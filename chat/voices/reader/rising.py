"""The lagna, and how far the birth time could be out before it changes."""

import datetime as dt

from charts.jyotish.terms import Sign
from charts.language.wording import Wording
from charts.subjects import birth_time, certainty, placements
from chat.lore.library import sign_key
from chat.question.cues import Cues
from chat.voices.reader.page import Page

_ROOMY_MINUTES = 15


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
    """Of the lagna, or of the divisional charts that she names."""
    divisions = [each for each in cues.numbers("varga") if each > 1][:3]
    for division in divisions or [1]:
        page.lead_with([holding(page, division)])
    span = birth_time.holds(page.sheet, (*divisions, 1)[0]).one
    born = placements.born(page.sheet).one
    before, after = (int(gap.total_seconds() // 60) for gap in (born - span.start, span.end - born))
    if len(divisions) < 2 and min(before, after):
        page.add("lagna.margins", before=before, after=after)
    page.add("lagna.safe" if min(before, after) >= _ROOMY_MINUTES else "lagna.check_time")
    page.paragraph()
    page.add("lagna.coarser" if divisions else "lagna.finer")
    page.write(holding(page, 1 if divisions else 9))


def holding(page: Page, division: int) -> str:
    """The clock times between which a chart's lagna holds, rounded inwards as on the chart page."""
    span = birth_time.holds(page.sheet, division).one
    born, clock = placements.born(page.sheet).one, Wording(page.brief.lang, page.person.birth.clock)
    is_brief = span.end - span.start < certainty.CLOSE
    first = min(span.start + dt.timedelta(seconds=1 if is_brief else 59), born)
    last = max(span.end - dt.timedelta(seconds=1), born)
    start, end = (clock.time(each, seconds=is_brief) for each in (first, last))
    key = "lagna.holds" if division == 1 else "lagna.varga_holds"
    return page.say(key, division=division, sign=span.value, start=start, end=end)
