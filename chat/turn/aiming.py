"""The turn's one decision on whom a question is about, and where that leaves the talk."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from charts.births.person_words import grammar
from charts.births.persons import Reference, Spoken, spoken_of
from charts.births.text import pattern
from charts.language.spelling import plain, words
from charts.language.wording import say
from charts.person import Person, circle_of
from chat.question.company import Company, Whom, fitting
from chat.question.cues import Cues
from chat.question.moons import with_moons
from chat.question.query import Query, recalled
from chat.question.question import Question
from chat.question.who import whom
from chat.question.words import hear as hear_words
from chat.question.words import is_known
from chat.turn.births import Resolution
from chat.turn.state import State

_YEAR_OF_BIRTH = pattern(r"(?<!\d)(?:19\d\d|20[01]\d|202[0-5])(?!\d)")
_MOST_NAMESAKES = 3
_OF_NOBODY = ("almanac", "explain", "talk")
# These go on with the last answer, whoever it was about.
_FOLLOWING = ("more", "again", "why", "weigh", "meaning", "advice", "sum_up", "disagree")
# These explain, and show it in a chart where there is one.
_SHOWN_IN_A_CHART = ("western", "differs")


@dataclass(frozen=True, slots=True)
class Aim:
    state: State
    asked: Question
    whom: Whom
    concerned: tuple[Person, ...]  # none for the almanac, a term or small talk


def aim(
    message: str,
    found: Resolution,
    asked: Question | None,
    told: Question,
    before: State,
    hear: Callable[[str], Question],
) -> Aim:
    """`asked` is None where she gave only birth details, and `told` is of her whole message."""
    state = found.state
    company = replace(state.company, just_given=tuple(person.id for person in found.given))
    # A choice that we offered says "my" of whoever was being spoken of.
    if found.question in before.thread.get("offered", ()):
        found = replace(found, question="")
    spoken = company.listen(found.question)
    # Beside a birth, words that ask nothing only introduce it.
    heard = hear_words(found.question) if found.given else []
    is_label = bool(heard) and all(each.value("ordinal") for each in heard)  # "first" boy
    if asked is None or (found.given and (is_label or _asks_nothing(asked)) and not before.waiting):
        worry = _on_her_mind(found, told, before)
        again = _of_them_too(message, found, told, before)
        found, spoken = replace(found, question=""), company.listen("")
        asked = again or worry or _unasked(found, spoken, before)
    elif _only_turns(spoken) and not asked.needs_both:
        asked = _unasked(found, spoken, before)
    elif _is_of_one_to_come(asked, spoken, company, before):
        kept = asked.queries[0].cues.without("area", "matter", "topic")
        spouse = Query("reading", kept.plus("topic", "area:love", "matter:spouse"))
        asked = replace(asked, queries=(spouse,))
    elif not asked.needs_chart and asked.act not in ("talk", "share", "pick_day", "remedy"):
        asked = _as_if_hers(found.question, spoken, asked, state, hear) or asked
    if starred := with_moons(asked, found.question, company, before.thread):
        people = starred[1].people
        return Aim(state.turned_to(*people) if people else state, *starred, people)
    meant = Whom((found.chosen,)) if found.chosen else whom(found.question, asked, company)
    state, meant = _with_gender(state, meant, spoken)
    first = asked.queries[0]
    is_of_a_chart = asked.needs_chart or first.act in ("remedy", "pick_day")
    is_of_nobody = first.act in _OF_NOBODY and first.kind not in (*_FOLLOWING, *_SHOWN_IN_A_CHART)
    names_one = any(each.kind == "other" and fitting(each, company) for each in spoken.references)
    if is_of_nobody and not (
        is_of_a_chart or found.given or (names_one and first.act != "almanac")
    ):
        people = meant.people or company.focus
        return Aim(_noting(state, spoken, asked), asked, Whom(people[:1]), ())
    if meant.choices and not asked.needs_chart:
        meant = Whom(meant.choices[:1])
    if meant.wanted and meant.wanted.relation and is_of_a_chart:
        state = replace(state.turned_to(*meant.people), spoken_of=meant.wanted)
    elif meant.people:
        state = state.turned_to(*meant.people)
        is_of_another = any(person.relation for person in meant.people)
        state = replace(state, spoken_of=None) if is_of_another else _noting(state, spoken, asked)
    else:
        state = _noting(state, spoken, asked)
    return Aim(state, asked, meant, meant.people)


def _asks_nothing(asked: Question) -> bool:
    is_lost = bool(asked.choices) or asked.queries[0].kind == "unknown"
    return (is_lost or asked.act in ("talk", "share")) and not (asked.feeling and not asked.area)


def _is_of_one_to_come(asked: Question, spoken: Spoken, company: Company, before: State) -> bool:
    """ "What will he be like?", just after a question of marriage, where we hold no such man."""
    last = recalled(before.thread.get("last"))
    if not (last and last.area == "love" and asked.queries[0].cues.fit("area:self future")):
        return False
    meant = [each for each in spoken.references if each.role != "hoped_for"]
    return bool(meant) and all(e.kind == "pronoun" and not fitting(e, company) for e in meant)


def _of_them_too(message: str, found: Resolution, told: Question, before: State) -> Question | None:
    """A birth with "check his also" puts the last question again, unless that calls for a match."""
    last = recalled(before.thread.get("last"))
    says_also = grammar("as_well").intersection(words(message))
    if not (last and found.given and says_also) or told.needs_both or last.needs_both:
        return None
    relation = found.given[-1].relation
    if not (last.area and last.needs_chart):
        return Question() if relation in ("husband", "wife") and last.kind == "unknown" else None
    is_a_match = last.area == "love" and circle_of(relation) not in ("child", "kin")
    return None if is_a_match else Question((last,))


def _on_her_mind(found: Resolution, told: Question, before: State) -> Question | None:
    """A birth that comes with a worry, or just after one, asks how that will go."""
    if told.needs_both and found.question and len(found.state.people) > 1:
        return told
    last = recalled(before.thread.get("last"))
    if last and "referred:medical" in last.cues and not before.people:
        last = Query("share", Cues(("area:wellbeing", "matter:health")))
    # With no birth held, even a question has had only general words for an answer.
    is_open = last and (last.kind in ("share", "feeling") or not before.people)
    worries = [told.queries[0], *([last] if last and is_open else [])]
    worry = next((query for query in worries if query.area and query.act != "match"), None)
    if worry is None or found.is_corrected or not found.given or "share:glad" in worry.cues:
        return None
    if worry.area == "self" or (worry.area == "children" and found.given[-1].relation):
        return None  # "we had a baby girl on…" introduces her
    circle = circle_of(found.given[-1].relation)
    is_only_named = worry is told.queries[0] and circle != "self" and not found.question
    if worry.area in ("love", "family") and (is_only_named or circle == "suitor"):
        return None  # as do "Dad: …" and "one proposal is…"
    kept = worry.cues.only("area", "matter", "situation", "kin")
    if worry is last and worry.area == "wellbeing" and circle == "self" and before.spoken_of:
        kept = ("area:wellbeing", "matter:mind")  # the illness is another's, and the strain is hers
    outlook = Query("outlook", Cues(("act:outlook", "topic", *kept)))
    earlier = next(reversed(before.thread.get("story", {})), "")
    return Question((outlook,), concern=told.concern if worry is told.queries[0] else earlier)


def _as_if_hers(
    text: str, spoken: Spoken, asked: Question, state: State, hear: Callable[[str], Question]
) -> Question | None:
    """ "Meher's Sun sign" sounds like a term to anyone who does not know that Meher is a person."""
    for each in spoken.references:
        is_meant = each.role == "owner" or (not each.role and fitting(each, state.company))
        # "Iska Guru kab badlega?" is no question about the sky.
        is_in_focus = asked.act == "almanac" and any(p.relation for p in state.company.focus)
        if (each.kind == "other" and is_meant) or (each.kind == "pronoun" and is_in_focus):
            typed = plain(text)
            heard = hear(f"{typed[: each.start]}{say('people.my', state.lang)}{typed[each.end :]}")
            return heard if heard.needs_chart else None
    return None


def _with_gender(state: State, meant: Whom, spoken: Spoken) -> tuple[State, Whom]:
    """Once she has said "he" of someone, so do we."""
    genders = {each.gender for each in spoken.references if each.kind == "pronoun"} - {""}
    if len(meant.people) != 1 or len(genders) != 1:
        return state, meant
    (person,) = meant.people
    if not person.relation or person.who.gender:
        return state, meant
    person = replace(person, gender=genders.pop())
    return state.with_person(person), replace(meant, people=(person,))


def _only_turns(spoken: Spoken) -> bool:
    """ "And my wife?", "now me"."""
    return spoken.only_turns and any(each.kind in ("other", "self") for each in spoken.references)


def _unasked(found: Resolution, spoken: Spoken, before: State) -> Question:
    """The last question again, of a corrected birth or another person; or else a first reading."""
    state, last = found.state, recalled(before.thread.get("last"))
    can_repeat = last and last.needs_chart and not last.cues.any("date", "weekday")
    was_about = any(person.id in before.about for person in found.given)
    if last and can_repeat and ((found.is_corrected and was_about) or spoken.references):
        is_of_kin = any(
            circle_of(each.relation) in ("child", "elder") for each in spoken.references
        )
        if not (
            last.needs_both and (is_of_kin or any(r.kind == "self" for r in spoken.references))
        ):
            return Question((last,))
    if found.given and not found.is_corrected:
        match = Question((Query("match"),))
        is_suitor = circle_of(found.given[-1].relation) in ("spouse", "suitor")
        if is_suitor and len(whom("", match, state.company).people) == 2:
            return match
    return Question()


def _noting(state: State, spoken: Spoken, asked: Question) -> State:
    """Remember whom she has brought up, since "he" or a bare birth may come next."""
    lacking = [
        each.who
        for each in spoken.references
        if _is_brought_up(each, state) and not fitting(each, state.company)
    ]
    lasts = state.spoken_of if asked.act in ("talk", "share", "explain") else None
    return replace(state, spoken_of=lacking[0] if lacking else lasts)


def _is_brought_up(person: Reference, state: State) -> bool:
    if person.kind != "other" or person.role in ("witness", "hoped_for") or person.may_be_a_thing:
        return False
    if person.role == "beside" and not state.people:
        return False  # the next birth is still hers
    is_particular = person.is_hers or person.name or person.role in ("owner", "topic")
    is_family = circle_of(person.relation) != "suitor" and not person.is_plural and state.herself
    return bool(is_particular or is_family) or person.relation in ("son", "daughter")


def with_saved(state: State, saved: Sequence[Person], text: str) -> State:
    """Bring in the saved profiles that she calls by name, unless she is giving a birth."""
    held = {person.origin or person.amends for person in state.people}
    saved = [person for person in saved if person.profile_id not in held]
    if not saved or (_YEAR_OF_BIRTH.search(text) and ":" in text):
        return state
    names = [*state.company.names, *(person.name for person in saved)]
    for each in spoken_of(text, names, is_known).references:
        if each.kind != "other" or each.role in ("witness", "hoped_for"):
            continue
        if fitting(each, state.company):
            continue
        for person in _called(each, saved, text)[:_MOST_NAMESAKES]:
            if not state.is_full:
                relation = (each.relation or "someone") if person.relation else ""
                state = state.with_person(replace(person, relation=relation))
    return state


def _called(reference: Reference, saved: Sequence[Person], text: str) -> list[Person]:
    if reference.name:
        found = fitting(replace(reference, relation="", nth=""), Company(tuple(saved)))
        in_full = [person for person in found if person.name.casefold() in text.casefold()]
        return sorted(in_full, key=lambda person: -len(person.name))[:1] or found
    # A profile may be saved as "Papa" or "My husband".
    return [
        person
        for person in saved
        if [each.relation for each in spoken_of(person.name).references] == [reference.relation]
    ]
