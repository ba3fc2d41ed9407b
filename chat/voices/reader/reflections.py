"""For questions that a chart must not answer, and for feelings that come with no question."""

from charts.jyotish.terms import Graha
from chat.lore.library import sign_key
from chat.question.cues import Cues
from chat.question.query import Query
from chat.voices.reader import placements, strands
from chat.voices.reader.page import Page
from guardrails.rails import Rail


def reflect(page: Page, rail: Rail, cues: Cues) -> None:
    """The limit and the right person to ask, then what a chart can honestly add."""
    asks_how_long = page.brief.screening.layer == "topic" and cues.any("when", "end")
    page.lead(
        "feeling.no_date" if asks_how_long and rail is not Rail.FINANCIAL else f"reflect.{rail}"
    )
    page.paragraph()
    if rail is Rail.FINANCIAL and page.has_houses:
        habits = strands.strands(page, strands.topic("money"))[0]
        if page.is_fresh(habits.key):
            page.add("reflect.habits")
            page.write(habits.fact)
            page.lore(habits.key, "text", ask=False)
    elif rail is not Rail.FINANCIAL:
        _steadiness(page, "reflect.meanwhile" if rail is not Rail.FATALISM else "")
    page.paragraph()
    page.add_once(f"reflect.{rail}_step")
    if page.claim(f"reflect.{rail}_question"):
        page.closing = page.say(f"reflect.{rail}_question")


def feeling(page: Page, cues: Cues) -> None:
    mood = "ill" if "feeling:ill" in cues else (*cues.values("feeling"), *cues.values("share"))[0]
    if mood == "news":
        page.lead("talk.told")
        return
    page.lead("feeling.no_date" if mood != "glad" and "when" in cues else f"feeling.{mood}")
    if mood != "glad":
        page.paragraph()
        _steadiness(page)
        page.add_once("feeling.people")
    page.closing = page.say(f"feeling.{mood}_question")
    if mood == "ill":
        return
    if topics := cues.only("topic"):
        page.closing = page.say("feeling.offer")
        page.then("reading", topics[0], "now")
    else:
        page.then("dasha", "dasha")


def listen(page: Page, cues: Cues) -> Query:
    """For someone who is struggling, and has asked nothing that a chart can answer."""
    if page.brief.listening or "help" in cues:
        page.lead("talk.listening")
    elif cues.any("when", "end"):
        page.lead("feeling.no_date")
        page.add_once("feeling.people")
    else:
        page.lead("talk.no_answer" if page.claim("talk.no_answer") else "talk.listening")
    # "When will it end?" is now about her trouble, and not about an earlier dasha.
    return Query("feeling", Cues(("feeling:low",)))


def _steadiness(page: Page, opening: str = "") -> None:
    signs = placements.signs_of(page, Graha.MOON) if page.known else ()
    if len(signs) == 1 and page.is_hers and page.claim("steadies"):
        if opening:
            page.add(opening)
        page.add("reflect.moon", sign=signs[0])
        page.add(f"steadies.{sign_key(signs[0])}")
