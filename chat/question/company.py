"""The people of a conversation, and which of them some words could mean."""

from collections.abc import Sequence
from dataclasses import dataclass

from charts.births.persons import Reference, Spoken, spoken_of
from charts.language.spelling import plain
from charts.person import Person, Someone, circle_of
from chat.question.words import is_known

HERSELF = Someone()
# Words that stand for one another, once the exact relation has found nobody.
_NEAR = {
    "child": ("son", "daughter", "grandson", "granddaughter"),
    "son": ("child",),
    "daughter": ("child",),
    "partner": ("husband", "wife", "boyfriend", "girlfriend", "fiance"),
    "husband": ("partner", "fiance"),
    "wife": ("partner", "fiance"),
    "boyfriend": ("partner", "fiance", "groom"),
    "girlfriend": ("partner", "fiance", "bride"),
    "fiance": ("partner", "boyfriend", "girlfriend", "groom", "bride", "suitor"),
    "suitor": ("groom", "bride", "someone"),
    "son_in_law": ("groom",),
    "daughter_in_law": ("bride",),
    "colleague": ("partner", "friend"),
}
_YOUNG = ("suitor", "child", "spouse", "unknown", "kin", "friend")


@dataclass(frozen=True, slots=True)
class Company:
    """The people of a conversation, and where its talk stands."""

    people: tuple[Person, ...] = ()  # in the order in which they came
    about: tuple[int, ...] = ()  # the ids of those last spoken of
    recent: tuple[int, ...] = ()  # every id that has been, the latest first
    spoken_of: Someone | None = None  # lately, and without a birth
    just_given: tuple[int, ...] = ()  # by this very message

    @property
    def herself(self) -> Person | None:
        return next((person for person in self.people if not person.relation), None)

    @property
    def focus(self) -> tuple[Person, ...]:
        return tuple(filter(None, map(self.person, self.about)))

    @property
    def lacking(self) -> Someone | None:
        """The one lately spoken of, unless their birth has come since."""
        who = self.spoken_of
        is_held = who and any(
            person.relation == who.relation and who.name in ("", person.name)
            for person in self.people
        )
        return None if is_held else who

    @property
    def names(self) -> list[str]:
        return [person.name for person in self.people if person.name]

    def person(self, id: int) -> Person | None:
        return next((person for person in self.people if person.id == id), None)

    def latest(self, people: Sequence[Person]) -> list[Person]:
        order = {id: at for at, id in enumerate(self.recent)}
        return sorted(people, key=lambda person: (order.get(person.id, len(order)), -person.id))

    def listen(self, text: str) -> Spoken:
        handles = {word for person in self.people for word in _handles(person, self)}
        return spoken_of(text, self.names, is_known, handles)


@dataclass(frozen=True, slots=True)
class Whom:
    people: tuple[Person, ...] = ()  # the one asked about, and the second of a pair
    wanted: Someone | None = None  # whose birth must come first
    choices: tuple[Person, ...] = ()  # where we cannot tell which of them
    offered: Someone | None = None  # it may be about them, whose birth we lack, so hers answers


def fitting(reference: Reference, company: Company) -> list[Person]:
    """Those that the words could mean, the likeliest first."""
    if reference.kind in ("self", "i", "object"):
        return [company.herself] if company.herself else []
    others = [person for person in company.people if person.relation]
    if reference.kind == "pronoun":
        named_self = [p for p in company.people if p.gender and p not in others]
        found = company.latest([p for p in others + named_self if _agrees(p, reference)])
        return sorted(
            found,
            key=lambda person: (
                bool(reference.gender) and not person.who.gender and person not in company.focus
            ),
        )
    if reference.name and (named := [p for p in company.people if _is_called(p, reference.name)]):
        return company.latest(named)
    if handled := [p for p in others if reference.name.lower() in _handles(p, company)]:
        return handled
    found = _related(reference, company) or _unplaced(reference, company)
    if reference.name:
        found = [person for person in found if not person.name] if reference.relation else []
    return _nth(found, reference.nth, company)


def _handles(person: Person, company: Company) -> set[str]:
    """The words that only this person was introduced with, and a suitor's town."""

    def words(each: Person) -> set[str]:
        is_suitor = circle_of(each.relation) in ("suitor", "unknown") and not each.origin
        return {*each.handles, *[plain(each.birth.place).split(",")[0].lower()] * is_suitor}

    others = (word for each in company.people if each != person for word in words(each))
    return words(person).difference(others) if person.relation else set()


def _is_called(person: Person, name: str) -> bool:
    return set(plain(name).lower().split()[:1]) <= set(plain(person.name).lower().split())


def _agrees(person: Person, reference: Reference) -> bool:
    return not reference.gender or person.who.gender in ("", reference.gender)


def _related(reference: Reference, company: Company) -> list[Person]:
    relation, others = reference.relation, [p for p in company.people if p.relation]
    if not relation:  # "the second one", "the elder one"
        circles = (
            ("child", "kin")
            if reference.nth in ("elder", "younger")
            else ("suitor", "unknown", "child")
        )
        alike = ([p for p in others if circle_of(p.relation) == circle] for circle in circles)
        return next((each for each in alike if len(each) > 1), others)
    if exact := [person for person in others if person.relation == relation]:
        return exact
    if relation in ("groom", "bride"):  # "the boy" is any young man that we have
        young = [p for p in others if circle_of(p.relation) in _YOUNG and _agrees(p, reference)]
        sure = [p for p in company.people if p.who.gender == reference.gender]
        found = [p for p in sure if p in young or not p.relation] or young
        return [p for p in found if p.relation not in ("husband", "wife")] or found
    if relation == "someone":
        return others
    near = [p for p in others if p.relation in _NEAR.get(relation, ()) and _agrees(p, reference)]
    return [person for person in near if reference.gender and person.who.gender] or near


def _unplaced(reference: Reference, company: Company) -> list[Person]:
    """Those of whom she never said what they are to her, if they could be this relative."""
    circle = circle_of(reference.relation or "someone")
    if reference.nth == "other" or reference.role == "hoped_for" or circle in ("unknown", "friend"):
        return []
    has_own = any(circle_of(person.relation) in ("self", "child") for person in company.people)
    vague = ("someone", "relative", *(("groom", "bride") * (circle == "kin" and not has_own)))
    years = {"child": (-60, -16), "elder": (16, 70)}.get(circle, (-15, 15))

    def could_be(person: Person) -> bool:
        # Her husband is of her own generation.
        peers = (p for p in company.people if circle_of(p.relation) == "spouse")
        peer = company.herself or next(peers, None)
        older = peer.birth.date.year - person.birth.date.year if peer else None
        is_of_age = older is None or circle == "kin" or years[0] <= older <= years[1]
        return person.relation in vague and _agrees(person, reference) and is_of_age

    return list(filter(could_be, company.people))


def _nth(people: list[Person], nth: str, company: Company) -> list[Person]:
    if given := [person for person in people if person.id in company.just_given][-1:]:
        return given if nth or len(company.just_given) == 1 else company.latest(people)
    if nth.isdigit():
        return people[int(nth) - 1 :][:1]
    if nth == "other":
        return company.latest([person for person in people if person not in company.focus])
    if nth and len(people) > 1:
        by_age = sorted(people, key=lambda person: (person.birth.date, person.id))
        return [by_age[0 if nth == "elder" else -1]]
    return company.latest(people)
