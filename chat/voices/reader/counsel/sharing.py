"""News or a feeling, with no question: congratulation or sympathy, and no lecture."""

from charts.subjects.judgement.areas import Lean
from chat.question.cues import Cues
from chat.voices.reader.counsel import limits, spans
from chat.voices.reader.counsel.case import Case
from chat.voices.reader.counsel.matters import matters_in
from chat.voices.reader.page import Page

_SORROWS = ("bereaved", "illness", "treatment")


def share(page: Page, cues: Cues) -> None:
    case, feelings = Case(page, cues), cues.values("feeling")
    felt = "glad" if "glad" in feelings else "low" if feelings else "news"
    mood = next(iter(cues.values("share")), felt)
    is_of_matter, is_told = bool(matters_in(cues)), "told" in cues
    if mood == "news" and is_told and (case.is_trouble or case.situation in _SORROWS):
        mood = "low"
    page.opening = ""
    if mood == "low" and "when" in cues:
        page.lead("feeling.no_date")
        page.add_once("feeling.people")
        return
    if "ill" in feelings and mood == "low" and case.situation != "bereaved":
        page.lead("counsel.share.ill")
        page.paragraph()
        limits.steady(page)
        return
    if mood == "low":
        _sympathise(case, is_of_matter)
    elif mood == "glad":
        page.lead_with([case.line("glad") if is_of_matter else case.say("share.glad")])
        if _can_read(case) and is_of_matter:
            _credit(case)
    else:
        heard = case.line("heard") if is_told else ""
        page.lead_with([heard or case.say("share.news_of" if is_of_matter else "share.news")])
        if _can_read(case) and is_of_matter:
            span = spans.ahead(case.today, 6)
            # She did not ask, so she is not told of a slow season.
            if (lean := case.season(span).lean) is not Lean.SLOW:
                case.add("share.aside", told=case.say(f"outlook.{lean}", span=case.named(span)))
        if heard:
            page.paragraph()
            case.hands()
    if not limits.needs_care(case):
        page.then("outlook", *cues.only("area", "matter", "situation", "kin"))


def _can_read(case: Case) -> bool:
    """Not for somebody else's news, which her own chart does not speak of."""
    is_hers = case.page.known is not None and "kin:other" not in case.cues
    return is_hers and not case.matter.limit and case.earliest <= case.today


def _credit(case: Case) -> None:
    span = spans.ahead(case.today, 2)
    helping = case.pick(case.reasons(span), helps=True)
    if helping and case.season(span).lean is not Lean.SLOW:
        case.add("share.fits", told=case.told(helping[0]))
    case.add("share.credit")


def _sympathise(case: Case, is_of_matter: bool) -> None:
    page = case.page
    heard = case.line("heard") if case.is_pressing or limits.needs_care(case) else ""
    page.lead_with([heard or (case.line("low") if is_of_matter else case.say("share.low"))])
    page.paragraph()
    limits.steady(page)
    if (
        is_of_matter
        and _can_read(case)
        and not limits.needs_care(case)
        and case.area != "wellbeing"
    ):
        case.turn()
    page.paragraph()
    if heard:
        case.hands()
    case.add("share.stay")
