"""What someone with no account can see, and that none of it is stored."""

import re
import struct

import pytest
from django.conf import settings as site
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from chat.models import Conversation
from chat.public.rashifal import SIGNS, SPANS, question
from conftest import PASSWORD

pytestmark = pytest.mark.django_db
BIRTH = {"name": "<b>Asha", "date": "14 Aug 1995", "time": "9:30 am", "place": "Mumbai"}
ACCOUNT = {"username": "meena", "password1": PASSWORD, "password2": PASSWORD, "adult": "on"}


def reading_in(response):
    return re.search(r'id="reading".*?</section>', response.text, re.DOTALL)[0]


@pytest.mark.parametrize(("language", "said"), [("en", "Pisces"), ("hi", "चंद्र राशि मीन")])
def test_a_kundli_is_cast_and_read_without_the_database(client, settings, language, said):
    # No model may be asked, though the site has one.
    settings.MODEL_ROLES = settings.MODEL_ROLES | {"default": ("openai", "any")}
    settings.PROVIDER_KEYS = settings.PROVIDER_KEYS | {"openai": "key"}
    with CaptureQueriesContext(connection) as queries:
        page = client.post("/", BIRTH, follow=True, headers={"Accept-Language": language})
    assert not queries
    assert page.redirect_chain == [("/kundli/", 302)]
    assert said in reading_in(page)
    assert "<b>Asha" not in page.text
    assert "no-store" in page["Cache-Control"]
    assert Client().get("/kundli/").url == "/"


def test_a_wrong_date_keeps_what_she_typed(client):
    page = client.post("/", BIRTH | {"date": "31 Feb 1995"})
    assert page.context["form"].errors.keys() == {"date"}
    assert 'value="Mumbai"' in page.text
    assert "birth" not in page.cookies


def test_signing_up_carries_the_birth_into_her_first_chat(client):
    client.post("/", BIRTH)
    assert "Mumbai" in client.get(reverse("signup")).text
    client.post(reverse("signup"), ACCOUNT, follow=True)
    herself = Conversation.objects.get().load_state().herself
    assert (herself.name, str(herself.birth.date)) == ("<b>Asha", "1995-08-14")
    assert not client.cookies["birth"].value


def test_an_account_in_use_is_not_given_a_visitors_birth(client, user):
    user.conversations.create()
    client.post("/", BIRTH)
    client.post(reverse("login"), {"username": "asha", "password": PASSWORD}, follow=True)
    assert [each.load_state().people for each in user.conversations.all()] == [(), ()]
    assert not client.cookies["birth"].value


def test_a_forgotten_or_damaged_birth_leads_back_to_the_form(client):
    client.post("/", BIRTH)
    kept = client.cookies["birth"].value
    client.post(reverse("public:forget"))
    assert client.get("/kundli/").url == "/"
    client.cookies["birth"] = kept[:-3]
    assert client.get("/kundli/").url == "/"


@pytest.mark.parametrize("address", ["/today/", "/calendar/"])
def test_the_almanac_is_for_her_town_and_shows_nobodys_chart(client, profile, address):
    for query in (f"?profile={profile.pk}", "?choose=1"):
        page = client.get(address + query).text
        assert "Shown for New Delhi" in page
        assert "Asha" not in page
    assert "Chennai" in client.get(reverse("charts:places"), {"q": "Chenn"}).text
    client.post(reverse("charts:home"), {"place": "Chennai"})
    assert "Chennai, Tamil Nadu" in client.get(address).text
    client.post(reverse("charts:home"), {"forget": ""})
    assert "Shown for New Delhi" in client.get(address).text


def test_every_rashifal_asks_for_its_own_sign_and_span():
    for name, sign in SIGNS.items():
        asked = [question(name, span).queries[0] for span in SPANS]
        assert [query.kind for query in asked] == ["today", "outlook", "outlook", "outlook"]
        assert {query.cues.signs for query in asked} == {(sign,)}
        assert len({query.cues for query in asked}) == len(SPANS)


def test_a_rashifal_is_read_for_the_sign_in_its_address(client):
    assert "For Virgo (Kanya) natives" in reading_in(client.get("/rashifal/virgo/today/"))
    for address in ("/rashifal/ophiuchus/week/", "/rashifal/leo/decade/"):
        assert client.get(address).status_code == 404


@pytest.mark.parametrize("address", ["/", "/today/", "/calendar/", "/rashifal/"])
def test_a_public_page_has_a_preview_and_a_limit(client, settings, address):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"page": (1, 10**9)}
    preview = dict(re.findall(r'property="og:(\w+)" content="(.+)"', client.get(address).text))
    assert preview["url"] == f"http://testserver{address}"
    assert preview.keys() >= {"title", "description", "image"}
    assert client.get(address).status_code == 429
    assert client.get(address, REMOTE_ADDR="127.0.0.2").status_code == 200


def test_the_manifest_has_the_icons_that_a_phone_needs(client):
    assert f'rel="manifest" href="{reverse("manifest")}"' in client.get("/").text
    icons = client.get(reverse("manifest")).json()["icons"]
    assert {icon["sizes"] for icon in icons} == {"192x192", "512x512"}
    for icon in icons:
        header = (site.ASSETS / icon["src"].lstrip("/")).read_bytes()[16:24]
        assert "{}x{}".format(*struct.unpack(">II", header)) == icon["sizes"]


def test_two_births_are_matched_without_the_database(client):
    groom = {"date": "3 Mar 1992", "time": "6:15 pm", "place": "Pune"}
    pair = {f"bride-{key}": value for key, value in BIRTH.items()}
    assert "Asha" in (half := client.post(reverse("public:match"), pair)).text
    assert "of 36 points" not in half.text
    pair |= {f"groom-{key}": value for key, value in groom.items()}
    with CaptureQueriesContext(connection) as queries:
        page = client.post(reverse("public:match"), pair)
    assert not queries
    assert "of 36 points" in page.text
    assert [side["name"] for side in page.context["sides"]] == ["<b>Asha", "Groom"]
    assert "<b>Asha" not in page.text
