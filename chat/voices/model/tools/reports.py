"""What each tool tells of a sheet. It is arithmetic, to be run off the event loop."""

import datetime as dt
from collections.abc import Iterator

from charts.jyotish.sade_sati import Phase
from charts.jyotish.terms import Graha
from charts.subjects import (
    dashas,
    mangal,
    matching,
    panchang,
    placements,
    saturn,
    transits,
    vargas,
    yogas,
)
from charts.subjects.sheet import Sheet
from charts.subjects.subject import Subject
from chat.voices.model.tools import facts
from chat.voices.model.tools.desk import quoted
from chat.voices.model.tools.facts import EN, cell, listed, row, told, who, wording

_LOOKED_AHEAD = {
    (Graha.SUN, Graha.MARS, Graha.MERCURY, Graha.VENUS): 30,
    (Graha.JUPITER, Graha.SATURN, Graha.RAHU, Graha.KETU): 366,
}
_LACKING = {"time": "the birth time", "chart": "a birth chart", "place": "the person's town"}


def whole(subject: Subject, sheet: Sheet) -> Iterator[str]:
    """For any subject that has no report of its own."""
    entries = list(subject.entries(sheet))
    yield _heading(EN.say(f"{subject.key}.title"), sheet)
    yield EN.messages.get(f"{subject.key}.about", "")
    yield told(entries)
    for lack in sorted({each.value.lacks for each in entries if each.value.lacks}):
        yield f"The rest cannot be told without {_LACKING[lack]}."


def birth_chart(sheet: Sheet) -> Iterator[str]:
    yield facts.chart(sheet)


def day_sky(sheet: Sheet) -> Iterator[str]:
    yield f"Transits on {EN.date(sheet.setting.date)}: {facts.sky(sheet)}"
    at = sheet.setting.at
    ahead = [
        change
        for grahas, days in _LOOKED_AHEAD.items()
        for change in transits.changes(sheet, grahas, at, at + dt.timedelta(days=days)).one
    ]
    ahead.sort(key=lambda change: change.instant)
    yield f"Next: {listed(transits.coming, sheet, ahead)}"


def periods(sheet: Sheet) -> Iterator[str]:
    yield _heading("Dashas", sheet)
    yield facts.running_dasha(sheet)
    if (running := dashas.running(sheet)).lacks:
        yield "Exact dates and sub-periods need the birth time."
    for field in (dashas.mahadashas, dashas.antardashas):
        yield listed(field, sheet, (p for p in field(sheet).sure() if p not in running.sure()))


def divisional(division: int, sheet: Sheet) -> Iterator[str]:
    yield _heading(EN.varga(division), sheet)
    yield cell(vargas.sign(sheet, division, "lagna"), "Lagna: {}") or "No lagna"
    for graha in Graha:
        sign = cell(vargas.sign(sheet, division, graha)) or "needs the birth time"
        house = cell(vargas.house(sheet, division, graha), "{} house", "nth")
        yield f"{EN.term(graha)}: {row(sign, house)}"


def almanac(sheet: Sheet) -> Iterator[str]:
    words, date, place = wording(sheet), sheet.setting.date, sheet.setting.place
    where = quoted(place.name) if place else ""
    yield f"Panchang for {date:%A}, {EN.date(date)} in {where}, local time"
    for name, kind in panchang.NAMED_AS.items():
        yield f"{name.capitalize()}: " + ", then ".join(
            f"{words.name(span.value, kind)} until {words.time_on(span.end, date)}"
            for span in panchang.limbs(sheet, name).sure()
        )
    fields = (panchang.month, panchang.horizon, panchang.period)
    yield told(entry for field in fields for entry in field.entries(sheet))


def combinations(sheet: Sheet) -> Iterator[str]:
    yield _heading("Yogas", sheet)
    for yoga in yogas.found(sheet).sure():
        cancelled = f" Cancelled: {EN.rule(yoga.cancelled_by)}" if yoga.cancelled_by else ""
        yield f"{EN.term(yoga.key)}: {EN.rule(yoga.rule)}{cancelled}"
    yield facts.mangal_dosha(sheet)
    if test := mangal.test(sheet, "lagna").known:
        yield from map(EN.rule, test.cancellations)
        yield "No other yoga that we compute is present."
    else:
        yield "Other yogas cannot be judged without the birth time."


def sade_sati(sheet: Sheet) -> Iterator[str]:
    yield _heading("Sade Sati", sheet)
    if placements.sign(sheet, Graha.MOON).is_open:
        yield "The Moon's sign depends on the unknown birth time."
    words, now = wording(sheet), sheet.setting.now
    for sign, then in sheet.by(lambda given: placements.sign.compute(given, Graha.MOON)):
        known = [saturn.phase.entry(then), saturn.sade_satis.entry(then)]
        yield f"With the natal Moon in {EN.sign(sign)}: {told(known)}"
        for passage in (*saturn.sade_satis(then).sure(), *saturn.dhaiyas(then).sure()):
            for phase in Phase if passage.holds_at(now) else ():
                for part in saturn.passages(then, phase, passage.start, passage.end).sure():
                    start, end = words.month(part.start), words.month(part.end)
                    yield f"- {EN.term(phase)}: {start} to {end}"


def match(sheet: Sheet) -> Iterator[str]:
    yield f"Ashtakoota: {told(matching.SUBJECT.entries(sheet))}"
    for rule in matching.exceptions(sheet).sure():
        yield f"Softened, though the score stays: {EN.rule(rule)}"
    for role, person in zip(("Bride", "Groom"), sheet.people, strict=True):
        own = Sheet(sheet.setting, person)
        star = cell(placements.nakshatra(own, Graha.MOON), kind="star")
        moon = row(cell(placements.sign(own, Graha.MOON)), star)
        yield f"{role} ({who(person)}): Moon in {moon}. {facts.mangal_dosha(own)}"


def _heading(title: str, sheet: Sheet) -> str:
    whose = f" of {' and '.join(map(who, sheet.people))}" if sheet.people else ""
    return title + whose + (f" on {EN.date(sheet.setting.date)}" if sheet.setting.moment else "")
