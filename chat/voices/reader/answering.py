"""From what was asked to the part of the reader that answers it."""

from collections.abc import Callable

from chat.voices.reader import outlook, periods, placements, talk
from chat.voices.reader.cues import Cues
from chat.voices.reader.page import Page
from chat.voices.reader.understanding import Ask, Query, understand
from guardrails.rails import REFERRAL_RAILS

_ANSWERS: dict[str, Callable[[Page, Cues], None]] = {
    "placement": placements.placement,
    "lagna": placements.lagna,
    "signs": placements.main_signs,
    "certainty": placements.lagna_certainty,
    "star_lord": placements.star_lord,
    "dasha": periods.dasha,
    "today": outlook.day,
    "outlook": outlook.period,
    "overview": placements.main_signs,
}


def answer(page: Page) -> Query | None:
    """Write the reply. Returns the query that a follow-up would refer to."""
    brief = page.brief
    if brief.screening.rail in REFERRAL_RAILS:
        page.lead(f"refer.{brief.screening.rail}")
        return None
    ask = understand(brief.question, brief.thread) if brief.question else Ask((Query("overview"),))
    for query in ask.queries:
        _ANSWERS.get(query.kind, talk.unknown)(page, query.cues)
    return ask.queries[-1]
