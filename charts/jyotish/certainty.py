"""How far the birth time could be out before the chart changes."""

import datetime as dt
from dataclasses import dataclass

from charts.jyotish import ephemeris
from charts.jyotish.chart import Chart
from charts.jyotish.kundli import Kundli
from charts.jyotish.search import Span, span_around, spans
from charts.jyotish.terms import Graha, Sign
from charts.jyotish.vargas import stretch_of, varga_sign

_DAY = dt.timedelta(days=1)
_MINUTE = dt.timedelta(minutes=1)
_MOON_STEP = dt.timedelta(hours=6)


@dataclass(frozen=True, slots=True)
class Certainty:
    """The intervals, on the birth's own clock, in which each value holds."""

    lagna: Span[Sign]
    navamsa_lagna: Span[Sign]
    moon_nakshatra: Span[int]


def certainty(kundli: Kundli) -> Certainty | None:
    """None with no birth time: use `signs_of_day` and `nakshatras_of_day` then."""
    birth, options = kundli.birth, kundli.options
    if (born := birth.instant) is None:
        return None

    def moon_nakshatra(moment: dt.datetime) -> int:
        return ephemeris.position(Graha.MOON, moment, options).nakshatra

    lagnas = (varga_lagna(kundli.charts[0], division) for division in (1, 9))
    return Certainty(
        next(lagnas), next(lagnas), span_around(moon_nakshatra, born, 2 * _DAY, _MOON_STEP)
    )


def varga_lagna(chart: Chart, division: int) -> Span[Sign]:
    """A varga's lagna, and the times of birth that give it."""

    # Searched by place in the zodiac: a far-northern lagna can pass twelve navamsas in one step.
    def stretch(moment: dt.datetime) -> int:
        return stretch_of(ephemeris.lagna(moment, *chart.site, chart.options), division)

    assert chart.lagna is not None
    found = span_around(stretch, chart.instant, _DAY, 10 * _MINUTE)
    return Span(varga_sign(chart.lagna, division), found.start, found.end)


def signs_of_day(kundli: Kundli, graha: Graha = Graha.MOON) -> tuple[Span[Sign], ...]:
    """Each sign that a graha was in on the day of birth, with the changeover."""

    def sign(moment: dt.datetime) -> Sign:
        return ephemeris.position(graha, moment, kundli.options).sign

    return tuple(spans(sign, *kundli.birth.day, _MOON_STEP))


def nakshatras_of_day(kundli: Kundli, graha: Graha = Graha.MOON) -> tuple[Span[int], ...]:
    def nakshatra(moment: dt.datetime) -> int:
        return ephemeris.position(graha, moment, kundli.options).nakshatra

    return tuple(spans(nakshatra, *kundli.birth.day, _MOON_STEP))
