"""Shadbala, the sixfold strength, by B. V. Raman's rules. All is in virupas, 60 to a rupa."""

import datetime as dt
import math
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations, pairwise

from charts.jyotish import ephemeris
from charts.jyotish.chart import Chart
from charts.jyotish.daylight import Watch, watch_of
from charts.jyotish.dignity import EXALTATION, MOOLATRIKONA, compound_regard
from charts.jyotish.panchang import weekday
from charts.jyotish.position import Position
from charts.jyotish.terms import PLANETS, THE_FIVE, Graha
from charts.jyotish.vargas import varga_sign

SUN, MOON, MARS, MERCURY, JUPITER, VENUS, SATURN = PLANETS
RUPA = 60
# The six strengths, and the parts of those that have several.
PARTS = {
    "sthana": ("uchcha", "saptavargaja", "ojayugma", "kendradi", "drekkana"),
    "dig": (),
    "kala": ("natonnata", "paksha", "tribhaga", "lordship", "ayana", "yuddha"),
    "cheshta": (),
    "naisargika": (),
    "drik": (),
}


def _each(*values: float) -> dict[Graha, float]:
    return dict(zip(PLANETS, values, strict=True))


REQUIRED_RUPAS = _each(5, 6, 5, 7, 6.5, 5.5, 5)
_PEAK_DEG = _each(10, 3, 28, 15, 5, 27, 20)
_NATURAL_RANK = _each(7, 6, 2, 3, 4, 5, 1)
_STRONG_DREKKANA = _each(0, 2, 0, 1, 0, 2, 1)
_SEVEN_VARGAS = (1, 2, 3, 7, 9, 12, 30)
_BY_REGARD = {2: 22.5, 1: 15, 0: 7.5, -1: 3.75, -2: 1.875}
_THIRDS = {True: (MERCURY, SUN, SATURN), False: (MOON, VENUS, MARS)}  # by day, and by night
_LORDSHIP = {"year": 15, "month": 30, "day": 45, "hora": 60}
_FIRST_DAY = dt.date(1827, 5, 1)
_DISCS = {MARS: 9.4, MERCURY: 6.6, JUPITER: 190.4, VENUS: 16.6, SATURN: 158}
_MEAN_EPOCH = dt.datetime(1899, 12, 31, 18, 56, 1, tzinfo=dt.UTC)  # midnight at Ujjain
# At that epoch, a day's motion, and a year's correction, in degrees.
_MEAN = {
    SUN: (257.4568, 0.98560265, 0),
    MARS: (270.22, 0.524019, 0),
    MERCURY: (170.67, 4.092318, -0.00133),
    JUPITER: (216.71, 0.083096, -0.0067),
    VENUS: (323.51, 1.602146, -0.001),
    SATURN: (241.74, 0.033439, 0.001),
}
_ASPECT = ((30, 0), (60, 15), (90, 45), (120, 30), (150, 0), (180, 60), (300, 0))
# What a special aspect adds, and the 30-degree arcs in which it does, from 0.
_SPECIAL_ASPECT = {MARS: (15, (3, 7)), JUPITER: (30, (4, 8)), SATURN: (45, (2, 9))}
_OBLIQUITY_DEG = 24

Row = Mapping[Graha, float]


@dataclass(frozen=True, slots=True)
class Shadbala:
    parts: Mapping[str, Row]  # the six, and their parts
    lords: Mapping[str, Graha]  # of the year, month, day and hora

    def total(self, planet: Graha) -> float:
        return sum(self.parts[name][planet] for name in PARTS)

    def ratio(self, planet: Graha) -> float:
        """To the strength that it requires."""
        return self.total(planet) / RUPA / REQUIRED_RUPAS[planet]

    @property
    def ranked(self) -> tuple[Graha, ...]:
        return tuple(sorted(PLANETS, key=self.ratio, reverse=True))


def shadbala(chart: Chart) -> Shadbala | None:
    """None in polar day or night, which have no thirds and no horas."""
    if (watch := watch_of(chart)) is None:
        return None
    lords, benefics = _lords(chart, watch), _benefics(chart)
    parts = _of_place(chart) | _of_time(chart, watch, lords, benefics)
    parts["sthana"] = _summed(parts, *PARTS["sthana"])
    parts["dig"] = _dig(chart)
    before_ayana = PARTS["kala"][: PARTS["kala"].index("ayana")]
    parts["yuddha"] = _yuddha(chart, _summed(parts, "sthana", "dig", *before_ayana))
    parts["kala"] = _summed(parts, *PARTS["kala"])
    parts["cheshta"] = {planet: _cheshta(chart, planet) for planet in PLANETS}
    parts["naisargika"] = {planet: rank * RUPA / 7 for planet, rank in _NATURAL_RANK.items()}
    parts["drik"] = {planet: _drik(chart, planet, benefics) for planet in PLANETS}
    return Shadbala(parts, lords)


def uchcha(planet: Graha, position: Position) -> float:
    """60 at the peak of exaltation, and 0 opposite it."""
    return RUPA - position.arc_to(Position(EXALTATION[planet] * 30 - 30 + _PEAK_DEG[planet])) / 3


def _summed(parts: Mapping[str, Row], *names: str) -> Row:
    return {planet: sum(parts[name][planet] for name in names) for planet in PLANETS}


def _of_place(chart: Chart) -> dict[str, Row]:
    at = {planet: chart.grahas[planet] for planet in PLANETS}

    def ojayugma(planet: Graha) -> float:
        signs = (at[planet].sign, varga_sign(at[planet], 9))
        return sum(15 for sign in signs if sign.is_odd != (planet in (MOON, VENUS)))

    return {
        "uchcha": {planet: uchcha(planet, at[planet]) for planet in at},
        "saptavargaja": {p: sum(_in_varga(chart, p, n) for n in _SEVEN_VARGAS) for p in at},
        "ojayugma": {planet: ojayugma(planet) for planet in at},
        "kendradi": {planet: (15, 60, 30)[(chart.house(planet) or 0) % 3] for planet in at},
        "drekkana": {p: 15 * (at[p].part(36) % 3 == _STRONG_DREKKANA[p]) for p in at},
    }


def _in_varga(chart: Chart, planet: Graha, division: int) -> float:
    sign = varga_sign(chart.grahas[planet], division)
    if division == 1 and sign is MOOLATRIKONA[planet][0]:
        return 45
    return 30 if sign.lord is planet else _BY_REGARD[compound_regard(chart, planet, sign.lord)]


def _dig(chart: Chart) -> Row:
    assert chart.lagna is not None
    east = chart.lagna.longitude
    south = ephemeris.midheaven(chart.instant, *chart.site, chart.options).longitude
    weakest = _each(south + 180, south, south + 180, east + 180, east + 180, south, east)
    return {p: chart.grahas[p].arc_to(Position(weakest[p])) / 3 for p in PLANETS}


def _benefics(chart: Chart) -> set[Graha]:
    """The Moon while it waxes. Mercury is like most of its company, or else like the nearest."""
    is_waxing = (chart.moon.longitude - chart.grahas[SUN].longitude) % 360 < 180
    found = {JUPITER, VENUS, MOON} if is_waxing else {JUPITER, VENUS}
    company = [each for each in chart.conjunct(MERCURY) if each in PLANETS]
    company.sort(key=lambda each: chart.grahas[each].arc_to(chart.grahas[MERCURY]))
    lead = sum(1 if each in found else -1 for each in company)
    is_benefic = not company or lead > 0 or (lead == 0 and company[0] in found)
    return found | {MERCURY} if is_benefic else found


def _lords(chart: Chart, watch: Watch) -> dict[str, Graha]:
    days, vara = (watch.date - _FIRST_DAY).days, weekday(watch.date)
    hours = (chart.instant - watch.sunrise) // dt.timedelta(hours=1)
    weekdays = (3 + 3 * (days // 360), 3 + 2 * (days // 30), vara, vara + 5 * hours)
    return {name: PLANETS[day % 7] for name, day in zip(_LORDSHIP, weekdays, strict=True)}


def _of_time(
    chart: Chart, watch: Watch, lords: Mapping[str, Graha], benefics: set[Graha]
) -> dict[str, Row]:
    day = 5 * (12 - abs(ephemeris.sundial_hours(chart.instant, chart.site[1]) - 12))
    night = RUPA - day
    bright = chart.moon.arc_to(chart.grahas[SUN]) / 3
    paksha = {planet: bright if planet in benefics else RUPA - bright for planet in PLANETS}
    # The Moon's is doubled, and here it is benefic in the brighter half of the month.
    paksha[MOON] = 2 * max(bright, RUPA - bright)
    third = _THIRDS[watch.is_day][int(3 * watch.share_gone(chart.instant))]
    ayanamsa = ephemeris.ayanamsa_deg(chart.instant, chart.options)
    return {
        "natonnata": _each(day, night, night, RUPA, day, day, night),
        "paksha": paksha,
        "tribhaga": {planet: RUPA * (planet in (JUPITER, third)) for planet in PLANETS},
        "lordship": {p: sum(_LORDSHIP[of] for of in lords if lords[of] is p) for p in PLANETS},
        "ayana": {p: _ayana(p, chart.grahas[p].longitude + ayanamsa) for p in PLANETS},
    }


def _ayana(planet: Graha, tropical_deg: float) -> float:
    sine = math.sin(math.radians(_OBLIQUITY_DEG)) * math.sin(math.radians(tropical_deg))
    north = math.degrees(math.asin(sine))
    favoured = abs(north) if planet is MERCURY else -north if planet in (MOON, SATURN) else north
    return 1.25 * (_OBLIQUITY_DEG + favoured) * (2 if planet is SUN else 1)


def _yuddha(chart: Chart, strength: Row) -> Row:
    """Of two within a degree, the one with the lower longitude wins."""
    won = dict.fromkeys(PLANETS, 0.0)
    for one, other in combinations(THE_FIVE, 2):
        ahead = _signed(chart.grahas[other].longitude - chart.grahas[one].longitude)
        if abs(ahead) < 1:
            spoils = abs((strength[one] - strength[other]) / (_DISCS[one] - _DISCS[other]))
            won[one] += math.copysign(spoils, ahead)
            won[other] -= math.copysign(spoils, ahead)
    return won


def _cheshta(chart: Chart, planet: Graha) -> float:
    if planet not in THE_FIVE:
        return 0
    days, years = (chart.instant - _MEAN_EPOCH) / dt.timedelta(days=1), chart.instant.year - 1900
    mean, apex = (
        start + daily * days + yearly * years
        for start, daily, yearly in (_MEAN[planet], _MEAN[SUN])
    )
    if planet in (MERCURY, VENUS):
        mean, apex = apex, mean
    middle = mean + _signed(chart.grahas[planet].longitude - mean) / 2
    return abs(_signed(apex - middle)) / 3


def _drik(chart: Chart, planet: Graha, benefics: set[Graha]) -> float:
    at = chart.grahas[planet].longitude
    received = (
        _aspect(giver, (at - chart.grahas[giver].longitude) % 360)
        * (1 if giver in benefics else -1)
        for giver in PLANETS
    )
    return sum(received) / 4


def _aspect(giver: Graha, arc_deg: float) -> float:
    extra, arcs = _SPECIAL_ASPECT.get(giver, (0, ()))
    for (first, start), (last, end) in pairwise(_ASPECT):
        if first <= arc_deg < last:
            usual = start + (end - start) * (arc_deg - first) / (last - first)
            return usual + extra * (arc_deg // 30 in arcs)
    return 0


def _signed(arc_deg: float) -> float:
    return (arc_deg + 180) % 360 - 180
