"""The Tajika chart of one year of a life, cast for the birthplace at the Sun's sidereal return."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate

from charts.jyotish import ephemeris
from charts.jyotish.chart import Chart, chart_at
from charts.jyotish.dashas import YEARS, lords_from, nakshatra_lord
from charts.jyotish.search import Span
from charts.jyotish.shadbala import uchcha
from charts.jyotish.terms import KENDRAS, PLANETS, Graha, Sign
from charts.jyotish.vargas import varga_sign

_YEAR = dt.timedelta(days=365.25636)
_CLOSE_ENOUGH = dt.timedelta(seconds=0.05)
_BY_INITIALS = {planet[:2].title(): planet for planet in PLANETS}
# From Aries, by day and by night.
_TRIRASHI = {
    True: "Su Ve Sa Ve Ju Mo Me Ma Sa Ma Ju Mo",
    False: "Ju Mo Me Ma Su Ve Sa Ve Sa Ma Ju Mo",
}
# From Aries: each hadda's lord, and the degree at which it ends.
_HADDAS = (
    "Ju6 Ve12 Me20 Ma25 Sa30", "Ve8 Me14 Ju22 Sa27 Ma30", "Me6 Ve12 Ju17 Ma24 Sa30",
    "Ma7 Ve13 Me19 Ju26 Sa30", "Ju6 Ve11 Sa18 Me24 Ma30", "Me7 Ve17 Ju21 Ma28 Sa30",
    "Sa6 Me14 Ju21 Ve28 Ma30", "Ma7 Ve11 Me19 Ju24 Sa30", "Ju12 Ve17 Me21 Ma26 Sa30",
    "Me7 Ju14 Ve22 Sa26 Ma30", "Me7 Ve13 Ju20 Ma25 Sa30", "Ve12 Ju16 Me19 Ma28 Sa30",
)  # fmt: skip
_SUNS_CAMP = (Graha.SUN, Graha.MOON, Graha.MARS, Graha.JUPITER)
_FRIENDLY_HOUSES = (3, 5, 9, 11)
_VERY_STRONG = 15
_MUDDA_DEG_A_YEAR = 3


@dataclass(frozen=True, slots=True)
class Varsha:
    chart: Chart
    muntha: Sign
    officers: Mapping[str, Graha]  # the five who may be the lord of the year
    lord: Graha


def sun_returns(natal: Chart, age: int, further_deg: float = 0) -> dt.datetime:
    """When the Sun is at its natal longitude, or so far past it, with `age` years completed."""
    target = natal.grahas[Graha.SUN].longitude + further_deg
    instant = natal.instant.astimezone(dt.UTC) + _YEAR * (age + further_deg / 360)
    while True:
        sun = ephemeris.position(Graha.SUN, instant, natal.options)
        step = dt.timedelta(days=((target - sun.longitude + 180) % 360 - 180) / sun.speed)
        if abs(step) < _CLOSE_ENOUGH:
            return instant
        instant += step


def age_at(natal: Chart, instant: dt.datetime) -> int:
    """Completed solar years; 0 before the birth too."""
    nearest = round((instant - natal.instant) / _YEAR)
    return max(nearest - (instant < sun_returns(natal, nearest)), 0) if nearest > 0 else 0


def varsha(natal: Chart, age: int) -> Varsha:
    chart = chart_at(sun_returns(natal, age), *natal.site, natal.options)
    assert natal.lagna is not None
    assert chart.lagna is not None
    muntha = natal.lagna.sign.nth(1 + age)
    # The Sun is up while it lies in the half of the zodiac behind the lagna.
    is_day = (chart.lagna.longitude - chart.grahas[Graha.SUN].longitude) % 360 < 180
    officers = {
        "light": chart.sign(Graha.SUN if is_day else Graha.MOON).lord,
        "birth": natal.lagna.sign.lord,
        "muntha": muntha.lord,
        "lagna": chart.lagna.sign.lord,
        "trirashi": _BY_INITIALS[_TRIRASHI[is_day].split()[chart.lagna.sign - 1]],
    }
    return Varsha(chart, muntha, officers, _year_lord(chart, list(officers.values())))


def strength(chart: Chart, planet: Graha) -> float:
    """Panchavargiya bala, out of 20."""
    at = chart.grahas[planet]
    hadda = next(each for each in _HADDAS[at.sign - 1].split() if at.degree < int(each[2:]))
    hosts = {
        30: at.sign.lord,
        15: _BY_INITIALS[hadda[:2]],
        10: varga_sign(at, 3).lord,
        5: varga_sign(at, 9).lord,
    }

    def share(host: Graha) -> float:
        is_friend = (host in _SUNS_CAMP) == (planet in _SUNS_CAMP)
        return 1 if host is planet else 1 / 2 if is_friend else 1 / 4

    return (sum(most * share(host) for most, host in hosts.items()) + uchcha(planet, at) / 3) / 4


def _year_lord(chart: Chart, officers: list[Graha]) -> Graha:
    tiers = (
        [each for each in officers if chart.house(each) in _FRIENDLY_HOUSES],
        [each for each in officers if chart.house(each) in KENDRAS],
        [each for each in officers if strength(chart, each) >= _VERY_STRONG],
        officers[:1],
    )
    return max(next(filter(None, tiers)), key=lambda g: (strength(chart, g), officers.count(g)))


def mudda(natal: Chart, age: int) -> tuple[Span[Graha], ...]:
    """Vimshottari within the year. The part of the first period that had gone closes the year."""
    order = lords_from(lords_from(nakshatra_lord(natal.moon.nakshatra))[age % 9])
    gone = YEARS[order[0]] * natal.moon.nakshatra_gone
    ends = [(years - gone) * _MUDDA_DEG_A_YEAR for years in accumulate(YEARS[g] for g in order)]
    edges = [sun_returns(natal, age, arc) for arc in (0, *ends)] + [sun_returns(natal, age + 1)]
    periods = map(Span, (*order, order[0]), edges, edges[1:])
    return tuple(period for period in periods if period.end > period.start)
