"""How far the birth time could be out before the chart changes."""

import datetime as dt
from dataclasses import dataclass

from charts.jyotish import ephemeris
from charts.jyotish.kundli import Kundli
from charts.jyotish.position import Position
from charts.jyotish.search import Span, span_around, spans
from charts.jyotish.terms import Graha, Sign
from charts.jyotish.vargas import varga_sign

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

    def rising(moment: dt.datetime) -> Position:
        return ephemeris.lagna(moment, birth.lat, birth.lon, options)

    def moon_nakshatra(moment: dt.datetime) -> int:
        return ephemeris.position(Graha.MOON, moment, options).nakshatra

    # Searched by place in the zodiac: a far-northern lagna can pass twelve navamsas in one step.
    navamsa = span_around(lambda moment: rising(moment).part(108), born, _DAY, 2 * _MINUTE)
    return Certainty(
        span_around(lambda moment: rising(moment).sign, born, _DAY, 10 * _MINUTE),
        Span(varga_sign(rising(born), 9), navamsa.start, navamsa.end),
        span_around(moon_nakshatra, born, 2 * _DAY, _MOON_STEP),
    )


def signs_of_day(kundli: Kundli, graha: Graha = Graha.MOON) -> tuple[Span[Sign], ...]:
    """Each sign that a graha was in on the day of birth, with the changeover."""

    def sign(moment: dt.datetime) -> Sign:
        return ephemeris.position(graha, moment, kundli.options).sign

    return tuple(spans(sign, *kundli.birth.day, _MOON_STEP))


def nakshatras_of_day(kundli: Kundli, graha: Graha = Graha.MOON) -> tuple[Span[int], ...]:
    def nakshatra(moment: dt.datetime) -> int:
        return ephemeris.position(graha, moment, kundli.options).nakshatra

    return tuple(spans(nakshatra, *kundli.birth.day, _MOON_STEP))
