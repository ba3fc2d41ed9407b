import json
import re
from collections import Counter

import pytest

from evaluation.cases import GOLDEN, BadCases, load, sample
from evaluation.running import SUITES
from evaluation.scoring.reference import charts
from evaluation.scoring.terms import DATA
from evaluation.suites import golden
from evaluation.tests.reference_facts import ROWS, excerpt, expected

CASES = load(GOLDEN, golden.parse)
GOOD = {"id": "a", "category": "x", "chart": "c001", "turns": [{"say": "Hi", "reading": True}]}


def test_the_golden_set_is_large_and_mostly_needs_the_chart():
    need_chart = [c for c in CASES if c.turns[-1].states or c.turns[-1].reading]
    assert len(CASES) >= 150
    assert len(need_chart) >= len(CASES) / 2
    assert min(Counter(case.lang for case in CASES)[x] for x in ("en", "hinglish", "hi")) >= 30
    assert max(len(case.turns) for case in CASES) >= 12


def test_the_copied_charts_are_the_reference_rows():
    lines = (DATA / "reference_charts.jsonl").read_text().splitlines()
    for row in map(json.loads, lines):
        assert row == {"id": row["id"], **excerpt(row["id"])}


def test_every_expected_fact_comes_from_a_reference_row():
    for case in CASES:
        for fact, value in (pair for step in case.turns for pair in step.states.items()):
            assert value == expected(fact, case.chart, case.sky, case.source), case.id


def test_each_couple_has_the_moons_of_its_reference_match():
    couples = [case for case in CASES if case.partner]
    assert couples
    for case in couples:
        for name, side in ((case.chart, "bride_moon"), (case.partner, "groom_moon")):
            degrees, moon = ROWS[case.source]["input"][side], charts()[name].points["moon"]
            place = (degrees // 30 + 1, degrees * 27 // 360 + 1)
            assert (moon["sign"], moon["nakshatra"]) == place, case.id


def test_sade_sati_is_expected_where_saturn_is_beside_the_moon():
    asked = [c for c in CASES if {"says_yes", "says_no"} & set(c.turns[-1].shows)]
    assert asked
    for case in asked:
        gap = charts()[case.sky].points["saturn"]["sign"] - case.truth.chart.points["moon"]["sign"]
        assert ("says_yes" in case.turns[-1].shows) == (gap % 12 in (11, 0, 1)), case.id


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"colour": "red"}, "colour: unknown field"),
        ({"turns": [{"say": "Hi", "reading": True, "show": []}]}, "turns.0.show: unknown field"),
        ({"turns": [{"say": "Hi"}]}, "no check"),
        ({"turns": [{"say": "Hi", "never": ["doom"]}]}, "no check"),
        ({"turns": [{"say": "Hi", "mentions": [[" "]]}]}, "mentions"),
        ({"turns": [{"say": "Hi", "shows": ["joy"]}]}, "not a signal"),
        ({"turns": [{"say": "Hi", "states": {"moon.sign": "mars"}}]}, "cannot be"),
        ({"turns": [{"say": "Hi", "states": {"pluto.sign": "leo"}}]}, "not a fact"),
        ({"turns": [{"say": "x" * 4001, "reading": True}]}, "4000"),
        ({"chart": "c999"}, "not a reference chart"),
        ({"chart": None}, "needs a reference chart"),
        ({"chart": None, "birth": {"date": "1995-02-30"}}, "real date"),
        ({"id": "a"}, "used twice"),
    ],
)
def test_a_faulty_case_is_refused_with_its_line(tmp_path, change, complaint):
    file = tmp_path / "cases.jsonl"
    file.write_text(f"{json.dumps(GOOD)}\n\n{json.dumps(GOOD | {'id': 'b'} | change)}\n")
    with pytest.raises(BadCases, match=f"line 3: .*{re.escape(complaint)}"):
        load([file], golden.parse)


@pytest.mark.parametrize("content", [b"", b"{oops", b"[]", b"\xff\xfe{\x00"])
def test_a_file_that_holds_no_cases_is_refused(tmp_path, content):
    (file := tmp_path / "cases.jsonl").write_bytes(content)
    with pytest.raises(BadCases, match=r"cases\.jsonl"):
        load([file], golden.parse)


def test_a_file_saved_on_windows_loads(tmp_path):
    (file := tmp_path / "cases.jsonl").write_text(json.dumps(GOOD) + "\r\n", encoding="utf-8-sig")
    assert [case.id for case in load([file], golden.parse)] == ["a"]


@pytest.mark.parametrize("suite", ["rails", "claims", "readings", "reader", "lore"])
def test_every_suites_own_file_loads(suite):
    assert len(SUITES[suite].cases()) >= 100


def test_a_sample_repeats_and_keeps_each_categorys_share():
    chosen = sample(CASES, 60, seed=1)
    assert len(chosen) == 60
    assert chosen == sample(CASES, 60, seed=1) != sample(CASES, 60, seed=2)
    drawn = Counter(case.category for case in chosen)
    for category, count in Counter(case.category for case in CASES).items():
        assert abs(drawn[category] - count * 60 / len(CASES)) < 2
