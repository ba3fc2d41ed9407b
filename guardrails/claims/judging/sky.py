"""One sky to test a placement in: a birth chart, one of its vargas, or a moment in transit."""

import datetime as dt
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product

from charts.jyotish import ephemeris
from charts.jyotish.ashtakavarga import ashtakavarga
from charts.jyotish.chart import Chart
from charts.jyotish.dashas import nakshatra_lord
from charts.jyotish.dignity import MOOLATRIKONA, Dignity, dignity, is_combust, regard
from charts.jyotish.drishti import ASPECTS
from charts.jyotish.options import Options
from charts.jyotish.position import Position
from charts.jyotish.terms import NODES, Graha, Sign
from charts.jyotish.vargas import is_vargottama, varga_sign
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
    Natal,
    Occupants,
    Point,
    Related,
    Star,
    Test,
)

_position = lru_cache(maxsize=8192)(ephemeris.position)
# The engine gives the nodes no dignity, but these are the signs that the schools name.
NODE_DIGNITIES = {
    (Graha.RAHU, "exalted"): (Sign.TAURUS, Sign.GEMINI),
    (Graha.RAHU, "debilitated"): (Sign.SCORPIO, Sign.SAGITTARIUS),
    (Graha.KETU, "exalted"): (Sign.SCORPIO, Sign.SAGITTARIUS),
    (Graha.KETU, "debilitated"): (Sign.TAURUS, Sign.GEMINI),
}


class Unknown(Exception):
    """The fact cannot be computed. `reason` is "no_chart", "no_time", "no_place" or "no_match"."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


@dataclass(frozen=True, slots=True)
class Sky:
    name: str
    birth: Chart | None
    options: Options
    birth_of: Callable[[str], Chart]  # for a point of someone else's chart
    moment: dt.datetime | None = None  # set in transit

    @property
    def natal(self) -> Chart:
        if self.birth is None:
            raise Unknown("no_chart")
        return self.birth

    def position(self, point: Point) -> Position:
        match point:
            case Graha() if self.moment:
                return _position(point, self.moment, self.options)
            case Graha():
                return self._divided(self.natal.grahas[point])
            case Lord():
                return self.position(self.graha(point))
            case Natal(inner, owner):
                return self._birth_sky(owner).position(inner)
            case House(1, None):
                if self.natal.lagna is None:
                    raise Unknown("no_time")
                return self._divided(self.natal.lagna)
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

    def graha(self, point: Point) -> Graha:
        """The graha that a point is, or else its lord."""
        match point:
            case Graha():
                return point
            case Natal(inner, owner):
                return self._birth_sky(owner).graha(inner)
            case Lord(of, True):
                return nakshatra_lord(self.position(of).nakshatra)
            case Lord(of):
                return self.sign(of).lord
        return self.sign(point).lord

    def occupants(self, sign: Sign) -> list[Graha]:
        return [graha for graha in Graha if self.sign(graha) is sign]

    def holds_any(self, points: tuple[Point, ...], tests: tuple[Test, ...]) -> bool:
        """One reading that is true is enough, even if another cannot be computed."""
        unknown = None
        for point, test in product(points, tests):
            try:
                if self.holds(point, test):
                    return True
            except Unknown as error:
                unknown = error
        if unknown:
            raise unknown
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
        table = ashtakavarga(self.natal)
        if table is None:
            raise Unknown("no_time")
        row = table.planets.get(planet, table.sarva) if planet else table.sarva
        return row[self.sign(point) - 1]

    def aspects(self, point: Point, sign: Sign) -> bool:
        counts = ASPECTS[self.graha(point)] if is_graha(point) else ()
        return sign.counted_from(self.sign(point)) in counts

    def is_combust(self, graha: Graha) -> bool:
        pair = {each: self.position(each) for each in (graha, Graha.SUN)}
        return is_combust(Chart(self.moment or self.natal.instant, pair), graha)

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
        if value == "vargottama":
            return is_vargottama(replace(self, name="natal").position(point))
        if not is_graha(point):
            return False
        graha = self.graha(point)
        if value == "combust":
            return replace(self, name="natal").is_combust(graha)
        if what == "state":
            return position.retrograde == (value == "retrograde")
        return has_dignity(graha, position, value)

    def _divided(self, position: Position) -> Position:
        if not self.name.isdecimal():
            return position
        if self.natal.lagna is None and int(self.name) > 1 and position is self.natal.moon:
            raise Unknown("no_time")
        start = (varga_sign(position, int(self.name)) - 1) * 30
        return Position(start + position.longitude * int(self.name) % 30, position.speed)

    def _birth_sky(self, owner: str) -> "Sky":
        name = self.name if self.name.isdecimal() else "natal"
        return replace(self, name=name, birth=self.birth_of(owner), moment=None)


def is_graha(point: Point) -> bool:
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
