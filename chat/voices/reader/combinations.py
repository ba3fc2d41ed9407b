"""Yogas and doshas in one chart."""

from charts.jyotish.terms import Graha
from charts.jyotish.yogas import Yoga
from charts.subjects import mangal, yogas
from charts.subjects.yogas import FAMILIES
from chat.question.cues import Cues
from chat.voices.reader.page import Page

_CALLED_DOSHAS = ("kala_sarpa", "guru_chandala", "grahana", "kemadruma")
_MOST_TELLING = (*FAMILIES["mahapurusha"], "gajakesari", "dharma_karmadhipati", "raja", "dhana")


def standing_yogas(page: Page) -> list[Yoga]:
    """One of each yoga that holds and is not cancelled, the most telling first."""
    found = {each.key: each for each in reversed(yogas.found(page.sheet).sure())}

    def rank(each: Yoga) -> tuple[bool, bool]:
        return each.key not in _MOST_TELLING, each.key in _CALLED_DOSHAS

    return sorted((each for each in reversed(found.values()) if not each.cancelled_by), key=rank)


def yoga(page: Page, cues: Cues) -> None:
    for name in cues.values("yoga")[:2]:
        _one_yoga(page, name, asks=cues.fit("yes_no|my !which !what"))
    page.then("yogas")


def _one_yoga(page: Page, name: str, asks: bool) -> None:
    title = page.say(f"yoga.{name}") if name in FAMILIES else page.say("yoga.name", key=name)
    ways = yogas.named(page.sheet, name)
    if found := ways.sure():
        first = found[0]
        page.lead_with([page.item(yogas.found, first)], (asks and not first.cancelled_by) or None)
        page.write(page.wording.rule(first.rule))
        if first.cancelled_by:
            page.add("yoga.cancelled_by")
            page.write(page.wording.rule(first.cancelled_by))
        page.explain(f"yoga.{first.key}")
    elif not ways.is_known:
        page.lead("yoga.open", name=title)
        page.add("no_time.instead")
    else:
        page.lead("yoga.absent", yes=False if asks else None, name=title)
        if name not in FAMILIES:
            page.lore(f"yoga.{name}", "definition")
        page.add_once("yoga.rest_easy" if name in _CALLED_DOSHAS else "yoga.absence_is_usual")


def all_yogas(page: Page, cues: Cues) -> None:
    found = standing_yogas(page)
    if not found:
        page.lead("yoga.none")
        page.add("yoga.absence_is_usual")
    else:
        page.lead("yoga.list", keys=[each.key for each in found])
    page.only_sure()
    for each in [each for each in found if page.is_fresh(f"yoga.{each.key}")][:2]:
        page.paragraph()
        page.write(f"**{page.say('yoga.name', key=each.key)}.**")
        page.write(page.wording.rule(each.rule))
        page.lore(f"yoga.{each.key}")


def doshas(page: Page, cues: Cues) -> None:
    named = [each.key for each in standing_yogas(page) if each.key in _CALLED_DOSHAS]
    sentence, _ = manglik_sentence(page)
    others = page.say("dosha.others" if named else "dosha.no_others", keys=named)
    page.lead_with([sentence, others])
    page.explain("glossary.dosha")
    if named:
        page.explain(f"yoga.{named[0]}")
    page.then("manglik")


def manglik_sentence(page: Page) -> tuple[str, bool | None]:
    if (test := mangal.test(page.sheet, "lagna").known) is None:
        return page.say("manglik.open"), None
    outcome = mangal.dosha(page.sheet, "lagna").one
    return page.say(f"manglik.{outcome}", house=test.house), test.present


def manglik(page: Page, cues: Cues) -> None:
    sentence, present = manglik_sentence(page)
    page.lead_with([sentence], present if "yes_no" in cues and "cancel" not in cues else None)
    test = mangal.test(page.sheet, "lagna").known
    for rule in test.cancellations if test else ():
        page.write(page.wording.rule(rule))
    if present and test and not test.cancellations:
        page.add("manglik.uncancelled")
    from_moon = mangal.test(page.sheet, Graha.MOON).known
    if from_moon and from_moon.present != present:
        key = "manglik.moon_counts" if from_moon.present else "manglik.moon_does_not"
        page.add(key, house=from_moon.house)
    page.paragraph()
    if present is False:
        page.add_once("manglik.houses")
        page.add_once("manglik.either_way")
    else:
        page.lore("dosha.mangal_cancelled" if test and test.cancellations else "dosha.mangal")
    page.then("placement", "graha:mars")
