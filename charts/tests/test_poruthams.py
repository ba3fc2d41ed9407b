import datetime as dt
import io
import json
from pathlib import Path

import pytest
from django.core.management import call_command

from astroagent.accounts.models import User
from charts.jyotish.moons import ToldMoon
from charts.jyotish.terms import Sign
from charts.language.moons import UnreadableMoon, moons_in, one_moon
from charts.language.wording import Wording
from charts.person import Person
from charts.setting import Setting
from charts.subjects import guru_balam, matching, newborn, papasamyam, poruthams
from charts.subjects.sheet import Sheet
from charts.tests.page_helpers import NOW, client_of, link, text

ROWS = Path(__file__).parent / "data/poruthams.jsonl"


def batch(file):
    call_command("match", "--batch", str(file), stdout=(out := io.StringIO()))
    return list(map(json.loads, out.getvalue().splitlines()))


def sheet(*typed):
    return matching.sheet_for(Setting(NOW), *map(one_moon, typed))


def test_every_reference_porutham():
    for row, line in zip(map(json.loads, ROWS.read_text().splitlines()), batch(ROWS), strict=True):
        assert {key: line["poruthams"][key] for key in row["expect"]} == row["expect"], row["id"]


def test_a_bad_star_is_refused_and_the_batch_goes_on(tmp_path):
    brides = [
        *({"nakshatra": star} for star in ("Pluto", 28, True, "Leo", None, [4])),
        *({"nakshatra": "Rohini", **more} for more in ({"pada": 5}, {"rasi": "Leo"})),
        {"rasi": "Leo", "pada": 1},
        {"rasi": "Simmam"},
    ]
    rows = ({"input": {"bride": each, "groom": {"nakshatra": 15}}} for each in brides)
    (file := tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
    *bad, good = batch(file)
    assert {(line["status"], line["about"]) for line in bad} == {("invalid", "bride")}
    assert (good["poruthams"]["rasi"], good["poruthams"]["dina"]) == (True, None)


def test_a_star_that_spans_two_signs_leaves_the_sign_tests_open():
    assert poruthams.agrees(sheet("Karthigai", "Hastham"), "rasi").is_open
    assert poruthams.agrees(sheet("Karthigai 1", "Hastham"), "rasi").known is False
    assert poruthams.agrees(sheet("Karthigai, Rishabam", "Hastham"), "rasi").known is True


def test_a_star_is_read_in_any_of_its_languages():
    assert one_moon("Uthiram 2nd padam") == one_moon("Uthram-2") == ToldMoon(12, 2)
    assert one_moon("रोहिणी तीसरा चरण") == ToldMoon(4, 3)
    assert one_moon("Chingam, Pooram") == ToldMoon(11, None, Sign.LEO)
    for typed in ("", "Rohini 5", "Rohini Leo", "Rohini Swati", "Rohini " * 40):
        with pytest.raises(UnreadableMoon):
            one_moon(typed)


def test_each_star_goes_to_its_side():
    for typed, expected in {
        "chothi boy and rohini girl": [("groom", 15), ("bride", 4)],
        "ladka rohini ladki magha": [("groom", 4), ("bride", 10)],
        "वर रोहिणी कन्या मघा": [("groom", 4), ("bride", 10)],
        "Aswathy and Chothi": [("", 1), ("", 15)],
        "both Swathi": [("", 15), ("", 15)],
        "boys are Swathi, Makam and the girl is Rohini": [
            ("bride", 4),
            ("groom", 15),
            ("groom", 10),
        ],
    }.items():
        assert [(each.side, each.moon.nakshatra) for each in moons_in(typed)] == expected, typed


def test_papasamyam_weighs_the_three_origins(mumbai_birth):
    # Virgo rises with Mars; the Moon and Saturn are in Pisces and Aquarius, and Venus in Cancer.
    both = Sheet(Setting(NOW), Person(mumbai_birth), Person(mumbai_birth))
    found = [len(papasamyam.counted(both, "bride", o).sure()) for o in ("lagna", "moon", "venus")]
    assert found == [2, 3, 3]
    assert papasamyam.points(both, "bride").known == 4.25
    assert papasamyam.balanced(both).known is True
    assert papasamyam.balanced(sheet("Rohini", "Swati")).lacks == "chart"


def test_guru_balam_follows_jupiter_in_gemini():
    present = [sign for sign in Sign if guru_balam.present(sheet(sign.name)).known]
    assert present == [Sign.TAURUS, Sign.LEO, Sign.LIBRA, Sign.SAGITTARIUS, Sign.AQUARIUS]
    (spell,) = guru_balam.spells(sheet("Gemini")).sure()
    assert spell.start.date() == dt.date(2025, 10, 18)


def test_syllables_and_gandamoola():
    def syllable(star, lang="en"):
        return Wording(lang).name(newborn.syllable(sheet(star)).one, "syllable")

    assert [*map(syllable, ("Ashwini 1", "Mula 3", "Revati 4"))] == ["Chu", "Bha", "Chi"]
    assert (syllable("Pooram 2", "hi"), syllable("Swati 4", "hi")) == ("टा", "ता")
    assert [newborn.gandamoola(sheet(s)).known for s in ("Kettai", "Rohini")] == [True, False]


@pytest.fixture
def asha(db):
    return User.objects.create(username="asha")


def test_the_page_matches_two_stars_and_keeps_her_style(asha):
    client, address = client_of(asha), "/match/?bride_star=Makam+3&groom_star=Kettai+1"
    page = text(client.get(address))
    assert "Bride: Makam 3 · Groom: Kettai 1" in page
    assert "the strength of the bond Does not agree Both stars fall in the same group" in page
    assert page.index("32 of 36") < page.index("6 of 10")
    assert client.post("/style/", {"style": "south", "next": address}).url == address
    page = text(client.get(address))
    assert page.index("6 of 10") < page.index("32 of 36")
    assert client.post("/style/", {"style": "east"}).status_code == 400
    assert client.post("/style/", {"style": "north", "next": "//example.com"}).status_code == 204
    assert "A pada is a number from 1 to 4" in text(client.get("/match/?bride_star=Rohini+7"))


def test_proposals_stand_in_one_table_and_show_nobody_elses(asha, mumbai_birth):
    hers = asha.profiles.create(name="Meera", birth=mumbai_birth)
    other = User.objects.create(username="ravi").profiles.create(name="Hidden", birth=mumbai_birth)
    client = client_of(asha)
    query = {"groom_star": "Kettai 1", "proposals": f"{hers.pk};{other.pk}", "add_star": "Makam 3"}
    page = client.get("/match/proposals/", query, follow=True)
    table = text(page, "proposals")
    assert "Meera" in table
    assert "Makam 3 Magha 32 6 Does not agree Agrees 8 7" in table
    assert "Hidden" not in page.text
    assert "Meera" not in text(client.get(link(page, "Take off the list")), "proposals")
    assert client.get("/match/proposals/", {"bride": other.pk}).status_code == 404
