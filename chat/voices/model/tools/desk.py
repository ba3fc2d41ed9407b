"""What tools work with: this turn's people, this user's profiles, and her own words."""

import datetime as dt
import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from channels.db import database_sync_to_async

from charts.births.persons import spoken_of
from charts.births.place import Place
from charts.gazetteer import places
from charts.models import Profile
from charts.person import Location, Person, Someone
from charts.subjects.sheet import Sheet
from chat.question.company import Company, fitting
from chat.voices.interface import Brief, Consulted, Utterance
from chat.voices.model.facts.choosing import telling_of
from chat.voices.model.facts.lines import Line, Section, quoted
from chat.voices.model.facts.reports import heading
from chat.voices.model.facts.telling import Telling
from guardrails import fairness

MAX_PROFILES = 30
_MAIN = ("", "main", "subject")
_SELF = ("me", "myself", "self", "user", "you")
_WORD = re.compile(r"(?:[^\W\d_]|[\u0900-\u0963])+|\d+")


class Refused(Exception):
    """A call that cannot be answered. The message tells the model what to do instead."""


@dataclass(frozen=True, slots=True)
class Result:
    text: str
    utterances: tuple[Utterance, ...] = ()
    ok: bool = True
    needs_reading: bool = True  # False where the model need not be called again just for this
    ends_turn: bool = False
    facts: Section | None = None  # in place of `text`, to be numbered and fitted
    arguments: str = "{}"  # as JSON, to go back to the model with the result


def _words(text: str) -> str:
    return " ".join(_WORD.findall(unicodedata.normalize("NFKC", text).casefold()))


class Desk:
    def __init__(self, brief: Brief) -> None:
        self.brief = brief
        self.computed: dict[str, Person] = {}  # from her words in this turn, by folded name
        self.proposed = False

    def she_wrote(self, text: str) -> bool:
        """Whether each comma-separated part is in one of her messages, word for word."""
        messages = (self.brief.question, *(said.question for said in self.brief.history))
        hers = f" {' | '.join(map(_words, messages))} "
        parts = [words for part in re.split(r"[,;\n]", text) if (words := _words(part))]
        # Signs are not words, but they would turn a coordinate or an offset round.
        signed = re.findall(r"(?<![\d/])[-+−]\s?\d", text)
        return (
            bool(parts)
            and all(f" {part} " in hers for part in parts)
            and all(any(sign in message for message in messages) for sign in signed)
        )

    def require_her_words(self, text: str) -> None:
        if not self.she_wrote(text):
            raise Refused("The person did not write that. Quote their exact words, or ask them.")

    async def person(self, name: str) -> Person:
        """One of the conversation's people, one computed in this turn, or a saved profile."""
        brief, key = self.brief, name.strip().casefold()
        if key in (*_MAIN, *_SELF):
            if person := brief.subject if key in _MAIN else brief.herself:
                return person
            raise Refused("No birth chart is known. Call request_birth_details.")
        if brief.partner and key in ("partner", "second"):
            return brief.partner
        if held := self.held(name):
            return held
        if key in self.computed:
            return self.computed[key]
        found = await self.profiles(name.strip())
        exact = [person for person in found if person.name.casefold() == key]
        if len(found := exact or found) > 1:
            listed = ", ".join(f"{quoted(each.name)} (born {each.birth.date})" for each in found)
            raise Refused(f"Several profiles fit: {listed}. Ask which one to attach.")
        if not found:
            raise Refused("No saved profile has that name. Call request_birth_details.")
        return found[0]

    def held(self, words: str) -> Person | None:
        company = Company(self.brief.everyone)
        named = (each for each in company.people if each.name.casefold() == words.casefold())
        people = (each for each in company.listen(words).references if each.kind == "other")
        return next(named, None) or next((p for r in people for p in fitting(r, company)), None)

    def someone(self, words: str) -> Someone | None:
        """Whom a model means by a relation or a name. None is whoever was asked about."""
        if (key := words.strip().casefold()) in (*_MAIN, *_SELF):
            return None if key in _MAIN else Someone()
        people = (each for each in spoken_of(words).references if each.kind == "other")
        # Only her own words may become a name.
        name = words if self.she_wrote(words) else ""
        return next(
            (Someone(each.relation or "someone") for each in people), Someone("someone", name)
        )

    async def profiles(self, starting: str = "") -> list[Person]:
        """Hers and those shared with her. Notes are never read."""
        if self.brief.user_id is None:
            return []
        visible = Profile.objects.visible_to(self.brief.user_id).defer("notes")
        rows = visible.filter(name__istartswith=starting)[:MAX_PROFILES]
        people: list[Person] = await database_sync_to_async(lambda: [row.person for row in rows])()
        return people

    async def location(self, words: str) -> Location:
        """The place that she named, or else where she lives. Never her birthplace."""
        here = self.brief.setting.place
        if here and _words(words) in ("", _words(here.name), _words(here.name.split(",")[0])):
            return here
        if not words:
            raise Refused("Where the person lives is not known. Ask which town they are in.")
        self.require_her_words(words)
        found = await fairness.run(lambda: places().resolve(words))
        if isinstance(found, Place):
            return Location(found.label, found.lat, found.lon, found.zone)
        if found.choices:
            raise Refused("Ask which is meant: " + "; ".join(p.label for p in found.choices))
        raise Refused("No such town was found. Ask for a larger one nearby.")

    async def tell(
        self,
        title: str,
        report: Callable[[Telling], Iterable[Line]],
        *people: Person,
        date: dt.date | None = None,
        place: Location | None = None,
    ) -> Result:
        """A report on these people, with whatever the gate does not know from the brief."""
        brief = self.brief
        setting = replace(brief.setting, place=place or brief.setting.place).on(date)

        def told() -> Section:
            sheet = Sheet(setting, *people)
            return Section(heading(title, sheet), list(report(telling_of(brief, sheet))))

        news = Consulted(
            tuple(each for each in people if each not in brief.everyone),
            (setting.moment,) if setting.moment else (),
            place if place != brief.setting.place else None,
        )
        return Result("", () if news == Consulted() else (news,), facts=await fairness.run(told))
