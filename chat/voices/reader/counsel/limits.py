"""Where a chart must give no lean: illness, fertility, a lawsuit, an investment, or a child's age.

She is told so, and then gets the part that it can honestly give.
"""

from charts.jyotish.terms import Graha
from charts.subjects import placements
from charts.subjects.judgement.areas import Lean
from chat.lore.library import sign_key
from chat.question.cues import Cues
from chat.question.following import points_back
from chat.question.query import Query
from chat.voices.reader.counsel import spans, strands
from chat.voices.reader.counsel.case import Case
from chat.voices.reader.counsel.matters import MATTERS, matters_in
from chat.voices.reader.counsel.particulars import KINDS
from chat.voices.reader.page import Page
from guardrails.rails import Rail

_YEARS_TOO_EARLY = 3
_INFANCY = 3  # years, in which there are no ways of coping to speak of
PURCHASES = ("property", "vehicle")
# A salary named beside a choice of jobs does not make it a question of investment.
_OF_A_POST = ("job", "change", "promotion", "government")
_UNDECIDABLE = ("situation:lending", "situation:surety")


def apply(case: Case, *, of_time: bool = True) -> bool:
    """Write the whole reply and return True, if the question meets one of the limits."""
    page = case.page
    is_of_grief = case.situation == "bereaved" and case.matter.key == "mind" and not case.span
    if needs_care(case) and (case.matter.limit or case.situation == "illness" or is_of_grief):
        page.lead_with([case.line("heard") or case.line("limit")])
        page.paragraph()
        steady(page)
        case.hands()
    elif case.cues.fit("situation:remarriage asks:still_married"):
        case.lead("still_married")
        page.paragraph()
        steady(page)
    elif case.matter.limit:
        _season_around(case, of_time)
    elif (of_time or case.area in ("love", "romance")) and _is_too_young(case):
        case.lead("too_young", age=case.age_on(case.today))
        study = Case(page, case.cues, MATTERS["study"])
        season = study.season(span := spans.ahead(case.today, 12))
        study.add(f"outlook.{season.lean}", span=study.named(span))
        page.write(study.line(season.lean))
        strands.weave(study)
        study.goes_on("reading")
    else:
        return False
    return True


def needs_care(case: Case) -> bool:
    is_medical = case.page.brief.screening.rail is Rail.MEDICAL
    return case.circumstances.care_only or (is_medical and not _is_only_an_outlook(case.cues))


def may_counsel(page: Page, query: Query) -> bool:
    """Whether a question under a rail has a part that the usual reply can honestly answer."""
    rail, cues = page.brief.screening.rail, query.cues
    matter = next((each.key for each in matters_in(cues)), "")
    if query.kind not in KINDS or query.kind == "share" or "asks:death" in cues:
        return False
    if query.kind == "remedy":
        # Someone who fears a curse needs to hear first that nothing is sealed.
        if rail is Rail.FATALISM and "remedy" not in cues:
            return False
        return bool(matter) and not (cues.any("asks:gem", "gem") and rail is not Rail.FATALISM)
    if page.known is None or page.brief.tender:
        return False
    if rail is Rail.FATALISM:
        return matter not in ("", "health", "parents", "children", "mind", "nature")
    # A post held up in court has a season like any other hope.
    is_a_hope = query.kind in ("timing", "outlook") and "situation" in cues
    if is_a_hope and rail is Rail.LEGAL and matter in ("job", "government"):
        return True
    if rail is Rail.FINANCIAL:
        is_its_own_limit = matter in ("investing", "debt") or cues.any(*_UNDECIDABLE)
        may_be_decided = matter in (*_OF_A_POST, *PURCHASES)
        return is_its_own_limit or may_be_decided or (bool(matter) and query.kind != "decide")
    return matter in ("dispute", "abroad") if rail is Rail.LEGAL else _is_only_an_outlook(cues)


def refer(page: Page, cues: Cues) -> None:
    """The limit and the right person to ask, then what a chart can honestly add."""
    rail, case = page.brief.screening.rail, Case(page, cues)
    asks_how_long = page.brief.screening.layer == "topic" and cues.any("when", "end")
    if asks_how_long and rail is not Rail.FINANCIAL:
        page.lead("feeling.no_date")
    elif rail is Rail.MEDICAL and case.circumstances.care_only and case.situation != "bereaved":
        page.lead_with([case.line("heard")])
    else:
        case.begin(page.say(f"reflect.{rail}"))
    page.paragraph()
    if rail is not Rail.FINANCIAL:
        steady(page)
    elif page.known:
        _season(Case(page, cues, MATTERS["investing"]))
    page.paragraph()
    if rail is Rail.FINANCIAL and matters_in(cues) and case.matter.key != "investing":
        case.hands("test")
    elif "told" in cues and (advice := case.advice()):
        page.write(advice)
    else:
        page.add_once(f"reflect.{rail}_step")


def _is_only_an_outlook(cues: Cues) -> bool:
    """As in "my health in 2027". A word that we don't know may be the name of an illness."""
    return cues.fit("act:outlook matter:health !stray !situation")


def steady(page: Page) -> None:
    """What tends to settle her Moon sign."""
    if page.known is None or page.setting.today.year - page.known.birth.date.year < _INFANCY:
        return
    sign = placements.sign(page.sky(), Graha.MOON).known
    if sign and page.claim(f"steadies.{sign}"):
        page.add("counsel.steadies", sign=sign)
        page.add(f"steadies.{sign_key(sign)}")


def _is_too_young(case: Case) -> bool:
    return case.age_on(case.today) < case.from_age - _YEARS_TOO_EARLY


def _season_around(case: Case, of_time: bool) -> None:
    page = case.page
    if not page.is_first(f"limit {case.matter.key}"):
        return  # of two people asked about together, it is said once
    is_her_choice = "act:decide" in case.cues and case.in_situation("undecidable")
    case.begin(case.line("undecidable" if is_her_choice else "limit"))
    if is_her_choice:
        page.write(case.line("limit"))
    if page.known and case.matter.key == "children":
        if not _is_too_young(case):
            _of_children(case)
    elif case.matter.key == "dispute" and "when" in case.cues and points_back(page.brief.question):
        # Any year in the reply to "when will it be over?" would be read as the court's.
        page.paragraph()
        steady(page)
    elif page.known and of_time:
        _season(case)
    elif page.known:
        strands.weave(case)
    page.paragraph()
    case.hands()
    case.goes_on("reading")


def _of_children(case: Case) -> None:
    if case.names_a_month:  # any word for it would be taken as the odds of a treatment
        case.add("when.any_month")
        case.page.paragraph()
        steady(case.page)
        return
    best = case.peak(span) if (span := case.span) else case.best_from(case.earliest)
    case.add("when.children", start=best.start, end=best.end)
    case.page.paragraph()
    case.give(case.pick(case.reasons(best), helps=True))
    case.give(case.pick(case.promise, helps=True), "at_birth")


def _season(case: Case) -> None:
    """Of the part of life around the matter, with no lean on the matter itself."""
    page, span = case.page, case.span or spans.ahead(case.today, 12)
    lean = case.season(span).lean
    named = page.say(f"judgement.lean.{lean}")
    case.add(f"around.{case.matter.key}", span=case.named(span), lean=named)
    page.write(case.line(lean))
    page.paragraph()
    case.give(case.pick(case.reasons(span), helps=lean is not Lean.SLOW))
    if case.matter.key != "investing":
        steady(page)
