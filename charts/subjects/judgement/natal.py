"""What supports and what strains an area in the birth chart."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

from charts.jyotish import drishti
from charts.jyotish.ashtakavarga import ashtakavarga
from charts.jyotish.chart import Chart
from charts.jyotish.dignity import dignity, is_combust, is_own_or_exalted
from charts.jyotish.position import Position
from charts.jyotish.shadbala import shadbala
from charts.jyotish.terms import (
    DUSTHANAS,
    KENDRAS,
    MALEFICS,
    PLANETS,
    TRIKONAS,
    UPACHAYAS,
    Graha,
    Sign,
)
from charts.jyotish.vargas import is_vargottama, varga_sign
from charts.jyotish.yogas import yogas
from charts.subjects.judgement.areas import WEIGHTS, Area, Reason, by_weight

_W = WEIGHTS["natal"]
_GOOD_HOUSES = (*KENDRAS, *TRIKONAS, 11)


@dataclass(frozen=True, slots=True)
class Houses:
    """A chart's houses: from the lagna, or with no birth time from the Moon."""

    chart: Chart

    def sign(self, house: int) -> Sign:
        return (self.chart.lagna or self.chart.moon).sign.nth(house)

    def lord(self, house: int) -> Graha:
        return self.sign(house).lord

    def of(self, graha: Graha) -> int:
        return self.chart.sign(graha).counted_from(self.sign(1))

    def is_placed(self, graha: Graha) -> bool:
        """The Moon is in no house that is counted from itself."""
        return self.chart.lagna is not None or graha is not Graha.MOON

    def holds(self, graha: Graha, house: int) -> bool:
        return self.is_placed(graha) and self.of(graha) == house

    def aspects(self, graha: Graha, house: int) -> bool:
        return self.is_placed(graha) and self.sign(house) in drishti.aspected_signs(
            self.chart, graha
        )


def sure(charts: Iterable[Chart], find: Callable[[Houses], Iterable[Reason]]) -> tuple[Reason, ...]:
    """The reasons that hold at whatever hour the birth was, weightiest first."""
    first, *others = (list(find(Houses(chart))) for chart in charts)

    def fact(reason: Reason) -> Reason:
        return replace(reason, house=None) if reason.kind.endswith("dignity") else reason

    found = (each for each in first if all(fact(each) in map(fact, o) for o in others))
    return by_weight([each if all(each in o for o in others) else fact(each) for each in found])


def condition(houses: Houses, graha: Graha, area: Area | None = None) -> Iterator[Reason]:
    """How well a graha stands, whatever it is asked to do."""
    chart, house = houses.chart, houses.of(graha)
    rank = dignity(graha, chart.grahas[graha])
    if rank in _W:
        yield Reason("dignity", _W[rank], graha, house, detail=str(rank))
    if is_combust(chart, graha):
        yield Reason("combust", _W["combust"], graha, house)
    if graha in PLANETS and is_vargottama(chart.grahas[graha]):
        yield Reason("vargottama", _W["vargottama"], graha, house)
    if not houses.is_placed(graha):
        return
    is_welcome = area is not None and house in area.welcomes
    thrives = graha in MALEFICS and house in UPACHAYAS
    if house in _GOOD_HOUSES or is_welcome:
        yield Reason("house", _W["good_house"], graha, house)
    elif house in DUSTHANAS and houses.lord(house) is not graha and not thrives:
        yield Reason("house", _W["hard_house"], graha, house)


def reasons(houses: Houses, area: Area) -> Iterator[Reason]:
    lord = houses.lord(area.house)
    for each in condition(houses, lord, area):
        yield replace(each, kind=f"lord_{each.kind}", of=area.house)
    for karaka in area.karakas[:1]:
        for each in condition(houses, karaka, area) if karaka is not lord else ():
            if not houses.holds(karaka, area.house) or each.kind != "house":
                weight = each.weight * _W["karaka_share"]
                yield replace(each, kind=f"karaka_{each.kind}", weight=weight)
    for graha in Graha:
        if houses.holds(graha, area.house) and graha is not lord:
            yield Reason("occupant", _as_occupant(houses, graha, area), graha, area.house)
        elif houses.aspects(graha, area.house) and (weight := _as_aspect(graha, lord, area)):
            yield Reason("aspect", weight, graha, area.house)
    if houses.chart.lagna:
        yield from _finer(houses, area)


def _as_occupant(houses: Houses, graha: Graha, area: Area) -> float:
    if graha not in MALEFICS or graha in area.welcomes:
        return float(_W["gentle_occupant"])
    does_well = area.house in UPACHAYAS or is_own_or_exalted(graha, houses.chart.sign(graha))
    return float(_W["harsh_occupant_at_work" if does_well else "harsh_occupant"])


def _as_aspect(graha: Graha, lord: Graha, area: Area) -> float:
    if graha is Graha.JUPITER or graha is lord:
        return float(_W["jupiter_aspect" if graha is Graha.JUPITER else "lord_aspect"])
    if graha in (Graha.SUN, *area.welcomes):
        return 0
    return float(_W["harsh_aspect" if graha in MALEFICS else "gentle_aspect"])


def _finer(houses: Houses, area: Area) -> Iterator[Reason]:
    """The varga, shadbala, the ashtakavarga and the yogas, which all need a birth time."""
    chart, lord = houses.chart, houses.lord(area.house)
    sign = varga_sign(chart.grahas[lord], area.varga)
    rank = dignity(lord, Position(sign * 30 - 15))
    if rank in _W and abs(_W[rank]) > 1:
        weight = _W[rank] * _W["varga_share"]
        yield Reason("varga", weight, lord, houses.of(lord), area.house, int(sign))
    if strengths := shadbala(chart):
        percent, bounds = round(100 * strengths.ratio(lord)), WEIGHTS["shadbala"]
        if not bounds["weak"] < percent < bounds["strong"]:
            weight = _W["strong_lord" if percent >= bounds["strong"] else "weak_lord"]
            yield Reason("shadbala", weight, lord, houses.of(lord), area.house, percent)
    if table := ashtakavarga(chart):
        points = table.sarva[houses.sign(area.house) - 1]
        if not WEIGHTS["points"]["few"] < points < WEIGHTS["points"]["many"]:
            weight = _W["many_points" if points >= WEIGHTS["points"]["many"] else "few_points"]
            yield Reason("points", weight, house=area.house, detail=points)
    found = {yoga.key: yoga for yoga in yogas(chart) if not yoga.cancelled_by} if area.yogas else {}
    for key in [key for key in area.yogas if key in found][:1]:
        graha = next(iter(found[key].rule.grahas), None)
        yield Reason("yoga", _W["yoga"], graha, houses.of(graha) if graha else None, detail=key)
