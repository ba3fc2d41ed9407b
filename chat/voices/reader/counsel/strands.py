"""The passages of lore that bear on a matter, each with the placement that it rests on."""

from collections.abc import Iterator
from dataclasses import dataclass

from charts.jyotish.terms import Graha
from charts.subjects import houses, placements
from chat.lore.library import nakshatra_key, sign_key
from chat.voices.reader.counsel.case import Case
from chat.voices.reader.page import Page


@dataclass(frozen=True, slots=True)
class Strand:
    fact: str  # the sentence that states the placement
    key: str  # of its passage


def weave(case: Case, lore: str = "", *, most: int = 1, field: str = "text") -> bool:
    """Tell the first that she has not had, each in a paragraph. False if there was none."""
    page, told = case.page, 0
    for strand in strands(page, lore or case.matter.lore):
        if told < (1 if case.is_plain else most) and page.is_fresh(strand.key, field):
            page.paragraph()
            if not page.is_fresh(strand.key):
                page.add("talk.other_side")
            elif not case.is_plain:
                page.write(strand.fact)
            told += page.lore(strand.key, field)
    return told > 0


def strands(page: Page, lore: str) -> Iterator[Strand]:
    """In order. Without a birth time, only those that hold all day."""
    for name in lore.split():
        match name.split(":"):
            case ["sign", graha] if sign := placements.sign(page.sheet, Graha(graha)).known:
                fact = page.say(f"counsel.strand.{graha}", sign=sign)
                yield Strand(fact, f"sign.{graha}.{sign_key(sign)}")
            case ["star"] if star := placements.nakshatra(page.sheet, Graha.MOON).known:
                fact = page.say("counsel.strand.star", star=star)
                yield Strand(fact, f"nakshatra.{nakshatra_key(star)}")
            case ["topic", topic, house] if not page.has_houses:
                if moon := placements.sign(page.sheet, Graha.MOON).known:
                    sign = moon.nth(int(house))
                    fact = page.say("counsel.strand.from_moon", house=int(house), sign=sign)
                    yield Strand(fact, f"topic.{topic}.{sign_key(sign)}")
            case parts if page.has_houses:
                yield from _of_houses(page, parts)


def _of_houses(page: Page, parts: list[str]) -> Iterator[Strand]:
    def strand(name: str, key: str, **values: object) -> Strand:
        return Strand(page.say(f"counsel.strand.{name}", **values), key)

    match parts:
        case ["lagna"]:
            sign = houses.sign(page.sheet, 1).one
            yield strand("lagna", f"lagna.{sign_key(sign)}", sign=sign)
        case ["topic", topic, house]:
            sign = houses.sign(page.sheet, int(house)).one
            yield strand("cusp", f"topic.{topic}.{sign_key(sign)}", house=int(house), sign=sign)
        case ["lord", house]:
            lord = houses.lord(page.sheet, int(house)).one
            sits = houses.lord_sits(page.sheet, int(house)).one
            yield strand("lord", f"lord.{house}.{sits}", house=int(house), lord=lord, sits=sits)
        case ["house", name]:
            sits = placements.house(page.sheet, Graha(name)).one
            yield strand("occupant", f"house.{name}.{sits}", graha=Graha(name), house=sits)
        case ["in", house]:
            for graha in houses.occupants(page.sheet, int(house)).one:
                yield strand("occupant", f"house.{graha}.{house}", graha=graha, house=int(house))
