"""Sheets as a model reads them: clauses, and tables where clauses would crowd its window."""

from collections.abc import Iterable, Iterator
from typing import Any

from charts.jyotish.birth import format_offset
from charts.jyotish.dignity import Dignity
from charts.jyotish.terms import PLANETS, THE_FIVE, Graha
from charts.language.names import degrees
from charts.language.wording import Wording
from charts.person import Person
from charts.subjects import dashas, mangal, matching, panchang, placements, saturn, transits, yogas
from charts.subjects.sheet import Sheet, Value
from charts.subjects.subject import Entry, Field
from chat.voices.interface import Brief
from chat.voices.model.tools.desk import quoted

EN = Wording("en")
_NOTABLE = (Dignity.EXALTED, Dignity.DEBILITATED, Dignity.MOOLATRIKONA, Dignity.OWN)


def opening(brief: Brief) -> str:
    """All that an ordinary question needs, so that it takes no tool call."""
    setting, subject, partner = brief.setting, brief.subject, brief.partner
    sheet, place = Sheet(setting, *filter(None, [subject])), setting.place
    where = f"The person lives in {quoted(place.name)}." if place else f"({setting.clock.key})"
    parts = [f"Today is {setting.today:%A}, {EN.date(setting.today)}. {where}"]
    # The sky comes first: a small model takes whichever Moon it read last for hers.
    parts.append(f"Transits today, not birth positions: {sky(sheet)}")
    if subject:
        parts.append(f"Main birth chart: {chart(sheet)}")
    if partner:
        parts.append(f'Second chart ("partner"): {chart(Sheet(setting, partner), detailed=False)}')
    if subject and partner:
        pairs = ((subject, partner), (partner, subject))
        as_bride, as_groom = (told([matching.total.entry(Sheet(setting, *p))]) for p in pairs)
        other = (
            "" if as_bride == as_groom else f" if the main chart is the bride's, else {as_groom}"
        )
        parts.append(f"Ashtakoota match: {as_bride}{other}")
    if about := brief.about:
        day = about.entry.sheet
        clauses = "; ".join(about.clauses(wording(day)))
        parts.append(f"They tapped this on the page for {EN.date(day.setting.date)}: {clauses}")
    return "\n\n".join(parts)


def wording(sheet: Sheet) -> Wording:
    return Wording("en", sheet.setting.clock)


def told(entries: Iterable[Entry]) -> str:
    """Clauses with no owner, which a heading names, and the birth time blamed only once."""
    text = "; ".join(clause for each in entries for clause in each.clauses(wording(each.sheet)))
    by_the_time = EN.say("grammar.by_the_time", clause="")
    text = text.replace(by_the_time, "", text.count(by_the_time) - 1)
    return text.replace(f"{EN.say('own.your')} ", "")


def listed(field: Field[..., Any], sheet: Sheet, items: Iterable[object]) -> str:
    """Some items of a list, in its clause."""
    return told([Entry(field, (), Value((tuple(items),)), sheet)])


def cell(value: Value[Any], form: str = "{}", kind: str = "") -> str:
    """Each thing that a value could be; nothing where it is lacking."""
    return form.format(EN.format_field(value.options, f"{kind} or")) if value.options else ""


def row(*cells: object) -> str:
    return ", ".join(str(each) for each in cells if each)


def who(person: Person) -> str:
    name = quoted(person.name) if person.name else ""
    relation = f"the person's {quoted(person.relation)}" if person.relation else ""
    return row(name, relation) or f"the {person.birth.date.year} birth"


def chart(sheet: Sheet, *, detailed: bool = True) -> str:
    (person,) = sheet.people
    birth, time = person.birth, "time unknown"
    lagna = (
        "With no birth time there is no lagna and there are no houses: state none. Where"
        ' "or" appears, the answer depends on the time: give both, and say why.'
    )
    if at := placements.position(sheet, "lagna").known:
        time = f"{birth.time:%H:%M}"
        lagna = f"Lagna: {EN.sign(at.sign)} {degrees(at.degree)}, {EN.nakshatra(at.nakshatra)}"
    lines = [
        f"{who(person)}, born {EN.date(birth.date)}, {time}, {quoted(birth.place)}"
        f" (UTC{format_offset(birth.utc_offset)}), {EN.term(person.options.ayanamsa)} ayanamsa",
        lagna,
        *(f"{EN.term(graha)} sign: {row(*_placement(sheet, graha, detailed))}" for graha in Graha),
        running_dasha(sheet, levels=3 if detailed else 2),
    ]
    if detailed:
        found = yogas.found(sheet).sure()
        names = (
            EN.term(each.key) + (" (cancelled)" if each.cancelled_by else "") for each in found
        )
        lines.append(f"Yogas: {row(*dict.fromkeys(names)) or 'none certain'}")
    return "\n".join([*lines, mangal_dosha(sheet)])


def _placement(sheet: Sheet, graha: Graha, detailed: bool) -> Iterator[str]:
    at, is_moon = placements.position(sheet, graha).known, graha is Graha.MOON
    yield cell(placements.sign(sheet, graha)) + (
        f" {degrees(at.degree)}" if at and detailed else ""
    )
    yield cell(placements.house(sheet, graha), "{} house", "nth")
    if detailed or is_moon:
        pada = f" pada {at.pada}" if at and is_moon else ""
        yield cell(placements.nakshatra(sheet, graha), kind="star") + pada
    if (standing := placements.dignity(sheet, graha).known) in _NOTABLE:
        yield EN.term(str(standing))
    if graha in THE_FIVE and placements.retrograde(sheet, graha).known:
        yield "retrograde"
    if placements.combust(sheet, graha).known:
        yield "combust"
    for verb, field in (("rules", placements.rules), ("aspects", placements.aspected_houses)):
        if detailed and graha in PLANETS and (houses := field(sheet, graha).known):
            yield " ".join([verb, *map(EN.ordinal, houses)])


def running_dasha(sheet: Sheet, levels: int = 3) -> str:
    if (running := dashas.running(sheet)).lacks:
        lords = cell(dashas.lord(sheet, 1).map(lambda each: each or "none"))
        return f"Running dasha: {lords}; {told(dashas.ends.entries(sheet))}"
    found = listed(dashas.running, sheet, running.one[:levels])
    return f"Running dasha: {found or 'none before the birth'}"


def mangal_dosha(sheet: Sheet) -> str:
    lagna, moon = (cell(mangal.dosha(sheet, origin)) for origin in ("lagna", Graha.MOON))
    return (
        f"Mangal dosha: from the lagna (the main test) {lagna or 'unknown'}; from the Moon {moon}"
    )


def sky(sheet: Sheet) -> str:
    lines = [told([panchang.limb.entry(sheet, "tithi")])]
    for graha in Graha:
        judged = transits.judged(sheet, graha).known
        good = " (favourable)" if judged and judged.favourable else ""
        cells = (
            cell(transits.sign(sheet, graha)),
            graha is Graha.MOON and cell(transits.nakshatra(sheet, graha), kind="star"),
            graha in THE_FIVE and transits.retrograde(sheet, graha).known and "retrograde",
            judged and f"{EN.ordinal(judged.house)} from Moon{good}",
            cell(transits.from_lagna(sheet, graha), "{} from lagna", "nth"),
        )
        lines.append(f"{EN.term(graha)} transits {row(*cells)}")
    phase = saturn.phase(sheet).map(lambda each: EN.term(each) if each else "neither")
    return "\n".join(filter(None, [*lines, cell(phase, "Sade Sati or dhaiya: {}")]))
