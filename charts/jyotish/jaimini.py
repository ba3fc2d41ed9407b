"""Jaimini's karakas, arudhas and chara dasha."""

import datetime as dt
from collections.abc import Iterator
from itertools import cycle

from charts.jyotish.chart import Chart
from charts.jyotish.dashas import CYCLE_YEARS
from charts.jyotish.dignity import EXALTATION
from charts.jyotish.search import Span
from charts.jyotish.terms import NODES, PLANETS, Graha, Sign

SEVEN_ROLES = ("atma", "amatya", "bhratri", "matri", "putra", "gnati", "dara")
EIGHT_ROLES = (*SEVEN_ROLES[:4], "pitri", *SEVEN_ROLES[4:])
_CO_LORDS = {Sign.SCORPIO: Graha.KETU, Sign.AQUARIUS: Graha.RAHU}
_EXALTED = EXALTATION | {Graha.RAHU: Sign.GEMINI, Graha.KETU: Sign.SAGITTARIUS}
_RUNS_FORWARD = (Sign.ARIES, Sign.LEO, Sign.VIRGO, Sign.LIBRA, Sign.AQUARIUS, Sign.PISCES)


def karakas(chart: Chart, *, eight: bool = False) -> dict[str, Graha]:
    """By how far each has come through its sign, furthest first. The eighth is Rahu."""
    grahas, roles = ((*PLANETS, Graha.RAHU), EIGHT_ROLES) if eight else (PLANETS, SEVEN_ROLES)
    return dict(zip(roles, sorted(grahas, key=lambda g: -_advance(chart, g)), strict=True))


def sign_aspects(one: Sign, other: Sign) -> bool:
    """Movable and fixed signs aspect each other, neighbours apart, and so do the dual signs."""
    if one.modality == other.modality == 2:
        return one is not other
    return {one.modality, other.modality} == {0, 1} and other.counted_from(one) not in (2, 12)


def arudha(chart: Chart, sign: Sign) -> Sign:
    """As far beyond the sign's lord as the lord is from it; never the sign itself or its 7th."""
    seat = chart.sign(max(_lords_away(chart, sign), key=lambda lord: _claim(chart, lord)))
    image = seat.nth(seat.counted_from(sign))
    return image.nth(10) if image.counted_from(sign) in (1, 7) else image


def chara_dashas(chart: Chart) -> tuple[Span[Sign], ...]:
    """K. N. Rao's, from the lagna at birth. The twelve repeat until 120 years are covered."""
    assert chart.lagna is not None
    year, born = dt.timedelta(days=chart.options.dasha_year.days), chart.instant.astimezone(dt.UTC)
    found, age = [], 0
    for sign in cycle(_in_turn(chart.lagna.sign)):
        years = chara_years(chart, sign)
        found.append(Span(sign, born + year * age, born + year * (age + years)))
        if (age := age + years) >= CYCLE_YEARS and len(found) >= len(Sign):
            break
    return tuple(found)


def chara_parts(period: Span[Sign]) -> tuple[Span[Sign], ...]:
    """Twelve equal ones, from the next sign and ending with the period's own."""
    own, *others = _in_turn(period.value)
    edges = [period.start + (period.end - period.start) * count / 12 for count in range(13)]
    return tuple(map(Span, (*others, own), edges, edges[1:]))


def chara_years(chart: Chart, sign: Sign) -> int:
    def claim(lord: Graha) -> tuple[int, float]:
        return len(chart.conjunct(lord)), chart.grahas[lord].degree

    seat = chart.sign(max(_lords_away(chart, sign), key=claim))
    counts_forward = (sign - 1) % 6 < 3
    return (seat - sign if counts_forward else sign - seat) % 12 or 12


def _in_turn(first: Sign) -> Iterator[Sign]:
    step = 1 if first in _RUNS_FORWARD else -1
    return (first.nth(1 + step * count) for count in range(12))


def _lords_away(chart: Chart, sign: Sign) -> list[Graha]:
    """Scorpio and Aquarius have two lords. If just one is in the sign, the other counts."""
    lords = [sign.lord, *filter(None, [_CO_LORDS.get(sign)])]
    return [lord for lord in lords if chart.sign(lord) is not sign] or lords


def _claim(chart: Chart, lord: Graha) -> tuple[float, ...]:
    """The tests that choose between two lords, in order."""
    seat = chart.sign(lord)
    helpers = (chart.sign(each) for each in (Graha.JUPITER, Graha.MERCURY, seat.lord))
    support = sum(each is seat or sign_aspects(each, seat) for each in helpers)
    company, is_exalted = len(chart.conjunct(lord)), _EXALTED[lord] is seat
    return company, support, is_exalted, seat.modality, _advance(chart, lord)


def _advance(chart: Chart, graha: Graha) -> float:
    """The nodes travel backwards."""
    degree = chart.grahas[graha].degree
    return 30 - degree if graha in NODES else degree
