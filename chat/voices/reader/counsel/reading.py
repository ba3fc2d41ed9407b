"""What the birth chart says of a matter: how it stands, why it goes as it does, and what helps."""

from chat.question.cues import Cues
from chat.voices.reader.counsel import (
    choosing,
    following,
    grahas,
    limits,
    portraits,
    spans,
    strands,
)
from chat.voices.reader.counsel.case import Case
from chat.voices.reader.counsel.matters import DATA, MATTERS, matters_in
from chat.voices.reader.page import Page

_OF_TEMPERAMENT = ("nature", "growth", "mind", "faith", "field", "study", "promotion")


def reading(page: Page, cues: Cues) -> None:
    case = Case(page, cues, None if matters_in(cues) else MATTERS["nature"])
    if case.matter.key == "study" and "asks:stream" in cues:
        case.matter = MATTERS["course"]
    matter, options = case.matter.key, choosing.named(case)
    is_trait = "trait" in cues and matter in (("nature",) if case.situation else _OF_TEMPERAMENT)
    if grahas.is_blamed(case):
        grahas.blamed(case)
    elif cues.grahas and not matters_in(cues):
        grahas.influence(case)
    elif limits.apply(case, of_time=False):
        return
    elif len(options) > 1 and "asks:why" not in cues:
        choosing.weigh(case, options)
        strands.weave(case)
        _close(case)
    elif _asks_for_a_line(case, options):
        _line_of_work(case, options)
    elif is_trait and "asks:talents" not in cues:
        portraits.trait(case)
    elif "asks:style" in cues and portraits.style(case):
        page.paragraph()
        case.hands()
    elif not portraits.apply(case):
        _matter(case)
    if case.situation:
        page.paragraph()
        case.hands()
    case.goes_on("reading")


def _asks_for_a_line(case: Case, options: tuple[str, ...]) -> bool:
    if case.matter.lines:
        return bool(options) or not (case.circumstances.pending and "asks:which" not in case.cues)
    return case.matter.key in ("career", "business", "job") and "asks:suits" in case.cues


def _line_of_work(case: Case, options: tuple[str, ...]) -> None:
    if options:
        choosing.rate(case, options[0])
    else:
        choosing.rank(case, case.matter.lines or MATTERS["field"].lines)
    strands.weave(case)
    case.page.paragraph()
    case.hands()


def _matter(case: Case) -> None:
    page, cues = case.page, case.cues
    is_strong = case.is_strong
    is_trouble = "asks:why" in cues or case.is_trouble
    if cues.grahas:
        grahas.in_matter(case)
    elif _was_told(case) and not is_trouble:
        case.begin(case.verdict)
        page.paragraph()
        following.more_of_matter(case)
        return
    elif "asks:how_to" in cues or (case.circumstances.unknowable and "asks:why" not in cues):
        case.begin(case.advice() or case.line("hands"))
        page.paragraph()
        case.give(case.pick(case.promise, helps=True), "reading.lever")
        if not _is_blameless(case):
            case.give(case.pick(case.promise, helps=False), "reading.watch")
    elif is_trouble:
        _cause(case)
    else:
        case.begin(case.verdict)
        page.paragraph()
        case.give(main := case.pick(case.promise, is_strong, 2))
        other = "but" if is_strong else "yet"
        case.give(case.pick(case.promise, not is_strong), other if main else "")
    case.own_up()
    if case.matter.key in DATA["broad"].split() and not case.situation:
        strands.weave(case)
    _close(case)


def _was_told(case: Case) -> bool:
    """Whether she has had this very reading, and so is asking for more of it."""
    key = f"counsel#{case.born}.{case.matter.key}.{case.situation}.read"
    return not (case.page.claim(key) or case.page.repeats or "asks:how_to" in case.cues)


def _cause(case: Case) -> None:
    """ "Why does this keep happening?" It may lie in the birth chart, the season, or neither."""
    season = spans.ahead(case.today, 3)
    lasting = [] if _is_blameless(case) else case.pick(case.promise, helps=False)
    passing = case.pick(case.reasons(season), helps=False)
    if lasting:
        case.lead("reading.cause", told=case.told(lasting[0]))
        case.page.paragraph()
        case.give(passing, "reading.adds")
    elif passing:
        case.lead("reading.cause_passing", told=case.told(passing[0]))
        case.page.paragraph()
    else:
        case.lead("reading.no_blame" if _is_blameless(case) else "reading.no_cause")
        case.page.paragraph()
    case.give(case.pick(case.promise, helps=True), "yet" if lasting or passing else "reading.lever")


def _is_blameless(case: Case) -> bool:
    return case.circumstances.blameless or case.circumstances.unknowable


def _close(case: Case) -> None:
    case.page.paragraph()
    if case.earliest <= case.today and not case.circumstances.soon:
        case.turn()
    case.hands()
    case.record(spans.ahead(case.earliest, 12), None, timing=False)
