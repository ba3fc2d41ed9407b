"""The one place where an unknown birth time is resolved.

A subject computes from one chart. A sheet tries it on each chart that the birth could have.
"""

import datetime as dt
from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, replace
from itertools import pairwise, product
from typing import Any, Generic, Literal, Self, TypeVar

from charts.jyotish.almanac.days import Site
from charts.jyotish.birth import Birth
from charts.jyotish.chart import Chart
from charts.jyotish.kundli import Kundli, halfway
from charts.jyotish.moons import Moons
from charts.jyotish.position import Position
from charts.person import Location, Person
from charts.setting import CAPITAL, Setting

T = TypeVar("T")
U = TypeVar("U")
# Near the poles a birth may lack a usable latitude, and a day before it lacks the birth itself.
Lack = Literal["chart", "time", "place", "latitude", "birth"]

# "One of four" tells her no more than "it needs the birth time".
_MOST_OPTIONS = 3


class Missing(Exception):
    def __init__(self, what: Lack) -> None:
        super().__init__(what)
        self.what = what


@dataclass(frozen=True, slots=True)
class Value(Generic[T]):
    """Known, one of several in the order of the day of birth, or lacking something."""

    options: tuple[T, ...] = ()
    lacks: Lack | None = None

    @property
    def is_known(self) -> bool:
        return len(self.options) == 1

    @property
    def is_open(self) -> bool:
        return len(self.options) > 1

    @property
    def known(self) -> T | None:
        return self.options[0] if self.is_known else None

    @property
    def one(self) -> T:
        """For a caller that can do nothing with less than a known value."""
        if not self.is_known:
            raise Missing(self.lacks or "time")
        return self.options[0]

    @property
    def ends(self) -> tuple[T, T]:
        """Of a range. A place in the zodiac has no order but that of the day."""
        options: tuple[Any, ...] = self.options
        ordered = sorted(options) if isinstance(options[0], int | float | dt.date) else options
        return ordered[0], ordered[-1]

    def map(self, read: Callable[[T], U]) -> "Value[U]":
        return Value(_distinct(map(read, self.options)), self.lacks)

    def sure(self: "Value[tuple[U, ...]]") -> tuple[U, ...]:
        """Of a list: the items that are in it at whatever time the birth was."""
        # The first option holds them all, and in the order in which they are possible.
        first, *others = self.options or [()]
        return _distinct(item for item in first if all(item in other for other in others))

    def possible(self: "Value[tuple[U, ...]]") -> tuple[U, ...]:
        return _distinct(item for option in self.options for item in option)


@dataclass(frozen=True, slots=True)
class Given:
    """What a subject computes from. Asking for what is not there raises Missing."""

    setting: Setting
    kundlis: tuple[Kundli, ...]
    charts: tuple[Chart, ...]  # one for each person; in a match, the bride's and then the groom's
    told: tuple[Position, ...] = ()  # in place of charts, Moons that came with no births

    @property
    def moons(self) -> tuple[Position, ...]:
        return self.told or (self.chart.moon, *(each.moon for each in self.charts[1:]))

    @property
    def chart(self) -> Chart:
        if not self.charts:
            raise Missing("chart")
        return self.charts[0]

    @property
    def birth(self) -> Birth:
        return self.kundlis[0].birth

    @property
    def lagna(self) -> Position:
        assert self.timed.lagna is not None
        return self.timed.lagna

    @property
    def timed(self) -> Chart:
        """The chart, for a value that means nothing without the time of birth."""
        if self.chart.lagna is None:
            raise Missing("time")
        return self.chart

    @property
    def place(self) -> Location:
        if self.setting.place is None:
            raise Missing("place")
        return self.setting.place

    @property
    def site(self) -> Site:
        return Site(self.place.lat, self.place.lon, self.setting.clock, self.setting.options)

    @property
    def calendar_site(self) -> Site:
        """For dates and not times: on India's clock, the capital serves for a place not given."""
        setting = self.setting
        if setting.place is None and setting.clock.key in (CAPITAL.zone, "Asia/Calcutta"):
            return Site(CAPITAL.lat, CAPITAL.lon, setting.clock, setting.options)
        return self.site


class Sheet:
    """The values of every subject for nobody, one person, or a bride and a groom.

    Each is computed when it is first read. The first person's conventions hold for the sky too.
    """

    def __init__(self, setting: Setting, *people: Person) -> None:
        self.setting = replace(setting, options=people[0].options) if people else setting
        self.people = people
        self.told: tuple[Moons, ...] = ()
        kundlis = tuple(person.kundli for person in people)
        possible = product(*(kundli.charts for kundli in kundlis))
        self._cases = [Given(self.setting, kundlis, charts) for charts in possible]
        self.computed: dict[tuple[Any, ...], Value[Any]] = {}

    @classmethod
    def of_moons(cls, setting: Setting, *sides: Moons) -> Self:
        """For people of whom a star or a rasi is all that is known."""
        sheet = cls(setting)
        sheet.told = sides
        sheet._cases = [Given(setting, (), (), told) for told in product(*sides)]
        return sheet

    def resolve(
        self, read: Callable[[Given], T], *, countless: bool = False, steady: bool = False
    ) -> Value[T]:
        """`countless` is for a degree, a date or a list, whose options are only a sample."""
        try:
            tried = [(case, read(case)) for case in self._cases]
            if countless or len(self.people) != 1:
                return Value(_distinct(value for _, value in tried))
            options = [tried[0][1]]
            for earlier, later in pairwise(tried):
                for value in [later[1]] if steady else _through(read, earlier, later):
                    options += [value] if value not in options else []
                    if len(options) > _MOST_OPTIONS:
                        raise Missing("time")
        except Missing as missing:
            return Value(lacks=missing.what)
        return Value(tuple(options))

    def by(self, read: Callable[[Given], T]) -> Iterator[tuple[T, Self]]:
        """Each value that `read` could have, with this sheet as it would then be."""
        for value in _distinct(map(read, self._cases)):
            narrowed = copy(self)
            narrowed._cases = [case for case in self._cases if read(case) == value]
            narrowed.computed = {}
            yield value, narrowed


def _through(
    read: Callable[[Given], T], earlier: tuple[Given, T], later: tuple[Given, T]
) -> Iterator[T]:
    """The values after `earlier`'s: one may come and go between two charts that were tried."""
    (first, before), (last, after) = earlier, later
    if before == after:
        return
    if isinstance(before, bool) or (chart := halfway(first.chart, last.chart)) is None:
        yield after
        return
    case = replace(first, charts=(chart,))
    middle = case, read(case)
    yield from _through(read, earlier, middle)
    yield from _through(read, middle, later)


def _distinct(values: Iterator[T]) -> tuple[T, ...]:
    every = tuple(values)
    if len(every) < 2:
        return every
    with suppress(TypeError):  # not every value can be hashed
        return tuple(dict.fromkeys(every))
    found: list[T] = []
    for value in every:
        if value not in found:
            found.append(value)
    return tuple(found)
