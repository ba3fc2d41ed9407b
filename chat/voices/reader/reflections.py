"""Staying with someone who is struggling."""

from chat.question.cues import Cues
from chat.question.query import Query
from chat.voices.reader.page import Page


def listen(page: Page, cues: Cues) -> Query:
    """For someone who is struggling, and has asked nothing that a chart can answer."""
    only_tells = cues.fit("situation:bereaved told share:low !when !end !why !what !how !yes_no")
    if page.brief.listening or only_tells or "help" in cues:
        page.lead("talk.listening")
    elif cues.any("when", "end"):
        page.lead("feeling.no_date")
        page.add_once("feeling.people")
    else:
        page.lead("talk.no_answer" if page.claim("talk.no_answer") else "talk.listening")
    # "When will it end?" is now about her trouble, and not about an earlier dasha.
    return Query("feeling", Cues(("feeling:low",)))
