"""The placements that bear on a part of life, and the two or three most worth telling."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

from charts.jyotish.terms import Graha
from charts.language.messages import read
from charts.subjects import houses, placements
from chat.lore.library import nakshatra_key, passages, sign_key
from chat.voices.reader.page import Page

_TOPICS = read(Path(__file__).with_name("topics.toml"))


@dataclass(frozen=True, slots=True)
class Topic:
    name: str
    house: int
    karaka: Graha
    strands: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Strand:
    fact: str  # the sentence that states the placement
    key: str  # of its passage

    @property
    def leans(self) -> str:
        return passages()[self.key].leans


@dataclass(frozen=True, slots=True)
class Tension:
    name: str  # "security_freedom"
    first: Strand
    second: Strand


def topic(name: str) -> Topic:
    entry = _TOPICS["topics"][name]
    return Topic(name, entry["house"], Graha(entry["karaka"]), tuple(entry["strands"]))


def strands(page: Page, about: Topic) -> list[Strand]:
    """In order of weight. Without a birth time, only those that hold all day."""
    found: list[Strand] = []
    for strand in about.strands:
        kind, _, detail = strand.partition(":")
        if kind == "sign":
            found += _of_sign(page, Graha(detail))
        elif kind == "star":
            found += _of_star(page)
        elif page.has_houses:
            found += _of_houses(page, about, kind, detail)
        elif kind == "cusp" and about.house != 1:
            found += _from_moon(page, about)
    if not page.has_houses:
        found += _of_sign(page, Graha.SUN) + _of_sign(page, Graha.MARS)
    return list({each.key: each for each in found}.values())


def choose(page: Page, candidates: Sequence[Strand]) -> list[Strand]:
    fresh = [each for each in candidates if page.is_fresh(each.key)]
    chosen, rest = fresh[:2], fresh[2:]
    if rest and not tension(chosen):
        return [*chosen, next((each for each in rest if tension([*chosen, each])), rest[0])]
    return [*chosen, *rest[:1]]


def tension(chosen: Sequence[Strand]) -> Tension | None:
    for one, other in _TOPICS["leanings"]["opposed"]:
        for first, second in combinations(chosen, 2):
            if {first.leans, second.leans} == {one, other}:
                return Tension(f"{one}_{other}", first, second)
    return None


def _of_sign(page: Page, graha: Graha) -> list[Strand]:
    if (sign := placements.sign(page.sheet, graha).known) is None:
        return []
    return [Strand(page.say(f"strand.{graha}", sign=sign), f"sign.{graha}.{sign_key(sign)}")]


def _of_star(page: Page) -> list[Strand]:
    if (star := placements.nakshatra(page.sheet, Graha.MOON).known) is None:
        return []
    return [Strand(page.say("strand.star", star=star), f"nakshatra.{nakshatra_key(star)}")]


def _from_moon(page: Page, about: Topic) -> list[Strand]:
    """With no lagna, tradition counts the houses from the Moon."""
    if (moon := placements.sign(page.sheet, Graha.MOON).known) is None:
        return []
    sign, subject = moon.nth(about.house), page.say(f"subject.{about.name}")
    fact = page.say("strand.from_moon", subject=subject, house=about.house, sign=sign)
    return [Strand(fact, f"topic.{about.name}.{sign_key(sign)}")]


def _of_houses(page: Page, about: Topic, kind: str, detail: str) -> Iterator[Strand]:
    sign = houses.sign(page.sheet, about.house).one
    if kind == "cusp":
        family = "lagna" if about.house == 1 else f"topic.{about.name}"
        fact = page.say(f"cusp.{about.name}", sign=sign, lord=sign.lord)
        yield Strand(fact, f"{family}.{sign_key(sign)}")
    elif kind == "lord":
        house = int(detail)
        lord, sits = houses.lord(page.sheet, house).one, houses.lord_sits(page.sheet, house).one
        key = "strand.lord_at_home" if sits == house else "strand.lord"
        if house != about.house:
            key = "strand.other_lord"
        yield Strand(page.say(key, house=house, lord=lord, sits=sits), f"lord.{house}.{sits}")
    else:
        for graha in houses.occupants(page.sheet, about.house).one:
            if graha is not sign.lord:  # a lord at home has been told already
                fact = page.say("strand.occupant", graha=graha, house=about.house)
                yield Strand(fact, f"house.{graha}.{about.house}")
