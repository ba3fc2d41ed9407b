"""The almanac against published values. Each row of the data names its source.

The eclipses are not from a source that we hold: they pin what is seen from where.
"""

import datetime as dt
import json
import re
from io import StringIO
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from django.core.management import call_command

from charts.jyotish.almanac import eclipses, observances
from charts.jyotish.almanac.days import DAY, Site

DATA = Path(__file__).parent / "data"
DELHI = Site(28.6139, 77.209, ZoneInfo("Asia/Kolkata"))
TOLERANCE_MINUTES = 3


def rows(name):
    return [json.loads(line) for line in (DATA / name).read_text("utf-8").splitlines()]


def answers(command, name):
    out = StringIO()
    call_command(command, "--batch", str(DATA / name), stdout=out)
    return zip(rows(name), map(json.loads, out.getvalue().splitlines()), strict=True)


def agrees(published, ours):
    if isinstance(published, list):
        return len(published) == len(ours) and all(map(agrees, published, ours))
    if re.fullmatch(r"\d\d:\d\d", str(published)):
        first, second = (int(each[:2]) * 60 + int(each[3:]) for each in (published, ours))
        return abs(first - second) <= TOLERANCE_MINUTES
    return published == ours


def test_the_values_of_a_day():
    wrong = [
        (row["id"], key)
        for row, line in answers("panchang", "days.jsonl")
        for key, published in row["expect"].items()
        if not agrees(published, line["day"][key])
    ]
    assert wrong == []


def test_the_dates_of_festivals_and_fasts():
    def ours(row):
        site = Site(row["lat"], row["lon"], ZoneInfo(row["zone"]))
        return observances.coming(site, row["key"], dt.date.fromisoformat(row["date"]) - 5 * DAY)

    assert [r["id"] for r in rows("observances.jsonl") if str(ours(r).date) != r["date"]] == []


def test_muhurta_days_differ_from_the_published_lists_only_on_these():
    differing = {
        row["occasion"]: sorted(day[5:] for day in set(row["days"]) ^ set(line["days"]))
        for row, line in answers("muhurta", "muhurtas.jsonl")
    }
    assert differing == {
        "marriage": ["03-11", "11-06", "12-11", "12-12"],
        "griha_pravesh": ["03-17", "11-17", "12-04"],
        "vehicle": ["05-30"],
    }


@pytest.mark.parametrize(
    ("date", "body", "kind", "seen"),
    [
        ("2025-03-14", "moon", "total", None),
        ("2025-09-07", "moon", "total", ["21:57", "01:27"]),
        ("2026-03-03", "moon", "total", ["18:22", "18:47"]),  # it rises eclipsed
        ("2026-08-12", "sun", "total", None),
        ("2020-06-21", "sun", "partial", ["10:20", "13:48"]),  # annular further north
    ],
)
def test_what_delhi_sees_of_an_eclipse(date, body, kind, seen):
    [found] = eclipses.eclipses(DELHI, *[dt.date.fromisoformat(date)] * 2)
    assert (found.body, found.kind, found.seen is None) == (body, kind, seen is None)
    if seen:
        ends = (found.seen.start, found.seen.end)
        assert agrees(seen, [f"{at.astimezone(DELHI.clock):%H:%M}" for at in ends])
