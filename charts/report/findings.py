"""Yogas, Mangal dosha and ashtakavarga, each with its working."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from charts.jyotish.ashtakavarga import ashtakavarga
from charts.jyotish.chart import Chart
from charts.jyotish.kundli import Kundli
from charts.jyotish.mangal import MangalTest, mangal
from charts.jyotish.terms import PLANETS, Sign
from charts.jyotish.yogas import Yoga, certain_yogas
from charts.wording import Fact, either, meaning, words

AVERAGE_POINTS = 28


@dataclass(frozen=True, slots=True)
class NamedYoga:
    name: str
    meaning: str
    rules: tuple[str, ...]
    cancellations: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class SignPoints:
    sign: str
    house: int
    points: tuple[int, ...]  # from the Sun to Saturn
    total: int

    @property
    def above_average(self) -> bool:
        return self.total > AVERAGE_POINTS


def yoga_list(kundli: Kundli) -> list[NamedYoga]:
    """One entry for each yoga, however many ways it forms."""
    names = words()
    ways: dict[str, list[Yoga]] = {}
    for yoga in certain_yogas(kundli):
        ways.setdefault(yoga.key, []).append(yoga)
    return [
        NamedYoga(
            names.term(key),
            meaning(key),
            tuple(names.rule(yoga.rule) for yoga in found),
            tuple(names.rule(yoga.cancelled_by) for yoga in found if yoga.cancelled_by),
        )
        for key, found in ways.items()
    ]


def mangal_tests(kundli: Kundli) -> list[Fact]:
    found = [mangal(chart) for chart in kundli.charts]
    return [
        _tested(_("From the lagna"), [each.from_lagna for each in found if each.from_lagna]),
        _tested(_("From the Moon"), [each.from_moon for each in found]),
        _tested(_("From Venus"), [each.from_venus for each in found]),
    ]


def _tested(origin: str, tests: Sequence[MangalTest]) -> Fact:
    """`tests` has the result for each chart that the birth could have."""
    if not tests:
        return Fact(origin, "", _("Needs the birth time"))
    names = words()
    where = _("Mars in the %(house)s") % {"house": either(names.ordinal(t.house) for t in tests)}
    if len({(test.present, bool(test.cancellations)) for test in tests}) > 1:
        return Fact(origin, where, _("Depends on the birth time"))
    if not tests[0].present:
        return Fact(origin, where, _("Not present"))
    if not tests[0].cancellations:
        return Fact(origin, where, _("Present"))
    always = [r for r in tests[0].cancellations if all(r in test.cancellations for test in tests)]
    return Fact(origin, where, _("Present, and cancelled"), " ".join(map(names.rule, always)))


def points_by_sign(chart: Chart) -> list[SignPoints]:
    """Empty without a lagna."""
    if (found := ashtakavarga(chart)) is None or chart.lagna is None:
        return []
    return [
        SignPoints(
            words().sign(sign),
            sign.counted_from(chart.lagna.sign),
            tuple(found.planets[planet][sign - 1] for planet in PLANETS),
            total,
        )
        for sign, total in zip(Sign, found.sarva, strict=True)
    ]
