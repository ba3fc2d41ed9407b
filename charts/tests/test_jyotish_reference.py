"""The engine against outside values; docs/jyotish.md says where they come from."""

import datetime as dt
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from charts.batch import birth_of
from charts.jyotish.kundli import cast
from charts.jyotish.matching import match
from charts.jyotish.options import Ayanamsa, Options
from charts.jyotish.position import Position
from charts.jyotish.terms import Graha
from charts.jyotish.transits import transits
from charts.management.commands.chart import Asked, chart_json
from charts.setting import Setting
from charts.tests.page_helpers import NOW

GRAHA_DEG, LAGNA_DEG, AYANAMSA_DEG = 0.0015, 0.005, 0.0002
DASHA = dt.timedelta(days=1)
SUNRISE = dt.timedelta(seconds=60)
TRANSIT = dt.timedelta(seconds=300)


def rows(name):
    lines = (Path(__file__).parent / "data" / f"{name}.jsonl").read_text().splitlines()
    return [json.loads(line) for line in lines]


def each(name):
    return pytest.mark.parametrize("row", rows(name), ids=lambda row: row["id"])


def on_a_fresh_thread(function, *args):
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(function, *args).result()


def chart_of(row):
    answer = chart_json(birth_of(row, "input"), Asked(Setting(NOW), Options(), ("karakas",)))
    return json.loads(json.dumps(answer["chart"]))


def assert_agrees(found, expected, path=()):
    """The reference leaves out values that lie on a boundary, so only its keys are compared."""
    key = path[-1] if path else None
    if isinstance(expected, dict):
        for name, value in expected.items():
            assert_agrees(found[name], value, (*path, name))
    elif key == "dashas":
        for period, wanted in zip(found, expected, strict=True):
            assert_agrees(period, wanted, (*path, wanted["lord"]))
    elif key == "longitude":
        tolerance = LAGNA_DEG if "lagna" in path else GRAHA_DEG
        assert Position(found).arc_to(Position(expected)) <= tolerance, path
    elif key == "ayanamsa":
        assert found == pytest.approx(expected, abs=AYANAMSA_DEG)
    elif key in ("start", "end"):
        assert abs(dt.date.fromisoformat(found) - dt.date.fromisoformat(expected)) <= DASHA, path
    elif key == "sunrise":
        ours, theirs = (dt.datetime.fromisoformat(f"2000-01-01T{t}") for t in (found, expected))
        assert abs(ours - theirs) <= SUNRISE
    else:
        assert found == expected, path


@each("charts")
def test_chart_agrees_even_on_a_thread_that_has_never_set_the_ayanamsa(row):
    assert_agrees(on_a_fresh_thread(chart_of, row), row["expect"])


def test_threads_with_different_ayanamsas_do_not_disturb_each_other():
    jobs = [(birth_of(r, "input"), Options(a)) for r in rows("charts") for a in Ayanamsa]
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(lambda job: cast(*job), jobs))
    assert together == [cast(*job) for job in jobs]


@each("matches")
def test_kootas_agree(row):
    found = match(Position(row["input"]["bride_moon"]), Position(row["input"]["groom_moon"]))
    assert_agrees({koota.key: koota.points for koota in found.kootas}, row["expect"])


@each("transits")
def test_ingresses_and_stations_agree(row):
    instant = dt.datetime.fromisoformat(row["utc"])
    window = (instant - TRANSIT, instant + TRANSIT, [Graha(row["graha"])])
    (found,) = on_a_fresh_thread(transits, *window)
    assert (found.change, found.sign) == (row["event"], row["sign"])
