import datetime as dt
from dataclasses import replace

import pytest
from django.urls import reverse

from charts.jyotish.options import Ayanamsa, DashaYear, Node, Options
from charts.models import Profile
from charts.tests.page_helpers import link, stop_clock, tags, text

USUAL = {"ayanamsa": "lahiri", "node": "mean", "dasha_year": "julian"}
TYPED = {"name": "Meera", "date": "14 Aug 1995", "time": "9:30 am", "place": "Mumbai"} | USUAL


def listed(client, **query):
    return [profile.name for profile in client.get("/profiles/", query).context["page"]]


def filled_in(response):
    inputs = tags(response, "input")
    boxes = {each["name"]: "on" for each in inputs if "checked" in each}
    return {each["name"]: each["value"] for each in inputs if "value" in each} | boxes | USUAL


def test_an_empty_list_says_how_to_begin(user_client):
    assert "Nothing is saved yet" in text(user_client.get("/profiles/"))


def test_the_list_has_herself_first_then_names_whatever_their_case(user, user_client, mumbai_birth):
    for name in ("bela", "Chitra", "Zoya", "Anil"):
        user.profiles.create(name=name, birth=mumbai_birth, is_self=name == "Zoya")
    assert listed(user_client) == ["Zoya", "Anil", "bela", "Chitra"]


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("  RAO  ", ["Émilie Rao", "सुनीता (Rao)"]),
        ("rao, émilie", ["Émilie Rao"]),
        ("e\u0301milie", ["Émilie Rao"]),
        ("सुनीता", ["सुनीता (Rao)"]),
        ("(rao", ["सुनीता (Rao)"]),
        ("pune", ["सुनीता (Rao)"]),
        ("1961", ["सुनीता (Rao)"]),
        ("tuesdays", ["Émilie Rao"]),
        (".*", []),
        ("%\0", []),
    ],
)
def test_search_reads_names_places_years_and_notes(user, user_client, mumbai_birth, query, found):
    older = replace(mumbai_birth, date=dt.date(1961, 1, 5), place="Pune")
    user.profiles.create(name="Émilie Rao", birth=mumbai_birth, notes="Comes on Tuesdays")
    user.profiles.create(name="सुनीता (Rao)", birth=older)
    assert listed(user_client, q=query) == found


def test_paging_keeps_the_search_and_reaches_everyone_once(user, user_client, profile):
    names = [f"Client {number:02}" for number in range(60)]
    Profile.objects.bulk_create(Profile(owner=user, name=n, birth=profile.birth) for n in names)
    response = user_client.get("/profiles/?q=client")
    seen = list(response.context["page"])
    for _ in range(2):
        response = user_client.get(link(response, "Next"))
        seen += response.context["page"]
    assert [each.name for each in seen] == names
    assert "51–60 of 60" in text(response)
    assert listed(user_client, page="nonsense")[0] == "Asha"


def test_a_new_profile_keeps_its_birth_conventions_and_notes(user, user_client):
    chosen = {"ayanamsa": "raman", "node": "true", "dasha_year": "savana", "notes": "a\r\nb"}
    response = user_client.post("/profiles/new/", TYPED | chosen | {"name": " Meera   Rao "})
    saved = user.profiles.get()
    assert response.url == saved.get_absolute_url()
    assert (saved.name, saved.notes, saved.time) == ("Meera Rao", "a\nb", dt.time(9, 30))
    assert saved.options == Options(Ayanamsa.RAMAN, Node.TRUE, DashaYear.SAVANA)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"date": "31 Feb 1995"}, "isn't a date on the calendar"),
        ({"time": "9:30"}, "9:30 pm"),
        ({"ayanamsa": "tropical"}, "Select a valid choice"),
        ({"name": "n" * 101}, "at most 100 characters"),
    ],
)
def test_a_doubt_saves_nothing_and_keeps_what_was_typed(user, user_client, change, said):
    response = user_client.post("/profiles/new/", TYPED | {"notes": "keep me"} | change)
    assert said in text(response)
    assert "keep me" in text(response)
    assert not user.profiles.exists()


def test_a_baby_born_after_midnight_in_india_is_not_in_the_future(monkeypatch, user, user_client):
    stop_clock(monkeypatch, dt.datetime(2025, 6, 9, 20, tzinfo=dt.UTC))
    user_client.post("/profiles/new/", TYPED | {"date": "10 June 2025", "time": "12:40 am"})
    assert user.profiles.get().date == dt.date(2025, 6, 10)


def test_only_one_profile_is_her_own(user, user_client):
    for name in ("First", "Second"):
        user_client.post("/profiles/new/", TYPED | {"name": name, "is_self": "on"})
    assert dict(user.profiles.values_list("name", "is_self")) == {"First": False, "Second": True}


@pytest.mark.parametrize(
    "odd", [{}, {"time": None}, {"zone": "", "place": "", "utc_offset": dt.timedelta(hours=4.85)}]
)
def test_saving_an_untouched_form_leaves_the_birth_alone(user, user_client, mumbai_birth, odd):
    birth = replace(mumbai_birth, **odd)
    profile = user.profiles.create(name="Asha", birth=birth, is_self=True)
    url = reverse("charts:profile_edit", args=[profile.pk])
    assert user_client.post(url, filled_in(user_client.get(url))).status_code == 302
    profile.refresh_from_db()
    assert (profile.birth, profile.is_self) == (birth, True)


def test_a_stale_edit_form_saves_only_what_she_changed_in_it(user_client, profile):
    edit = reverse("charts:profile_edit", args=[profile.pk])
    stale = filled_in(user_client.get(edit))
    newer = {"name": "Asha Rao", "notes": "Since", "ayanamsa": "raman", "is_self": "on"}
    user_client.post(edit, stale | newer)
    user_client.post(edit, stale | {"time": "9:35 am"})
    saved = Profile.objects.get()
    assert (saved.name, saved.notes, saved.ayanamsa) == ("Asha Rao", "Since", "raman")
    assert (saved.is_self, saved.time) == (True, dt.time(9, 35))


@pytest.mark.parametrize(
    ("route", "field", "first", "second"),
    [
        ("profile_notes", "notes", "Tuesdays", "Fridays"),
        ("profile_edit", "notes", "Tuesdays", "Fridays"),
        ("profile_edit", "time", "9:35 am", "9:40 am"),
    ],
)
def test_two_tabs_writing_is_shown_before_either_is_lost(
    user_client, profile, route, field, first, second
):
    url = reverse(f"charts:{route}", args=[profile.pk])
    stale = filled_in(user_client.get(url))
    user_client.post(url, stale | {field: first})
    before = Profile.objects.values(field).get()
    asked = user_client.post(url, stale | {field: second})
    assert (first in text(asked), second in asked.text) == (True, True)
    assert Profile.objects.values(field).get() == before
    user_client.post(url, filled_in(asked) | {field: second})
    assert Profile.objects.values(field).get() != before


def test_a_double_tap_on_save_makes_one_profile(user, user_client):
    first, second = (user_client.post("/profiles/new/", TYPED | {"is_self": "on"}) for _ in "12")
    assert (first.url, user.profiles.get().is_self) == (second.url, True)
    user_client.post("/profiles/new/", TYPED | {"notes": "Her twin"})
    assert user.profiles.count() == 2


def test_an_edit_shows_on_the_chart_at_once(user_client, profile):
    url = reverse("charts:profile_edit", args=[profile.pk])
    assert "rising sign Virgo" in text(user_client.get(profile.get_absolute_url()))
    later = filled_in(user_client.get(url)) | {"time": "11:30 am"}
    assert "rising sign Libra" in text(user_client.post(url, later, follow=True))


def test_renaming_needs_a_name(user_client, profile):
    url = reverse("charts:profile_rename", args=[profile.pk])
    assert "required" in text(user_client.post(url, {"name": "  "}))
    assert "Asha Rao" in text(user_client.post(url, {"name": "Asha  Rao"}, follow=True))


def test_notes_are_measured_as_the_browser_measures_them(user_client, profile):
    url = reverse("charts:profile_notes", args=[profile.pk])
    assert user_client.post(url, {"notes": "a\r\n" * 5000}).status_code == 302
    assert "at most 10000 characters" in text(user_client.post(url, {"notes": "a" * 10_001}))


def test_a_profile_added_from_a_picker_comes_back_picked(user, user_client, profile):
    add = link(user_client.get(f"/match/?bride={profile.pk}"), "Add a profile")
    response = user_client.post(add, TYPED)
    groom = user.profiles.get(name="Meera")
    assert response.url == f"/match/?bride={profile.pk}&groom={groom.pk}"


@pytest.mark.parametrize("back", ["https://example.com/", "//example.com", "/\\example.com", "x"])
def test_saving_never_leads_off_the_site(user, user_client, back):
    query = {"next": back, "slot": "bride"}
    response = user_client.post("/profiles/new/", TYPED, query_params=query)
    assert response.url == user.profiles.get().get_absolute_url()


def share(client, profile, username):
    url = reverse("charts:profile_share", args=[profile.pk])
    return text(client.post(url, {"username": username}, follow=True))


def test_sharing_finds_the_account_however_a_phone_typed_it(user_client, profile, outsider):
    for _ in range(2):
        assert "outsider can now read" in share(user_client, profile, "Outsider ")
    assert list(profile.shared_with.all()) == [outsider]


@pytest.mark.parametrize(("name", "said"), [("nobody", "No account"), ("asha", "your own account")])
def test_sharing_names_what_is_wrong(user_client, profile, name, said):
    assert said in share(user_client, profile, name)
    assert not profile.shared_with.exists()


def test_guessing_at_usernames_is_limited(settings, user_client, profile, outsider):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"share": (2, 10**9)}
    for guess in ("one", "two"):
        share(user_client, profile, guess)
    assert "a lot of sharing" in share(user_client, profile, "outsider")
    assert not profile.shared_with.exists()
