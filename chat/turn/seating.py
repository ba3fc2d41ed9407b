"""Putting a birth in its place among the people, and saying plainly what was done."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from charts.births.draft import Outcome
from charts.jyotish.birth import Birth, format_offset
from charts.jyotish.options import DEFAULTS
from charts.language.naming import as_text, called
from charts.language.wording import Wording, capitalised, escaped
from charts.person import Person, Someone
from chat.turn import doubts
from chat.turn.events import Text
from chat.turn.owners import holder, known_as
from chat.turn.state import MAX_PEOPLE, Pending, State
from chat.voices.interface import used_key


@dataclass(slots=True)
class Seating:
    """The changes of one message."""

    state: State
    lang: str
    given: list[Person] = field(default_factory=list)
    notices: list[Text] = field(default_factory=list)  # they open the reply
    read_back: list[str] = field(default_factory=list)
    unsettled: list[Pending] = field(default_factory=list)
    is_corrected: bool = False

    def take(self, asked: Pending, outcome: Outcome) -> None:
        """A saved profile is never changed from here."""
        if (birth := outcome.birth) is None:
            draft, question, choices = outcome.draft, outcome.message, outcome.choices
            self.unsettled.append(replace(asked, draft=draft, question=question, choices=choices))
            return
        name = asked.who.name or outcome.draft.name
        who = replace(asked.who, name=name or ("" if asked.who.relation else self.state.her_name))
        before = holder(replace(asked, who=who), birth, self.state)
        if before is None and self.state.is_full:
            self._notice(Wording(self.lang).say("people.full", most=MAX_PEOPLE))
            return
        thanks = ""
        if before is None:
            person = Person(birth, DEFAULTS, who.name, who.relation, gender=who.gender)
            person = replace(person, copied_from=asked.copied_from, handles=who.handles)
            if who.name and not (who.relation or asked.copied_from):
                thanks = Wording(self.lang).say("people.thanks", name=as_text(who.name))
        else:
            person = self._changed(before, birth)
            person = person if asked.is_assumed else known_as(person, who)
        self._seat(person, is_assumed=asked.is_assumed and before is None)
        details = escaped(" ".join((outcome.message, *outcome.notes)))
        key = "turn.chart_of" if person.relation else "turn.chart_used"
        line = capitalised(self._wording(person.who).say(key, details=details))
        self.read_back.append(f"{thanks} {line}".lstrip())

    def relabel(self, person: Person, who: Someone) -> None:
        """She has said whose a birth is."""
        owner = holder(Pending(who), person.birth, self.state.without_person(person.id))
        # A profile's birth must stay tied to it, and so is never moved to another person.
        if owner and not person.origin:
            self.state = self.state.without_person(person.id)
            self._seat(self._changed(owner, person.birth))
        else:
            name = person.name if person.origin else who.name or person.name
            self._seat(replace(person, relation=who.relation, name=name, gender=who.gender))
            self._notice(self._wording(self.given[-1].who).say("people.taken_as"))

    def _changed(self, person: Person, birth: Birth) -> Person:
        if birth == person.birth:
            return person
        self.is_corrected = True
        wording = self._wording(person.who)
        changes = wording.join(list(_differences(person.birth, birth, wording)), "and")
        # What it says of a profile must be removable, in case that is a share and ends.
        self._notice(wording.say("people.changed", changes=changes), aside=bool(person.origin))
        amends = person.profile_id or person.amends
        notes = dict(self.state.thread)
        notes.pop(used_key(person), None)
        self.state = replace(self.state, thread=notes)
        return replace(
            person, birth=birth, profile_id=None, copied_from=person.origin, amends=amends
        )

    def _seat(self, person: Person, *, is_assumed: bool = False) -> None:
        state = self.state.with_person(person)
        person = state.person(person.id) or state.people[-1]
        assumed = person.id if is_assumed else 0 if state.assumed == person.id else state.assumed
        is_nobodys = is_assumed and person.who == Someone("someone")
        doubt = doubts.whose(person, self.lang) if is_nobodys and not self.given else None
        self.state = replace(state, just_given=person.id, assumed=assumed, doubt=doubt)
        self.given.append(person)

    def _notice(self, sentence: str, *, aside: bool = False) -> None:
        self.notices.append(Text(f"{capitalised(sentence)}\n\n", aside=aside))

    def _wording(self, who: Someone) -> Wording:
        return Wording(self.lang, owner=called(who, Wording(self.lang)))


def _differences(old: Birth, new: Birth, wording: Wording) -> Iterator[str]:
    def time(birth: Birth) -> str:
        return wording.say("people.no_time") if birth.time is None else wording.time(birth.time)

    def town(birth: Birth) -> str:
        return escaped(birth.place if old.place[:4] == new.place[:4] else birth.place.split(",")[0])

    facets = {
        "date": (old.date != new.date, wording.date(old.date), wording.date(new.date)),
        "time": (old.time != new.time, time(old), time(new)),
        "place": ((old.lat, old.lon) != (new.lat, new.lon), town(old), town(new)),
    }
    changed = {facet: values for facet, (differs, *values) in facets.items() if differs}
    clocks = {"clock": [f"UTC{format_offset(birth.utc_offset)}" for birth in (old, new)]}
    for facet, (before, after) in (changed or clocks).items():
        yield wording.say(f"people.changed_{facet}", old=before, new=after)


def question_about(pending: Pending, lang: str) -> str:
    """Ask for what is missing, naming the choices for anyone who cannot click them."""
    wording = Wording(lang, owner=called(pending.who, Wording(lang)))
    if not pending.question:
        return capitalised(wording.say("turn.need_other" if wording.owner else "turn.need_subject"))
    lead = capitalised(wording.say("turn.about_other")) + " " if wording.owner else ""
    choices = pending.choices if len(pending.choices) > 1 else ()
    listed = "".join(f"\n- {escaped(choice.label)}" for choice in choices)
    return lead + escaped(pending.question) + ("\n" + listed if listed else "")
