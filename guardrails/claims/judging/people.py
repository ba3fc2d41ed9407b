"""Which chart a reply means by "your", "his", "your daughter's" or a name."""

from functools import lru_cache

from charts.language.spelling import letters
from charts.person import Person
from guardrails.claims.parsing.phrase import every
from guardrails.claims.parsing.words import words
from guardrails.verdict import Facts

_CHILDREN = frozenset({"son", "daughter", "child"})


class People:
    def __init__(self, facts: Facts, question: str) -> None:
        self._subject, self._others = facts.subject, facts.others
        self._main, self._about = facts.main, facts.about
        self._all = [person for person in (facts.subject, *facts.others) if person]
        self.names = {
            _first_name(p): f"named {_first_name(p)}" for p in self._all if p.name.split()
        }
        self._relations = [_relation(person.relation.replace("_", "-")) for person in self._all]
        asked = words(question, {}, astrological=False)
        self._mentioned = {word.text for word in asked} | {w.owner for w in asked}
        self._mentioned |= {word.key for word in every(asked, "person", "owner")}

    def meant(self, owner: str) -> list[Person]:
        """Everyone that `owner` could be; nobody if that chart is not in play."""
        found = self._fitting(owner)
        if owner == "both":
            return found
        return [person for person in found if person in self._about] or found

    def _fitting(self, owner: str) -> list[Person]:
        if owner == "main":
            return [self._main] if self._main else []
        if owner == "you":
            return [self._subject] if self._subject else []
        if owner == "both":
            return list(self._about) if len(self._about) == 2 else self._all[:2]
        if owner == "either":
            return self._all
        if owner == "they":
            is_another = self._subject is not None and bool(self._subject.relation)
            return self._all if is_another or not self._others else list(self._others)
        if owner.startswith("named "):
            return [p for p in self._all if p.name.split() and owner == f"named {_first_name(p)}"]
        return self._related(owner)

    def _related(self, owner: str) -> list[Person]:
        pairs = list(zip(self._all, self._relations, strict=True))
        alike = (
            _CHILDREN if owner == "child" else {owner, "child"} if owner in _CHILDREN else {owner}
        )
        if owner == "relative":
            pairs = [(p, owner if "_in_law" in p.relation else relation) for p, relation in pairs]
        if known := [person for person, relation in pairs if relation in alike]:
            return known
        is_mentioned = (
            owner.removeprefix("stranger ") in self._mentioned or owner in self._mentioned
        )
        unknown = [p for p, relation in pairs if p is not self._subject and not relation]
        if owner.startswith("stranger ") and is_mentioned:
            return [p for p in self._others if not p.name] or [p for p in self._all if not p.name]
        if unknown or self._others:
            return unknown
        # A birth typed into a question about someone else is the only chart there is.
        return [p for p in self._all if p.profile_id is None] if is_mentioned else []


def _first_name(person: Person) -> str:
    return letters(person.name.split()[0])


@lru_cache(maxsize=256)
def _relation(written: str) -> str:
    found = every(words(written, {}, astrological=False), "person")
    return found[0].key if found else ""
