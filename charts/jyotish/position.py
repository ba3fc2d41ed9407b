"""A point on the sidereal zodiac."""

from dataclasses import dataclass

from charts.jyotish.terms import SIGNS, Sign


@dataclass(frozen=True, slots=True)
class Position:
    """A boundary belongs to the later sign, nakshatra or pada."""

    longitude: float  # sidereal degrees, from 0 up to 360
    speed: float = 0.0  # degrees a day

    def part(self, parts: int) -> int:
        """Which of `parts` equal arcs of the zodiac holds this point, from 0."""
        # Multiply first: 360/27 has no exact float, and dividing by it misplaces boundaries.
        return int(self.longitude * parts / 360) % parts

    @property
    def sign(self) -> Sign:
        return SIGNS[self.part(12)]

    @property
    def degree(self) -> float:
        """Degrees into the sign."""
        return self.longitude % 30

    @property
    def nakshatra(self) -> int:
        """1 is Ashwini, 27 is Revati."""
        return self.part(108) // 4 + 1

    @property
    def nakshatra_gone(self) -> float:
        """The share of its nakshatra that lies behind it."""
        return self.longitude * 27 / 360 - (self.nakshatra - 1)

    @property
    def pada(self) -> int:
        return self.part(108) % 4 + 1

    @property
    def retrograde(self) -> bool:
        return self.speed < 0

    def arc_to(self, other: "Position") -> float:
        """The shorter arc between two points, in degrees."""
        return abs((self.longitude - other.longitude + 180) % 360 - 180)
