"""The ten poruthams of a bride and a groom, from their two Moons."""

from functools import lru_cache

from charts.jyotish import poruthams
from charts.jyotish.poruthams import KEYS, THOUGHT_GOOD, WEIGHTIEST, Porutham
from charts.subjects.sheet import Given
from charts.subjects.subject import Subject, working

SUBJECT = Subject("poruthams", order=81, people=2)

_all = lru_cache(maxsize=1024)(poruthams.poruthams)


@SUBJECT.value(shape="range", kind="g")
def count(given: Given) -> int:
    return sum(each.agrees for each in _all(*given.moons).values())


@SUBJECT.value(KEYS)
def agrees(given: Given, porutham: str) -> bool:
    return compared.compute(given, porutham).agrees


@working
def compared(given: Given, porutham: str) -> Porutham:
    return _all(*given.moons)[porutham]


@working
def standing(given: Given) -> str:
    """A missed rajju or vedha is spoken of first, whatever the count."""
    missed = [key for key in WEIGHTIEST if not agrees.compute(given, key)]
    return missed[0] if missed else "good" if count.compute(given) >= THOUGHT_GOOD else "few"
