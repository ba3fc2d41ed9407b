"""Over random births, zones and moments, every surface gives the value that the sheet does."""

import datetime as dt
import re
from io import StringIO
from random import Random

import pytest

from charts.jyotish.birth import Birth
from charts.jyotish.terms import Graha, Sign
from charts.language.wording import Wording
from charts.management import terminal
from charts.person import Person
from charts.setting import Setting
from charts.subjects import dashas, placements, showing
from charts.subjects.sheet import Sheet
from charts.subjects.subject import subjects
from charts.tests.page_helpers import stop_clock, text
from charts.wording import words
from chat.tests.reader_fixture import Talk, first_sentence
from chat.voices.model.facts import reports
from chat.voices.model.facts.telling import Telling

ZONES = ("Asia/Kolkata", "America/Toronto", "Pacific/Auckland", "America/Los_Angeles")
SIGN = re.compile("|".join(map(Wording().sign, Sign)))


def a_case(seed):
    chance = Random(seed)
    date = dt.date(1950, 1, 1) + dt.timedelta(days=chance.randrange(22_000))
    time = dt.time(chance.randrange(24), chance.randrange(60)) if seed % 2 else None
    lat, lon = chance.uniform(-45, 55), chance.uniform(-170, 170)
    birth = Birth(date, time, lat, lon, dt.timedelta(hours=round(lon / 15)), "Somewhere")
    now = dt.datetime(2024, 1, 1, tzinfo=dt.UTC) + dt.timedelta(days=chance.uniform(0, 3000))
    return birth, now, chance.choice(ZONES)


@pytest.mark.parametrize("seed", range(8))
def test_every_surface_agrees(seed, user, user_client, monkeypatch):
    birth, now, zone = a_case(seed)
    stop_clock(monkeypatch, now)
    user_client.force_login(user)
    user_client.cookies["zone"] = zone
    profile = user.profiles.create(name="Asha", birth=birth)
    sheet = Sheet(Setting(now, zone=zone), Person(birth))
    names = words(sheet.setting.clock)

    page = user_client.get(profile.get_absolute_url())
    printed = StringIO()
    cards = [showing.card(subjects()[key], sheet, names) for key in ("placements", "dashas")]
    terminal.print_cards(printed, [], cards)
    in_json = showing.json(subjects()["placements"], sheet)
    told = "\n".join(line.text for line in reports.chart(Telling(sheet, "en")))
    talk = Talk(subject=Person(birth), at=now, zone=zone)

    for graha in (Graha.SUN, Graha.MOON, Graha.MARS):
        value, name = placements.sign(sheet, graha), names.term(graha)
        signs = [names.sign(sign) for sign in value.options]
        surfaces = {
            "page": text(page, "placements"),
            "terminal": " ".join(printed.getvalue().split()),
            "model": told,
            "reader": first_sentence(talk.ask(f"Which sign is my {name} in?")),
        }
        for surface, shown in surfaces.items():
            row = re.search(rf"\b{name}\b[^.]{{0,30}}?(({SIGN.pattern}).*)", shown, re.S)[1]
            assert SIGN.findall(row)[: len(signs)] == signs, (surface, name)
        assert in_json["grahas"][graha]["sign"] == value.known

    if birth.time:
        end = dashas.running(sheet).sure()[0].end.astimezone(sheet.setting.clock)
        day = re.compile(rf"\b{end.day} {end:%b}\w* {end.year}")
        assert day.search(text(page, "dashas"))
        assert day.search(" ".join(printed.getvalue().split()))
        assert day.search(text(user_client.get("/today/"), "dashas"))
        assert day.search(told)
        assert day.search(talk.ask("When does my mahadasha end?"))
