"""The rules of reading, on charts laid out for the purpose."""

import datetime as dt

import pytest

from charts.jyotish.chart import Chart
from charts.jyotish.dignity import compound_regard, dignity, is_combust
from charts.jyotish.drishti import aspected_houses
from charts.jyotish.gochar import gochar
from charts.jyotish.matching import match
from charts.jyotish.position import Position
from charts.jyotish.terms import Graha, Sign
from charts.jyotish.vargas import is_vargottama, varga_sign
from charts.jyotish.yogas import yogas
from charts.language.wording import Wording
from charts.subjects import mangal, matching
from charts.subjects.sheet import Given, Missing

GRAHAS = {Wording().short(graha): graha for graha in Graha}


def chart(layout="", **exact):
    """ "As4 Ma10" is a Cancer lagna with Mars in Capricorn.

    Unless placed, the lagna is Aries, Rahu is in Sagittarius and the rest are in Gemini.
    """
    signs = {"As": 1, "Ra": 9} | {word[:2]: int(word[2:]) for word in layout.split()}
    signs["Ke"] = (signs["Ra"] + 5) % 12 + 1
    at = {name: Position(signs.get(name, 3) * 30 - 15) for name in ("As", *GRAHAS)} | exact
    grahas = {graha: at[name] for name, graha in GRAHAS.items()}
    return Chart(dt.datetime(2000, 1, 1, tzinfo=dt.UTC), grahas, at["As"])


def named(key, found):
    return [yoga for yoga in yogas(found) if yoga.key == key]


# Each yoga, a chart that has it, and one that just misses it.
YOGAS = [
    ("ruchaka", "Ma10", "Ma8"),
    ("bhadra", "As3 Me6", "As2 Me6"),
    ("hamsa", "Ju4", "Ju9"),
    ("malavya", "Ve7", "Ve4"),
    ("shasha", "Sa7", "Sa11"),
    ("gajakesari", "Ju12", "Ju11"),
    ("shakata", "Ju10", "As3 Ju10"),
    ("sunapha", "Ma4", "Su4"),
    ("anapha", "Ma2", "Ma2 Ve4"),
    ("durudhara", "Ma2 Ve4", "Ma2 Ra4"),
    ("kemadruma", "Su4", "Sa4"),
    ("vesi", "Ve4", "Mo4"),
    ("vasi", "Ve2", "Ve2 Me4"),
    ("ubhayachari", "Ve2 Me4", "Ve2 Mo4"),
    ("budhaditya", "Su5 Me5", "Su5 Me6"),
    ("chandra_mangala", "Mo5 Ma5", "Mo5 Ma11"),
    ("guru_chandala", "Ju9", "Ju3"),
    ("grahana", "Su5 Mo9", "Su5 Mo8"),
    ("grahana", "Su3 Mo5", "Su4 Mo5"),
    ("adhi", "Me8 Ju9 Ve10", "Me8 Ju9 Ve11"),
    ("vasumati", "Me6 Ju10 Ve11", "Me6 Ju10 Ve12"),
    ("vasumati", "Me5 Ju8 Ve12", "Me5 Ju8 Ve11"),
    ("amala", "Ve10", "Ve10 Sa10"),
    ("amala", "Ve12", "Ve12 Ra12"),
    ("saraswati", "Me2 Ju5 Ve7", "Me2 Ju7 Ve5"),
    ("shubha_kartari", "Ve2 Ju12", "Ve2 Ju12 Su2"),
    ("papa_kartari", "Sa2 Ra12", "Sa2 Ra12 Me12"),
    ("dharma_karmadhipati", "Ju5 Sa5", "Ju5 Sa6"),
    ("dharma_karmadhipati", "Ju5 Sa11", "Ju5 Sa9"),  # an aspect must be returned
    ("dharma_karmadhipati", "Ju11 Sa12", "Ju11 Sa1"),
    ("raja", "Su5 Mo5 Ma2 Ju4 Ve6 Sa7", "Su5 Mo3 Ma2 Ju4 Ve6 Sa7"),
    ("dhana", "Su5 Ve5 Ma2 Ju4 Sa7", "Su5 Ve6 Ma2 Ju4 Sa7"),
    ("yogakaraka", "As2", "As1"),
    ("lakshmi", "Ju9", "Ju9 Ma4"),
    ("lakshmi", "Ju4", "Ju4 Ma6"),
    ("harsha", "Me12", "Me11"),
    ("sarala", "Ma6", "Ma7"),
    ("vimala", "Ju8", "Ju9"),
    ("maha_parivartana", "Su4 Mo5", "Su4 Mo6"),
    ("khala_parivartana", "Me5", "Me5 Su6"),
    ("dainya_parivartana", "Me8", "Me8 Ma2"),
    ("neecha_bhanga", "Su7 Ve4", "Su7 Ve5 Ma2"),
    ("neecha_bhanga", "Su7 Ve5 Ma6", "Su8 Ve5 Ma6"),
    ("neecha_bhanga", "Ma4 Mo7 Sa2", "Ma4 Mo3 Sa2"),  # the Moon is no kendra from itself
    ("neecha_bhanga", "Me12 Ju4", "Me12 Ju2"),  # nor does Mercury rescue itself
    ("kala_sarpa", "Ra1 Sa6", "Ra1 Sa8"),
    ("kala_sarpa", "Ra7 Sa6", "Ra7 Sa8"),
]


@pytest.mark.parametrize(("key", "has_it", "misses_it"), YOGAS)
def test_each_yoga_and_its_near_miss(key, has_it, misses_it):
    assert named(key, chart(has_it))
    assert not named(key, chart(misses_it))


def test_kemadruma_names_what_cancels_it():
    assert named("kemadruma", chart("Mo11"))[0].cancelled_by is None
    rule = named("kemadruma", chart("Mo11 Ju7"))[0].cancelled_by
    assert Wording().rule(rule) == "Jupiter is in a kendra from the lagna."


def test_without_a_lagna_no_yoga_needs_one():
    found = yogas(chart("Mo11 Ma1 Su5 Me7 Ve9", As=None))
    assert not {"ruchaka", "kemadruma", "raja", "yogakaraka"} & {yoga.key for yoga in found}


def test_budhaditya_says_when_mercury_is_combust():
    def rule(mercury):
        return named("budhaditya", chart(Su=Position(61), Me=Position(mercury)))[0].rule.key

    assert (rule(70), rule(80)) == ("conjunct_combust", "conjunct")


def mars_from(origin, tested):
    return mangal.test.compute(Given(None, (), (tested,)), origin)


def test_mangal_dosha_is_tested_from_three_points():
    present = [h for h in range(1, 13) if mars_from("lagna", chart(f"Ma{h}")).present]
    assert present == [1, 2, 4, 7, 8, 12]
    untimed = chart("Ma5 Mo11 Ve4", As=None)
    assert [mars_from(origin, untimed).house for origin in (Graha.MOON, Graha.VENUS)] == [7, 2]
    with pytest.raises(Missing, match="time"):
        mars_from("lagna", untimed)


@pytest.mark.parametrize(
    ("layout", "expected"),
    [
        ("Ma2", []),
        ("Ma10", []),  # no dosha, so nothing to cancel
        ("Ma8", ["mars_strong"]),
        ("As4 Ma10", ["mars_strong"]),
        ("Ma2 Ju2", ["jupiter_joins_mars"]),
        ("Ma2 Ju10", ["jupiter_aspects_mars"]),
        ("As5 Ma6", ["mars_harmless_here"]),
        ("As10 Ma4", ["mars_harmless_here"]),
        ("As5 Ma12", ["mars_harmless_here"]),
        ("As3 Ma2", ["mars_harmless_here"]),
    ],
)
def test_mangal_cancellations_are_named(layout, expected):
    assert [rule.key for rule in mars_from("lagna", chart(layout)).cancellations] == expected


def test_two_mangliks_cancel_only_if_both_times_are_known():
    def both(other):
        return matching.both_manglik.compute(Given(None, (), (chart("Ma2"), other)))

    assert (both(chart("Ma7")), both(chart("Ma5"))) == (True, False)
    with pytest.raises(Missing, match="time"):
        both(chart("Ma7", As=None))


@pytest.mark.parametrize(
    ("graha", "longitude", "expected"),
    [
        ("sun", 29, "exalted"),
        ("sun", 181, "debilitated"),
        ("sun", 139.9, "moolatrikona"),
        ("sun", 140, "own"),
        ("moon", 50, "exalted"),
        ("mercury", 178, "exalted"),
        ("mercury", 100, "enemy"),
        ("moon", 70, "friend"),
        ("saturn", 250, "neutral"),
        ("rahu", 40, None),
    ],
)
def test_dignity_is_the_first_that_fits(graha, longitude, expected):
    assert dignity(Graha(graha), Position(longitude)) == expected


@pytest.mark.parametrize(
    ("layout", "other", "expected"),
    [("Ma4", "mars", 2), ("Ma9", "mars", 0), ("Me2", "mercury", 1), ("Sa3", "saturn", -2)],
)
def test_compound_friendship_of_the_sun(layout, other, expected):
    assert compound_regard(chart(layout), Graha.SUN, Graha(other)) == expected


def test_combustion_crosses_sign_borders_and_narrows_in_retrogression():
    def burnt(venus):
        return is_combust(chart(Su=Position(355), Ve=venus), Graha.VENUS)

    assert [burnt(Position(4, 1)), burnt(Position(4, -1)), burnt(Position(6, 1))] == [1, 0, 0]
    assert not is_combust(chart(), Graha.KETU)


def test_drishti_from_the_first_house():
    found = chart("Su1 Ma1 Ju1 Sa1 Ra1")
    cast = [aspected_houses(found, GRAHAS[name]) for name in ("Su", "Ma", "Ju", "Sa", "Ra")]
    assert cast == [(7,), (4, 7, 8), (5, 7, 9), (3, 7, 10), ()]


@pytest.mark.parametrize(
    ("layout", "graha", "favourable", "blocked_by"),
    [
        ("Ju2", "jupiter", True, ()),
        ("Ju2 Ma12", "jupiter", False, ("mars",)),
        ("Ju2 Ra12", "jupiter", True, ()),
        ("Ju1", "jupiter", False, ()),
        ("Su11 Sa5", "sun", True, ()),
        ("Mo7 Me2", "moon", True, ()),
        ("Ra11 Su5", "rahu", False, ("sun",)),
    ],
)
def test_gochar_and_vedha_from_an_aries_moon(layout, graha, favourable, blocked_by):
    found = gochar(Sign.ARIES, chart(layout))[Graha(graha)]
    assert (found.favourable, found.blocked_by) == (favourable, blocked_by)


def test_vargottama_is_the_first_middle_or_last_navamsa_by_the_kind_of_sign():
    assert [is_vargottama(Position(deg)) for deg in (1, 45, 89, 31)] == [True, True, True, False]
    with pytest.raises(ValueError, match="no D5"):
        varga_sign(Position(0), 5)


@pytest.mark.parametrize(
    ("bride", "groom", "koota", "exception"),
    [
        (5, 215, "bhakoot", "bhakoot_same_lord"),
        (5, 135, "bhakoot", "bhakoot_friendly_lords"),
        (35, 45, "nadi", "nadi_same_sign"),
        (28, 35, "nadi", "nadi_different_signs"),
        (1, 5, "nadi", "nadi_different_padas"),
    ],
)
def test_an_exception_stands_beside_the_score_without_changing_it(bride, groom, koota, exception):
    found = match(Position(bride), Position(groom))
    assert exception in [rule.key for rule in found.exceptions]
    assert {each.key: each.points for each in found.kootas}[koota] == 0


def test_gana_and_varna_are_read_from_the_groom_s_side():
    def points(bride, groom):
        kootas = {k.key: k.points for k in match(Position(bride), Position(groom)).kootas}
        return kootas["varna"], kootas["gana"]

    ashwini, krittika_in_taurus = 5, 35
    assert points(ashwini, krittika_in_taurus) == (0, 1)
    assert points(krittika_in_taurus, ashwini) == (1, 0)
