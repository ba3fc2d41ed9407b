"""Named combinations in the birth chart. The books vary; docs/jyotish.md lists our definitions."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, product

from charts.jyotish.chart import Chart
from charts.jyotish.dignity import (
    DEBILITATION,
    EXALTATION,
    Regard,
    is_combust,
    is_own_or_exalted,
    regard,
)
from charts.jyotish.drishti import aspects
from charts.jyotish.rule import Rule
from charts.jyotish.terms import (
    BENEFICS,
    DUSTHANAS,
    KENDRAS,
    MALEFICS,
    NODES,
    PLANETS,
    THE_FIVE,
    TRIKONAS,
    UPACHAYAS,
    Graha,
    Sign,
)

SUN, MOON, MARS, MERCURY, JUPITER, VENUS, SATURN, RAHU, KETU = Graha

_MAHAPURUSHA = {
    MARS: "ruchaka",
    MERCURY: "bhadra",
    JUPITER: "hamsa",
    VENUS: "malavya",
    SATURN: "shasha",
}
_CONJUNCTIONS = {
    (SUN, MERCURY): "budhaditya",
    (MOON, MARS): "chandra_mangala",
    (JUPITER, RAHU): "guru_chandala",
    **dict.fromkeys(product((SUN, MOON), NODES), "grahana"),
}
_VIPARITA = {6: "harsha", 8: "sarala", 12: "vimala"}
# With a planet in the 2nd only, the 12th only, and both.
_FLANKED = {MOON: ("sunapha", "anapha", "durudhara"), SUN: ("vesi", "vasi", "ubhayachari")}


@dataclass(frozen=True, slots=True)
class Yoga:
    key: str
    rule: Rule
    cancelled_by: Rule | None = None


def yogas(chart: Chart) -> tuple[Yoga, ...]:
    """Every yoga present. Without a lagna, only those that need none."""
    found = [*_from_the_lights(chart), *_conjunctions(chart), *_kala_sarpa(chart)]
    found += [*_benefics_placed(chart), *_neecha_bhanga(chart)]
    if chart.lagna:
        lagna = chart.lagna.sign
        found += [*_by_house(chart, lagna), *_of_lords(chart, lagna), *_exchanges(chart, lagna)]
    return tuple(found)


def _among(chart: Chart, grahas: tuple[Graha, ...], sign: Sign) -> tuple[Graha, ...]:
    return tuple(graha for graha in grahas if chart.sign(graha) is sign)


def _origins(chart: Chart) -> dict[str, Sign]:
    """The signs from which several yogas may be counted."""
    lagna = {"lagna": chart.lagna.sign} if chart.lagna else {}
    return {**lagna, "moon": chart.moon.sign}


def _in_kendra(chart: Chart, graha: Graha) -> str | None:
    """The origin from which a graha is in a kendra; the Moon does not count from itself."""
    for origin, sign in _origins(chart).items():
        if origin != graha and chart.sign(graha).counted_from(sign) in KENDRAS:
            return origin
    return None


def _link(chart: Chart, one: Graha, other: Graha) -> str | None:
    if one is other:
        return None
    if chart.sign(one) is chart.sign(other):
        return "lords_conjunct"
    if chart.sign(one).lord is other and chart.sign(other).lord is one:
        return "lords_exchange"
    if aspects(chart, one, other) and aspects(chart, other, one):
        return "lords_aspect"
    return None


def _from_the_lights(chart: Chart) -> Iterator[Yoga]:
    if (house := chart.house_from(MOON, JUPITER)) in KENDRAS:
        yield Yoga("gajakesari", Rule("kendra_from_moon", (JUPITER,), (house,)))
    for light, (ahead_only, behind_only, both) in _FLANKED.items():
        ahead = _among(chart, THE_FIVE, chart.sign(light).nth(2))
        behind = _among(chart, THE_FIVE, chart.sign(light).nth(12))
        if ahead and behind:
            yield Yoga(both, Rule(f"both_sides_of_{light}", ahead + behind))
        elif ahead:
            yield Yoga(ahead_only, Rule(f"beside_{light}", ahead, (2,)))
        elif behind:
            yield Yoga(behind_only, Rule(f"beside_{light}", behind, (12,)))
        elif light is MOON:
            supports = (
                Rule(f"in_kendra_from_{origin}", (planet,))
                for planet in THE_FIVE
                if (origin := _in_kendra(chart, planet))
            )
            cancelled_by = next(supports, None)
            # Without a lagna we cannot tell that nothing cancels it.
            if cancelled_by or chart.lagna:
                yield Yoga("kemadruma", Rule("moon_alone"), cancelled_by)


def _conjunctions(chart: Chart) -> Iterator[Yoga]:
    for (one, other), key in _CONJUNCTIONS.items():
        if chart.sign(one) is chart.sign(other):
            combust = key == "budhaditya" and is_combust(chart, MERCURY)
            rule = "conjunct_combust" if combust else "conjunct"
            yield Yoga(key, Rule(rule, (one, other), signs=(chart.sign(one),)))


def _kala_sarpa(chart: Chart) -> Iterator[Yoga]:
    rahu = chart.grahas[RAHU].longitude
    if len({(chart.grahas[planet].longitude - rahu) % 360 < 180 for planet in PLANETS}) == 1:
        yield Yoga("kala_sarpa", Rule("between_nodes"))


def _benefics_placed(chart: Chart) -> Iterator[Yoga]:
    if all(chart.house_from(MOON, benefic) in (6, 7, 8) for benefic in BENEFICS):
        yield Yoga("adhi", Rule("benefics_facing_moon"))
    for origin, sign in _origins(chart).items():
        if all(chart.sign(benefic).counted_from(sign) in UPACHAYAS for benefic in BENEFICS):
            yield Yoga("vasumati", Rule(f"benefics_in_upachayas_from_{origin}"))
        tenth = sign.nth(10)
        if (benefics := _among(chart, BENEFICS, tenth)) and not _among(chart, MALEFICS, tenth):
            yield Yoga("amala", Rule(f"clear_tenth_from_{origin}", benefics))


def _neecha_bhanga(chart: Chart) -> Iterator[Yoga]:
    for planet, fall in DEBILITATION.items():
        if chart.sign(planet) is not fall:
            continue
        for helper in (fall.lord, EXALTATION[planet].lord):
            if helper is not planet and (origin := _in_kendra(chart, helper)):
                yield Yoga("neecha_bhanga", Rule(f"fall_eased_from_{origin}", (planet, helper)))
                break


def _by_house(chart: Chart, lagna: Sign) -> Iterator[Yoga]:
    house = {graha: chart.sign(graha).counted_from(lagna) for graha in Graha}
    for planet, key in _MAHAPURUSHA.items():
        sign = chart.sign(planet)
        if house[planet] in KENDRAS and is_own_or_exalted(planet, sign):
            yield Yoga(key, Rule("strong_in_kendra", (planet,), (house[planet],), (sign,)))
    if (apart := chart.house_from(JUPITER, MOON)) in DUSTHANAS and house[MOON] not in KENDRAS:
        yield Yoga("shakata", Rule("moon_hidden_from_jupiter", houses=(apart,)))

    sign = chart.sign(JUPITER)
    at_ease = is_own_or_exalted(JUPITER, sign) or regard(JUPITER, sign.lord) is Regard.FRIEND
    if at_ease and all(house[benefic] in (2, *KENDRAS, *TRIKONAS) for benefic in BENEFICS):
        yield Yoga("saraswati", Rule("benefics_well_placed", signs=(sign,)))

    for key, wanted, unwanted in (
        ("shubha_kartari", BENEFICS, MALEFICS),
        ("papa_kartari", MALEFICS, BENEFICS),
    ):
        sides = (lagna.nth(2), lagna.nth(12))
        if all(_among(chart, wanted, s) and not _among(chart, unwanted, s) for s in sides):
            hemming = tuple(graha for side in sides for graha in _among(chart, wanted, side))
            yield Yoga(key, Rule("both_sides_of_lagna", hemming))


def _linked_lords(
    chart: Chart, lagna: Sign, key: str, firsts: tuple[int, ...], seconds: tuple[int, ...]
) -> Iterator[Yoga]:
    seen = set()
    for houses in product(firsts, seconds):
        one, other = (lagna.nth(house).lord for house in houses)
        if (link := _link(chart, one, other)) and frozenset((one, other)) not in seen:
            seen.add(frozenset((one, other)))
            yield Yoga(key, Rule(link, (one, other), houses))


def _of_lords(chart: Chart, lagna: Sign) -> Iterator[Yoga]:
    yield from _linked_lords(chart, lagna, "raja", KENDRAS, TRIKONAS)
    yield from _linked_lords(chart, lagna, "dharma_karmadhipati", (9,), (10,))
    yield from _linked_lords(chart, lagna, "dhana", (2, 11), (1, 2, 5, 9, 11))
    for kendra, trikona in product((4, 7, 10), (5, 9)):
        if (lord := lagna.nth(kendra).lord) is lagna.nth(trikona).lord:
            yield Yoga("yogakaraka", Rule("rules_both", (lord,), (kendra, trikona)))
    for ruled, key in _VIPARITA.items():
        lord = lagna.nth(ruled).lord
        if (house := chart.sign(lord).counted_from(lagna)) in DUSTHANAS:
            yield Yoga(key, Rule("lord_in_dusthana", (lord,), (ruled, house)))

    first, ninth = lagna.lord, lagna.nth(9).lord
    house = chart.sign(ninth).counted_from(lagna)
    fortunate = house in KENDRAS + TRIKONAS and is_own_or_exalted(ninth, chart.sign(ninth))
    weakened = chart.sign(first) is DEBILITATION[first] or chart.house(first) in DUSTHANAS
    if fortunate and not weakened:
        yield Yoga("lakshmi", Rule("ninth_lord_strong", (ninth, first), (house,)))


def _exchanges(chart: Chart, lagna: Sign) -> Iterator[Yoga]:
    for one, other in combinations(PLANETS, 2):
        if _link(chart, one, other) != "lords_exchange":
            continue
        houses = tuple(chart.sign(planet).counted_from(lagna) for planet in (one, other))
        kind = "dainya" if set(houses) & set(DUSTHANAS) else "khala" if 3 in houses else "maha"
        yield Yoga(f"{kind}_parivartana", Rule("exchange", (one, other), houses))
