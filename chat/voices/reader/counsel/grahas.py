"""What one graha does in her own chart: in general, for one matter, and just now."""

from charts.jyotish.terms import NODES, PLANETS, TRIKONAS, Graha
from charts.subjects import dashas, judgement, placements, saturn, transits
from charts.subjects.judgement.areas import Lean, Reason, total
from chat.voices.reader.counsel import strands
from chat.voices.reader.counsel.case import Case
from chat.voices.reader.counsel.matters import MATTERS, matters_in
from chat.voices.reader.page import Page
from chat.voices.reader.placements import where_sentence

_HELPS, _DEMANDS = 0.7, -0.3
_RULES_A_TRIKONA = 0.5


def standing(page: Page, graha: Graha) -> str:
    """How tradition rates it in this chart: "helps", "mixed" or "demands"."""
    score = total(judgement.condition(page.sheet, graha).one)
    ruled = placements.rules(page.sheet, graha).known if graha in PLANETS else ()
    score += _RULES_A_TRIKONA * any(house in TRIKONAS for house in ruled or ())
    # A node in a good house is still a node.
    score -= _RULES_A_TRIKONA * (graha in NODES)
    return "helps" if score >= _HELPS else "demands" if score <= _DEMANDS else "mixed"


def grounds(case: Case, graha: Graha) -> None:
    """The weightiest fact on each side of that rating."""
    condition = judgement.condition(case.page.sheet, graha).one
    for key, helps in (("graha.for", True), ("graha.against", False)):
        facts = [case.teller.fact(each) for each in condition if (each.weight > 0) == helps]
        if facts and not case.is_plain:
            case.add(key, fact=facts[0])


def influence(case: Case) -> None:
    page, (graha, *others) = case.page, case.cues.grahas
    house = placements.house(page.sheet, graha).known
    verdict = case.say(f"graha.{standing(page, graha)}", graha=graha)
    case.begin(verdict)
    if house:
        case.add("graha.field", graha=graha, house=house)
    page.paragraph()
    if not case.is_plain:
        page.write(where_sentence(page, graha))
        ruled = placements.rules(page.sheet, graha).known if graha in PLANETS else ()
        if ruled:
            page.write(page.state(placements.rules, graha))
        if rank := next(
            (r for r in judgement.condition(page.sheet, graha).one if r.kind == "dignity"), None
        ):
            page.write(case.sentence(case.teller.fact(rank)))
    for strand in list(strands.strands(page, f"house:{graha} sign:{graha}"))[:1]:
        page.lore(strand.key, "text")
        page.lore(strand.key, "more")
    for other in others[:1]:
        page.paragraph()
        if other in placements.conjunct(page.sheet, graha).sure():
            case.add("graha.together", first=graha, second=other)
        strands.weave(case, f"house:{other} sign:{other}")
    page.paragraph()
    _just_now(case, graha)


def in_matter(case: Case) -> None:
    """A question that names both a graha and a part of life."""
    page, graha = case.page, case.cues.grahas[0]
    natal = [reason for reason in case.promise if reason.graha is graha]
    tie, *_ = judgement.ties(page.sheet, case.area, graha).one or (None,)
    if natal:
        key = "graha.helps_with" if total(natal) > 0 else "graha.weighs_on"
        case.lead(key, graha=graha, life=case.teller.life)
        case.give(case.pick(natal, total(natal) > 0))
    elif tie and tie.weight > 0:
        case.lead("graha.some_say", graha=graha, life=case.teller.life, fact=case.teller.tie(tie))
    else:
        case.lead("graha.little_say", graha=graha, life=case.teller.life)
    if not natal:
        helps = standing(page, graha) != "demands" and "asks:why" not in case.cues
        meaning = case.teller.meaning(Reason("occupant", 1 if helps else -1, graha))
        case.add("graha.where_it_shows", meaning=meaning)
    page.paragraph()
    others = [reason for reason in case.promise if reason.graha is not graha]
    case.give(case.pick(others, helps=False), "graha.also")
    case.give(case.pick(others, helps=True), "yet")


def is_blamed(case: Case) -> bool:
    """For a present trouble, of a kind whose easing a chart may speak of."""
    if not case.cues.fit("graha asks:blame") or case.circumstances.care_only:
        return False
    if matters_in(case.cues) and not case.cues.any("inherited", "when", "end"):
        return False  # she asks of its place in that matter
    is_barred = case.matter.limit and case.matter.key != "investing"
    return not is_barred and case.earliest <= case.today and case.page.has_houses


def blamed(case: Case) -> None:
    """ "Is this because of Rahu?": whether the period is its own, and when things ease."""
    page, graha = case.page, case.cues.grahas[0]
    if case.matter.key in ("money", "investing"):  # no date is put on winning money back
        case = Case(page, case.cues, MATTERS["growth"])
    own = [period for period in dashas.running(page.sheet).one[:2] if period.lord is graha]
    phase = graha is Graha.SATURN and saturn.phase(page.sheet).known
    weighs = any(reason.graha is graha and reason.weight < 0 for reason in case.promise)
    case.lead("graha.in_part" if own or phase or weighs else "graha.not_to_blame", graha=graha)
    if own:
        case.add("whole.chapter", period=own[-1])
    if phase:
        case.add("whole.sade_sati" if phase.is_sade_sati else "whole.dhaiya")
    page.paragraph()
    best = case.best_from(case.today)
    now = "turn.open" if best.lean is Lean.SUPPORTIVE else "when.best_now"
    case.add("when.eases" if best.start > case.today else now, start=best.start, end=best.end)
    case.narrow(best)
    case.give(case.pick(case.reasons(best), helps=True))
    page.paragraph()
    case.hands()
    case.record(best, best.lean)


def _just_now(case: Case, graha: Graha) -> None:
    page = case.page
    if case.is_plain:
        return
    if page.has_houses:
        ahead = (p for level in (1, 2) for p in dashas.periods(page.sheet, level).one)
        own = [period for period in ahead if period.lord is graha and period.end > page.now]
        period = min(own, key=lambda period: (max(period.start, page.now), len(period.lords)))
        case.add("graha.running" if period.holds_at(page.now) else "graha.coming", period=period)
    if graha is Graha.SATURN and (phase := saturn.phase(page.sheet).known):
        case.add("whole.sade_sati" if phase.is_sade_sati else "whole.dhaiya")
    elif graha in (*transits.SLOW, Graha.KETU) and (
        house := transits.from_moon(page.sheet, graha).known
    ):
        page.write(page.state(transits.from_moon, graha))
        page.lore(f"gochar.{graha}.{house}", "text")
