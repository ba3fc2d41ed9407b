"""The astrologer's arithmetic, against worked examples from books."""

import datetime as dt
from dataclasses import replace
from itertools import pairwise

import pytest

from charts.jyotish import ephemeris, jaimini, kp, varshaphal
from charts.jyotish.bhavas import house_among, sripati
from charts.jyotish.chart import Chart, chart_at
from charts.jyotish.daylight import upagraha, watch_of
from charts.jyotish.options import DEFAULTS, Ayanamsa, Options
from charts.jyotish.position import Position
from charts.jyotish.shadbala import shadbala
from charts.jyotish.terms import GRAHAS, PLANETS, Graha, Sign
from charts.jyotish.yogini import yogini_parts, yoginis

IST = dt.timezone(dt.timedelta(hours=5.5))
ASHA = chart_at(dt.datetime(1995, 8, 14, 9, 30, tzinfo=IST), 19.076, 72.8777)
SVALBARD = chart_at(dt.datetime(1995, 6, 21, 9, 30, tzinfo=dt.UTC), 78.2, 15.6)


def ramans_chart():
    """The standard horoscope of his Graha and Bhava Balas, with his own longitudes."""
    born = dt.datetime(1918, 10, 16, 8, 55, 56, tzinfo=dt.UTC)
    chart = chart_at(born, 13, 77 + 35 / 60, Options(Ayanamsa.RAMAN))
    his = map(Position, (180.899, 311.289, 229.509, 181.526, 84.014, 171.166, 124.378))
    grahas = {**chart.grahas, **dict(zip(PLANETS, his, strict=True))}
    return replace(chart, grahas=grahas, lagna=Position(298.45))


RAMAN = {
    "uchcha": "3 32.75 37.06 54.5 56.33 1.95 34.8",
    "saptavargaja": "90 48.75 90 135 71.25 116.25 97.5",
    "ojayugma": "30 15 15 30 15 30 15",
    "kendradi": "60 30 30 60 15 15 30",
    "drekkana": "15 0 0 0 0 15 0",
    "sthana": "198 126.5 172.06 279.5 157.58 178.2 177.3",
    "dig": "48.1 31.56 55.7 21.09 11.5 15.15 58.02",
    "natonnata": "48.32 11.68 11.68 60 48.32 48.32 11.68",
    "paksha": "16.54 86.92 16.54 16.54 43.46 43.46 16.54",
    "tribhaga": "0 0 0 0 60 0 60",
    "ayana": "38.12 43.44 1.84 41.25 59.4 23.75 13.75",
    "yuddha": "0 0 0 0 0 0 0",
    "kala": "102.98 202.04 30.06 192.79 211.18 115.53 116.97",
    "cheshta": "0 0 22.23 2.3 35.26 5.95 21.14",
    "drik": "15.86 -21.73 0.95 15.64 -16.04 18.47 7.21",
    "total": "424.94 389.8 298.14 537.02 433.76 376.15 389.21",  # the book misprints 424.24
}
# V. P. Jain's example, as PyJHora's tests quote it.
JAINS_CHART = chart_at(dt.datetime(1981, 9, 13, 1, 30, tzinfo=IST), 28.65, 77 + 13 / 60)
JAIN = {
    "uchcha": "14.54 32.17 4.94 58.16 34.85 3.09 48.81",
    "saptavargaja": "127.5 30 135 120 58.13 150 82.5",
    "ojayugma": "15 0 15 0 0 15 0",
    "sthana": "172.04 77.17 184.94 238.16 152.98 198.08 206.31",
    "dig": "6.59 12.22 20.99 31.97 31.99 53.29 26.67",
    "natonnata": "6.1 53.9 53.9 60 6.1 6.1 53.9",
    "paksha": "5.62 108.76 5.62 54.38 54.38 54.38 5.62",
    "tribhaga": "0 0 0 0 60 60 0",
    "ayana": "70.08 43.19 53.56 37.1 22.94 15.41 35.04",
    "yuddha": "0 0 0 -0.8 0.8 0 0",
    "kala": "81.8 205.85 158.08 210.68 144.22 135.89 139.56",
    "cheshta": "0 0 20.93 28.76 8.43 28.18 5.05",
    "drik": "11.24 -0.32 -5.1 4.29 4.32 -2.86 5.82",
    "total": "331.67 346.35 396.98 539.57 376.23 455.45 391.98",
}


@pytest.mark.parametrize(
    ("chart", "book", "lords"),
    [
        (ramans_chart(), RAMAN, "saturn mercury mercury moon"),
        (JAINS_CHART, JAIN, "mars mars saturn mercury"),
    ],
    ids=["Raman", "Jain"],
)
def test_shadbala_is_that_of_the_books(chart, book, lords):
    found = shadbala(chart)
    rows = {**found.parts, "total": {planet: found.total(planet) for planet in PLANETS}}
    for name, printed in book.items():
        # The books read declinations from a coarse table.
        virupas = 0.6 if name in ("ayana", "kala", "total") else 0.15
        expected = pytest.approx(list(map(float, printed.split())), abs=virupas)
        assert [rows[name][planet] for planet in PLANETS] == expected, name
    assert list(found.lords.values()) == lords.split()


def test_bhavas_are_ramans():
    chart = ramans_chart()
    starts = sripati(chart).starts
    assert [house_among(starts, chart.grahas[each]) for each in PLANETS] == [9, 1, 10, 9, 6, 9, 7]


@pytest.mark.parametrize("hour", range(0, 24, 3))
def test_bhavas_go_once_round_the_zodiac_even_in_the_arctic(hour):
    chart = chart_at(SVALBARD.instant.replace(hour=hour), *SVALBARD.site)
    bhavas = sripati(chart)
    assert [house_among(bhavas.starts, middle) for middle in bhavas.middles] == list(range(1, 13))
    assert bhavas.middles[0] == chart.lagna


def test_what_needs_a_sunrise_or_placidus_is_absent_in_the_arctic():
    assert (shadbala(SVALBARD), upagraha(SVALBARD, "mandi")) == (None, None)
    assert kp.cusps(SVALBARD) is None


def test_a_birth_before_sunrise_belongs_to_the_night_of_the_day_before():
    watch = watch_of(JAINS_CHART)
    assert (watch.is_day, watch.date) == (False, dt.date(1981, 9, 12))
    # On a Saturday night Saturn has the fourth eighth.
    rises = watch.start + (watch.end - watch.start) * 3 / 8
    assert upagraha(JAINS_CHART, "gulika") == ephemeris.lagna(rises, *JAINS_CHART.site, DEFAULTS)


def test_the_zodiac_has_249_subs():
    points = (Position((step + 0.5) / 30) for step in range(360 * 30))
    assert len({(at.sign, at.nakshatra, kp.lords(at)[1]) for at in points}) == 249
    assert kp.lords(Position(0)) == (Graha.KETU,) * 3
    assert kp.lords(Position(359.9999)) == (Graha.MERCURY, Graha.SATURN, Graha.JUPITER)


def placed(lagna, **longitudes):
    """Those not named stand at the start of Gemini."""
    grahas = {graha: Position(longitudes.get(graha, 61)) for graha in GRAHAS}
    return Chart(ASHA.instant, grahas, Position(lagna))


@pytest.mark.parametrize(
    ("mars", "ketu", "arudha", "years"),
    [
        (215, 220, Sign.LEO, 12),  # both at home
        (215, 280, Sign.PISCES, 2),  # Ketu alone is away
        (65, 280, Sign.CAPRICORN, 7),  # Mars has more company
    ],
)
def test_scorpio_has_two_lords(mars, ketu, arudha, years):
    chart = placed(215, mars=mars, ketu=ketu)
    assert jaimini.arudha(chart, Sign.SCORPIO) is arudha
    assert jaimini.chara_years(chart, Sign.SCORPIO) == years


def test_chara_dasha_runs_and_counts_each_in_its_own_direction():
    first, second, *_ = jaimini.chara_dashas(placed(35, venus=100, mars=280))
    assert (first.value, second.value) == (Sign.TAURUS, Sign.ARIES)
    assert [round((each.end - each.start).days / 365.25) for each in (first, second)] == [2, 9]
    assert [part.value for part in jaimini.chara_parts(first)] == [1, *range(12, 1, -1)]
    assert jaimini.chara_years(placed(0, moon=35), Sign.CANCER) == 2


def test_the_eighth_karaka_is_rahu_counted_backwards():
    chart = placed(0, rahu=2, sun=25)
    assert jaimini.karakas(chart)["atma"] is Graha.SUN
    assert jaimini.karakas(chart, eight=True)["atma"] is Graha.RAHU


def test_yoginis_last_their_number_of_years_and_leave_no_gap():
    periods = yoginis(ASHA)
    assert [(each.value, each.start.year) for each in periods[:3]] == [
        (5, 1992),
        (6, 1997),
        (7, 2003),
    ]
    assert all(round((each.end - each.start).days / 365.25) == each.value for each in periods)
    parts = [part for each in periods for part in yogini_parts(each)]
    assert all(earlier.end == later.start for earlier, later in pairwise(parts))


def test_the_annual_chart_of_narasimha_raos_example():
    natal = chart_at(dt.datetime(1967, 3, 8, 17, 40, tzinfo=IST), 26.3, 73 + 4 / 60)
    year = varshaphal.varsha(natal, 33)
    printed = dt.datetime(2000, 3, 8, 4, 41, 21, tzinfo=IST)
    assert abs(year.chart.instant - printed) < dt.timedelta(minutes=2)
    assert (year.muntha, year.lord) == (Sign.TAURUS, Graha.MARS)
    assert varshaphal.strength(year.chart, Graha.MARS) == pytest.approx(13.7, abs=0.1)
    minute = dt.timedelta(minutes=1)
    assert [varshaphal.age_at(natal, year.chart.instant + n * minute) for n in (-1, 1)] == [32, 33]


def test_the_mudda_dasha_of_narasimha_raos_example():
    natal = chart_at(dt.datetime(1972, 6, 1, 4, 16, tzinfo=IST), 16.25, 81.2)
    first, *_, last = varshaphal.mudda(natal, 21)
    begins, ends = (ephemeris.position(Graha.SUN, at, DEFAULTS) for at in (first.start, first.end))
    assert (first.value, last.value) == (Graha.RAHU, Graha.RAHU)
    assert ends.arc_to(begins) == pytest.approx(42.66, abs=0.1)
    assert last.end == varshaphal.sun_returns(natal, 22)
