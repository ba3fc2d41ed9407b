"""A name's first syllable, gandamoola and guru balam, from a chart or from a star alone."""

import datetime as dt

from charts.jyotish.terms import Graha
from charts.language.moons import described
from charts.subjects import guru_balam, newborn, placements
from charts.subjects.sheet import Sheet
from chat.question.cues import Cues
from chat.question.moons import told_in
from chat.voices.reader.page import Page

SUBJECTS = ("newborn", "guru_balam")
_INFANCY = dt.timedelta(days=60)


def of_a_star(page: Page, cues: Cues) -> None:
    ((_, moon),) = told_in(cues)
    if moon is None or not moon.positions:
        page.lead("told.contradictory")
        return
    for key in cues.values("called"):
        if key.startswith(SUBJECTS):
            answer(page, cues, key, page.sheet_of_moons(moon), described(moon, page.wording))


def answer(page: Page, cues: Cues, key: str, sheet: Sheet, star: str = "") -> None:
    """`star` names the Moon, where that is all that was given."""
    asks = cues.fit("yes_no !or !not !when")
    if key.startswith("guru_balam"):
        _guru_balam(page, sheet, star, asks=asks, is_of_a_span=cues.any("span", "year", "month"))
    elif key == newborn.gandamoola.key:
        _gandamoola(page, sheet, star, asks=asks)
    else:
        _syllable(page, sheet, star)


def _syllable(page: Page, sheet: Sheet, star: str) -> None:
    found = newborn.syllable(sheet)
    if star or not found.is_known:
        options = sheet.resolve(newborn.syllable.compute, countless=True).options
        either = page.wording.join((f"“{page.wording.name(n, 'syllable')}”" for n in options), "or")
        page.lead("newborn.of_star" if star else "newborn.one_of", star=star, either=either)
        if len(options) > 1:
            page.add("newborn.by_pada" if star else "newborn.by_time")
    else:
        page.lead_with([page.state(newborn.syllable, sheet=sheet)])
        page.write(page.state(placements.nakshatra, Graha.MOON, sheet=sheet))
        page.write(page.state(placements.pada, Graha.MOON, sheet=sheet))
    if found.is_known:
        page.add("newborn.all_four", sounds=newborn.of_the_star(sheet).one)
    page.add_once("newborn.only_custom")


def _gandamoola(page: Page, sheet: Sheet, star: str, *, asks: bool) -> None:
    falls = newborn.gandamoola(sheet).known
    if falls is None:
        page.lead("newborn.open")
    elif star:
        page.lead(
            f"newborn.star_{'is' if falls else 'is_not'}", star=star, yes=falls if asks else None
        )
    else:
        page.lead_with([page.state(newborn.gandamoola, sheet=sheet)], falls if asks else None)
    if not star:
        page.write(page.state(placements.nakshatra, Graha.MOON, sheet=sheet))
    page.paragraph()
    page.add("newborn.common")
    if falls is not False:
        page.add("newborn.no_fear")
    if falls and not star and page.setting.today - page.person.birth.date < _INFANCY:
        back = newborn.star_returns(sheet).options[0]
        if back.end > page.now:
            page.add("newborn.rite_day", day=back.start + (back.end - back.start) / 2)


def _guru_balam(page: Page, sheet: Sheet, star: str, *, asks: bool, is_of_a_span: bool) -> None:
    present = guru_balam.present(sheet).known
    if present is None:
        page.lead("newborn.guru_open")
    elif star:
        key = f"newborn.guru_{'yes' if present else 'no'}"
        page.lead(key, star=star, yes=present if asks else None)
        for spell in guru_balam.spells(sheet).sure():
            page.add(
                "newborn.guru_now" if spell.start <= page.now else "newborn.guru_next", it=spell
            )
    elif (spells := page.sentences(guru_balam.spells.entry(sheet))) and is_of_a_span:
        page.lead_with(spells[:1])  # how it stands today says nothing of "this year"
    else:
        said = [page.state(guru_balam.present, sheet=sheet), *spells]
        # Without it, the date when it comes belongs in the answer.
        first = 1 if present else 2
        page.lead_with(said[:first], present if asks else None)
        for sentence in said[first:]:
            page.write(sentence)
    page.paragraph()
    page.add_once("guru_balam.about")
