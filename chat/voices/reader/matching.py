"""Two charts side by side."""

from charts.jyotish.matching import MAXIMUM, Koota
from charts.language.naming import as_text, called
from charts.person import circle_of, may_stand_so
from charts.subjects import matching
from charts.subjects.poruthams import count
from charts.subjects.sheet import Sheet
from chat.question.cues import Cues
from chat.voices.reader import poruthams
from chat.voices.reader.combinations import manglik_sentence
from chat.voices.reader.page import ChartMissing, Page

_CALLED_A_DOSHA = ("nadi", "bhakoot", "gana")
# The tests that say something of any two people, married or not.
_OF_ANY_BOND = ("graha_maitri", "gana", "bhakoot")
_OF_WORK = ("matter:business", "matter:workplace", "matter:career")
_OF_KIN = ("matter:relatives", "matter:parents", "matter:parenting", "matter:friends")
_ONE_FAMILY = {"self", "child", "kin", "elder"}


def couple(page: Page) -> Sheet:
    """The bride first: the first chart, unless a relation says otherwise."""
    subject, partner = page.brief.subject, page.brief.partner
    if subject is None or partner is None:
        raise ChartMissing
    pair = (subject, partner) if may_stand_so(subject, partner) else (partner, subject)
    return page.sheet_of(*pair)


def match(page: Page, cues: Cues, sheet: Sheet) -> None:
    is_answered = poruthams.named(page, cues, sheet)
    if not is_answered or "poruthams.count" not in cues.values("called"):
        for name in cues.values("koota")[:3]:
            _one_koota(page, cues, sheet, name)
            is_answered = True
    if "manglik" in cues and sheet.people:
        both_manglik(page, cues)
    if is_answered or _without_a_table(page, cues, sheet):
        return
    if "proceed" in cues and _whether_to_proceed(page, sheet):
        return
    page.style = "south" if poruthams.is_southern(page, cues) else "north"
    if page.style == "south":
        page.lead_with([page.state(count, sheet=sheet)])
        _roles(page, sheet)
        poruthams.whole(page, sheet)
    else:
        _points(page, sheet)
        page.paragraph()
        poruthams.in_brief(page, sheet)
    page.paragraph()
    page.add("match.no_verdict")
    if sheet.people:
        page.then("both_manglik")


def _whether_to_proceed(page: Page, sheet: Sheet) -> bool:
    """From the score that she has just had. False if an unknown time leaves it open."""
    if not (band := matching.match(sheet).map(lambda each: each.band).known):
        return False
    page.lead("match.proceed_slowly" if band == "low" else "match.proceed")
    page.write(page.state(matching.total, sheet=sheet))
    poruthams.in_brief(page, sheet)
    page.paragraph()
    page.add("match.before_fixing")
    return True


def _without_a_table(page: Page, cues: Cues, sheet: Sheet) -> bool:
    """How two people get on, where it is no proposal that is being scored."""
    keys = [key for key in _OF_ANY_BOND if matching.points(sheet, key).is_known]
    if not (sheet.people and keys) or cues.any("points", "called"):
        return False
    relations = {person.relation for person in sheet.people}
    circles = set(map(circle_of, relations))
    is_of_work = cues.any(*_OF_WORK) or "colleague" in relations
    # A "relative" may be a cousin whom the family proposes.
    is_one_family = circles <= _ONE_FAMILY and "relative" not in relations
    is_of_kin = is_one_family or (cues.any(*_OF_KIN) and circles.isdisjoint(("suitor", "spouse")))
    is_together = cues.any("matter:married_life", "matter:romance", "matter:parting")
    is_a_couple = (is_together or circles == {"self", "spouse"}) and not cues.any("match", "marry")
    is_asked = is_together or cues.any("yes_no", "how", "future")
    is_asked = is_asked and not poruthams.is_southern(page, cues)
    if not (is_of_work or is_of_kin or (is_a_couple and is_asked)):
        return False
    found = [matching.compared(sheet, key).options[0] for key in keys]
    easy = [each.key for each in found if each.points > each.maximum / 2]
    page.lead(f"match.bond_{'easy' if easy == keys else 'mixed' if easy else 'hard'}")
    page.paragraph()
    for key in sorted(keys, key=lambda key: key not in easy):
        page.add(f"match.{key}_{'easy' if key in easy else 'hard'}")
    page.paragraph()
    if is_of_work or is_of_kin:
        page.add("match.bond_work" if is_of_work else "match.bond_kin")
    else:
        page.write(page.state(matching.total, sheet=sheet))
        page.add("match.no_verdict")
        page.then("match", "points")
    return True


def _points(page: Page, sheet: Sheet) -> None:
    page.lead_with([page.state(matching.total, sheet=sheet)])
    if band := matching.match(sheet).map(lambda each: each.band).known:
        page.add(f"match.{band}")
    _roles(page, sheet)
    if matching.total(sheet).is_open and sheet.people:
        page.add("match.range_why")
    kootas(page, sheet)


def _roles(page: Page, sheet: Sheet) -> None:
    """Who is the bride, unless her words have left no doubt."""
    if sheet.people and len({person.who.gender for person in sheet.people}) == 1:
        bride, groom = (called(it.who, page.wording) or as_text(it.name) for it in sheet.people)
        own = page.say("match.your_chart")
        page.add("match.roles", bride=bride or own, groom=groom or own)


def kootas(page: Page, sheet: Sheet) -> None:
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


def is_clear(page: Page, cues: Cues) -> bool:
    """Whether the pair passes every test that she named."""
    sheet = couple(page)
    found = [it for key in cues.values("koota") for it in matching.compared(sheet, key).options]
    return bool(found) and all(each.points > 1 for each in found)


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
