"""Whom a question is about: herself, someone whose birth we hold, or one whose birth we lack."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from charts.births.persons import Reference, Spoken
from charts.person import Person, circle_of
from chat.question.company import HERSELF, Company, Whom, fitting
from chat.question.pairs import pair_in, the_two
from chat.question.question import Question

# The part of her own life that each circle belongs to.
_HER_AREA = {"spouse": "love", "suitor": "love", "child": "children"}
_OF_FACT = frozenset({"placement", "varga", "yoga", "sade_sati"})


def whom(text: str, asked: Question, company: Company) -> Whom:
    spoken = company.listen(text)
    if asked.needs_both:
        return pair_in(spoken, company)
    given = [each for each in company.focus if each.relation and each.id in company.just_given]
    asked_of = {each.kind for each in spoken.references if each.part in spoken.asking}
    is_of_them = "pronoun" in asked_of or (spoken.asking and not asked_of)
    if len(given) == 1 and is_of_them and not asked_of & {"we", "object", "other"}:
        return Whom(tuple(given))
    for references, is_asking in _in_order(spoken):
        if found := _one(references, is_asking, spoken, asked, company):
            return found
    return _as_before(asked, company)


def _in_order(spoken: Spoken) -> list[tuple[list[Reference], bool]]:
    """Each clause's people: the questions first, and then the story from its end."""
    parts = sorted({each.part for each in spoken.references})
    first = min(spoken.asking, default=max(parts, default=0))
    parts.sort(key=lambda part: (part not in spoken.asking, part > first, abs(part - first)))
    return [
        (
            [_with_antecedent(each, spoken) for each in spoken.references if each.part == part],
            part in spoken.asking or not spoken.asking,
        )
        for part in parts
    ]


def _with_antecedent(reference: Reference, spoken: Spoken) -> Reference:
    """ "He", after "my son is 26", is her son."""
    if reference.kind != "pronoun" or reference.role == "witness":
        return reference
    for earlier in reversed(spoken.references):
        is_before = earlier.kind == "other" and earlier.start < reference.start
        agrees = not reference.gender or earlier.gender in ("", reference.gender)
        is_nobody = (
            earlier.relation == "someone" and earlier.role == "hoped_for"
        )  # "kind of person"
        if is_before and agrees and not (earlier.may_be_a_thing or is_nobody):
            # "My grandmother says that my star is Rohini. Is she right?"
            is_of_her = any(each.kind in ("self", "i", "object") for each in spoken.references)
            is_of_her = is_of_her or circle_of(earlier.relation or "someone") == "elder"
            keeps = earlier.role == "hoped_for" or (earlier.role == "witness" and is_of_her)
            role = earlier.role if keeps else reference.role
            return replace(earlier, role=role)
    return reference


def _one(
    references: list[Reference], is_asking: bool, spoken: Spoken, asked: Question, company: Company
) -> Whom | None:
    """Whom one clause is about, if it says."""
    kinds = {each.kind for each in references}
    others = [
        each
        for each in references
        if each.kind in ("other", "pronoun") and each.role not in ("witness", "beside")
    ]
    if is_asking and (own := _of_her_lot(others, kinds, spoken, asked, company)):
        return own
    is_hers = "self" in kinds or ("object" in kinds and others)
    owners = [each for each in others if each.role in ("owner", "")]
    both = _held(owners, company)[:1] if "self" in kinds and _of_fact(asked) else []
    if company.herself and both and both[0].relation and not _owns_chart(references):
        return Whom((company.herself, both[0]))
    if is_hers and not (others and _only_as_owner(references, others)):
        return _her(company)
    named = [each for each in others if each.kind == "other"]
    if len(several := _held(named, company)) > 1 and (_of_fact(asked) or asked.act != "decide"):
        return Whom(tuple(several[:2]))
    for other in sorted(others, key=lambda each: each.role != "owner"):
        if other.role == "for" and "i" in kinds and circle_of(other.relation) != "child":
            continue
        if other.kind == "other" and _is_in_passing(
            other, is_asking, kinds, spoken, asked, company
        ):
            continue
        if found := _other(other, is_asking, spoken, asked, company):
            return found
    is_singular = (
        len(company.focus) == 1 and company.focus[0].relation and "both" not in spoken.tags
    )
    if "they" in kinds and is_singular and not company.focus[0].who.gender:
        return Whom(company.focus)
    if "they" in kinds and len(pair := the_two(company)) == 2:
        return Whom(pair)
    is_shared = (
        _of_fact(asked) or asked.act in ("pick_day", "remedy") or asked.area in ("children", "love")
    )
    if "we" in kinds and is_shared and len((couple := pair_in(spoken, company)).people) > 1:
        return couple
    is_of_her_life = any(each.role in ("beside", "hoped_for") for each in references)
    if company.herself and (kinds & {"i", "we"} or (is_of_her_life and "pronoun" not in kinds)):
        return _her(company) if is_asking else None
    return None


def _of_her_lot(
    others: Sequence[Reference],
    kinds: Collection[str],
    spoken: Spoken,
    asked: Question,
    company: Company,
) -> Whom | None:
    """ "Can I pay for my son's college?" mentions him, and asks about her."""
    named = [each for each in others if each.kind == "other"]
    if _of_fact(asked):
        return None
    if not named:  # "will she say yes if I propose?"
        is_in_it = any(each.kind in ("i", "object") for each in spoken.references)
        return (
            _her(company) if others and is_in_it and company.people == (company.herself,) else None
        )
    is_her_lot = "her_lot" in spoken.tags or ("subject" in spoken.tags and "self" in kinds)
    if _held(others, company):
        return _her(company) if is_her_lot and company.herself else None
    if all(each.relation == "colleague" and each.role != "for" for each in named):
        return _her(company)
    if not company.herself:
        return _her(company) if is_her_lot and not company.people else None
    if is_her_lot or all(each.is_plural or each.role == "hoped_for" for each in named):
        return _her(company) if is_her_lot or named[0].is_plural else None
    if "i" in kinds and named[0].role not in ("topic", "for"):
        is_family = circle_of(named[0].relation or "someone") in ("child", "kin", "elder")
        return Whom((company.herself,), offered=named[0].who if is_family else None)
    return None


def _is_in_passing(
    other: Reference,
    is_asking: bool,
    kinds: Collection[str],
    spoken: Spoken,
    asked: Question,
    company: Company,
) -> bool:
    """Whether someone only figures in her own story, as in "papa's illness spoilt my year"."""
    if not is_asking:
        opening = next((each for each in spoken.references if each.role != "witness"), other)
        return other.start != opening.start and not other.name
    if "i" not in kinds or fitting(other, company):
        return False
    is_her_choice = asked.act == "decide" and circle_of(other.relation or "someone") != "child"
    return is_her_choice or not (other.role or other.is_hers or other.name)


def _owns_chart(references: Sequence[Reference]) -> bool:
    """In "where is my Saturn, is he strong?" the pronoun is the graha's."""
    return any(each.kind == "pronoun" for each in references)


def _only_as_owner(references: Sequence[Reference], others: Sequence[Reference]) -> bool:
    """ "Check for me my son's career" is about him, and "my son's place in my chart" is not."""
    hers = any(each.kind == "self" and each.role == "owner" for each in references)
    return not hers and any(each.role == "owner" and each.kind == "other" for each in others)


def _held(references: Sequence[Reference], company: Company) -> list[Person]:
    found: list[Person] = []
    for each in references:
        people = [person for person in fitting(each, company) if person not in found]
        found += people if each.is_plural else people[:1]
    return found


def _of_fact(asked: Question) -> bool:
    return asked.act == "fact" or (asked.subjects <= _OF_FACT and bool(asked.subjects))


def _her(company: Company) -> Whom:
    return Whom((company.herself,)) if company.herself else Whom(wanted=HERSELF)


def _other(
    other: Reference, is_asking: bool, spoken: Spoken, asked: Question, company: Company
) -> Whom | None:
    found = fitting(other, company)
    if other.kind == "pronoun":
        return _pronoun(other, found, asked, company)
    circle = circle_of(other.relation or "someone")
    in_her_life = asked.area == _HER_AREA.get(circle, "family") and not _of_fact(asked)
    if other.relation == "partner" and "imagined" in spoken.tags and not other.name:
        return _her(company) if other.is_hers else None
    if found and other.role != "hoped_for":
        if other.may_be_a_thing:
            return None
        if circle == "spouse" and in_her_life and other.role != "owner" and company.herself:
            return Whom(tuple(found[:1])) if asked.act == "reading" else _her(company)
        if other.is_plural or len(found) == 1:
            return Whom(tuple(found[:2]))
        in_focus = [person for person in found if person in company.focus]
        return Whom(tuple(in_focus)) if len(in_focus) == 1 else Whom(choices=tuple(found))
    if found and circle in ("spouse", "suitor") and found[0].relation not in ("husband", "wife"):
        return Whom(tuple(found[:1])) if "imagined" not in spoken.tags else None
    if _is_unmet(other, spoken, asked):
        return None
    is_theirs = other.role in ("owner", "topic", "for") or bool(other.name)
    if is_theirs or (other.is_hers and not in_her_life and (is_asking or circle != "friend")):
        return Whom(wanted=other.who)
    if other.is_hers and circle == "child" and not company.people and asked.act != "when":
        return Whom(wanted=other.who)
    if circle not in ("suitor", "unknown", "friend") and not (in_her_life or other.may_be_a_thing):
        return Whom(wanted=other.who) if is_asking and (asked.area or _of_fact(asked)) else None
    return _her(company) if other.is_hers and is_asking and company.herself else None


def _is_unmet(other: Reference, spoken: Spoken, asked: Question) -> bool:
    """The spouse or child of "what will my spouse be like?" is read in the asker's own chart."""
    if other.role == "hoped_for" or (other.relation == "suitor" and not other.nth):
        return True
    if other.name or (_of_fact(asked) and other.role == "owner"):
        return False
    if other.relation == "partner" or (other.relation == "child" and asked.area == "children"):
        return other.role != "owner" or asked.area in ("love", "children", "self", None)
    is_of_a_couple = circle_of(other.relation or "someone") in ("spouse", "suitor")
    return is_of_a_couple and "imagined" in spoken.tags and asked.area in ("love", "self", None)


def _pronoun(
    pronoun: Reference, found: list[Person], asked: Question, company: Company
) -> Whom | None:
    in_focus = [person for person in found if person in company.focus]
    lacking = company.spoken_of
    if lacking and lacking.relation and lacking.gender in ("", pronoun.gender or lacking.gender):
        if pronoun.may_be_a_thing:
            return None
        if lacking.relation == "colleague" and company.focus:
            return _her(company)
        # Someone who only figured in a question of hers gives way to one whose birth she gave.
        if not (company.focus and found and not pronoun.gender and asked.area in ("self", "love")):
            return Whom(wanted=lacking)
    if len(in_focus) > 1 and not pronoun.may_be_a_thing:
        sure = [person for person in in_focus if pronoun.gender and person.who.gender]
        return Whom(tuple(sure)) if len(sure) == 1 else Whom(choices=tuple(in_focus))
    # "Uska upay?" follows up a dasha as often as it turns to a person.
    could_be_a_thing = not (pronoun.gender or pronoun.role) and asked.act in (
        "remedy",
        "explain",
        "pick_day",
        "talk",
    )
    if asked.area == "study":
        found = sorted(found, key=lambda person: circle_of(person.relation) != "child")
        in_focus = in_focus if len(company.focus) == 1 else []
    if in_focus or not (pronoun.may_be_a_thing or could_be_a_thing):
        return Whom(tuple(in_focus or found)[:1]) if found else None
    return None


def _as_before(asked: Question, company: Company) -> Whom:
    """A question that names nobody goes on about the same person."""
    focus = company.focus
    lacking = company.spoken_of
    if lacking and not focus and company.herself and not _of_fact(asked):
        return Whom((company.herself,), offered=lacking)
    if lacking and not focus and (company.people or circle_of(lacking.relation) != "spouse"):
        return Whom(wanted=lacking)
    is_of_a_wedding = asked.act == "pick_day" and asked.area == "love" and len(focus) == 1
    if is_of_a_wedding and focus[0].relation in ("groom", "bride", "suitor", "fiance"):
        return Whom(pair_in(company.listen(""), company).people or focus)
    if len(focus) > 1 and asked.needs_chart and asked.act != "talk" and not _of_fact(asked):
        own = [person for person in focus if circle_of(person.relation) in ("self", "child", "kin")]
        return Whom(tuple(own[:1]) or focus[:1])
    if focus:
        return Whom(focus)
    if company.herself or not company.people:
        return _her(company)
    return Whom(tuple(company.latest(company.people)[:1]))
