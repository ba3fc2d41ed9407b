"""Why she has seen something else elsewhere, and what another convention would give."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from charts.jyotish.options import Ayanamsa, DashaYear, Node
from charts.jyotish.terms import NODES, Graha, Sign
from charts.language.conventions import CONVENTIONS, Convention, under
from charts.subjects import dashas, placements, vargas
from charts.subjects.placements import POINTS, Point
from charts.subjects.sheet import Missing, Sheet
from charts.subjects.subject import Entry, Field
from chat.question.cues import Cues
from chat.voices.reader import rising
from chat.voices.reader.page import Page
from chat.voices.reader.placements import lead_with_signs, signs_of

_MOST_POINTS = 3
# The commonest first.
_OTHER_AYANAMSAS = (Ayanamsa.LAHIRI, Ayanamsa.KP, Ayanamsa.RAMAN, *Ayanamsa)
_WHAT_DIFFERS = {
    "match": "match|about:points",
    "dasha": "dasha",
    "house": "house",
    "varga": "varga",
    "lagna": "lagna",
    "node": "graha:rahu|graha:ketu",
    "star": "nakshatra|star|pada",
    "sign": "rashi|zodiac|graha",
}


def western(page: Page, cues: Cues) -> None:
    """ "Why am I not a Leo?": she may know her Western sign, her name's, or another of her own."""
    if page.known is None:
        page.lead("teach.western")
        page.add("teach.drift")
        page.paragraph()
        page.add("differ.three_signs")
        return
    point: Point = "lagna" if "lagna" in cues and page.has_houses else (*cues.grahas, Graha.SUN)[0]
    west, here = (f(page.sheet, point).options for f in (placements.tropical, placements.sign))
    is_western = bool({*cues.signs} & {*west}) if cues.signs else cues.fit("western|zodiac")
    if not (is_western or "western" in cues) or (west == here and point is Graha.SUN):
        _among_her_signs(page, cues)
        return
    if west == here:
        page.lead("differ.same_in_both", point=point, signs=here)
        return
    if point == "lagna":
        page.lead("teach.western_lagna", sign=here[0])
    else:
        page.lead("teach.western_own", graha=point, signs=here)
    page.add("differ.still", point=point, signs=west)
    page.add("teach.drift")
    page.paragraph()
    page.add("teach.keep_both")
    if point is Graha.SUN:
        page.add("teach.moon_matters", signs=signs_of(page, Graha.MOON))
    page.then("placement", "rashi")


def _among_her_signs(page: Page, cues: Cues) -> None:
    """Not the Western zodiac's doing, so she or someone else means another of the three."""
    sheet = page.sheet
    lead_with_signs(page)
    page.add("differ.in_the_west", signs=placements.tropical(sheet, Graha.SUN).options)
    page.paragraph()
    page.add("differ.three_signs")
    points: tuple[Point, ...] = (Graha.MOON, Graha.SUN, "lagna")
    hers: set[Sign] = {sign for point in points for sign in placements.sign(sheet, point).options}
    if set(cues.signs) - hers:
        page.add("differ.none_of_them")
        if "lagna" in cues and page.has_houses:
            page.write(rising.holding(page, 1))
    page.then("placement", "rashi")


def differs(page: Page, cues: Cues) -> None:
    what = next((name for name, pattern in _WHAT_DIFFERS.items() if cues.fit(pattern)), "any")
    page.lead(f"differ.{what}")
    page.add(f"differ.{what}_more")
    page.paragraph()
    page.add("teach.conventions", conventions=page.wording.conventions(page.sky().setting.options))
    if page.known is None or what in ("match", "any"):
        return
    graha = (*cues.grahas, Graha.MOON)[0]
    if what == "dasha" and page.has_houses:
        page.write(_sentence(page, _dasha(page, page.sheet)))
        for each in (DashaYear.SAVANA, Ayanamsa.RAMAN):
            if (sheet := _under(page, each)).people != page.sheet.people:
                page.write(_supposing(page, each, _dasha(page, sheet)))
    elif what == "house" and page.has_houses and cues.grahas:
        page.write(page.state(placements.house, graha))
    elif what in ("lagna", "varga") and page.has_houses:
        page.write(rising.holding(page, (*cues.numbers("varga"), 1)[0]))
    elif what == "node":
        other = Node.TRUE if page.person.options.node is Node.MEAN else Node.MEAN
        page.write(page.state(placements.position, graha))
        there = placements.position.entry(_under(page, other), graha)
        page.write(_supposing(page, other, _clauses(page, there)))
    elif what in ("star", "sign"):
        _by_ayanamsa(page, cues, graha, what)


def _by_ayanamsa(page: Page, cues: Cues, graha: Graha, what: str) -> None:
    field = placements.sign if what == "sign" else placements.nakshatra
    if "pada" in cues and placements.pada(page.sheet, graha).is_known:
        field = placements.pada
    here = field.entry(page.sheet, graha)
    page.write(page.state(field, graha))
    for each in _OTHER_AYANAMSAS:
        if (there := field.entry(_under(page, each), graha)).value != here.value:
            page.write(_supposing(page, each, _clauses(page, there)))
            return
    page.add("differ.no_ayanamsa")


def variant(page: Page, cues: Cues) -> None:
    """Computed for this answer alone: the chart in use keeps its own conventions."""
    own = page.person.options
    named = [CONVENTIONS[key] for key in cues.values("convention")]
    others = [each for each in named if under(own, each) != own]
    for each in others[:2] or named[:1]:
        sheet = _under(page, each)
        there = list(_asked_of(page, cues, sheet, each))
        if there:
            page.lead_with([_supposing(page, each, there)])
        else:
            page.lead("variant.nothing", opening=_opening(page, each))
    if not others:
        page.add("variant.already")
        return
    page.paragraph()
    page.add("variant.ours", conventions=page.wording.conventions(own))
    if here := list(_asked_of(page, cues, page.sheet, others[0])):
        page.add("variant.there", clauses=_joined(here))
    page.add("variant.to_keep")


def _asked_of(page: Page, cues: Cues, sheet: Sheet, convention: Convention) -> Iterator[str]:
    """The clauses for what she named, or else for whatever the convention changes."""
    points: list[Point] = [*cues.grahas]
    if "lagna" in cues:
        points.append("lagna")
    if not points and cues.any("rashi", "nakshatra", "pada"):
        points = [Graha.MOON]
    if isinstance(convention, Node) and not points:
        points = list(NODES)
    if "dasha" in cues or isinstance(convention, DashaYear):
        yield from _dasha(page, sheet)
    elif divisions := [each for each in cues.numbers("varga") if each > 1]:
        if not page.has_houses:
            raise Missing("time")
        for point in points[:_MOST_POINTS] or POINTS[:1]:
            yield from _clauses(page, vargas.sign.entry(sheet, divisions[0], point))
    elif points:
        for point in points[:_MOST_POINTS]:
            yield from _of_point(page, cues, sheet, point)
    else:
        ours, theirs = page.sheet, _under(page, convention)
        compared: list[tuple[Field[..., Any], Point]] = [(placements.sign, p) for p in POINTS]
        compared.append((placements.nakshatra, Graha.MOON))
        for field, point in compared:
            if field(ours, point) != field(theirs, point):
                yield from _clauses(page, field.entry(sheet, point))
        if page.has_houses:
            yield from _dasha(page, sheet)


def _of_point(page: Page, cues: Cues, sheet: Sheet, point: Point) -> Iterator[str]:
    if point == "lagna" and not page.has_houses:
        raise Missing("time")
    if cues.any("nakshatra", "pada"):
        yield from _clauses(page, placements.nakshatra.entry(sheet, point))
        if "pada" in cues:
            yield from _clauses(page, placements.pada.entry(sheet, point))
    elif "house" in cues and point != "lagna" and page.has_houses:
        yield from _clauses(page, placements.house.entry(sheet, point))
    else:
        field = placements.position if page.has_houses else placements.sign
        yield from _clauses(page, field.entry(sheet, point))


def _dasha(page: Page, sheet: Sheet) -> list[str]:
    if running := dashas.running(sheet).known:
        return [dashas.running.entry(sheet).clause(page.wording, running[0])]
    return _clauses(page, dashas.lord.entry(sheet, 1))


def _under(page: Page, convention: Convention) -> Sheet:
    return page.sheet_of(replace(page.person, options=under(page.person.options, convention)))


def _clauses(page: Page, entry: Entry) -> list[str]:
    return page.wording.clauses(entry)


def _joined(clauses: Sequence[str]) -> str:
    return "; ".join(clauses)


def _sentence(page: Page, clauses: Sequence[str]) -> str:
    return page.say("grammar.sentence", clause=_joined(clauses))


def _supposing(page: Page, convention: Convention, clauses: Sequence[str]) -> str:
    """It opens with the convention, which is how the gate knows which chart to check it against."""
    return page.say(
        "variant.supposing", opening=_opening(page, convention), clauses=_joined(clauses)
    )


def _opening(page: Page, convention: Convention) -> str:
    key = "ayanamsa" if isinstance(convention, Ayanamsa) else convention
    return page.say(f"variant.with_{key}", name=page.wording.term(convention))
