import datetime as dt
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from charts.jyotish.birth import Birth
from charts.jyotish.options import Ayanamsa, Options
from charts.jyotish.terms import Graha, Sign
from charts.language.messages import LANGUAGES, written_in
from charts.language.wording import Wording
from charts.person import Location, Person
from charts.setting import Setting
from charts.subjects import dashas, houses, mangal, matching, panchang, placements, transits
from charts.subjects.sheet import Sheet
from charts.subjects.subject import subjects

NOW = dt.datetime(2026, 12, 31, 6, tzinfo=dt.UTC)
IST = dt.timedelta(hours=5, minutes=30)
BANGALORE = Location("Bangalore", 12.97, 77.59, "Asia/Kolkata")


def born(date, time=None):
    return Person(Birth(date, time, 19.076, 72.8777, IST))


def test_today_is_her_towns_then_her_browsers_then_indias():
    night = dt.datetime(2026, 12, 30, 20, tzinfo=dt.UTC)  # 01:30 in India
    assert Setting(night).today == dt.date(2026, 12, 31)
    assert Setting(night, zone="America/Toronto").today == dt.date(2026, 12, 30)
    assert Setting(night, BANGALORE, "America/Toronto").today == dt.date(2026, 12, 31)


def test_a_value_is_known_or_one_of_several_or_lacks_something(mumbai_birth):
    timed = Sheet(Setting(NOW), Person(mumbai_birth))
    untimed = Sheet(Setting(NOW), born(dt.date(1995, 8, 15)))
    assert houses.lord(timed, 10).known is Graha.MERCURY
    assert houses.lord(untimed, 10).lacks == "time"
    assert placements.sign(untimed, Graha.MOON).options == (Sign.PISCES, Sign.ARIES)
    assert transits.from_moon(Sheet(Setting(NOW)), Graha.SATURN).lacks == "chart"
    assert panchang.period(timed, "rahu_kalam").lacks == "place"


@pytest.mark.parametrize(
    ("lang", "clause"),
    [
        ("en", "your 10th lord is Mercury"),
        ("hinglish", "aapke dasve bhav ka swami Budh hai"),
        ("hi", "आपके दसवें भाव का स्वामी बुध है"),
    ],
)
def test_a_clause_in_each_language(mumbai_birth, lang, clause):
    sheet = Sheet(Setting(NOW), Person(mumbai_birth))
    assert houses.lord.entry(sheet, 10).clauses(Wording(lang)) == [clause]


def test_the_sky_is_read_with_the_conventions_of_the_chart(mumbai_birth):
    raman = Person(mumbai_birth, Options(Ayanamsa.RAMAN))
    usual, hers = (Sheet(Setting(NOW, BANGALORE), *people) for people in ((), (raman,)))
    ends = [panchang.limb(sheet, "nakshatra").known.end for sheet in (usual, hers)]
    assert abs(ends[0] - ends[1]) > dt.timedelta(hours=1)


def test_a_tithi_between_two_sunrises_is_listed():
    sheet = Sheet(Setting(NOW, BANGALORE).on(dt.date(2010, 4, 24)))
    assert [span.value for span in panchang.limbs(sheet, "tithi").known] == [10, 11, 12]


def test_before_sunrise_the_days_list_starts_with_the_tithi_that_holds():
    before_dawn = dt.datetime(2010, 4, 24, 19, 30, tzinfo=dt.UTC)
    sheet = Sheet(Setting(before_dawn, BANGALORE))
    now = panchang.limb(sheet, "tithi").known
    assert now.value == 11
    assert panchang.limbs(sheet, "tithi").known[0] == now


def test_mangal_dosha_is_settled_if_every_hour_agrees_though_the_house_moves():
    sheet = Sheet(Setting(NOW), born(dt.date(1995, 8, 18)))
    assert len(mangal.test(sheet, Graha.MOON).options) == 2
    assert mangal.dosha(sheet, Graha.MOON).known == "absent"


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("time", [dt.time(9, 30), None])
def test_every_known_value_has_a_clause_of_its_own_language(lang, time):
    people = born(dt.date(1995, 8, 15), time), born(dt.date(1990, 1, 2), time)
    wording = Wording(lang)
    for subject in subjects().values():
        assert f"{subject.key}.title" in written_in(lang)
        sheet = Sheet(Setting(NOW, BANGALORE), *people[: max(subject.people, 1)])
        for entry in subject.entries(sheet):
            clauses = entry.clauses(wording)
            assert all(clauses), entry.key
            assert not (lang != "en" and set(clauses) & set(entry.clauses(Wording()))), entry.key
            assert clauses or not entry.value.is_known or entry.field.is_list, entry.key


@pytest.mark.long
@settings(max_examples=12)
@given(st.dates(dt.date(1940, 1, 1), dt.date(2025, 1, 1)), st.times())
def test_what_a_birth_time_gives_was_among_the_options_without_it(date, time):
    person = born(date, time.replace(second=0, microsecond=0))
    timed = Sheet(Setting(NOW), person)
    untimed = Sheet(Setting(NOW), Person(replace(person.birth, time=None)))
    for subject in subjects().values():
        for field in subject.fields if subject.people < 2 else ():
            for entry in field.entries(untimed):
                true = field(timed, *entry.args).options
                if entry.value.lacks:
                    continue
                if field.shape == "one":
                    assert true[0] in entry.value.options, entry.key
                elif field is dashas.ends:
                    assert min(entry.value.options) <= true[0] <= max(entry.value.options)


def test_a_match_with_an_unknown_time_is_a_range(mumbai_birth):
    sheet = Sheet(Setting(NOW), Person(mumbai_birth), born(dt.date(1990, 1, 2)))
    (clause,) = matching.total.entry(sheet).clauses(Wording())
    low, high = min(matching.total(sheet).options), max(matching.total(sheet).options)
    assert low < high
    assert clause == (
        f"the two charts score between {low:g} and {high:g} out of 36, depending on the birth time"
    )
