"""Whose a birth is, and what else a message tells us of the people that we hold."""

import datetime as dt
import re
from dataclasses import dataclass, replace

from charts.births.mentions import Mention
from charts.births.person_words import grammar
from charts.births.persons import Reference, Spoken, spoken_of
from charts.births.terms import content_words
from charts.births.text import cue
from charts.jyotish.birth import Birth
from charts.person import RELATIONS, Gender, Person, Someone, circle_of
from chat.question.company import HERSELF, Whom, fitting
from chat.question.question import Question
from chat.question.who import whom
from chat.question.words import is_known
from chat.turn.state import Pending, State

UNKNOWN = Someone("someone")
# She has only one of each, so a second birth is a correction.
_ONLY_ONE = ("", "husband", "wife", "mother", "father", "mother_in_law", "father_in_law")
_VAGUE = ("someone", "suitor", "child", "partner", "relative", "groom", "bride")
_NO_SUITORS = ("husband", "wife", "colleague")
_INTRODUCTION = re.compile(
    rf"(?i:{cue('introduction')}) (?P<name>[A-Z][a-z]{{2,20}})(?=[,.!]|$| from | here| and )"
)
_MOST_HANDLES = 6
YOUNGEST_ASKER = 13
_YOUNGEST_ELDER = 30
_OF_AN_AGE_TO_MARRY = 18
_LONGEST_INTRODUCTION = 14  # words
_OLDEST_CHILD = 36  # beyond this, a birth beside talk of a son is as likely the parent's


@dataclass(frozen=True, slots=True)
class Owner:
    who: Someone
    is_assumed: bool = False


def owner_of(
    mention: Mention,
    date: dt.date | None,
    state: State,
    heard: Question,
    today: dt.date,
    *,
    is_alone: bool,
) -> Owner:
    """`date` is the one that the mention gives, if it is whole."""
    found = _owner(mention, date, state, heard, today)
    words = [word.lower() for word in content_words(mention.lead_in) if len(word) > 1]
    handles = tuple(dict.fromkeys(words[-_MOST_HANDLES:]))
    name = mention.name or found.who.name
    is_minor = date and today.year - date.year < _OF_AN_AGE_TO_MARRY
    if is_minor and found.who.relation in ("groom", "bride"):
        found = Owner(Someone("child", gender=RELATIONS[found.who.relation][0]))
    pronouns = (
        each.gender
        for each in spoken_of(f"{mention.lead_in} {mention.rest}").references
        if each.kind == "pronoun"
    )
    gender = found.who.gender or (next(pronouns, "") if found.who.relation and is_alone else "")
    return replace(found, who=replace(found.who, name=name, gender=gender, handles=handles))


def _owner(
    mention: Mention, date: dt.date | None, state: State, heard: Question, today: dt.date
) -> Owner:
    said, company = mention.owner, state.company
    # Half of her own birth is not completed by another date that comes with talk of someone.
    awaited = (
        p
        for p in state.pending
        if not (said and date) or p.draft.date in (None, date) or p.who.relation
    )
    expected = [pending.who for pending in awaited]
    age = today.year - date.year if date else None
    if said and said.kind == "other" and not _is_of_age(said.who, age):
        said = None
    if said and not mention.is_hinted and said.kind != "pronoun":
        return Owner(_as_expected(said, expected, state))
    gender = said.gender if said and said.kind == "pronoun" else ""

    def could_be(who: Someone) -> bool:
        if not who.relation:
            herself = state.herself
            is_other = herself and mention.name and date and date != herself.birth.date
            return not is_other and (said is None or mention.is_hinted)
        if not _is_of_the_generation(who, date, state):
            return False
        differs = mention.name and who.name and mention.name != who.name
        return not differs and (not gender or who.gender in ("", gender))

    is_young = age is not None and age < YOUNGEST_ASKER
    same_day = [person.who for person in state.people if person.birth.date == date]
    if not (said and mention.is_hinted and state.herself):
        for who in filter(could_be, [*same_day, *expected[:1]]):
            asks_of_another = not who.relation and who not in same_day and is_young
            if not asks_of_another:
                return Owner(who, is_assumed=not who.relation and who not in same_day)
    if mention.name and (named := fitting(Reference("other", name=mention.name), company)):
        return Owner(named[0].who)
    meant = whom(mention.rest, heard, company) if mention.rest else Whom()
    wanted, hinted = meant.wanted, said.who if said and said.kind == "other" else None
    # A story names many people. Unless it asks about one of them, the birth is the teller's.
    is_story = len(mention.rest.split()) > _LONGEST_INTRODUCTION and heard.act != "talk"
    is_of_her = wanted == HERSELF or meant.people == (state.herself,)
    is_unnamed = mention.is_hinted and not (said and said.name) and not heard.needs_both
    if is_story and is_unnamed and is_of_her and not (hinted and _is_a_minors(hinted, age)):
        hinted = said = None
    rest = company.listen(mention.rest)
    if not (rest.asking or state.people) and any(each.kind == "i" for each in rest.references):
        wanted = None  # "My husband has left. I run the house now" is her story
    if not state.people and _only_addresses_us(rest):
        wanted = None
    if wanted and wanted.relation and could_be(wanted) and _could_be_theirs(wanted, age, state):
        return Owner(wanted)
    told = (each.who for each in rest.references if each.kind == "other")
    young = (who for who in told if circle_of(who.relation) in ("child", "kin"))
    minor = next((who for who in young if _is_a_minors(who, age)), None)
    for who in filter(None, (hinted, minor, company.spoken_of)):
        is_named = mention.name and (who is hinted or circle_of(who.relation) == "kin")
        is_introduced = (said and not hinted) or is_named
        is_plausible = state.people or is_introduced or _is_a_childs(who, age)
        is_plausible = is_plausible or _is_a_minors(who, age)
        if who.relation and could_be(who) and is_plausible and _is_of_age(who, age):
            return Owner(who)
    pronouns = [each for each in rest.references if each.kind == "pronoun"]
    is_of_another = pronouns and pronouns[0].gender and not (hinted or is_story)
    if (said and said.kind == "pronoun") or is_of_another:
        return Owner(Someone("child" if is_young else "someone", "", gender or _gender(pronouns)))
    last = state.person(state.just_given)
    if last and mention.name and not state.herself and _is_a_childs(last.who, age):
        return Owner(Someone("child"))  # "two kids: Aarav …, Myra …"
    follows_a_suitor = last and circle_of(last.relation) == "suitor" and len(state.people) > 1
    if last and follows_a_suitor and not is_young and wanted != HERSELF:
        return Owner(Someone(last.relation))
    if hinted and circle_of(hinted.relation) == "suitor" and state.pending:
        return Owner(hinted)
    if not state.herself and not is_young and (not state.people or wanted == HERSELF):
        return Owner(HERSELF, is_assumed=True)
    return Owner(Someone("child") if is_young and not state.people else UNKNOWN, is_assumed=True)


def _only_addresses_us(spoken: Spoken) -> bool:
    """An opening "bhai" or "didi", of whom no "he" or "she" follows."""
    others = [each for each in spoken.references if each.kind in ("other", "pronoun")]
    return bool(others) and all(each.may_be_a_thing and each.start == 0 for each in others)


def _gender(pronouns: list[Reference]) -> Gender:
    return pronouns[0].gender if pronouns else ""


def _as_expected(said: Reference, expected: list[Someone], state: State) -> Someone:
    """ "The boy", just after we asked for her son's birth, is her son."""
    who = said.who
    if who.relation not in _VAGUE:
        return who
    if not said.relation and said.nth and state.company.focus:  # "the other one"
        like = next((p.relation for p in state.company.focus[::-1] if p.relation), "suitor")
        return replace(who, relation="child" if circle_of(like) == "child" else like)
    for each in filter(None, (*expected, state.spoken_of)):
        agrees = not who.gender or each.gender in ("", who.gender)
        if agrees and _could_mean(said, each) and each.name in ("", who.name or each.name):
            vaguer = each.relation in _VAGUE and said.relation
            return who if vaguer else replace(each, name=who.name or each.name)
    return who


def _could_mean(said: Reference, expected: Someone) -> bool:
    """ "The boy" may be a son or a brother, but is no husband, and "a proposal" is no sister."""
    circle = circle_of(expected.relation)
    if said.nth in ("elder", "younger") and not said.relation:
        return circle in ("child", "kin")
    if said.relation == "suitor" or said.nth:
        return circle in ("suitor", "unknown") or circle == circle_of(said.who.relation)
    if said.relation in ("groom", "bride"):
        return circle not in ("self", "elder") and expected.relation not in _NO_SUITORS
    return bool(expected.relation)


def _could_be_theirs(who: Someone, age: int | None, state: State) -> bool:
    """A parent often gives her own birth and then asks about her son."""
    if state.herself or age is None:
        return True
    return {"child": age < _OLDEST_CHILD + 6, "elder": age > 45}.get(circle_of(who.relation), True)


def _is_of_age(who: Someone, age: int | None) -> bool:
    if age is None:
        return True
    if who.relation == "child":
        return age < _YOUNGEST_ELDER
    return circle_of(who.relation) != "elder" or age >= _YOUNGEST_ELDER


def _is_of_the_generation(who: Someone, date: dt.date | None, state: State) -> bool:
    """A birth four years after her own is not that of the son whom she has just mentioned."""
    if date is None or state.herself is None:
        return True
    younger_by = date.year - state.herself.birth.date.year
    fits = {"child": younger_by >= YOUNGEST_ASKER, "elder": younger_by < 0}
    return fits.get(circle_of(who.relation), True)


def _is_a_minors(who: Someone, age: int | None) -> bool:
    return circle_of(who.relation) != "elder" and age is not None and age < _OF_AN_AGE_TO_MARRY


def _is_a_childs(who: Someone, age: int | None) -> bool:
    return circle_of(who.relation) == "child" and age is not None and age < _OLDEST_CHILD


def holder(asked: Pending, birth: Birth, state: State) -> Person | None:
    """The person that we already hold, if this birth is theirs."""
    if asked.corrects:
        return state.person(asked.corrects)
    who = asked.who
    for person in state.people:
        is_twin = bool(who.name and person.name and who.name != person.name)
        if _is_same_moment(person.birth, birth) and not is_twin:
            return person
    for person in state.people:
        if who.name and person.name:
            if who.name.casefold() == person.name.casefold():
                return person
        elif person.relation == who.relation and who.relation in _ONLY_ONE:
            # A birth that was only taken to be hers, or a saved one, stays as someone's.
            is_anothers = person.id == state.assumed or person.profile_id
            return None if is_anothers and person.birth.date != birth.date else person
        elif person.relation == who.relation and person.birth.date == birth.date:
            return person if asked.is_assumed or not (who.name or person.name) else None
    return None


def holder_of(who: Someone, state: State) -> Person | None:
    """The person that we already hold, going by name or relation alone."""
    if who.name:
        return next((p for p in state.people if p.name.casefold() == who.name.casefold()), None)
    return next((p for p in state.people if p.relation == who.relation in _ONLY_ONE), None)


def _is_same_moment(one: Birth, other: Birth) -> bool:
    return (one.date, one.time, one.lat, one.lon) == (other.date, other.time, other.lat, other.lon)


def known_as(person: Person, who: Someone) -> Person:
    """With whatever `who` adds, or puts right."""
    is_vaguer = who.relation == "someone" or (
        who.relation in _VAGUE and person.relation not in ("", "someone", "suitor", "child")
    )
    relation = person.relation if is_vaguer and person.relation else who.relation
    name = person.name if person.origin else who.name or person.name
    handles = person.handles or who.handles
    return replace(
        person, relation=relation, name=name, gender=who.gender or person.gender, handles=handles
    )


def with_her_name(state: State, text: str) -> State:
    """ "Hi, I'm Priya" may come well before her birth, or after it."""
    herself, references = state.herself, state.company.listen(text).references
    if herself and (herself.name or herself.origin):
        return state
    told = next((each.name for each in references if each.kind == "self" and each.name), "")
    found = _INTRODUCTION.search(text)
    if found and not any(each.kind == "other" for each in references):
        is_word = is_known(found["name"]) or found["name"].lower() in grammar("no_names")
        told = told or ("" if is_word else found["name"])
    if not told:
        return state
    return (
        state.with_person(replace(herself, name=told)) if herself else replace(state, her_name=told)
    )


def with_introductions(state: State, spoken: Spoken) -> State:
    """Note a name or a relation that she gives in passing: "his name is Yash"."""
    for each in spoken.references:
        if each.role in ("witness", "hoped_for") or each.may_be_a_thing:
            continue
        found = fitting(each, state.company)
        is_new_name = each.name and (each.name.istitle() or not each.name.isascii())
        if is_new_name and found and not (found[0].name or found[0].origin):
            state = state.with_person(replace(found[0], name=each.name))
        elif each.kind == "other" and each.is_hers and each.relation:
            unknown = [p for p in found or state.company.focus if p.relation == "someone"]
            agrees = unknown and unknown[0].gender in ("", each.gender or unknown[0].gender)
            is_named = bool(each.name) and bool(found)
            if agrees and (is_named or (each.role != "beside" and unknown[0].id == state.assumed)):
                person = known_as(unknown[0], each.who)
                state = replace(state.with_person(person), assumed=0)
    return state
