"""A question that brings its own Moons: "porutham for a Rohini girl and a Chothi boy"."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from charts.jyotish.moons import ToldMoon
from charts.jyotish.terms import Sign
from charts.language.moons import Mention, moons_in, says
from charts.person import Person, circle_of
from chat.question.company import Company, Whom, fitting
from chat.question.cues import Cues, cues_of
from chat.question.pairs import pair_in
from chat.question.query import Query, recalled
from chat.question.question import Question
from chat.question.words import hear

Told = tuple[str, ToldMoon | None]  # a side, and its Moon; None for the chart that is held

MOST = 9
_TAG = "told_moon"
_OF_ONE_MOON = ("newborn", "guru_balam")
OF_A_PAIR = ("star_match", "suited_stars")
_BARE = ("unknown", "told", "term", "placement", "signs", "in_general", "share", "birth")
_OWN_FAMILY = ("self", "child", "kin")
_SIDE_OF = {"f": "bride", "m": "groom", "": ""}
_OTHER = {"bride": "groom", "groom": "bride", "": ""}


def told_in(cues: Cues) -> list[Told]:
    found: list[Told] = []
    for _, side, *numbers in (value.split("/") for value in cues.values(_TAG)):
        star, pada, sign = map(int, numbers or (0, 0, 0))
        moon = ToldMoon(star or None, pada or None, Sign(sign) if sign else None)
        found.append((side, moon if numbers else None))
    return found


def with_moons(
    asked: Question, text: str, company: Company, thread: Mapping[str, Any]
) -> tuple[Question, Whom] | None:
    """The question as one about stars, and whose chart stands beside them, if it is such."""
    first = asked.queries[0]
    if len(company.just_given) > 1 or not text:
        return None
    cues = Cues().plus(*(tag for each in asked.queries for tag in each.cues.without(_TAG).tags))
    is_match = any("match" in (q.subject, q.act) for q in (*asked.queries, *asked.choices))
    last, starred = recalled(thread.get("last")), recalled(thread.get("stars"))
    follows = last is not None and last.kind in OF_A_PAIR
    # Stars outlast a question or two between, until there are two charts to match instead.
    earlier = told_in(starred.cues) if starred and (follows or len(company.people) < 2) else []
    said = cues_of(hear(text)) if earlier else Cues()  # without what a follow-up takes over
    cues = (
        cues.plus(*said.only("called", "koota", "doshas", "yes_no"))
        if not cues.any("called", "koota")
        else cues
    )
    is_match = is_match or said.fit("people:2 !what !define !why")
    is_match = is_match or said.fit("people:2 yes_no !define !why")
    is_of_one = any(key.startswith(_OF_ONE_MOON) for key in cues.values("called"))
    is_match = is_match or bool(follows and cues.fit("koota short !my !term"))
    if not (is_match or is_of_one or cues.any("star", "sign")):
        return None
    mentions = moons_in(text, company.names)[:MOST]
    told: list[Told] = [(each.side, each.moon) for each in mentions]

    def asking(kind: str, sides: Sequence[Told], *people: Person) -> tuple[Question, Whom]:
        act = "fact" if kind == "star_fact" else "match"
        tagged = cues.without("act", "term").plus(f"act:{act}", *_tags(sides))
        return replace(asked, queries=(Query(kind, tagged),), choices=()), Whom(people)

    if is_of_one and not is_match:
        is_told = len(told) == 1 and not company.just_given and not _is_held(mentions, company)
        return asking("star_fact", told) if is_told and _can_answer(cues, mentions[0]) else None
    if len(told) == 1 and mentions[0].moon.nakshatra and says(text, "suiting"):
        return asking("suited_stars", told) if is_match or mentions[0].side else None
    if is_match and not (told or company.just_given) and says(text, "by_name"):
        return asking("by_names", ())
    if len(told) > 1 and is_match and company.herself and says(text, "rivals"):
        own = _SIDE_OF[company.herself.who.gender] or _OTHER[told[0][0]]
        return asking("star_match", [(own, None), *told], company.herself)
    is_bare = first.kind in _BARE and first.act != "explain"
    if len(told) > 1:
        is_a_pair = all(each.side and each.moon.nakshatra for each in mentions)
        is_a_pair = (is_a_pair and is_bare) or "people:2" in cues
        return asking("star_match", told) if is_match or is_a_pair else None
    is_brief = bool(told) and said.fit("short !my !i !define")
    is_another = is_brief and ((is_bare and follows) or mentions[0].side)
    if earlier and not company.just_given and (is_match or is_another):
        sides = _changed(earlier, told[0]) if told else earlier
        is_new = any(
            each.kind == "other" and each.name and fitting(each, company)
            for each in company.listen(text).references
        )
        if len(sides) > 1 and not is_new:
            held = company.focus[:1] if any(moon is None for _, moon in sides) else ()
            return asking("star_match", sides, *held)
    # "Match me with Swati" may name a person, where "a Swati boy" does not.
    is_plain = any(not m.moon.nakshatra or m.moon.pada or m.side for m in mentions)
    is_plain = bool(told) and (is_plain or cues.any("nakshatra", "rashi"))
    if is_plain and is_match and (person := _beside(mentions[0], text, company)):
        side = _SIDE_OF[person.who.gender] or _OTHER[mentions[0].side]
        return asking("star_match", [(side, None), (_OTHER[side], mentions[0].moon)], person)
    return None


def _tags(sides: Sequence[Told]) -> list[str]:
    def numbers(moon: ToldMoon | None) -> str:
        return f"/{moon.nakshatra or 0}/{moon.pada or 0}/{int(moon.sign or 0)}" if moon else ""

    return [f"{_TAG}:{at}/{side}{numbers(moon)}" for at, (side, moon) in enumerate(sides)]


def _can_answer(cues: Cues, mention: Mention) -> bool:
    """Guru balam needs only the rasi, and a name the star."""
    return bool(mention.moon.nakshatra) or any("guru" in key for key in cues.values("called"))


def _changed(earlier: Sequence[Told], new: Told) -> list[Told]:
    """ "And a Makam boy?" keeps the bride."""
    (side, _), (named, moon) = earlier[0], new
    if named and named == side and len(earlier) > 1:
        return [new, *earlier[1:]]
    return [earlier[0], (_OTHER[side], moon)]


def _fits(moon: ToldMoon, person: Person) -> bool:
    return not {each.part(108) for each in moon.positions}.isdisjoint(
        each.part(108) for each in person.moons
    )


def _is_held(mentions: Sequence[Mention], company: Company) -> bool:
    return any(_fits(each.moon, person) for each in mentions for person in company.focus)


def _beside(mention: Mention, text: str, company: Company) -> Person | None:
    """Whom the one star is to be matched with. Nobody, if it is that of a chart that we hold."""
    pair = pair_in(company.listen(text), company).people
    if len(pair) > 1 and company.just_given:
        return None
    if any(_fits(mention.moon, person) for person in pair):
        return None
    held = (*pair, *company.focus, *company.latest(company.people))
    person = next((each for each in held if circle_of(each.relation) in _OWN_FAMILY), None)
    return None if person is None or _fits(mention.moon, person) else person
