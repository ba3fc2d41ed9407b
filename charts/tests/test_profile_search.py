import datetime as dt
from dataclasses import replace

import pytest

from astroagent.accounts.models import User
from charts.jyotish.options import Ayanamsa, DashaYear, Options
from charts.jyotish.terms import Graha, Sign
from charts.models import Profile
from charts.setting import Setting
from charts.subjects import dashas, mangal, placements, saturn, yogas
from charts.subjects.sheet import Sheet
from charts.tests.page_helpers import NOW, client_of, stop_clock, text


@pytest.fixture
def asha(db, monkeypatch):
    stop_clock(monkeypatch)
    return User.objects.create(username="asha")


def found(user, query):
    page = client_of(user).get("/profiles/", {"q": query}).context["page"]
    return {each.name for each in page.paginator.object_list}


def test_a_feature_finds_those_whose_own_sheet_says_so(asha, mumbai_birth):
    def client(number):
        date = dt.date(1950, 1, 1) + dt.timedelta(days=439 * number)
        birth = replace(mumbai_birth, date=date, time=dt.time(number % 24) if number % 10 else None)
        options = Options([*Ayanamsa][number % 4], dasha_year=[*DashaYear][number % 3])
        return Profile(owner=asha, name=str(number), birth=birth, options=options)

    profiles = Profile.objects.bulk_create(map(client, range(60)))
    sheets = {each.name: Sheet(Setting(NOW), each.person) for each in profiles}
    april, july = (dt.datetime(2025, m, 1, tzinfo=Setting(NOW).clock) for m in (4, 7))

    def is_manglik(sheet):
        return mangal.dosha(sheet, "lagna").known in ("present", "cancelled")

    def changes(sheet):
        return any(april <= each.start < july for each in dashas.periods(sheet, 2).sure())

    for query, holds in {
        "Rohini": lambda s: placements.nakshatra(s, Graha.MOON).known == 4,
        "सिंह लग्न": lambda s: placements.sign(s, "lagna").known is Sign.LEO,
        "manglik": is_manglik,
        "non-manglik": lambda s: mangal.dosha(s, "lagna").known == "absent",
        "in Sade Sati": lambda s: all(
            (p or "").startswith("sade") for p in saturn.phase(s).options
        ),
        "Mars in the 7th house": lambda s: placements.house(s, Graha.MARS).known == 7,
        "exalted Jupiter": lambda s: placements.dignity(s, Graha.JUPITER).known == "exalted",
        "gajakesari yoga": lambda s: any(y.key == "gajakesari" for y in yogas.found(s).sure()),
        "manglik, Venus dasha": lambda s: is_manglik(s) and dashas.lord(s, 1).known is Graha.VENUS,
        "dasha changes this quarter": changes,
    }.items():
        expected = {name for name, sheet in sheets.items() if holds(sheet)}
        assert expected, query
        assert found(asha, query) == expected, query


def test_words_ignore_accents_and_a_star_is_also_a_name(asha, mumbai_birth):
    asha.profiles.create(name="Émilie", birth=replace(mumbai_birth, place="Sao Paulo"))
    asha.profiles.create(name="Rohini", birth=mumbai_birth)
    asha.profiles.create(name="Mangal Singh", birth=mumbai_birth)
    assert found(asha, "mangal singh") == {"Mangal Singh"}
    assert found(asha, "emilie são") == {"Émilie"}
    assert found(asha, "rohini") == {"Rohini"}
    assert found(asha, "Pisces emilie") == {"Émilie"}
    assert found(asha, "%") == found(asha, "Mars in the 40th") == set()
    assert "Moon: Pisces" in text(client_of(asha).get("/profiles/", {"q": "Meenam"}))


def test_an_edit_is_found_at_once(asha, mumbai_birth):
    profile, client = asha.profiles.create(name="Old", birth=mumbai_birth), client_of(asha)
    client.post(f"/profiles/{profile.pk}/rename/", {"name": "New"})
    assert (found(asha, "old"), found(asha, "new Pisces")) == (set(), {"New"})
    profile.refresh_from_db()
    profile.birth = replace(mumbai_birth, date=mumbai_birth.date + dt.timedelta(days=3))
    profile.save()
    assert (found(asha, "Pisces"), found(asha, "Aries")) == (set(), {"New"})


def test_a_report_has_the_sections_that_she_chose(asha, mumbai_birth):
    profile = asha.profiles.create(name="Meera", birth=mumbai_birth, notes="Owes a fee")
    client, address = client_of(asha), f"/profiles/{profile.pk}/report/"
    usual = client.get(address).text
    assert ('id="yogas"' in usual, 'id="shadbala"' in usual, "Owes" in usual) == (
        True,
        False,
        False,
    )
    chosen = client.get(address, {"section": ["shadbala", "nonsense"]}).text
    assert ('id="yogas"' in chosen, 'id="shadbala"' in chosen) == (False, True)
    assert client_of(User.objects.create(username="ravi")).get(address).status_code == 404
