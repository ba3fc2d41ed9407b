"""What must hold for any birth, and for any choice of conventions."""

import datetime as dt
from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from charts.jyotish import ephemeris
from charts.jyotish.ashtakavarga import ashtakavarga
from charts.jyotish.birth import Birth, InvalidBirth
from charts.jyotish.certainty import certainty, nakshatras_of_day, signs_of_day
from charts.jyotish.chart import chart_at, sky_at
from charts.jyotish.dashas import mahadashas, nakshatra_lord, running
from charts.jyotish.kundli import cast
from charts.jyotish.matching import match
from charts.jyotish.options import Ayanamsa, DashaYear, Node, Options
from charts.jyotish.position import Position
from charts.jyotish.terms import Graha, Sign
from charts.jyotish.vargas import varga_sign
from charts.jyotish.yogas import yogas
from charts.language.names import degrees
from charts.language.wording import Wording
from charts.person import Person
from charts.setting import Setting
from charts.subjects import dashas, matching, placements
from charts.subjects.sheet import Sheet
from charts.subjects.yogas import found as found_yogas

SECOND = dt.timedelta(seconds=1)
J2000 = dt.datetime(2000, 1, 1, 12, tzinfo=dt.UTC)
births = st.builds(
    Birth,
    st.dates(dt.date(1800, 1, 1), dt.date(2200, 12, 31)),
    st.times().map(lambda time: time.replace(microsecond=0, fold=0)),
    st.floats(-89, 89),
    st.floats(-180, 180),
    st.integers(-48, 56).map(lambda quarters: dt.timedelta(minutes=15 * quarters)),
)
options = st.builds(Options, *map(st.sampled_from, (Ayanamsa, Node, DashaYear)))
moons = st.floats(0, 360, exclude_max=True).map(Position)


def for_any(*strategies):
    return lambda test: seed(1)(settings(max_examples=60, deadline=None)(given(*strategies)(test)))


def assert_tiles(periods, start, end):
    assert (periods[0].start, periods[-1].end) == (start, end)
    assert all(one.end == other.start for one, other in pairwise(periods))
    assert len({period.lord for period in periods}) == 9


@for_any(births, options)
def test_dashas_tile_120_years_at_every_level(birth, options):
    chart = cast(birth, options).charts[0]
    periods = mahadashas(chart)
    start = periods[0].start
    assert_tiles(periods, start, start + dt.timedelta(days=options.dasha_year.days) * 120)
    assert periods[0].holds_at(chart.instant)
    assert periods[0].lord is nakshatra_lord(chart.moon.nakshatra)
    for period in (*periods, *periods[0].parts()):
        assert_tiles(period.parts(), period.start, period.end)
        assert period.parts()[0].lord is period.lord


@for_any(births, st.integers(0, 400 * 365))
def test_three_nested_periods_run_on_any_day_after_birth(birth, days):
    chart = cast(birth).charts[0]
    then = chart.instant + dt.timedelta(days=days)
    major, minor, least = running(chart, then)
    assert least.holds_at(then)
    assert least.lords == (major.lord, minor.lord, least.lord)
    assert running(chart, chart.instant - SECOND) == ()


@for_any(births, options)
def test_ashtakavarga_totals_never_change(birth, options):
    points = ashtakavarga(cast(birth, options).charts[0])
    assert [sum(row) for row in points.planets.values()] == [48, 49, 39, 54, 56, 52, 39]
    assert sum(points.sarva) == 337


@for_any(births, st.sampled_from(Ayanamsa))
def test_mean_nodes_are_opposite_and_go_backwards(birth, ayanamsa):
    grahas = cast(birth, Options(ayanamsa)).charts[0].grahas
    assert grahas[Graha.RAHU].arc_to(grahas[Graha.KETU]) == pytest.approx(180)
    assert [grahas[g].retrograde for g in ("sun", "moon", "rahu", "ketu")] == [0, 0, 1, 1]


@for_any(births)
def test_every_yoga_can_be_worded_in_each_language(birth):
    for yoga in yogas(cast(birth).charts[0]):
        for words in map(Wording, ("en", "hi", "hinglish")):
            assert words.term(yoga.key)
            assert words.rule(yoga.rule)


@for_any(moons, moons)
def test_only_varna_and_gana_depend_on_who_is_the_bride(one, other):
    for koota, swapped in zip(match(one, other).kootas, match(other, one).kootas, strict=True):
        assert 0 <= koota.points <= koota.maximum
        assert koota.points == swapped.points or koota.key in ("varna", "gana")


@for_any(births)
def test_each_certainty_interval_ends_where_its_value_does(birth):
    def at(moment):
        return chart_at(moment, birth.lat, birth.lon)

    sure = certainty(cast(birth))
    for span, value in (
        (sure.lagna, lambda chart: chart.lagna.sign),
        (sure.navamsa_lagna, lambda chart: varga_sign(chart.lagna, 9)),
        (sure.moon_nakshatra, lambda chart: chart.moon.nakshatra),
    ):
        assert span.holds_at(birth.instant)
        inside = (span.start + SECOND, birth.instant, span.end - SECOND)
        assert {value(at(moment)) for moment in inside} == {span.value}
        assert span.value not in (value(at(span.start - SECOND)), value(at(span.end + SECOND)))


@for_any(births)
def test_what_is_said_without_a_time_holds_at_the_true_time(birth):
    known, unknown = cast(birth), cast(replace(birth, time=None))
    chart, later = known.charts[0], birth.instant + dt.timedelta(days=30 * 365)
    assert certainty(unknown) is ashtakavarga(unknown.charts[0]) is None
    assert all(each.lagna is None for each in unknown.charts)
    assert chart.moon.sign in [span.value for span in signs_of_day(unknown)]
    assert chart.moon.nakshatra in [span.value for span in nakshatras_of_day(unknown)]
    sheet = Sheet(Setting(later), Person(unknown.birth))
    assert {y.key for y in found_yogas(sheet).sure()} <= {y.key for y in yogas(chart)}
    pair = Sheet(sheet.setting, *sheet.people, Person(birth))
    assert match(chart.moon, chart.moon) in matching.match(pair).options
    period = running(chart, later)[0]
    assert period.lord in dashas.lord(sheet, 1).options
    earliest, latest = dashas.ends(sheet, period.lord).ends
    assert earliest <= period.end <= latest


def test_a_day_on_which_the_moon_changes_sign_gives_both_and_settles_neither(mumbai_birth):
    kundli = cast(replace(mumbai_birth, date=dt.date(1995, 8, 15), time=None))
    before, after = signs_of_day(kundli)
    assert (before.value, after.value) == (Sign.PISCES, Sign.ARIES)
    assert sky_at(after.start).moon.arc_to(Position(0)) < 0.001
    sheet = Sheet(Setting(J2000), Person(kundli.birth))
    assert placements.sign(sheet, Graha.MOON).known is None
    assert placements.sign(sheet, Graha.SUN).known is Sign.CANCER


def test_midnight_is_a_known_time(mumbai_birth):
    assert cast(replace(mumbai_birth, time=dt.time())).charts[0].lagna.sign is Sign.ARIES


@pytest.mark.parametrize(
    ("ayanamsa", "less_than_lahiri_deg"),
    [
        (Ayanamsa.TRUE_CHITRA, 61 / 3600),
        (Ayanamsa.KP, 5.8 / 60),
        (Ayanamsa.RAMAN, 1.446),
        (Ayanamsa.YUKTESHWAR, 1.378),
        (Ayanamsa.TRUE_PUSHYA, 1.130),
    ],
)
def test_another_ayanamsa_moves_the_lagna_and_every_graha_alike(ayanamsa, less_than_lahiri_deg):
    usual, other = (chart_at(J2000, 19, 73, each) for each in (Options(), Options(ayanamsa)))
    moved = [other.grahas[g].longitude - usual.grahas[g].longitude for g in Graha]
    moved.append(other.lagna.longitude - usual.lagna.longitude)
    assert moved == pytest.approx([less_than_lahiri_deg] * 10, abs=0.001)


def test_the_true_node_wanders_about_the_mean_and_sometimes_goes_forward():
    days = [J2000 + dt.timedelta(days=day) for day in range(365)]
    true = [ephemeris.position(Graha.RAHU, day, Options(node=Node.TRUE)) for day in days]
    mean = [ephemeris.position(Graha.RAHU, day, Options()) for day in days]
    assert 1 < max(map(Position.arc_to, true, mean)) < 2
    assert 0.15 < sum(not at.retrograde for at in true) / len(true) < 0.35


@pytest.mark.parametrize(
    ("longitude", "expected"),
    [(0, (1, 1, 1)), (40, (2, 4, 1)), (120, (5, 10, 1)), (359.999999, (12, 27, 4))],
)
def test_a_boundary_belongs_to_the_later_part(longitude, expected):
    position = Position(longitude)
    assert (position.sign, position.nakshatra, position.pada) == expected


def test_the_end_of_a_sign_never_prints_as_30_degrees():
    assert degrees(29.99992) == "29°59′"


@pytest.mark.parametrize(
    ("change", "about"),
    [
        ({"date": dt.date(1799, 12, 31)}, "date"),
        ({"date": dt.date(2201, 1, 1)}, "date"),
        ({"lat": 91}, "place"),
        ({"lat": float("nan")}, "place"),
        ({"lon": -181}, "place"),
        ({"utc_offset": dt.timedelta(hours=17)}, "time"),
    ],
)
def test_an_impossible_birth_never_reaches_the_ephemeris(mumbai_birth, change, about):
    with pytest.raises(InvalidBirth) as refusal:
        replace(mumbai_birth, **change)
    assert refusal.value.about == about


def test_a_datetime_with_no_zone_is_refused():
    with pytest.raises(ValueError, match="no zone"):
        sky_at(dt.datetime(2000, 1, 1))
