"""The astrologer's subjects on the chart page and in the command."""

import datetime as dt
import json
from dataclasses import replace
from io import StringIO

import pytest
from django.core.management import call_command
from django.urls import reverse

from charts.jyotish.certainty import varga_lagna
from charts.jyotish.chart import chart_at
from charts.jyotish.options import Bindus, Karakas, Options
from charts.jyotish.vargas import DIVISIONS, varga_sign
from charts.language.wording import Wording
from charts.tests.page_helpers import link, stop_clock, tags, text
from charts.views.desk import tabs

MUMBAI = {
    "date": "1995-08-14",
    "time": "09:30",
    "lat": 19.076,
    "lon": 72.8777,
    "utc_offset": "+05:30",
}
TIMED = ["shadbala", "chalit", "gulika", "yogini", "chara", "varshaphal", "kp", "birth_time"]


@pytest.fixture(autouse=True)
def _clock(monkeypatch):
    stop_clock(monkeypatch)


@pytest.fixture
def tab(user_client, profile):
    return lambda name, **query: user_client.get(profile.get_absolute_url(), {"tab": name, **query})


@pytest.fixture
def batch(tmp_path):
    def run(*rows, flags=()):
        file, out = tmp_path / "rows.jsonl", StringIO()
        file.write_text("\n".join(json.dumps({"input": MUMBAI} | row) for row in rows))
        call_command("chart", "--batch", str(file), *flags, stdout=out)
        return [json.loads(line) for line in out.getvalue().splitlines()]

    return run


def drawn(page):
    return [svg["aria-label"] for svg in tags(page, "svg") if svg.get("class") == "kundli"]


def test_the_command_gives_the_values_of_an_independent_calculation(batch):
    # From JPL DE421, and matched by PyJHora or jyotishganit.
    (row,) = batch({"with": [*TIMED, "arudhas"], "year": 2027})
    chart = row["chart"]
    assert [chart["arudhas"][name] for name in ("A1", "A7", "A12")] == [4, 4, 3]
    assert (chart["chalit"]["sun"], chart["gulika"]) == (12, 8)
    assert (chart["yogini"][1]["name"], chart["yogini"][1]["start"]) == ("ulka", "1997-08-08")
    assert (chart["kp"]["venus"]["star"], chart["kp"]["venus"]["sub"]) == ("mercury", "rahu")
    assert (chart["varshaphal"]["utc"][:16], chart["varshaphal"]["muntha"]) == (
        "2027-08-14T08:45",
        2,
    )
    assert chart["shadbala"]["drik"]["mars"] == pytest.approx(-25.09, abs=0.05)


def test_the_command_withholds_what_it_cannot_know(batch):
    untimed, polar, early, *bad = batch(
        {"with": TIMED, "input": MUMBAI | {"time": None}},
        {"with": TIMED, "input": MUMBAI | {"lat": 78.2}},
        {"with": TIMED, "year": 1990},
        *({"year": year} for year in ("2027", True, 9999, 2027.5)),
    )
    assert set(untimed["chart"].pop("chalit").values()) == {None}
    assert {untimed["chart"].get(key) for key in TIMED} == {None}
    assert [polar["chart"]["shadbala"], polar["chart"]["kp"]["cusps"]] == [None, None]
    assert early["chart"]["varshaphal"] is None
    assert {(row["status"], row["about"]) for row in bad} == {("invalid", "year")}


def test_the_rarer_conventions_change_their_own_values(batch):
    (usual,), (other,) = (
        batch({"with": ["karakas"]}, flags=flags)
        for flags in ((), ("--karakas=eight", "--bindus=jhora"))
    )
    assert (len(usual["chart"]["karakas"]), other["chart"]["karakas"]["pitri"]) == (7, "mars")
    ours, theirs = (row["chart"]["ashtakavarga"]["planets"] for row in (usual, other))
    assert [planet for planet in ours if ours[planet] != theirs[planet]] == ["moon", "venus"]


def test_a_profile_keeps_them_and_its_page_names_them(tab, profile):
    profile.options = Options(karakas=Karakas.EIGHT, bindus=Bindus.JHORA)
    profile.save()
    assert "eight karakas, Jagannatha Hora's ashtakavarga rows" in text(tab("jaimini"))


def test_the_first_view_leaves_the_desk_behind_its_tabs(tab, user_client):
    first = tab("no such tab")
    assert "Shadbala" not in text(first)
    strength = user_client.get(link(first, "Strength").removesuffix("#tabs"))
    assert "Planet Rupas Needs Share Moon" in text(strength, "shadbala")


@pytest.mark.parametrize(
    "odd", [{}, {"time": None}, {"lat": 78.2}, {"date": dt.date(2200, 12, 31)}]
)
def test_every_tab_opens_for_any_birth(tab, profile, user, odd):
    profile.birth = replace(profile.birth, **odd)
    profile.save()
    user.language = "en" if odd else "hi"
    user.save()
    pages = {
        name: text(tab(name, minutes=700 * ("date" in odd))) for name in tabs(Wording()) if name
    }
    lacking = {name for name, page in pages.items() if "needs the time of birth" in page}
    assert lacking == (pages.keys() - {"transits", "prashna", "family"} if "time" in odd else set())
    assert ("Placidus has no cusps inside" in pages["kp"]) == ("lat" in odd)
    assert odd or not any("Jupiter" in page or "the " in page for page in pages.values())


def test_the_chalit_says_who_changes_house(tab):
    assert "Sun moves from the 11th house to the 12th." in text(tab("bhavas"), "chalit")


def test_she_chooses_the_year_and_the_day(tab):
    assert "Varshaphal 2024" in text(tab("varshaphal"))
    assert "Muntha Gemini" in text(tab("varshaphal", year=2028))
    assert "Saturn Capricorn" not in text(tab("transits"))
    assert (
        "Capricorn" in text(tab("transits", date="2021-03-01"), "transits").split("Saturn")[-1][:24]
    )
    unborn = text(tab("transits", date="1980-03-01"), "transits")
    assert ("before the birth" in unborn, "Saturn" in unborn) == (True, False)
    assert "Choose a day or a year" in text(tab("transits", date="0001-01-01"))


def test_a_step_of_the_birth_time_shows_what_changes_and_saves_nothing(tab, profile):
    shown = text(tab("birth_time", minutes=-5), "birth_time")
    assert "9:25 am, 14 Aug 1995 a trial" in shown
    assert "Navamsa (D9), the lagna is in Pisces. Was: Aries" in shown
    profile.refresh_from_db()
    assert profile.time == dt.time(9, 30)
    assert "Step by whole minutes" in text(tab("birth_time", minutes="1e9"))


@pytest.mark.parametrize("division", DIVISIONS)
def test_a_vargas_lagna_holds_for_just_the_interval_given(mumbai_birth, division):
    def lagna(moment):
        return varga_sign(chart_at(moment, *site).lagna, division)

    site, margin = (mumbai_birth.lat, mumbai_birth.lon), dt.timedelta(seconds=1)
    span = varga_lagna(chart_at(mumbai_birth.instant, *site), division)
    assert lagna(span.start + margin) == span.value == lagna(span.end - margin)
    assert span.value not in (lagna(span.start - margin), lagna(span.end + margin))


def test_the_choice_of_vargas_is_in_the_address(tab, user_client, profile):
    labels = drawn(tab("vargas", d=[60, 9, 5]))
    assert [label.split(".")[0] for label in labels] == ["Navamsa (D9)", "Shashtiamsa (D60)"]
    beside = user_client.get(reverse("charts:profile_drawings", args=[profile.pk]), {"varga": 10})
    assert "(D10)" in drawn(user_client.get(beside["HX-Replace-Url"]))[1]


def test_a_prashna_chart_is_cast_where_she_is(tab, user):
    assert "needs the town" in text(tab("prashna"))
    user.home_place, user.home_lat, user.home_lon, user.home_zone = (
        "Pune",
        18.52,
        73.86,
        "Asia/Kolkata",
    )
    user.save()
    page = tab("prashna")
    assert "Cast for Pune, at 12:00 pm on 10 June 2025" in text(page)
    assert "1st house, Leo" in drawn(page)[0]
