"""A kundli as the `chart` command's JSON. A value that an unknown time leaves open is null."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from charts.batch import instant_json
from charts.jyotish import ephemeris
from charts.jyotish.ashtakavarga import ashtakavarga
from charts.jyotish.certainty import certainty, nakshatras_of_day, signs_of_day
from charts.jyotish.chart import Chart
from charts.jyotish.dashas import mahadashas
from charts.jyotish.dignity import compound_regard, dignity, is_combust
from charts.jyotish.kundli import Kundli
from charts.jyotish.mangal import MangalTest, mangal
from charts.jyotish.panchang import birth_panchang, sunrise_on
from charts.jyotish.position import Position
from charts.jyotish.search import Span
from charts.jyotish.terms import PLANETS, Graha
from charts.jyotish.vargas import DIVISIONS, varga
from charts.jyotish.yogas import certain_yogas
from charts.language.wording import Wording

Json = dict[str, Any]


def chart_json(kundli: Kundli) -> Json:
    chart = kundli.exact
    points = ashtakavarga(chart) if chart else None
    return {
        "options": asdict(kundli.options),
        "ayanamsa": round(ephemeris.ayanamsa_deg(kundli.charts[0].instant, kundli.options), 6),
        "lagna": _position(chart.lagna) if chart and chart.lagna else None,
        "grahas": {graha: _agreed(_graha(c, graha) for c in kundli.charts) for graha in Graha},
        "vargas": chart and {f"D{division}": _varga(chart, division) for division in DIVISIONS},
        "dashas": chart and _dashas(chart),
        "panchang": _panchang(kundli),
        "ashtakavarga": points and {"sarva": points.sarva, "planets": points.planets},
        "friendships": {
            planet: _agreed(_friendships(c, planet) for c in kundli.charts) for planet in PLANETS
        },
        "yogas": [
            {
                "yoga": yoga.key,
                "rule": Wording().rule(yoga.rule),
                "cancelled_by": yoga.cancelled_by and Wording().rule(yoga.cancelled_by),
            }
            for yoga in certain_yogas(kundli)
        ],
        "mangal": _agreed(map(_mangal, kundli.charts)),
        "certainty": _certainty(kundli),
    }


def _agreed(versions: Iterable[Json]) -> Json:
    first, *others = versions
    return {
        key: value if all(other[key] == value for other in others) else None
        for key, value in first.items()
    }


def _position(position: Position) -> Json:
    return {
        "longitude": round(position.longitude, 6) % 360,
        "sign": position.sign,
        "nakshatra": position.nakshatra,
        "pada": position.pada,
    }


def _graha(chart: Chart, graha: Graha) -> Json:
    position = chart.grahas[graha]
    return {
        **_position(position),
        "house": chart.house(graha),
        "retrograde": position.retrograde,
        "combust": is_combust(chart, graha),
        "dignity": dignity(graha, position),
    }


def _friendships(chart: Chart, planet: Graha) -> Json:
    others = (other for other in PLANETS if other is not planet)
    return {other: compound_regard(chart, planet, other) for other in others}


def _varga(chart: Chart, division: int) -> Json:
    found = varga(chart, division)
    return {"lagna": found.lagna} | {graha.value: sign for graha, sign in found.signs.items()}


def _dashas(chart: Chart) -> list[Json]:
    return [
        {"lord": period.lord, "start": str(period.start.date()), "end": str(period.end.date())}
        for period in mahadashas(chart)
    ]


def _panchang(kundli: Kundli) -> Json:
    birth = kundli.birth
    sunrise = sunrise_on(birth.date, birth.lat, birth.lon, birth.clock)
    almanacs = (birth_panchang(birth, chart) for chart in kundli.charts)
    return {
        **_agreed({"vara": each.vara, **asdict(each.limbs)} for each in almanacs),
        "sunrise": sunrise and f"{sunrise:%H:%M:%S}",
    }


def _mangal(chart: Chart) -> Json:
    def test(found: MangalTest) -> Json:
        cancellations = [Wording().rule(rule) for rule in found.cancellations]
        return {"present": found.present, "house": found.house, "cancellations": cancellations}

    found = mangal(chart)
    return {
        "from_lagna": found.from_lagna and test(found.from_lagna),
        "from_moon": test(found.from_moon),
        "from_venus": test(found.from_venus),
    }


def _span(span: Span[Any]) -> Json:
    return {"value": span.value, "start": instant_json(span.start), "end": instant_json(span.end)}


def _certainty(kundli: Kundli) -> Json:
    if sure := certainty(kundli):
        return {
            "lagna": _span(sure.lagna),
            "navamsa_lagna": _span(sure.navamsa_lagna),
            "moon_nakshatra": _span(sure.moon_nakshatra),
        }
    return {
        "moon_signs": [_span(span) for span in signs_of_day(kundli)],
        "moon_nakshatras": [_span(span) for span in nakshatras_of_day(kundli)],
    }
