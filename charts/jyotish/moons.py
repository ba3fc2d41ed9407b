"""A Moon that comes with no birth: a star, a pada or a rasi is often all that a family sends."""

from dataclasses import dataclass

from charts.jyotish.position import Position
from charts.jyotish.terms import Sign

Moons = tuple[Position, ...]  # all that one person's could be

# One point in each pada, and a second in the two that the vashya koota cuts in half.
_POINTS = tuple(
    Position((pada + part) * 360 / 108)
    for pada in range(108)
    for part in ((0.25, 0.75) if pada in (76, 85) else (0.5,))
)


@dataclass(frozen=True, slots=True)
class ToldMoon:
    nakshatra: int | None = None
    pada: int | None = None
    sign: Sign | None = None

    @property
    def positions(self) -> Moons:
        """Empty if its parts contradict each other."""
        return tuple(
            each
            for each in _POINTS
            if self.nakshatra in (None, each.nakshatra)
            and self.pada in (None, each.pada)
            and self.sign in (None, each.sign)
        )
