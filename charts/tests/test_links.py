"""Read-only links, as their owner, a stranger and another account."""

import re

import pytest
from django.db.models import F
from django.test import Client
from django.urls import reverse

from charts.links.models import LIFETIME, Link
from charts.tests.page_helpers import client_of

SECRET = "worried about her brother"
SEARCH = "occasion=vehicle&first=2027-02-01&last=2027-02-20&date1=2027-02-13"


@pytest.fixture
def pages(user, profile):
    """The pages that offer a link."""
    profile.notes = SECRET
    profile.save()
    groom = user.profiles.create(name="<b>Ravi", birth=profile.birth, notes=SECRET)
    return {
        "chart": profile.get_absolute_url(),
        "match": f"/match/?bride={profile.pk}&groom={groom.pk}",
        "stars": f"/match/?bride={profile.pk}&groom_star=Rohini+2",
        "muhurta": f"/muhurta/?{SEARCH}",
    }


def button_on(page):
    return re.search(r'action="(/links/[^"]+)"', page.text)[1].replace("&amp;", "&")


@pytest.fixture
def link(user_client, profile):
    user_client.post(reverse("links:of_chart", args=[profile.pk]))
    return Link.objects.get()


@pytest.mark.parametrize(
    ("kind", "card"),
    [("chart", "placements"), ("match", "score"), ("stars", "score"), ("muhurta", "days")],
)
def test_a_stranger_reads_what_she_saw_and_nothing_private(user_client, pages, kind, card):
    hers = user_client.get(pages[kind])
    assert not Link.objects.exists()
    user_client.post(button_on(hers))
    listed = user_client.post(button_on(hers), follow=True)
    address = Link.objects.get().get_absolute_url()
    assert f"http://testserver{address}" in listed.text

    page, section = Client().get(address), re.compile(f'id="{card}".*?</section>', re.DOTALL)
    assert section.search(page.text)[0] == section.search(hers.text)[0]
    for private in (SECRET, "/profiles/", "/chat/", "/links/", "<b>Ravi"):
        assert private not in page.text
    assert "Asha" not in "".join(re.findall("<meta.*", page.text))
    assert "noindex" in page["X-Robots-Tag"]
    assert "no-store" in page["Cache-Control"]


@pytest.mark.parametrize("ending", ["ended", "expired", "profile deleted", "account closed"])
def test_a_link_stops_opening(user_client, user, profile, link, ending):
    assert Client().get(link.get_absolute_url()).status_code == 200
    match ending:
        case "ended":
            user_client.post(reverse("links:end", args=[link.pk]))
        case "expired":
            Link.objects.update(created_at=F("created_at") - LIFETIME)
        case "profile deleted":
            profile.delete()
        case "account closed":
            user.is_active = False
            user.save()
    page = Client().get(link.get_absolute_url())
    assert page.status_code == 404
    assert "Asha" not in page.text


def test_a_chart_shared_to_read_cannot_be_passed_on(profile, outsider):
    profile.shared_with.add(outsider)
    reader = client_of(outsider)
    assert reader.post(reverse("links:of_chart", args=[profile.pk])).status_code == 404
    for address in (
        f"/links/match/?bride_star=Rohini&groom={profile.pk}",
        f"/links/muhurta/?{SEARCH}&second={profile.pk}",
    ):
        assert "cannot go in a link" in reader.post(address, follow=True).text
    assert not Link.objects.exists()


def test_another_account_sees_no_list_of_hers(link, outsider):
    assert link.token not in client_of(outsider).get(reverse("links:list")).text


def test_a_search_that_shows_nothing_gets_no_link(user_client):
    for address in ("/links/match/?bride_star=Rohini", "/links/muhurta/?occasion=surgery"):
        assert user_client.post(address).status_code == 404
