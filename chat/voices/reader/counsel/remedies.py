"""The free customary practices for a graha, told as tradition and never as a cure."""

import datetime as dt

from charts.jyotish.terms import DUSTHANAS, NODES, PLANETS, TRIKONAS, Graha, Sign
from charts.language.wording import capitalised
from charts.subjects import dashas, placements
from charts.subjects.judgement.areas import ALL_AREAS
from chat.question.cues import Cues
from chat.question.query import recalled
from chat.voices.reader.counsel import limits, spans
from chat.voices.reader.counsel.case import Case, bold
from chat.voices.reader.counsel.matters import DATA, MATTERS, matters_in
from chat.voices.reader.page import Page
from guardrails.rails import Rail

_A_MONDAY = dt.date(2024, 1, 1)
_OF_TEMPERAMENT = ("nature", "growth", "mind")
_OF_A_DOSHA = {
    "sade_sati": Graha.SATURN,
    "manglik": Graha.MARS,
    "yoga:kala_sarpa": Graha.RAHU,
    "pitra": Graha.SUN,
}
_FORMS = ("own_faith", "vastu", "count", "silent", "fast", "bead", "amulet", "name")
_FORMS_OF_A_GRAHA = ("temple", "giving", "chant")
_ENOUGH = ("own_faith", "count", "silent")  # a list of rites after these would undo them
_OBSCURE = ("untied", "varga", "points", "shadbala")
_GEMS_WEIGHED = 3
_FINGERS = {
    Graha.JUPITER: "index",
    **dict.fromkeys((Graha.SATURN, *NODES), "middle"),
    **dict.fromkeys((Graha.SUN, Graha.MARS, Graha.VENUS), "ring"),
    **dict.fromkeys((Graha.MOON, Graha.MERCURY), "little"),
}


def remedy(page: Page, cues: Cues) -> None:
    if not any(each.key in _OF_TEMPERAMENT for each in matters_in(cues) or [MATTERS["growth"]]):
        cues = cues.without("trait")
    if "how_kept" in cues:
        _how_kept(page, cues)
        return
    if "asks:no_gem" in cues:
        grahas = (f"graha:{each}" for each in cues.values("gem"))
        cues = cues.without("gem", "asks").plus("asks:silent", *grahas)
    is_practice = not cues.any("asks:gem", "gem", "asks:lucky")
    case = Case(page, _with_context(page, cues) if is_practice else cues)
    if case.situation == "illness":
        case.matter = MATTERS["health"]
    if is_practice:
        _practice(case)
    elif cues.any("asks:gem", "gem"):
        _gem(case)
    else:
        _lucky(case)
    case.goes_on("remedy")


def is_asked_for(cues: Cues) -> bool:
    """Whether she has used a word for one."""
    forms = (f"asks:{each}" for each in ("rite", "gem", "lucky", *_FORMS, *_FORMS_OF_A_GRAHA))
    return cues.any("remedy", "gem", *forms)


def further(case: Case) -> None:
    """For "tell me more": how it is done, and the everyday form of the same thing."""
    graha, _ = _graha(case)
    case.lead("remedy.how", **_customs(case, graha))
    case.page.paragraph()
    case.page.add(f"custom.{graha}.habit")
    if matters_in(case.cues):
        case.hands()


def _how_kept(page: Page, cues: Cues) -> None:
    """The day for the remedy just given, and for a gem the finger too."""
    last = recalled(page.brief.thread.get("last"))
    before = last.cues if last else Cues()
    case = Case(page, _with_context(page, cues))
    if not before.any("gem", "asks:gem"):
        further(case)
        return
    named = (*cues.values("gem"), *before.values("gem"), *before.grahas)
    graha = Graha(named[0]) if named else _own_graha(case)[0]
    finger = case.say(f"remedy.finger_{_FINGERS[graha]}")
    case.lead("remedy.gem_worn", finger=finger, **_customs(case, graha))
    if _fit(page, graha) in ("avoid", "out_of_period"):
        page.write(
            capitalised(case.say(f"remedy.gem_{_fit(page, graha)}", **_customs(case, graha)))
        )
    page.paragraph()
    case.add("remedy.gem_free", **_customs(case, graha))


def _with_context(page: Page, cues: Cues) -> Cues:
    """A bare "any remedy?" is for whatever was last spoken of."""
    last = recalled(page.brief.thread.get("last"))
    if last is None or cues.any("matter", "graha", "trait", "concern", *_OF_A_DOSHA):
        return cues
    named = last.cues.only("matter", "area", "situation", "trait", "graha", *_OF_A_DOSHA)
    return cues.plus(*named, *[last.kind] * (last.kind in _OF_A_DOSHA))


def _form(case: Case) -> str:
    """The kind of practice that she asks for, or "may" where she proposes one of her own."""
    cues = case.cues
    is_delicate = case.matter.limit or limits.needs_care(case)
    if not cues.any("asks:own_faith", "asks:vastu", "asks:bead", "asks:name") and cues.fit(
        "asks:may !asks:open !graha"
    ):
        is_safe = case.page.brief.screening.rail is Rail.OK and case.matter.key != "health"
        return "may" if is_safe and not cues.any(*_OF_A_DOSHA) else ""
    # At a sickbed or in a dosha, the prayer that belongs to it comes before a graha's own.
    has_its_own = is_delicate or case.own("custom") or cues.any(*_OF_A_DOSHA)
    forms = _FORMS if has_its_own else (*_FORMS, *_FORMS_OF_A_GRAHA)
    return next((each for each in forms if f"asks:{each}" in cues), "")


def _practice(case: Case) -> None:
    page, cues = case.page, case.cues
    graha, reason = _graha(case)
    customs, form = _customs(case, graha), _form(case)
    is_of_matter = bool(matters_in(cues))
    dosha = next((name.rpartition(":")[2] for name in _OF_A_DOSHA if name in cues), "")
    usual = case.line("custom") if is_of_matter and not (dosha or cues.grahas) else ""
    if form in ("fast", "may") and cues.fit("asks:fast vara") and not limits.needs_care(case):
        lord = PLANETS[cues.numbers("vara")[0]]  # they stand in the order of their days
        case.lead("remedy.fast_named", **_customs(case, lord))
        page.paragraph()
        page.write(usual)
        page.add_once("counsel.remedy.tradition")
        return
    if form == "silent" and usual:
        case.begin(usual)
        case.add("remedy.enough")
    elif form or dosha:
        case.lead(f"remedy.{form or dosha}", **customs)
        if form in ("may", "count", *_FORMS_OF_A_GRAHA):
            page.write(usual if page.claim(f"counsel#custom.{case.matter.key}") else "")
    elif usual and "trait" not in cues:
        case.begin(usual)
    else:
        case.lead("remedy.for_graha", **customs)
    page.paragraph()
    if is_of_matter and (case.matter.limit or limits.needs_care(case)):
        case.add("remedy.beside")
        case.hands()
        return
    is_enough = form in _ENOUGH or "asks:one" in cues or (form == "may" and usual)
    if not (is_enough or (not form and case.own("custom"))):
        if not case.is_plain and (page.claim(f"counsel#honoured.{graha}") or page.repeats):
            page.write(reason)
        is_new = page.claim(f"counsel#customs.{graha}") or cues.grahas or page.repeats
        if is_new and form not in _FORMS_OF_A_GRAHA:
            _list(case, customs)
    page.add_once("counsel.remedy.tradition")
    if traits := cues.values("trait"):
        page.add(f"trait.{traits[0]}.hands")
    elif case.own("custom") or (
        is_of_matter and (case.situation or case.matter.key not in DATA["acts"].split())
    ):
        case.hands()
    else:
        page.add(f"custom.{graha}.habit")


def _list(case: Case, customs: dict[str, object]) -> None:
    case.add("remedy.customs", **customs)
    case.page.bullets(
        bold(case.say(f"remedy.label_{name}"), case.say(f"remedy.{name}", **customs))
        for name in ("mantra", "charity", "worship")
    )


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
        strains = (r for r in reasons if r.weight < 0 and r.graha and r.kind not in _OBSCURE)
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
    named = [*map(Graha, cues.values("gem"))][:_GEMS_WEIGHED] or [*cues.grahas[:1]]
    if not named and matters_in(cues) and page.known is None:
        named = [ALL_AREAS[case.area].karakas[0]]
    fits = {graha: _fit(page, graha) for graha in named}
    verdicts = " ".join(
        capitalised(case.say(f"remedy.gem_{fit}", **_customs(case, graha)))
        for graha, fit in fits.items()
    )
    if verdicts and page.parts:  # what came before has given the cautions
        page.lead_with([verdicts])
        return
    if verdicts:
        case.begin(verdicts)
    for graha, fit in fits.items():
        if fit in ("suits", "avoid", "neutral"):
            page.write(page.state(placements.rules, graha))
    kept = next((graha for graha, fit in fits.items() if fit == "suits"), None)
    if not fits or (page.known and not kept):
        kept, why = _own_graha(case)
        (case.add if fits else case.lead)("remedy.gem_own", **_customs(case, kept))
        page.write(why)
    page.paragraph()
    case.add("remedy.gem_caution")
    case.add("remedy.gem_free", **_customs(case, kept or named[0]))


def _fit(page: Page, graha: Graha) -> str:
    """A node rules no house, so custom keeps its stone for its own periods."""
    if page.known and graha in NODES:
        lords = [dashas.lord(page.sheet, level).known for level in (1, 2)]
        return "in_period" if graha in lords else "out_of_period" if all(lords) else "of"
    if not (page.known and page.has_houses):
        return "of"
    ruled = set(placements.rules(page.sheet, graha).one)
    return "suits" if ruled & set(TRIKONAS) else "avoid" if ruled & set(DUSTHANAS) else "neutral"


def _lucky(case: Case) -> None:
    graha, why = _own_graha(case)
    customs = _customs(case, graha)
    asked = [each for each in ("colour", "number") if f"asks:{each}" in case.cues]
    second = _second_colour(case, customs["colour"])
    is_of_one = asked == ["number"] or (asked == ["colour"] and second)
    key = f"remedy.lucky_{asked[0]}" if is_of_one else "remedy.lucky"
    if case.page.parts:
        case.page.lead_with([case.say(key, second=second, **customs)])
        return
    case.lead(key, second=second, **customs)
    case.page.write("" if case.is_plain else why)
    case.page.paragraph()
    case.add("remedy.lucky_caution")
    case.page.write(case.line("day"))


def _second_colour(case: Case, first: object) -> str:
    """That of the 9th lord, or else of the 5th. Few would wear Saturn's black to a wedding."""
    sheet, signs = case.page.sheet, list(Sign)
    sign = placements.sign(sheet, "lagna").known or placements.sign(sheet, Graha.MOON).known
    lords = [signs[(signs.index(sign) + step) % 12].lord for step in (8, 4)] if sign else []
    colours = (case.page.say(f"custom.{lord}.colour") for lord in lords if lord is not Graha.SATURN)
    return next((colour for colour in colours if colour != first), "")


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
