"""Asking whose a birth is, whom she means, or whether to change a birth; and her answers."""

from collections.abc import Sequence

from charts.births.text import any_of, cue, entries, name_key, pattern
from charts.language.naming import as_text, called, labels, relation_label
from charts.language.wording import Wording, escaped
from charts.language.words import word_lists
from charts.person import Person
from chat.question.company import fitting
from chat.turn.state import Doubt, Option, State

_YES = pattern(rf"\W*{cue('yes')}")
_NO = pattern(rf"\W*{any_of(entries(word_lists('people')['mending']['no']))}\W*")
_MOST_OPTIONS = 4
_LONGEST_ANSWER = 8  # words


def whose(person: Person, lang: str) -> Doubt:
    wording = Wording(lang)
    relations = ("", "partner", "son", "daughter", "someone")
    return Doubt("whose", tuple(Option(relation_label(r, wording), person.id) for r in relations))


def whom(people: Sequence[Person], lang: str) -> Doubt:
    return Doubt("whom", _options(people, lang))


def change(people: Sequence[Person], details: str, lang: str) -> Doubt:
    wording = Wording(lang)
    yes = (Option(wording.say("people.yes"), people[0].id),)
    options = yes if len(people) == 1 else _options(people, lang)
    return Doubt("change", (*options, Option(wording.say("people.no"))), details)


def _options(people: Sequence[Person], lang: str) -> tuple[Option, ...]:
    people = sorted(people[:_MOST_OPTIONS], key=lambda each: each.id)
    return tuple(map(Option, labels(people, Wording(lang)), (person.id for person in people)))


def question_of(doubt: Doubt, state: State, lang: str) -> str:
    """With the choices named, for anyone who cannot tap them."""
    wording = Wording(lang)
    if doubt.about == "change" and len(doubt.options) == 2:
        person = state.person(doubt.options[0].person)
        wording.owner = called(person.who, wording) if person else ""
        return wording.say("people.change_one", details=escaped(doubt.change))
    asked = wording.say(f"people.{doubt.about}", details=escaped(doubt.change))
    return "\n".join([asked, "", *(f"- {as_text(option.label)}" for option in doubt.options)])


def chosen(doubt: Doubt, text: str, state: State) -> Option | None:
    """The option that she tapped or typed. One with no person is a no."""
    for option in doubt.options:
        if name_key(option.label) == name_key(text):
            return option
    if doubt.about == "change" and _NO.fullmatch(text):
        return doubt.options[-1]
    spoken = state.company.listen(text)
    is_yes = doubt.about == "change" and bool(_YES.match(text))
    if len(text.split()) > _LONGEST_ANSWER or not (spoken.only_announces or is_yes):
        return None
    offered = {option.person: option for option in doubt.options}
    for each in spoken.references:
        if each.nth.isdigit() and not each.relation:
            return next(iter(doubt.options[int(each.nth) - 1 :]), None)
        if found := fitting(each, state.company):
            return next((offered[p.id] for p in found if p.id in offered), Option("", found[0].id))
    is_plain_yes = is_yes and len(doubt.options) == 2 and not any(map(str.isdigit, text))
    return doubt.options[0] if is_plain_yes else None
