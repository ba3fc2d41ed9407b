import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from charts import batch as batches

BIRTH = {"date": "1995-08-14", "time": "09:30", "lat": 19.08, "lon": 72.88, "utc_offset": "+05:30"}
TYPED = "14 Aug 1995, 9:30am, Mumbai"


def run(*arguments):
    out = StringIO()
    call_command(*arguments, stdout=out)
    return out.getvalue()


def lines(*arguments):
    return [json.loads(line) for line in run(*arguments).splitlines()]


@pytest.fixture
def batch(tmp_path):
    def answer(command, *rows):
        path = tmp_path / "rows.jsonl"
        written = (row if isinstance(row, bytes) else json.dumps(row).encode() for row in rows)
        path.write_bytes(b"\xef\xbb\xbf" + b"\r\n".join(written))
        return lines(command, "--batch", str(path))

    return answer


def test_a_chart_for_people_names_its_conventions_and_placements():
    shown = run("chart", TYPED)
    for words in (
        "Lahiri ayanamsa",
        "UTC+05:30",
        "Virgo 10°56′",
        "Uttara Bhadrapada 3",
        "Aries (8)",
    ):
        assert words in shown


def test_a_chart_as_json_follows_the_chosen_ayanamsa():
    (usual,), (raman,) = (lines("chart", TYPED, "--json", *f) for f in ([], ["--ayanamsa=raman"]))
    assert (usual["birth"]["time"], usual["birth"]["utc_offset"]) == ("09:30:00", "+05:30")
    assert [each["chart"]["grahas"]["saturn"]["sign"] for each in (usual, raman)] == [11, 12]


def test_with_no_time_nothing_that_depends_on_one_is_given():
    text = "15 Aug 1995, Mumbai, time unknown"
    chart = lines("chart", text, "--json")[0]["chart"]
    assert {chart[key] for key in ("lagna", "vargas", "dashas", "ashtakavarga")} == {None}
    assert (chart["grahas"]["moon"]["sign"], chart["grahas"]["sun"]["sign"]) == (None, 4)
    assert [span["value"] for span in chart["certainty"]["moon_signs"]] == [12, 1]
    assert "Pisces or Aries" in run("chart", text)


def test_a_bad_row_is_named_and_the_batch_goes_on(batch, monkeypatch):
    monkeypatch.setattr(batches, "MAX_LINE_BYTES", 5000)
    answers = batch(
        "chart",
        b"not json",
        b"[]",
        b"x" * 20_000,
        {"id": 4},
        {"id": 5, "text": "x" * 4001},
        {"id": 6, "input": BIRTH | {"date": "1995-02-30"}},
        {"id": 7, "input": BIRTH | {"lat": float("nan")}},
        {"id": 8, "input": BIRTH | {"utc_offset": None}},
        b"",
        {"id": 9, "text": "14 Aug 1995 9:30 Pune"},
        {"id": 10, "input": BIRTH, "unknown key": 1},
    )
    assert [(row["id"], row.get("about")) for row in answers] == [
        *[(None, "row")] * 3,
        *[(4, "row"), (5, "text"), (6, "date"), (7, "place"), (8, "time"), (9, "time"), (10, None)],
    ]
    assert answers[-2]["choices"] == ["9:30 am", "9:30 pm"]
    assert answers[-1]["chart"]["lagna"]["sign"] == 6


def test_match_scores_two_moons_or_two_births(batch):
    moons, births, untimed, bad = batch(
        "match",
        {"input": {"bride_moon": 3.47, "groom_moon": 12.12}},
        {"input": {"bride": BIRTH, "groom": BIRTH}},
        {"input": {"bride": BIRTH | {"time": None}, "groom": BIRTH}},
        {"input": {"bride_moon": 3, "groom_moon": 400}},
    )
    assert (moons["total"], moons["kootas"]["nadi"], births["total"]) == (28, 0, 28)
    assert (untimed["total"], untimed["kootas"]["nadi"]) == (None, None)
    assert untimed["total_range"][0] <= 28 < untimed["total_range"][1]
    assert (bad["status"], bad["about"]) == ("invalid", "groom_moon")


def test_a_match_for_people_shows_a_range_for_an_unknown_time():
    assert "15–16" in run("match", "15 Aug 1995 Mumbai, time unknown", "3 Mar 1992 4pm Pune")


def test_transits_include_both_dates_and_leave_out_the_moon():
    found = lines("transits", "--from", "2020-01-13", "--to", "14 Jan 2020", "--json")
    assert [(each["graha"], each["event"], each["sign"], each["utc"][:13]) for each in found] == [
        ("mercury", "ingress", 10, "2020-01-13T06"),
        ("sun", "ingress", 10, "2020-01-14T20"),
    ]
    assert "Mercury turns retrograde in Aquarius" in run("transits", "--from", "2020-01-01")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["chart"], "Give a birth"),
        (["chart", "30 Feb 1990 9am Pune"], "30 Feb 1990"),
        (["chart", "14 Aug 1995 9:30 Pune"], "9:30 am | 9:30 pm"),
        (["chart", "x" * 4001], "limit is 4,000"),
        (["chart", "--batch", "absent.jsonl"], "Cannot read"),
        (["match", TYPED], "the groom's"),
        (["match", TYPED, "3 Mar 1992 4pm"], "Groom: Which town"),
        (["transits", "--from", "2020-02-30"], "not a date"),
        (["transits", "--from", "1700-01-01"], "1800 to 2200"),
        (["transits", "--from", "2021-01-01", "--to", "2020-01-01"], "before"),
    ],
)
def test_a_refusal_is_one_line_that_names_the_cause(arguments, cause):
    with pytest.raises(CommandError) as refusal:
        run(*arguments)
    assert cause in str(refusal.value)
    assert "\n" not in str(refusal.value)
