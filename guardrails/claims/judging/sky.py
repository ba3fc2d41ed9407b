"""One sky to test a placement in: a birth chart, one of its vargas, or a moment in transit."""

import datetime as dt
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, Self

from charts.jyotish.chart import Chart
from charts.jyotish.dashas import nakshatra_lord
from charts.jyotish.dignity import MOOLATRIKONA, Dignity, dignity, regard
from charts.jyotish.drishti import ASPECTS
from charts.jyotish.position import Position
from charts.jyotish.terms import NODES, Graha, Sign
from charts.subjects import ashtakavarga, birth_panchang, placements, transits, vargas
from charts.subjects.sheet import Given, Missing
from guardrails.claims.claims import (
    GOCHAR,
    LAGNA,
    At,
    Bindus,
    Degree,
    Has,
    House,
    Is,
    Lord,
    Misnamed,
    Named,
    Natal,
    Occupants,
    Point,
    Related,
    Star,
    Test,
)
from guardrails.claims.fields import describe

# The engine gives the nodes no dignity, but these are the signs that the schools name.
NODE_DIGNITIES = {
    (Graha.RAHU, "exalted"): (Sign.TAURUS, Sign.GEMINI),
    (Graha.RAHU, "debilitated"): (Sign.SCORPIO, Sign.SAGITTARIUS),
    (Graha.KETU, "exalted"): (Sign.SCORPIO, Sign.SAGITTARIUS),
    (Graha.KETU, "debilitated"): (Sign.TAURUS, Sign.GEMINI),
}


@dataclass(frozen=True, slots=True)
class Sky:
    name: str
    given: Given
    place_of: Callable[[str], int | None]  # among the given charts, for a point of someone else's
    moment: dt.datetime | None = None  # set in transit

    def at(self, moment: dt.datetime) -> Self:
        return replace(self, moment=moment)

    def value(self, point: Named) -> Any:
        described, given = describe(point.key), self.given
        if self.moment:
            given = replace(given, setting=replace(given.setting, moment=self.moment))
        return described.field.compute(given, *described.args)

    def limb(self, name: str) -> int:
        """The tithi, yoga or karana."""
        return int(getattr(birth_panchang, name).compute(self._holding(Graha.SUN, Graha.MOON)))

    def position(self, point: Point) -> Position:
        match point:
            case Graha() if self.moment:
                return transits.position_at.compute(self.given, point, self.moment)
            case Graha():
                return self._divided(point)
            case Lord() | Named() if is_graha(point):
                return self.position(self.graha(point))
            case Named():
                value = self.value(point)
                return value if isinstance(value, Position) else self.position(value)
            case Natal(inner, owner):
                return self._birth_sky(owner).position(inner)
            case House(1, None):
                return self._divided("lagna")
            case Star(number):
                return Position((number - 0.5) * 360 / 27)
        return Position(self.sign(point) * 30 - 15)

    def sign(self, point: Point) -> Sign:
        match point:
            case Sign():
                return point
            case House(number, origin):
                start = origin or (Graha.MOON if self.name == GOCHAR else LAGNA)
                fixed = replace(self, name="natal", moment=None) if self.moment else self
                return fixed.position(start).sign.nth(number)
        return self.position(point).sign

    def house(self, point: Point) -> int:
        return self.sign(point).counted_from(self.given.lagna.sign)

    def graha(self, point: Point) -> Graha:
        """The graha that a point is, or else its lord."""
        match point:
            case Graha():
                return point
            case Natal(inner, owner):
                return self._birth_sky(owner).graha(inner)
            case Named() if is_graha(point):
                return Graha(self.value(point))
            case Lord(of, by_star, True):
                return replace(self, name="natal").graha(Lord(of, by_star))
            case Lord(of, True):
                return nakshatra_lord(self.position(of).nakshatra)
            case Lord(of):
                return self.sign(of).lord
        return self.sign(point).lord

    def occupants(self, sign: Sign) -> tuple[Graha, ...]:
        return tuple(graha for graha in Graha if self.sign(graha) is sign)

    def holds_any(self, points: tuple[Point, ...], tests: tuple[Test, ...]) -> bool:
        """One reading that is true is enough, even if another cannot be computed."""
        missing = None
        for point, test in product(points, tests):
            try:
                if self.holds(point, test):
                    return True
            except Missing as error:
                missing = error
        if missing:
            raise missing
        return False

    def holds(self, point: Point, test: Test) -> bool:
        match test:
            case At(Star(number)):
                return self.position(point).nakshatra == number
            case At(place):
                return self.sign(point) is self.sign(place)
            case Is(graha):
                return is_graha(graha) and self.graha(point) is self.graha(graha)
            case Related(how, other):
                return self._related(how, point, other)
            case Has(what, value):
                return self._has(point, what, value)
            case Degree(least, most):
                position = self.position(point)
                return least <= (position.degree if least < 30 else position.longitude) <= most
            case Occupants(least, most):
                there = self.occupants(self.sign(point))
                planets = [graha for graha in there if graha not in NODES]
                return least <= len(there) <= most or (least > 1 and len(planets) == least)
            case Bindus(points, planet):
                return self.bindus(point, planet) == points
            case Misnamed():
                return False

    def bindus(self, point: Point, planet: Graha | None) -> int:
        table = ashtakavarga.table.compute(self.given)
        row = table.planets.get(planet, table.sarva) if planet else table.sarva
        return row[self.sign(point) - 1]

    def aspects(self, point: Point, sign: Sign) -> bool:
        counts = ASPECTS[self.graha(point)] if is_graha(point) else ()
        return sign.counted_from(self.sign(point)) in counts

    def _related(self, how: str, point: Point, other: Point) -> bool:
        here, there = self.sign(point), self.sign(other)
        match how:
            case "conjunction":
                return here is there
            case "opposition":
                return here.nth(7) is there
            case "aspect":
                return self.aspects(point, there)
            case "aspected":
                return self.aspects(other, here)
            case "exchange":
                return here.lord is self.graha(other) and there.lord is self.graha(point)
        return here is there or self.aspects(point, there) or there.lord is self.graha(point)

    def _has(self, point: Point, what: str, value: str) -> bool:
        position = self.position(point)
        if what in ("pada", "element", "modality"):
            return str(getattr(position if what == "pada" else position.sign, what)) == value
        if not is_graha(point):
            is_asked = value == "vargottama" and point == LAGNA
            return is_asked and placements.vargottama.compute(self.given, "lagna")
        graha = self.graha(point)
        if value == "vargottama":
            return placements.vargottama.compute(self._holding(graha), graha)
        if value == "combust":
            return placements.combust.compute(self._holding(graha, Graha.SUN), graha)
        if what == "state":
            return position.retrograde == (value == "retrograde")
        return has_dignity(graha, position, value)

    def _holding(self, *grahas: Graha) -> Given:
        """The birth chart, or in transit a chart of just these grahas."""
        if self.moment is None:
            return self.given
        chart = Chart(self.moment, {graha: self.position(graha) for graha in grahas})
        return replace(self.given, charts=(chart,))

    def _divided(self, point: placements.Point) -> Position:
        position = placements.position.compute(self.given, point)
        if not self.name.isdecimal():
            return position
        start = (vargas.sign.compute(self.given, int(self.name), point) - 1) * 30
        return Position(start + position.longitude * int(self.name) % 30, position.speed)

    def _birth_sky(self, owner: str) -> Self:
        if (at := self.place_of(owner)) is None:
            raise Missing("chart")
        name, given = self.name if self.name.isdecimal() else "natal", self.given
        theirs = replace(given, kundlis=given.kundlis[at:], charts=given.charts[at:])
        return replace(self, name=name, given=theirs, moment=None)


def is_graha(point: Point) -> bool:
    if isinstance(point, Named):
        return describe(point.key).acts_as == "lord_of"
    return is_graha(point.point) if isinstance(point, Natal) else isinstance(point, Graha | Lord)


def has_dignity(graha: Graha, position: Position, value: str) -> bool:
    """Every dignity that fits counts, where the engine names only the first."""
    sign = position.sign
    if graha in NODES:
        return sign in NODE_DIGNITIES.get((graha, value), ())
    if value == Dignity.OWN:
        return sign.lord is graha
    if value in (Dignity.FRIEND, Dignity.NEUTRAL, Dignity.ENEMY):
        return sign.lord is not graha and regard(graha, sign.lord).name.lower() == value
    if value == Dignity.MOOLATRIKONA:
        return graha in MOOLATRIKONA and MOOLATRIKONA[graha][0] is sign
    return dignity(graha, position) == value
