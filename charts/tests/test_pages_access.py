"""Every route as its owner, an account it is shared with, another account, and a stranger."""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from charts import urls
from charts.models import Profile
from charts.tests.page_helpers import client_of, stop_clock, tags, text

SECRET = "worried about her brother"
MARKUP = '"><script>x</script><img src=x>&{{ 7 }}%(a)s'

# The method, the route, and the status for the owner and for a reader.
ROUTES = [
    ("get", "profile", 200, 200),
    ("get", "profile_drawings", 200, 200),
    ("get", "profile_report", 200, 200),
    ("get", "profile_edit", 200, 404),
    ("post", "profile_edit", 302, 404),
    ("get", "profile_rename", 200, 404),
    ("post", "profile_rename", 302, 404),
    ("get", "profile_notes", 200, 404),
    ("post", "profile_notes", 302, 404),
    ("get", "profile_delete", 200, 404),
    ("post", "profile_delete", 302, 404),
    ("get", "profile_share", 200, 404),
    ("post", "profile_share", 302, 404),
    ("post", "profile_take_back", 302, 404),
    ("post", "profile_leave", 404, 302),
]
CHANGES = {
    "name": "Changed",
    "date": "1 Jan 1990",
    "time": "10 am",
    "place": "Pune",
    "notes": "changed",
    "ayanamsa": "kp",
    "node": "true",
    "dasha_year": "savana",
    "username": "outsider",
}


@pytest.fixture(autouse=True)
def _clock(monkeypatch):
    stop_clock(monkeypatch)


@pytest.fixture
def reader(django_user_model, profile, outsider):
    reader = django_user_model.objects.create_user("ravi")
    profile.shared_with.add(reader)
    profile.notes = SECRET
    profile.save()
    return reader


def address(route, profile, reader):
    args = [profile.pk, reader.pk] if route == "profile_take_back" else [profile.pk]
    return reverse(f"charts:{route}", args=args)


def stored():
    return list(Profile.objects.values()), list(Profile.shared_with.through.objects.values())


def pages_showing(profile, other):
    return [
        profile.get_absolute_url(),
        f"/match/?bride={profile.pk}",
        f"/match/?bride={profile.pk}&groom={other.pk}",
        f"/match/?bride={other.pk}&groom={profile.pk}",
        f"/today/?profile={profile.pk}",
    ]


LISTS = ["/profiles/", "/match/", "/today/?choose=1"]


def test_the_table_covers_every_route_of_a_profile():
    assert {route for _, route, *_ in ROUTES} == {path.name for path in urls.of_profile}


@pytest.mark.parametrize(("method", "route", "as_owner", "as_reader"), ROUTES)
def test_each_route_admits_only_those_it_should(
    user, profile, reader, outsider, method, route, as_owner, as_reader
):
    url, before = address(route, profile, reader), stored()

    def visit(client):
        return getattr(client, method)(url, CHANGES if method == "post" else {})

    assert visit(Client()).url.startswith(reverse("login"))
    assert visit(client_of(outsider)).status_code == 404
    refused, admitted = (user, reader) if as_owner == 404 else (reader, user)
    assert visit(client_of(refused)).status_code == max(as_owner, as_reader)
    assert stored() == before
    assert visit(client_of(admitted)).status_code == min(as_owner, as_reader)
    assert (stored() != before) == (method == "post")


@pytest.mark.parametrize("url", ["/profiles/", "/match/", "/profiles/new/", "/muhurta/"])
def test_a_stranger_is_sent_to_log_in(client, url):
    assert client.get(url).url.startswith(reverse("login"))


def test_a_change_needs_a_post_with_its_token(user, profile, reader):
    strict, before = Client(enforce_csrf_checks=True), stored()
    strict.force_login(user)
    for route in (route for method, route, *_ in ROUTES if method == "post"):
        assert strict.post(address(route, profile, reader), CHANGES).status_code == 403
        strict.get(address(route, profile, reader), CHANGES)
    assert stored() == before


def test_a_reader_sees_every_page_without_the_notes_until_it_is_taken_back(
    user_client, profile, reader, mumbai_birth
):
    hers, client = reader.profiles.create(name="Ravi", birth=mumbai_birth), client_of(reader)
    for url in pages_showing(profile, hers) + LISTS:
        response = client.get(url)
        assert "Asha" in text(response)
        assert SECRET not in response.text
    assert SECRET in text(user_client.get(profile.get_absolute_url()))

    user_client.post(address("profile_take_back", profile, reader))
    assert {client.get(url).status_code for url in pages_showing(profile, hers)} == {404}
    assert not any("Asha" in text(client.get(url)) for url in LISTS)


def test_searching_does_not_give_away_the_notes_of_a_shared_profile(user_client, reader):
    assert "Asha" in text(user_client.get("/profiles/?q=brother"))
    assert "Asha" not in text(client_of(reader).get("/profiles/?q=brother"))


@pytest.mark.parametrize("value", ["x", "-1", "1.5", "9" * 30, "9" * 5000, "²", "%00"])
def test_a_mangled_number_in_an_address_is_not_found(user_client, value):
    for url in (f"/match/?bride={value}", f"/today/?profile={value}"):
        assert user_client.get(url).status_code == 404


def test_names_places_notes_and_searches_stay_text(user, user_client, profile, reader):
    profile.name = profile.place = profile.notes = MARKUP
    profile.save()
    user.home_place, user.home_lat, user.home_lon, user.home_zone = MARKUP, 19, 73, "Asia/Kolkata"
    user.save()
    other = user.profiles.create(name=MARKUP, birth=profile.birth)
    forms = [address(r, profile, reader) for method, r, *_ in ROUTES if method == "get"]
    responses = [user_client.get(url) for url in [*pages_showing(profile, other), *forms, *LISTS]]
    responses.append(user_client.get("/match/", {"q": f"{MARKUP} none", MARKUP: MARKUP}))
    responses.append(user_client.post(address("profile_delete", profile, reader), follow=True))
    for response in responses:
        assert all("src" in script for script in tags(response, "script"))
        assert all(image["src"] != "x" for image in tags(response, "img"))
        assert "<html" not in response.text or "&lt;script&gt;x" in response.text


def test_query_counts_do_not_grow_with_profiles_or_readers(
    django_user_model, user, user_client, profile, reader, mumbai_birth
):
    other = user.profiles.create(name="Rohan", birth=mumbai_birth)
    pages = [*pages_showing(profile, other), *LISTS, "/profiles/?q=a", "/today/"]
    pages.append(address("profile_share", profile, reader))

    def count(url):
        with CaptureQueriesContext(connection) as queries:
            assert user_client.get(url).status_code == 200
        return len(queries)

    before = list(map(count, pages))
    Profile.objects.bulk_create(
        Profile(owner=user, name=f"Client {number}", birth=mumbai_birth) for number in range(300)
    )
    for number in range(5):
        friend = django_user_model.objects.create_user(f"friend{number}")
        profile.shared_with.add(friend)
        friend.profiles.create(name="Aai", birth=mumbai_birth).shared_with.add(user)
    assert list(map(count, pages)) == before
