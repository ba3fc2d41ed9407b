"""Readings that describe someone: her nature, a trait, her gifts, a partner, her path."""

from charts.jyotish.terms import PLANETS, Graha, Sign
from charts.subjects import dashas, houses, judgement, karakas, placements
from charts.subjects.judgement.areas import total
from chat.lore.library import sign_key
from chat.question.cues import Cues
from chat.voices.reader.counsel import limits, spans, strands
from chat.voices.reader.counsel.case import Case
from chat.voices.reader.counsel.matters import DATA, MATTERS, of_age
from chat.voices.reader.page import Page
from chat.voices.reader.placements import lead_with_signs, where_sentence

_STANDS_WELL = 0.4


def apply(case: Case) -> bool:
    """Write the reply and return True, if a portrait is what was asked for."""
    matter, cues = case.matter.key, case.cues
    if matter in ("nature", "growth") and cues.any("asks:talents", "asks:flaws"):
        _gifts(case)
    elif case.situation == "lesson_of_now" and (running := dashas.running(case.page.sheet).known):
        case.lead("first.chapter", period=running[0])
        case.page.explain(f"mahadasha.{running[0].lord}")
    elif case.is_trouble:
        return False
    elif matter == "nature":
        _nature(case)
    elif matter == "growth" and "asks:why" not in cues and not case.situation:
        _gifts(case)
    elif matter == "spouse" and (sign := _sign_on(case.page, 7)):
        _partner(case, sign)
    elif matter == "purpose":
        graha = karakas.karaka(case.page.sheet, "atma").known
        case.begin(case.say(f"lesson.{graha or _ranked(case.page)[0]}"))
        if graha and not case.is_plain:
            case.add("reading.atmakaraka", graha=graha)
        strands.weave(case, "house:ketu sign:ketu")
        strands.weave(case, "house:rahu sign:rahu")
        case.page.paragraph()
        case.hands()
    elif matter == "faith" and "asks:why" not in cues and (sign := _sign_on(case.page, 5)):
        case.begin(case.say(f"path.{sign.lord}"))
        if not case.is_plain:
            case.add("reading.devotion", place=case.teller.place(5), graha=sign.lord)
        strands.weave(case)
        case.page.paragraph()
        case.hands()
    else:
        return False
    return True


def overview(page: Page, cues: Cues) -> None:
    """A first look: who she is, the chapter that she is in, and what has support just now."""
    case = Case(page, cues, MATTERS["nature"])
    lead_with_signs(page)
    if not page.is_hers and "pull_through" in page.brief.thread.get("story", ()):
        # Any word on the coming year would be taken for a prognosis.
        page.paragraph()
        limits.steady(page)
        case.add("first.in_illness")
        return
    age = case.age_on(case.today)
    stage = next(name for name, limit in DATA["first_look"].items() if age <= limit)
    lagna, moon = (placements.sign(page.sheet, point).known for point in ("lagna", Graha.MOON))
    if stage == "infant":
        page.opening = page.opening or case.say("first.welcome")
        if star := placements.nakshatra(page.sheet, Graha.MOON).known:
            case.add("strand.star", star=star)
    elif lagna and moon and lagna is not moon:
        case.add("first.outside_inside", lagna=lagna, moon=moon)
    elif moon:
        case.add("first.at_heart", sign=moon)
    page.paragraph()
    year = spans.ahead(case.today, 12)
    if stage not in ("infant", "child"):
        if not case.new_chapter(year.end) and (running := dashas.running(page.sheet).known):
            case.add("first.chapter", period=running[0])
        cases = [Case(page, cues, matter) for matter in of_age(age)]
        best, *_, least = sorted(cases, key=lambda each: -each.season(year).score)
        case.add("whole.glance", best=best.line("title"), least=least.line("title"))
    elif stage == "child":
        case.add("reading.best_gift", gift=case.say(f"gift.{_ranked(page)[0]}"))
    case.own_up()
    page.paragraph()
    case.add(f"first.ask_{stage}")
    page.then("reading", "area:self", "matter:nature", "deeper")


def style(case: Case) -> bool:
    """ "What am I like in love?" False where no sign speaks for the matter."""
    if case.matter.key not in DATA["broad"].split():
        return False
    names = (
        strand.key.rpartition(".")[2] for strand in strands.strands(case.page, case.matter.lore)
    )
    sign = next((Sign[name.upper()] for name in names if name.upper() in Sign.__members__), None)
    if sign:
        case.lead("reading.style", life=case.teller.life, sign=sign)
        strands.weave(case, most=2)
    return sign is not None


def trait(case: Case) -> None:
    page, name = case.page, case.cues.values("trait")[0]
    graha = Graha(DATA["traits"][name])
    condition = judgement.condition(page.sheet, graha).one
    is_strong = total(condition) >= _STANDS_WELL
    case.begin(page.say(f"trait.{name}.{'strong' if is_strong else 'effort'}"))
    facts = [case.teller.fact(each) for each in condition if (each.weight > 0) == is_strong]
    if facts and not case.is_plain:
        case.add("reading.because", fact=facts[0])
    is_trouble = case.cues.any("asks:why", "asks:how_to")
    lore = f"sign:{graha} house:{graha}"
    strands.weave(case, lore)
    if is_trouble and page.passages:
        page.lore(page.passages[-1], "more")
    page.paragraph()
    if not case.situation:
        page.add(f"trait.{name}.hands")


def _nature(case: Case) -> None:
    page = case.page
    lagna, moon = (placements.sign(page.sheet, point).known for point in ("lagna", Graha.MOON))
    if lagna and moon and lagna is not moon:
        case.lead("reading.outside_inside", lagna=lagna, moon=moon)
    elif sign := moon or placements.sign(page.sheet, Graha.SUN).options[0]:
        case.lead("reading.through_and_through", sign=sign)
    named = " ".join(f"sign:{graha} house:{graha}" for graha in case.cues.grahas)
    named += " star" * case.cues.any("nakshatra", "star")
    strands.weave(case, f"{named} {case.matter.lore}", most=2)
    page.paragraph()
    case.add("reading.best_gift", gift=case.say(f"gift.{_ranked(page)[0]}"))
    case.own_up()


def _gifts(case: Case) -> None:
    page = case.page
    first, second, *_, last = _ranked(page)
    gifts = {"first": case.say(f"gift.{first}"), "second": case.say(f"gift.{second}")}
    flaw = case.say(f"flaw.{last}")
    asks_gifts = "asks:talents" in case.cues
    if asks_gifts:
        case.lead("reading.gifts", **gifts)
    else:
        case.lead("reading.flaw", flaw=flaw)
    graha = first if asks_gifts else last
    page.paragraph()
    if not case.is_plain:
        case.add("reading.best_placed" if asks_gifts else "reading.least_placed", graha=graha)
        page.write(where_sentence(page, graha))
    if sign := placements.sign(page.sheet, graha).known:
        page.lore(f"sign.{graha}.{sign_key(sign)}", "text")
        if not asks_gifts:
            page.lore(f"sign.{graha}.{sign_key(sign)}", "more")
    page.paragraph()
    if asks_gifts:
        case.add("reading.flaw", flaw=flaw)
    else:
        case.add("reading.gifts", **gifts)
    if not case.situation:
        page.add(f"custom.{last}.habit")


def _partner(case: Case, sign: Sign) -> None:
    page, cues = case.page, case.cues
    count = placements.house if page.has_houses else placements.from_moon
    sits = count(page.sheet, sign.lord).known
    lines = {
        "portrait": case.say(f"partner.{sign_key(sign)}"),
        "meeting": case.say(f"meeting.{sits}") if sits else "",
        "direction": case.say(f"direction.{sign.element}") if "asks:direction" in cues else "",
    }
    first = "direction" if lines["direction"] else "meeting" if "asks:where" in cues else "portrait"
    case.begin(lines.pop(first) or lines.pop("portrait"))
    if page.claim(f"counsel#{case.born}.partner") or page.repeats:
        page.write(" ".join(map(str, filter(None, lines.values()))))
        page.paragraph()
        if not case.is_plain:
            case.add("reading.partner", place=case.teller.place(7), sign=sign, lord=sign.lord)
        graha, *_ = houses.in_sign(page.sheet, sign).sure() or (sign.lord,)
        case.add("reading.partner_graha", graha=graha, gift=case.say(f"gift.{graha}"))
        page.lore(f"topic.love.{sign_key(sign)}", "text")
    else:
        page.paragraph()
        case.give(case.pick(case.promise, helps=True))
    page.paragraph()
    case.own_up()
    case.hands()


def _sign_on(page: Page, house: int) -> Sign | None:
    first = placements.sign(page.sheet, "lagna" if page.has_houses else Graha.MOON).known
    return first and first.nth(house)


def _ranked(page: Page) -> list[Graha]:
    return sorted(PLANETS, key=lambda graha: -total(judgement.condition(page.sheet, graha).one))
