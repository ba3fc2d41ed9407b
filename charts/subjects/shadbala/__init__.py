"""The sixfold strength of each planet, against what it requires."""

from functools import lru_cache

from charts.jyotish.shadbala import PARTS, REQUIRED_RUPAS, RUPA, Shadbala, shadbala
from charts.jyotish.terms import PLANETS, Graha
from charts.person import Person
from charts.subjects.sheet import Given, Missing
from charts.subjects.subject import Entry, Subject, working

EVERY_PART = tuple(name for whole, parts in PARTS.items() for name in (whole, *parts))

SUBJECT = Subject("shadbala", order=71, tab="strength")


def _against_its_need(entry: Entry) -> dict[str, object]:
    required = REQUIRED_RUPAS[entry.args[0]]
    is_enough = min(entry.value.options) >= required
    return {"required": required, "variant": "clause" if is_enough else "short"}


@SUBJECT.value(PLANETS, shape="range", kind=".2f", under="shadbala", context=_against_its_need)
def rupas(given: Given, planet: Graha) -> float:
    return virupas.compute(given, planet) / RUPA


@SUBJECT.value(PLANETS, shape="range", kind=".1f", under="shadbala", detail=True)
def virupas(given: Given, planet: Graha) -> float:
    return whole.compute(given).total(planet)


@SUBJECT.value(PLANETS, shape="range", kind=".0f", under="shadbala", detail=True)
def percent(given: Given, planet: Graha) -> float:
    return 100 * whole.compute(given).ratio(planet)


@SUBJECT.value(EVERY_PART, PLANETS, shape="range", kind=".1f", detail=True)
def part(given: Given, name: str, planet: Graha) -> float:
    return float(whole.compute(given).parts[name][planet])


@SUBJECT.value(kind="the", detail=True)
def strongest(given: Given) -> Graha:
    return whole.compute(given).ranked[0]


@SUBJECT.value(kind="the", detail=True)
def weakest(given: Given) -> Graha:
    return whole.compute(given).ranked[-1]


@working
def whole(given: Given) -> Shadbala:
    if (found := _of(Person(options=given.timed.options, birth=given.birth))) is None:
        raise Missing("latitude")
    return found


@lru_cache(maxsize=64)
def _of(person: Person) -> Shadbala | None:
    return shadbala(person.kundli.charts[0])
