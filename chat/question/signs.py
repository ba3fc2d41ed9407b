"""Everyone that a question could be about, each with the named signs that bear on them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations

from charts.births.person_words import grammar
from charts.births.persons import Reference, Spoken
from charts.births.text import LETTER, entries
from charts.language.spelling import plain
from charts.language.words import word_lists
from charts.person import Person, Someone, circle_of
from chat.question.company import HERSELF, Company, Whom, fitting
from chat.question.words import is_known

Anyone = Person | Someone  # with a birth, or without

_WORD = re.compile(f"[{LETTER}]+")
_TAGS = frozenset({"her_lot", "subject", "imagined", "both"})
_GENDER_OF = {"he_does": "m", "she_does": "f", "a_man": "m", "a_woman": "f"}
_OF_AN_AGE = ("a_child", "an_elder", "a_suitor", "they_do", "of_childhood", "of_a_wedding")
_OF_ONE_LIFE = frozenset({"area:career", "area:study", "area:abroad", "area:wellbeing"})
_OF_HER_MEANS = frozenset({"area:career", "area:money"})
_YOUNG = ("child", "kin", "suitor", "unknown")
_A_GENERATION = 16  # years
_STRONGEST_FIRST = ("named", "in_story", "aside", "name_in_text", "pronoun", "loosely")


@dataclass(frozen=True, slots=True)
class Gist:
    """What was heard. Either may be empty."""

    act: str
    area: str

    @classmethod
    def of(cls, act: str, area: str | None, matter: str) -> "Gist":
        # Getting married is one person's question, and married life is often two people's.
        return cls(act, matter if matter and area in ("love", "children") else area or "")


@dataclass(slots=True)
class _Evidence:
    """How the message speaks of one person."""

    ties: set[str] = field(default_factory=set)  # of _STRONGEST_FIRST
    details: set[str] = field(default_factory=set)

    @property
    def tie(self) -> str:
        return next((each for each in _STRONGEST_FIRST if each in self.ties), "unsaid")


def candidates(text: str, spoken: Spoken, gist: Gist, company: Company) -> dict[Whom, set[str]]:
    """A sign is a few words, the first of which is her, held, lacking or pair."""
    weighing = _Weighing(plain(text).lower(), spoken, gist, company)
    possible = weighing.possible()
    found = {_as_whom(each): set(weighing.of_one(each)) for each in possible}
    for one, other in combinations(company.people, 2):
        left_out = {one, other}.difference(possible)
        if len(left_out) < 2 and company.herself not in left_out:
            found[Whom((one, other))] = set(weighing.of_two(one, other))
    return found


def _as_whom(anyone: Anyone) -> Whom:
    return Whom((anyone,)) if isinstance(anyone, Person) else Whom(wanted=anyone)


def _cast(spoken: Spoken) -> str:
    """Who appears in the message at all."""
    sides = {"self": "her", "i": "her", "object": "her", "we": "two", "they": "two"}
    found = {sides.get(each.kind, "others") for each in spoken.references}
    return f"cast:{'+'.join(sorted(found)) or 'nobody'}"


def _who(anyone: Anyone) -> Someone:
    return anyone.who if isinstance(anyone, Person) else anyone


class _Weighing:
    def __init__(self, text: str, spoken: Spoken, gist: Gist, company: Company) -> None:
        self.text, self.spoken, self.company = text, spoken, company
        self.typed = _WORD.findall(text)
        self.gist = {f"act:{gist.act}"} if gist.act else set()
        self.gist |= {f"area:{gist.area}"} if gist.area else set()
        spaced = f" {' '.join(self.typed)} "
        self.words = {key for key, forms in _lists().items() if any(f in spaced for f in forms)}
        self.her: Anyone = company.herself or HERSELF
        self.evidence: defaultdict[Anyone, _Evidence] = defaultdict(_Evidence)
        for each in filter(None, (self.her, *company.people, company.lacking)):
            self.evidence[each] = _Evidence()
        self.voice = {self._voice(each) for each in spoken.references} - {""} | {_cast(spoken)}
        self.message = self.voice | self.words | (spoken.tags & _TAGS) | self.gist
        self._follow_references()
        for person in company.people:
            if person.relation and self._is_called(person, is_of_life=bool(gist.area)):
                self.evidence[person].ties.add("name_in_text")

    def possible(self) -> list[Anyone]:
        """Plain words are not outweighed: "my lagna" and "my son" leave out whoever went before."""
        asked_of = [each for each in self.spoken.references if self._place(each) == "asking"]
        if self._is_plainly_hers(asked_of):
            return [self.her]
        outright = [
            each
            for each in asked_of
            if each.kind == "other"
            and each.role not in ("witness", "beside")
            and (each.is_hers or each.name or self._is_subject(each))
        ]
        spoken_of = self._spoken_of
        are_others = "cast:others" in self.voice
        if outright and are_others and all(map(self._is_their_own, outright)):
            return spoken_of
        is_hers = "my:asking" in self.voice or "subject" in self.spoken.tags
        is_he_or_she = are_others and any(e.kind == "pronoun" and e.gender for e in asked_of)
        is_he_or_she = is_he_or_she and "act:fact" in self.gist  # or else, perhaps one yet to come
        if outright or is_he_or_she or (is_hers and "cast:her" in self.voice):
            return list(dict.fromkeys((self.her, *spoken_of)))
        return list(self.evidence)

    @property
    def _spoken_of(self) -> list[Anyone]:
        return [each for each, evidence in self.evidence.items() if evidence.ties]

    def _is_plainly_hers(self, asked_of: list[Reference]) -> bool:
        """As "will I manage his fees?" is, and "kaal sarp hai kya mujhe?"."""
        kinds = {each.kind for each in asked_of if not each.role}
        if "subject" in self.spoken.tags and "self" in kinds and self.gist & _OF_HER_MEANS:
            return True
        is_a_mood = {"act:share", "area:wellbeing", "cast:nobody"} <= self.message
        if is_a_mood and self.her in self.company.focus and not self._spoken_of:
            return True
        is_told = grammar("telling").intersection(self.typed)  # "mujhe lagna batao"
        is_of_her = kinds & {"i", "self"} and self._spoken_of in ([], [self.her])
        return bool("act:fact" in self.gist and is_of_her and not is_told and len(asked_of) == 1)

    def _is_their_own(self, relative: Reference) -> bool:
        """As "my mother's nakshatra" is, and "should my brother change jobs?"."""
        if self.spoken.only_turns:
            return True
        is_unmet = relative.role == "hoped_for" or "imagined" in self.spoken.tags
        if is_unmet or relative.is_plural or relative.relation in ("partner", "child", "colleague"):
            return False
        if "act:fact" in self.gist:
            return True
        is_of_her = self.words & {"toward_me", "i_deal"} or "her_lot" in self.spoken.tags
        is_asked_of = relative.role in ("owner", "for") or self._is_subject(relative)
        return bool(is_asked_of and self.gist & _OF_ONE_LIFE and not is_of_her)

    def _is_subject(self, reference: Reference) -> bool:
        before = self.text[: reference.start].split()[-1:]
        if reference.role or circle_of(reference.who.relation) == "suitor":
            return False  # "will the boy be kind?" is asked of the girl's chart
        return bool(grammar("before_a_name").intersection(before))

    def _place(self, reference: Reference) -> str:
        asking = self.spoken.asking
        return "asking" if reference.part in asking or not asking else "story"

    def _voice(self, reference: Reference) -> str:
        if reference.kind in ("other", "pronoun"):
            return ""
        kind = "my" if reference.kind == "self" and reference.role else reference.kind
        return f"{kind}:{self._place(reference)}"

    def _follow_references(self) -> None:
        references = self.spoken.references
        named: list[list[Anyone]] = []
        for at, each in enumerate(references):
            if each.kind == "other":
                named.append(self._named(each, at))
            elif each.kind == "pronoun":
                self._pronoun(each, named, _owns_the_next(references, at))
        for anyone in named[0] if len(named) > 1 else ():
            self.evidence[anyone].details.add("named_first")
        last = references[-1] if references else None
        if last and last.kind in ("other", "self", "i"):
            for anyone in named[-1] if last.kind == "other" else [self.her]:
                self.evidence[anyone].details.add("said_last")
        if references and references[0].kind in ("self", "i"):
            self.evidence[self.her].details.add("said_first")

    def _named(self, reference: Reference, at: int) -> list[Anyone]:
        held, place = fitting(reference, self.company), self._place(reference)
        if (
            reference.relation == "partner"
            and "imagined" in self.spoken.tags
            and not reference.name
        ):
            held = []
        is_theirs = at > 0 and _owns_the_next(self.spoken.references, at - 1)
        is_aside = reference.role in ("witness", "beside", "hoped_for") or reference.may_be_a_thing
        tie = "aside" if is_aside or is_theirs else "named" if place == "asking" else "in_story"
        marks = {
            f"role:{reference.role or 'none'}:{place}": True,
            "by_name": bool(reference.name),
            f"hers:{reference.role or 'none'}": reference.is_hers,
            "plural": reference.is_plural,
            "perhaps_nobody": reference.may_be_a_thing,
            "anothers": is_theirs,
            "one_of_several": len(held) > 1,
            "subject": self._is_subject(reference),
            "opens": reference.start == 0,
            "nth": bool(reference.nth),
            "alone": self.spoken.only_turns,
        }
        found: list[Anyone] = [*held] or [self._lacking(reference)]
        for each in found:
            self.evidence[each].ties.add(tie)
            self.evidence[each].details |= {mark for mark, holds in marks.items() if holds}
        for person in () if held or is_theirs else _loosely_fitting(reference, self.company):
            self.evidence[person].ties.add("loosely")
            how = "by_name" if reference.name else "hers" if reference.is_hers else "bare"
            self.evidence[person].details.add(f"loosely:{how}")
        return found

    def _lacking(self, reference: Reference) -> Someone:
        earlier = (each for each in self.evidence if isinstance(each, Someone))
        who = reference.who
        same = (
            each
            for each in earlier
            if each.relation == who.relation and who.name in ("", each.name)
        )
        return next(same, who)

    def _pronoun(self, pronoun: Reference, named: list[list[Anyone]], owns_kin: bool) -> None:
        kind = "gendered" if pronoun.gender else "thing" if pronoun.may_be_a_thing else "neutral"
        role = "of_kin" if owns_kin else pronoun.role or self._place(pronoun)
        earlier = (each for group in named[::-1] for each in group)
        antecedent = next((e for e in earlier if _may_be(_who(e), pronoun.gender)), None)
        held = fitting(pronoun, self.company)
        lacking = [e for e in self.evidence if isinstance(e, Someone) and e.relation]
        meant: list[Anyone] = [*held, *(e for e in lacking if _may_be(e, pronoun.gender))]
        self.message.add(f"pronoun:{kind}")
        for each in meant or [Someone("someone", gender=pronoun.gender)]:
            evidence = self.evidence[each]
            how = "antecedent" if each == antecedent else "passed_over" if antecedent else "pronoun"
            evidence.ties.add("pronoun")
            evidence.details |= {f"{how}:{kind}", f"{how}:{role}"}
            if pronoun.gender and _who(each).gender:
                evidence.details.add("gender_fits")
            if held and each == held[0]:
                evidence.details.add(f"likeliest:{how}")

    def _standing(self, anyone: Anyone) -> str:
        company = self.company
        if isinstance(anyone, Someone):
            is_brought_up = anyone == company.lacking
            return "new" if not is_brought_up else "brought_up" if company.focus else "awaited"
        if anyone.id in company.just_given:
            return "given"
        if anyone.id in company.about:
            return "focus" if len(company.about) == 1 else "in_pair"
        others = [id for id in company.recent if id not in company.about]
        return "before" if others[:1] == [anyone.id] else "earlier"

    def _circle(self, anyone: Anyone) -> str:
        relation = anyone.relation
        if isinstance(anyone, Person) and circle_of(relation) in ("unknown", "kin"):
            eldest = min(person.birth.date.year for person in self.company.people)
            if anyone.birth.date.year - eldest >= _A_GENERATION:
                return "child"
        is_apart = relation in ("partner", "child", "colleague", "suitor")
        return relation if is_apart and isinstance(anyone, Someone) else circle_of(relation)

    def of_one(self, anyone: Anyone) -> Iterator[str]:
        evidence, standing, who = self.evidence[anyone], self._standing(anyone), _who(anyone)
        if not who.relation:
            yield from (f"her {each}" for each in (standing, *self.message, *evidence.details))
            yield from (f"her {standing} {each}" for each in self.voice | self.gist)
            if isinstance(anyone, Someone):
                others = "among_others" if self.company.people else "alone"
                yield from (f"her {others} {each}" for each in ("unheld", *self.message))
            yield f"her {evidence.tie}"
            return
        kind = "held" if isinstance(anyone, Person) else "lacking"
        tie, circle = evidence.tie, self._circle(anyone)
        yield from (f"{kind} {each}" for each in (tie, standing, circle, *evidence.details))
        yield from (f"{kind} {tie} {each}" for each in (standing, circle, *self.message))
        yield from (f"{kind} {standing} {each}" for each in self.voice | self.gist)
        yield from (f"{kind} {circle} {each}" for each in (standing, *self.gist))
        yield from (f"anyone {each}" for each in (tie, *evidence.details))
        if tie != "unsaid":
            yield from (f"anyone {circle} {each}" for each in self.message)
            yield from (f"anyone {circle} {each}" for each in evidence.details)
        yield from (f"anyone {circle} {each}" for each in self.words.intersection(_OF_AN_AGE))
        for key in self.words.intersection(_GENDER_OF) if who.gender else ():
            yield f"anyone {key} {'fits' if who.gender == _GENDER_OF[key] else 'clashes'}"
        yield from (f"anyone also {each}" for each in evidence.ties)

    def _is_called(self, person: Person, *, is_of_life: bool) -> bool:
        """By a name that is also a word, as Surya is, or by a short form: Guri for Gurpreet."""
        name = next(iter(plain(person.name).lower().split()), "")
        if name in self.typed:
            return is_of_life and "cast:her" not in self.voice
        return any(_is_short_for(word, name) for word in self.typed)

    def of_two(self, one: Person, other: Person) -> Iterator[str]:
        company, ids = self.company, {one.id, other.id}
        circles = "+".join(sorted(map(self._circle, (one, other))))
        side = "hers" if company.herself in (one, other) else "others"
        standing = "recent" if ids == set(company.recent[:2]) else "apart"
        standing = "focus" if ids == set(company.about) else standing
        standing = "given" if ids == set(company.just_given) else standing
        ties = "+".join(sorted(self.evidence[e].tie for e in (one, other) if e.relation))
        yield from (f"pair {each}" for each in (circles, standing, ties, f"{circles} {standing}"))
        yield from (f"pair {side} {each}" for each in (standing, *self.message))
        yield from (f"pair {circles} {each}" for each in (*self.gist, *self.voice))
        yield from (f"pair {ties} {each}" for each in (standing, *self.voice))
        if standing in ("focus", "given"):
            yield from (f"pair {standing} {each}" for each in self.message)
        years = abs(one.birth.date.year - other.birth.date.year)
        ages = "of_an_age" if years < _A_GENERATION else "of_two_ages"
        yield from (f"pair {ages} {each}" for each in (side, *self.message))
        yield from (f"pair with {self._standing(each)}" for each in (one, other))
        if all("plural" in self.evidence[each].details for each in (one, other)):
            yield "pair plural"


def _loosely_fitting(reference: Reference, company: Company) -> list[Person]:
    """An uncle says "beti" of his niece, and a new name may be that of someone without one."""
    circle = circle_of(reference.who.relation)
    has_a_child = any(circle_of(person.relation) == "child" for person in company.people)
    circles = set(_YOUNG) - ({"suitor"} if has_a_child and circle == "child" else set())
    return [
        person
        for person in company.people
        if circle in ("child", "suitor", "unknown")
        and circle_of(person.relation) in circles
        and _may_be(person.who, reference.gender)
        and not (reference.name and person.name)
    ]


def _may_be(who: Someone, gender: str) -> bool:
    return not gender or who.gender in ("", gender)


def _owns_the_next(references: tuple[Reference, ...], at: int) -> bool:
    """As in "iske papa" and "her aunt"."""
    pronoun, *following = references[at : at + 2]
    is_kin = following and following[0].kind == "other" and following[0].start <= pronoun.end + 1
    return bool(pronoun.kind == "pronoun" and is_kin)


def _is_short_for(word: str, name: str) -> bool:
    is_alike = 4 <= len(word) <= 6 and word[:3] == name[:3]
    return is_alike and (name.startswith(word) or word[-1] in "iuyo") and not is_known(word)


@cache
def _lists() -> dict[str, list[str]]:
    """Each entry as it stands among spaced words."""
    return {
        key: [f"{each[1:]} " if each[0] == "*" else f" {each} " for each in entries(listing)]
        for key, listing in word_lists("people")["signs"].items()
    }
