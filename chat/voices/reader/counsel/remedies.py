"""The free customary practices for a graha, told as tradition and never as a cure."""

import datetime as dt

from charts.jyotish.terms import DUSTHANAS, NODES, TRIKONAS, Graha
from charts.subjects import dashas, placements
from charts.subjects.judgement.areas import ALL_AREAS
from chat.question.cues import Cues
from chat.voices.reader.counsel import limits, spans
from chat.voices.reader.counsel.case import Case, bold
from chat.voices.reader.counsel.matters import DATA, MATTERS, matters_in
from chat.voices.reader.page import Page

_A_MONDAY = dt.date(2024, 1, 1)
_OF_TEMPERAMENT = ("nature", "growth", "mind")
_OF_A_DOSHA = {
    "sade_sati": Graha.SATURN,
    "manglik": Graha.MARS,
    "yoga:kala_sarpa": Graha.RAHU,
    "pitra": Graha.SUN,
}


def remedy(page: Page, cues: Cues) -> None:
    if not any(each.key in _OF_TEMPERAMENT for each in matters_in(cues) or [MATTERS["growth"]]):
        cues = cues.without("trait")
    case = Case(page, cues)
    if case.situation == "illness":
        case.matter = MATTERS["health"]
    if cues.any("asks:gem", "gem"):
        _gem(case)
    elif "asks:lucky" in cues:
        _lucky(case)
    else:
        _practice(case)
    case.goes_on("remedy")


def further(case: Case) -> None:
    """For "tell me more": how it is done, and the everyday form of the same thing."""
    graha, _ = _graha(case)
    case.lead("remedy.how", **_customs(case, graha))
    case.page.paragraph()
    case.page.add(f"custom.{graha}.habit")
    if matters_in(case.cues):
        case.hands()


def _practice(case: Case) -> None:
    page, cues = case.page, case.cues
    graha, reason = _graha(case)
    customs = _customs(case, graha)
    is_of_matter = bool(matters_in(cues))
    dosha = next((name.rpartition(":")[2] for name in _OF_A_DOSHA if name in cues), "")
    form = next(
        (
            each
            for each in ("vastu", "silent", "fast", "bead", "amulet", "name")
            if f"asks:{each}" in cues
        ),
        "",
    )
    if form == "silent" and is_of_matter and not (dosha or cues.grahas):
        case.begin(case.line("custom"))
        case.add("remedy.enough")
    elif form or dosha:
        case.lead(f"remedy.{form or dosha}", **customs)
    elif is_of_matter and "trait" not in cues and not cues.grahas:
        case.begin(case.line("custom"))
    else:
        case.lead("remedy.for_graha", **customs)
    if is_of_matter and (case.matter.limit or limits.needs_care(case)):
        page.paragraph()
        case.add("remedy.beside")
        case.hands()
        return
    page.paragraph()
    if not form and case.own("custom"):
        page.add_once("counsel.remedy.tradition")
        case.hands()
        return
    if reason and not case.is_plain and form != "silent" and "asks:one" not in cues:
        page.write(reason)
    is_one = "asks:one" in cues
    if (
        form != "silent"
        and not is_one
        and (page.claim(f"counsel#customs.{graha}") or cues.grahas or page.repeats)
    ):
        case.add("remedy.customs", **customs)
        names = ("mantra", "charity", "worship")
        page.bullets(
            bold(case.say(f"remedy.label_{n}"), case.say(f"remedy.{n}", **customs)) for n in names
        )
    page.add_once("counsel.remedy.tradition")
    if traits := cues.values("trait"):
        page.add(f"trait.{traits[0]}.hands")
    elif is_of_matter and (case.situation or case.matter.key not in DATA["acts"].split()):
        case.hands()
    else:
        page.add(f"custom.{graha}.habit")


def _graha(case: Case) -> tuple[Graha, str]:
    """The one to be honoured, and the sentence that says why."""
    page, cues = case.page, case.cues
    doshas = [graha for name, graha in _OF_A_DOSHA.items() if name in cues]
    if named := (*doshas, *cues.grahas):
        return named[0], ""
    if traits := cues.values("trait"):
        return Graha(DATA["traits"][traits[0]]), ""
    karaka = ALL_AREAS[case.area].karakas[0]
    if page.known is None:
        return (karaka if matters_in(cues) else Graha.JUPITER), ""
    if matters_in(cues):
        reasons = (*case.promise, *case.reasons(spans.ahead(case.today, 3)))
        strains = (r for r in reasons if r.weight < 0 and r.graha and r.kind != "untied")
        if (strain := next(strains, None)) and strain.graha:
            why = case.say("remedy.because", graha=strain.graha, fact=case.teller.fact(strain))
            return strain.graha, why
        return karaka, case.say("remedy.karaka", graha=karaka)
    if lord := dashas.lord(page.sheet, 1).known:
        return lord, case.say("remedy.running", graha=lord)
    return Graha.MOON, ""


def _own_graha(case: Case) -> tuple[Graha, str]:
    """The lord of the lagna, or else of the Moon sign, from which gems and colours are taken."""
    for point in ("lagna", Graha.MOON):
        if sign := placements.sign(case.page.sheet, point).known:
            return sign.lord, case.say(f"remedy.of_{point}", sign=sign, graha=sign.lord)
    weekday = case.born.weekday()
    graha = next(Graha(name) for name, (day, _) in DATA["customs"].items() if day == weekday)
    return graha, case.say("remedy.of_weekday", graha=graha)


def _gem(case: Case) -> None:
    page, cues = case.page, case.cues
    named = next(iter((*map(Graha, cues.values("gem")), *cues.grahas)), None)
    if named is None and matters_in(cues) and page.known is None:
        named = ALL_AREAS[case.area].karakas[0]
    graha = named or _own_graha(case)[0]
    customs = _customs(case, graha)
    if named is None:
        case.lead("remedy.gem_own", **customs)
        page.write(_own_graha(case)[1])
    elif page.known and page.has_houses and named not in NODES:
        ruled = placements.rules(page.sheet, named).one
        fit = (
            "suits"
            if set(ruled) & set(TRIKONAS)
            else "avoid"
            if set(ruled) & set(DUSTHANAS)
            else "neutral"
        )
        case.lead(f"remedy.gem_{fit}", **customs)
        page.write(page.state(placements.rules, named))
        if fit != "suits":
            case.add("remedy.gem_own", **_customs(case, _own_graha(case)[0]))
    else:
        case.lead("remedy.gem_of", **customs)
    page.paragraph()
    case.add("remedy.gem_caution")
    case.add("remedy.gem_free", **customs)


def _lucky(case: Case) -> None:
    graha, why = _own_graha(case)
    case.lead("remedy.lucky", **_customs(case, graha))
    case.page.write("" if case.is_plain else why)
    case.page.paragraph()
    case.add("remedy.lucky_caution")
    case.page.write(case.line("day"))


def _customs(case: Case, graha: Graha) -> dict[str, object]:
    weekday, number = DATA["customs"][graha]
    names = ("mantra", "charity", "colour", "gem", "deity", "metal")
    words = {name: case.page.say(f"custom.{graha}.{name}") for name in names}
    return {
        "graha": graha,
        "day": _A_MONDAY + dt.timedelta(days=weekday),
        "number": number,
        **words,
    }
