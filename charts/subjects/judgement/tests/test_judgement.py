import datetime as dt
import random
from collections import Counter
from itertools import pairwise

import pytest

from charts.jyotish.birth import Birth
from charts.jyotish.terms import Graha
from charts.language.messages import LANGUAGES
from charts.language.wording import Wording
from charts.person import Person
from charts.setting import Setting
from charts.subjects import judgement
from charts.subjects.judgement.areas import ALL_AREAS, AREAS, Lean
from charts.subjects.judgement.options import OPTIONS
from charts.subjects.judgement.telling import Teller
from charts.subjects.sheet import Sheet
from guardrails.claims.checker import ClaimChecker
from guardrails.verdict import Facts

NOW = dt.datetime(2026, 12, 31, 6, tzinfo=dt.UTC)
YEAR = dt.date(2027, 1, 1), dt.date(2027, 12, 31)
IST = dt.timedelta(hours=5.5)
# Virgo rises with Mars in it. Ketu's years end in February 2027, in Mercury's antardasha.
ASHA = Person(Birth(dt.date(1995, 8, 14), dt.time(9, 30), 19.076, 72.8777, IST))


def someone(chance, timed):
    date = dt.date(1950, 1, 1) + dt.timedelta(days=chance.randrange(21_000))
    time = dt.time(chance.randrange(24), chance.randrange(60)) if timed else None
    return Person(Birth(date, time, chance.uniform(8, 35), chance.uniform(68, 92), IST))


def test_the_period_of_the_tenth_lord_speaks_for_work():
    sheet = Sheet(Setting(NOW), ASHA)
    first, *_ = judgement.reasons(sheet, "career", YEAR[0], dt.date(2027, 1, 31)).one
    assert (first.kind, first.graha, first.house, first.level) == ("rules", Graha.MERCURY, 10, 2)
    assert Teller(sheet, Wording(), "career").fact(first) == (
        "your Ketu-Mercury antardasha runs until February 2027, and Mercury rules your 10th house"
    )


def test_the_twelfth_house_strains_work_and_helps_going_abroad():
    sheet = Sheet(Setting(NOW), ASHA)
    work = {each.kind: each for each in judgement.promise(sheet, "career").one}
    assert (work["lord_house"].house, work["lord_house"].weight < 0) == (12, True)
    abroad, _ = judgement.leanings(sheet, ("homeland", "abroad")).one
    assert abroad.option == "abroad"


@pytest.mark.parametrize("timed", [True, False])
def test_no_lean_is_given_to_most_charts(timed):
    chance, leans = random.Random(1), {area: Counter() for area in AREAS}
    for _ in range(charts := 60):
        sheet = Sheet(Setting(NOW), someone(chance, timed))
        day = YEAR[0] + dt.timedelta(days=chance.randrange(4000))
        for area in AREAS:
            leans[area][
                judgement.season(sheet, area, day, day + dt.timedelta(days=180)).one.lean
            ] += 1
    for area, counts in leans.items():
        assert set(counts) == set(Lean), area
        assert max(counts.values()) <= 0.65 * charts, area


def test_windows_are_supportive_in_order_and_never_in_childhood():
    child = Person(Birth(dt.date(2020, 5, 5), dt.time(5), 19.076, 72.8777, IST))
    windows = judgement.windows(Sheet(Setting(NOW), child), "love").one
    assert windows[0].start.year >= 2041
    assert {window.lean for window in windows} == {Lean.SUPPORTIVE}
    assert all(a.end < b.start for a, b in pairwise(windows))


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_gate_passes_a_window_and_holds_it_a_year_out(lang):
    sheet, wording = Sheet(Setting(NOW), ASHA), Wording(lang)
    entry = judgement.windows.entry(sheet, "career")
    true = wording.sentence(entry.clauses(wording)[0])
    year = entry.value.one[0].end.year
    assert not ClaimChecker(Facts(sheet.setting, ASHA)).check(true).findings
    false = true.replace(str(year), str(year + 20))
    assert ClaimChecker(Facts(sheet.setting, ASHA)).check(false).findings


@pytest.mark.parametrize("seed", range(6))
def test_the_gate_passes_every_reason(seed):
    chance = random.Random(seed)
    sheet = Sheet(Setting(NOW), someone(chance, timed=seed % 2 == 0))
    wording = Wording(LANGUAGES[seed % 3], sheet.setting.clock)
    for area in chance.sample(list(ALL_AREAS), 3):
        (leaning,) = judgement.leanings(sheet, (chance.choice(OPTIONS),)).one
        teller = Teller(sheet, wording, area)
        found = (*judgement.promise(sheet, area).one, *judgement.reasons(sheet, area, *YEAR).one)
        for clause in (*map(teller.told, found), *map(teller.fact, leaning.reasons)):
            checker = ClaimChecker(Facts(sheet.setting, *sheet.people))
            assert not checker.check(wording.sentence(clause)).findings, clause
