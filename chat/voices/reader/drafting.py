"""The reader's work in a turn that a model answers: it is the model's notes, and its check."""

from dataclasses import dataclass

from charts.language.naming import called
from charts.person import Person, Someone
from chat.voices.interface import BirthNeeded, Brief, Consulted, Judged, Thread
from chat.voices.reader.finishing import omitted
from chat.voices.reader.voice import page_for, written

# These ask for something that is computed, which a reply either gives or does not.
_ASK_FOR_A_VALUE = ("fact", "almanac", "match")
# What a follow-up needs. The other notes record words, which she will not have seen.
_OF_THE_QUESTION = ("last", "place", "judged", "stars")


@dataclass(frozen=True, slots=True)
class Draft:
    """What the reader would have said, and what that rests on."""

    leads: tuple[str, ...] = ()  # the sentences that answer
    text: str = ""
    person: Person | None = None
    judged: Judged | None = None
    consulted: tuple[Consulted, ...] = ()
    thread: Thread | None = None


def draft_for(brief: Brief) -> Draft:
    """Blocks."""
    page = page_for(brief)
    utterances = written(page)
    if BirthNeeded in map(type, utterances):
        return Draft()
    judged = next((each for each in utterances if isinstance(each, Judged)), None)
    notes = next(each.notes for each in utterances if isinstance(each, Thread))
    is_an_answer = (brief.asked.has_known_subject or judged is not None) and not page.clarifies
    return Draft(
        tuple(dict.fromkeys(part.lead for part in page.parts if part.lead and is_an_answer)),
        page.text() if is_an_answer else "",
        page.known,
        judged,
        tuple(each for each in utterances if isinstance(each, Consulted)),
        Thread(brief.thread | {key: notes[key] for key in _OF_THE_QUESTION if key in notes}),
    )


def unanswered(brief: Brief, said: str) -> str:
    """The values that she asked for and that `said` does not give. Blocks."""
    if brief.screening.sensitive or brief.asked.act not in _ASK_FOR_A_VALUE:
        return ""
    page = page_for(brief)
    return (
        ""
        if BirthNeeded in map(type, written(page)) or page.clarifies
        else " ".join(omitted(page, said))
    )


def owner_of(brief: Brief, person: Person) -> str:
    """How a clause names someone. Empty for the one who is spoken to."""
    # A profile that a tool has read is nobody's relation, and yet is not her.
    is_known = person.relation or person == brief.herself
    who = person.who if is_known else Someone("someone", person.name)
    return called(who, page_for(brief).wording)
