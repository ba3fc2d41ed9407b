"""Two charts side by side."""

from collections.abc import Sequence

from charts.jyotish.mangal import cancels_mutually, mangal
from charts.jyotish.matching import Koota, Match, possible_matches
from charts.person import Person
from chat.lore.library import passage
from chat.voices.reader.combinations import manglik_sentence
from chat.voices.reader.cues import Cues
from chat.voices.reader.page import Page
from chat.voices.reader.words import hear

_CALLED_A_DOSHA = ("nadi", "bhakoot", "gana")


def _couple(page: Page) -> tuple[Person, Person]:
    with page.about("subject"):
        subject = page.person
    with page.about("partner"):
        return subject, page.person


def _is_bride(person: Person) -> bool | None:
    sides = {heard.value("side") for heard in hear(person.relation)} - {None}
    return sides == {"bride"} if sides else None


def match(page: Page, cues: Cues) -> None:
    subject, partner = _couple(page)
    page.worked("match_charts")
    swapped = _is_bride(partner) is True or _is_bride(subject) is False
    bride, groom = (partner, subject) if swapped else (subject, partner)
    results = possible_matches(bride.kundli, groom.kundli)
    page.working += ["match", "glossary.ashtakoota"]
    if named := cues.values("koota"):
        for name in named[:3]:
            _one_koota(page, cues, results, name)
        return
    low, high = results[0], results[-1]
    if low.total != high.total:
        page.lead("match.range", low=low.total, high=high.total)
        page.add("match.range_why")
    else:
        page.lead("match.total", total=low.total)
        page.add(f"match.{low.band}")
        other_way = possible_matches(groom.kundli, bride.kundli)[0].total
        if other_way != low.total and _is_bride(partner) is None and _is_bride(subject) is None:
            page.add("match.sides_assumed")
    _kootas(page, results)
    page.paragraph()
    page.add("match.no_verdict")
    page.then("both_manglik")


def _kootas(page: Page, results: Sequence[Match]) -> None:
    settled = [
        versions[0]
        for versions in zip(*(each.kootas for each in results), strict=True)
        if len({koota.points for koota in versions}) == 1
    ]
    page.bullets(page.say("match.row", koota=koota) for koota in settled)
    full = [koota for koota in settled if koota.points == koota.maximum]
    short = [koota for koota in settled if koota.points < koota.maximum / 2]
    if full:
        _comment(page, "match.easiest", max(full, key=lambda koota: koota.maximum), "high")
    if short:
        hardest = max(short, key=lambda koota: koota.maximum - koota.points)
        _comment(page, "match.hardest", hardest, "low")
    for rule in results[0].exceptions if len(results) == 1 else ():
        page.write(page.wording.rule(rule))
    if found := [koota for koota in short or full if passage(f"koota.{koota.key}")]:
        page.ask(f"koota.{found[-1].key}")


def _comment(page: Page, key: str, koota: Koota, field: str) -> None:
    page.add(key, koota=koota, about=page.say(f"match.about_{koota.key}"))
    page.lore(f"koota.{koota.key}", field, ask=False)


def _one_koota(page: Page, cues: Cues, results: Sequence[Match], name: str) -> None:
    versions = [koota for each in results for koota in each.kootas if koota.key == name]
    koota = versions[0]
    if len({each.points for each in versions}) > 1:
        page.lead("match.koota_open", koota=koota)
        page.lore(f"koota.{name}")
        return
    is_dosha = name in _CALLED_A_DOSHA and koota.points <= 1
    if "doshas" in cues and name in _CALLED_A_DOSHA:
        key = "match.dosha" if is_dosha else "match.no_dosha"
        page.lead(key, yes=is_dosha if "yes_no" in cues else None, koota=koota)
    else:
        page.lead("match.koota", koota=koota)
    for rule in results[0].exceptions if len(results) == 1 else ():
        if rule.key.startswith(name):
            page.write(page.wording.rule(rule))
    page.paragraph()
    page.lore(f"dosha.{name}" if is_dosha else f"koota.{name}")
    if not is_dosha and not koota.maximum / 2 <= koota.points < koota.maximum:
        page.lore(f"koota.{name}", "high" if koota.points == koota.maximum else "low")


def both_manglik(page: Page, cues: Cues) -> None:
    subject, partner = _couple(page)
    with page.about("subject"):
        hers, _ = manglik_sentence(page)
    with page.about("partner"):
        theirs, _ = manglik_sentence(page)
    page.lead_with([hers, theirs])
    if cancels_mutually(mangal(subject.kundli.charts[0]), mangal(partner.kundli.charts[0])):
        page.add("match.both_manglik")
    page.paragraph()
    page.lore("dosha.mangal")
    page.working += ["manglik", "dosha.mangal"]
