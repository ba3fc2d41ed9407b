"""How far a chart leans towards each of the things that people choose between."""

import datetime as dt
from collections.abc import Iterator
from dataclasses import dataclass, replace
from statistics import fmean

from charts.jyotish import dashas
from charts.jyotish.kundli import Kundli
from charts.jyotish.terms import Graha
from charts.subjects.judgement import natal
from charts.subjects.judgement.areas import WEIGHTS, Reason, total
from charts.subjects.judgement.natal import Houses

OPTIONS = tuple(WEIGHTS["options"])
_W = WEIGHTS["leaning"]


@dataclass(frozen=True, slots=True)
class Leaning:
    option: str
    score: float
    reasons: tuple[Reason, ...]

    def is_level_with(self, other: "Leaning") -> bool:
        return bool(abs(self.score - other.score) < _W["margin"])


def leaning(kundli: Kundli, option: str, at: dt.datetime) -> Leaning:
    def find(houses: Houses) -> Iterator[Reason]:
        return _reasons(houses, option, at)

    score = fmean(total(list(find(Houses(chart)))) for chart in kundli.charts)
    return Leaning(option, score, natal.sure(kundli.charts, find))


def _reasons(houses: Houses, option: str, at: dt.datetime) -> Iterator[Reason]:
    row = WEIGHTS["options"][option]
    # Shared out, so that an option does not win by having more houses or grahas to its name.
    by_house, by_graha = (
        (len(row["of"]) * len(row["houses"]) / 4) ** -0.5,
        len(row["grahas"]) ** -0.5,
    )
    for house in row["of"]:
        lord = houses.lord(house)
        if houses.is_placed(lord) and houses.of(lord) in row["houses"]:
            yield Reason("lord_house", _W["leads_to"] * by_house, lord, houses.of(lord), house)
    main = row["of"][0]
    running = dashas.running(houses.chart, at)[:1] if houses.chart.lagna else ()
    for graha in map(Graha, row["grahas"]):
        ties = {
            "rules": houses.lord(main) is graha,
            "occupies": houses.holds(graha, main),
            "aspects": houses.aspects(graha, main),
        }
        for kind in [kind for kind, holds in ties.items() if holds][:1]:
            yield Reason(kind, _W[kind] * by_graha, graha, main)
        for each in natal.condition(houses, graha):
            if each.kind == "dignity":
                yield replace(each, weight=each.weight * _W["condition_share"] * by_graha)
        if running and running[0].lord is graha:
            yield Reason("running", _W["running"] * by_graha, graha, level=1, period=running[0])
