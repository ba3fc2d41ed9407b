"""The two people of a match."""

from charts.births.persons import Reference, Spoken
from charts.person import Person, Someone, circle_of
from chat.question.company import HERSELF, Company, Whom, fitting


def pair_in(spoken: Spoken, company: Company, *, of_kin: bool = False) -> Whom:
    """The two of a match. A relative is one of them only if she says so, or is marrying him off.

    It is `of_kin` where she asks how two of a family get on.
    """
    named: list[Person] = []
    lacking: list[Someone] = []
    for each in spoken.references:
        if each.kind not in ("other", "pronoun") or each.role == "witness" or each.may_be_a_thing:
            continue
        found = [person for person in fitting(each, company) if person not in named]
        if each.kind == "pronoun" and (len(named) > 1 or lacking):
            continue
        named += found[: 2 if each.is_plural else 1]
        if not found and each.kind == "other" and not fitting(each, company):
            is_in_story = (
                spoken.asking and each.part not in spoken.asking and len(company.people) > 1
            )
            is_aside = (
                each.role == "hoped_for" or is_in_story or _only_figures(each, spoken, company)
            )
            lacking += [] if is_aside else [each.who]
    kinds = {r.kind for r in spoken.references if r.part in spoken.asking or not spoken.asking}
    if "they" in kinds and not (named or lacking) and len(two := the_two(company)) == 2:
        return Whom(two)
    with_her = bool(kinds & {"self", "i", "object", "we"}) and "they" not in kinds
    is_for_kin = any(
        circle_of(each.relation) in ("child", "kin") and each.role in ("for", "owner", "topic")
        for each in spoken.references
    )
    with_her = with_her and not is_for_kin
    if len(named) > 1:
        return in_couple_order(*named[-2:])
    is_own_match = any(
        circle_of(each.relation) == "spouse" for each in [p.who for p in named] + lacking
    )
    if not company.herself and (is_own_match or (with_her and not _marrying_off(company))):
        return Whom(tuple(named), wanted=HERSELF)
    if lacking and not (lacking[0].relation == "suitor" and len(company.people) > 1):
        return Whom(tuple(named), wanted=lacking[0])
    focus = company.focus
    if len(focus) > 1 and set(named) <= set(focus) and (not with_her or company.herself in focus):
        return Whom(focus)
    given = [each for each in focus if each.relation and each.id in company.just_given]
    named = named or given[-1:]
    if of_kin and not named and len(two := tuple(company.latest(company.people)[:2])) == 2:
        other = next(each for each in two if each.relation)
        return in_couple_order(*((company.herself, other) if company.herself and with_her else two))
    first = named[0] if named else company.herself if with_her else None
    first = first or next(iter(_likely_to_be_matched(company)), None)
    if first is None:
        return Whom(wanted=company.spoken_of or HERSELF)
    is_hers = company.herself and with_her and first != company.herself
    second = company.herself if is_hers else _counterpart(first, company)
    if second:
        return in_couple_order(first, second)
    others = [each for each in company.latest(company.people) if each != first]
    is_of_these = of_kin or "both" in spoken.tags or (with_her and len(others) == 1)
    if others and is_of_these:
        return in_couple_order(first, others[0])
    sides = {"f": "groom", "m": "bride", "": "suitor"}
    wanted = sides[first.who.gender] if first.relation else "partner"
    return Whom((first,), wanted=company.spoken_of or Someone(wanted))


def _only_figures(relative: Reference, spoken: Spoken, company: Company) -> bool:
    """The children of "we have Nadi dosha, so no children?" are not one of the two."""
    is_of_two = any(each.kind in ("we", "they") for each in spoken.references)
    is_family = circle_of(relative.who.relation) in ("child", "elder", "kin")
    is_owner = relative.role == "owner" and not relative.is_plural
    is_particular = relative.is_hers or relative.name or is_owner
    is_settled = len(company.focus) > 1 or (is_of_two and len(company.people) > 1)
    return is_family and is_settled and not is_particular


def _marrying_off(company: Company) -> bool:
    return len(company.people) > 1


def _likely_to_be_matched(company: Company) -> list[Person]:
    others = company.latest([person for person in company.people if person.relation])
    suitors = [p for p in others if circle_of(p.relation) in ("spouse", "suitor", "unknown")]
    return [*(p for p in company.focus if p.relation), *suitors, *company.latest(company.people)]


def _counterpart(person: Person, company: Company) -> Person | None:
    wanted = {
        "self": ("spouse", "suitor", "unknown", "friend"),
        "spouse": ("self",),
        "suitor": ("child", "kin", "self", "suitor", "unknown", "friend"),
        "unknown": ("self", "child", "kin", "suitor", "unknown", "friend"),
        "friend": ("self", "suitor", "unknown", "friend"),
        "elder": ("elder",),
    }.get(circle_of(person.relation), ("suitor", "unknown"))
    gender = person.who.gender
    others = [
        each
        for each in company.latest(company.people)
        if each != person
        and not (gender and each.who.gender == gender)
        and _of_an_age(each, person)
    ]
    by_circle = (each for circle in wanted for each in others if circle_of(each.relation) == circle)
    return next(by_circle, None)


def _of_an_age(one: Person, other: Person) -> bool:
    """Her own chart is not her son's match, nor a small child anyone's."""
    is_couple = {circle_of(one.relation), circle_of(other.relation)} == {"self", "spouse"}
    return is_couple or abs(one.birth.date.year - other.birth.date.year) < 18


def in_couple_order(one: Person, other: Person) -> Whom:
    """Herself first, or else the one of her own family."""
    order = ("self", "child", "kin")
    rank = {circle: at for at, circle in enumerate(order)}
    pair = sorted((one, other), key=lambda person: rank.get(circle_of(person.relation), len(order)))
    return Whom(tuple(pair))


def the_two(company: Company) -> tuple[Person, ...]:
    others = company.latest([person for person in company.people if person.relation])
    return (
        company.focus
        if len(company.focus) > 1
        else tuple(others[:2] if len(others) > 1 else company.people[:2])
    )
