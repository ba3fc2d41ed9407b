"""Two charts side by side."""

from charts.jyotish.matching import MAXIMUM, Koota
from charts.person import Person
from charts.subjects import matching
from charts.subjects.sheet import Sheet
from chat.question.cues import Cues
from chat.voices.reader.combinations import manglik_sentence
from chat.voices.reader.page import ChartMissing, Page

_CALLED_A_DOSHA = ("nadi", "bhakoot", "gana")


def couple(page: Page) -> Sheet:
    """The bride first: the first chart, unless a relation says otherwise."""
    subject, partner = page.brief.subject, page.brief.partner
    if subject is None or partner is None:
        raise ChartMissing
    swapped = _is_bride(partner) is True or _is_bride(subject) is False
    return page.sheet_of(partner, subject) if swapped else page.sheet_of(subject, partner)


def _is_bride(person: Person) -> bool | None:
    return person.who.gender == "f" if person.who.gender else None


def match(page: Page, cues: Cues) -> None:
    sheet = couple(page)
    if named := cues.values("koota"):
        for name in named[:3]:
            _one_koota(page, cues, sheet, name)
        return
    total = matching.total(sheet)
    page.lead_with([page.state(matching.total, sheet=sheet)])
    if total.is_open:
        page.add("match.range_why")
    else:
        page.add(f"match.{matching.match(sheet).map(lambda each: each.band).one}")
        is_assumed = all(_is_bride(person) is None for person in sheet.people)
        if is_assumed and matching.total(page.sheet_of(*sheet.people[::-1])) != total:
            page.add("match.sides_assumed")
    _kootas(page, sheet)
    page.paragraph()
    page.add("match.no_verdict")
    page.then("both_manglik")


def _kootas(page: Page, sheet: Sheet) -> None:
    keys = [key for key in MAXIMUM if matching.points(sheet, key).is_known]
    page.bullets(page.state(matching.points, key, sheet=sheet) for key in keys)
    settled = [matching.compared(sheet, key).options[0] for key in keys]
    full = [koota for koota in settled if koota.points == koota.maximum]
    short = [koota for koota in settled if koota.points < koota.maximum / 2]
    if full:
        _comment(page, "match.easiest", max(full, key=lambda koota: koota.maximum), "high")
    if short:
        hardest = max(short, key=lambda koota: koota.maximum - koota.points)
        _comment(page, "match.hardest", hardest, "low")
    for rule in matching.exceptions(sheet).sure():
        page.write(page.wording.rule(rule))


def _comment(page: Page, key: str, koota: Koota, field: str) -> None:
    page.add(key, koota=koota, about=page.say(f"match.about_{koota.key}"))
    page.lore(f"koota.{koota.key}", field)


def _one_koota(page: Page, cues: Cues, sheet: Sheet, name: str) -> None:
    koota, score = (
        matching.compared(sheet, name).options[0],
        page.state(matching.points, name, sheet=sheet),
    )
    if matching.points(sheet, name).is_open:
        page.lead_with([score])
        page.lore(f"koota.{name}")
        return
    is_dosha = name in _CALLED_A_DOSHA and koota.points <= 1
    if "doshas" in cues and name in _CALLED_A_DOSHA:
        key = "match.dosha" if is_dosha else "match.no_dosha"
        page.lead(key, yes=is_dosha if "yes_no" in cues else None, koota=koota)
    else:
        page.lead_with([score])
    for rule in matching.exceptions(sheet).sure():
        if rule.key.startswith(name):
            page.write(page.wording.rule(rule))
    page.explain(f"dosha.{name}" if is_dosha else f"koota.{name}")
    if not is_dosha and not koota.maximum / 2 <= koota.points < koota.maximum:
        page.lore(f"koota.{name}", "high" if koota.points == koota.maximum else "low")


def both_manglik(page: Page, cues: Cues) -> None:
    sheet = couple(page)
    with page.about(page.brief.subject):
        hers, _ = manglik_sentence(page)
    with page.about(page.brief.partner):
        theirs, _ = manglik_sentence(page)
    page.lead_with([hers, theirs])
    if matching.both_manglik(sheet).known:
        page.add("match.both_manglik")
    page.explain("dosha.mangal")
