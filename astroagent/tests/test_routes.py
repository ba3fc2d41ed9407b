"""Rules that hold for every route, found from the URL map so that a new one cannot be missed."""

import os
import subprocess
import sys

import pytest
from django.test import Client
from django.urls import URLPattern, get_resolver, reverse

from chat.models import Conversation

pytestmark = pytest.mark.django_db
PUBLIC = {"front", "source", "health", "ready", "set_language", "signup", "login", "logout"}
PUBLIC |= {"password_reset", "password_reset_confirm", "manifest"}
PUBLIC |= {"chat:today", "charts:calendar", "charts:home", "charts:places"}
PUBLIC |= {"public:kundli", "public:forget", "public:signs", "public:rashifal"}
PUBLIC |= {"public:match", "links:open"}


def routes(resolver=None, prefix="", parameters=()):
    for entry in (resolver or get_resolver()).url_patterns:
        takes = (*parameters, *entry.pattern.converters)
        if isinstance(entry, URLPattern):
            yield prefix + entry.name, takes
        elif entry.namespace != "admin":
            inner = f"{entry.namespace}:" if entry.namespace else prefix
            yield from routes(entry, inner, takes)


ROUTES = dict(routes())


@pytest.fixture
def urls(user, profile, outsider):
    """Every route's address, pointing at the user's own things."""
    conversation = Conversation.objects.create(user=user)
    owned = {"chat": conversation, "charts": profile, "memory": user.memories.create(text="x")}
    owned["links"] = user.links.create(kind="chart", first=profile)
    values = {
        "exchange_id": conversation.exchanges.create(status="done").pk,
        "profile_id": profile.pk,
        "reader_id": outsider.pk,
        "provider": "openai",
        "uidb64": "x",
        "token": "x",
        "sign": "leo",
        "span": "today",
    }

    def address(name, takes):
        filled = {p: owned[name.split(":")[0]].pk if p == "pk" else values[p] for p in takes}
        return reverse(name, kwargs=filled)

    return {name: address(name, takes) for name, takes in ROUTES.items()}


def test_a_stranger_is_sent_to_log_in(client, urls):
    for name in urls.keys() - PUBLIC:
        for response in (client.get(urls[name]), client.post(urls[name])):
            assert response.url.startswith(reverse("login")), name


def test_another_user_finds_nothing(client, outsider, urls):
    client.force_login(outsider)
    owned = [name for name, takes in ROUTES.items() if {"pk", "profile_id"} & {*takes}]
    assert len(owned) > 20
    for name in owned:
        statuses = {client.get(urls[name]).status_code, client.post(urls[name]).status_code}
        assert statuses - {405} == {404}, name


def test_every_post_needs_a_csrf_token(user, urls):
    client = Client(enforce_csrf_checks=True)
    client.force_login(user)
    assert {client.post(url).status_code for url in urls.values()} == {403}


def test_no_page_of_hers_may_be_stored_for_back(user_client, urls):
    for name in urls.keys() - PUBLIC:
        assert "no-store" in user_client.get(urls[name])["Cache-Control"], name


def test_pages_carry_a_strict_policy(client):
    policy = client.get(reverse("front"))["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_the_documented_production_settings_pass_djangos_checks():
    environment = os.environ | {"BEHIND_HTTPS_PROXY": "true", "ALLOWED_HOSTS": "astro.example.com"}
    command = [sys.executable, "manage.py", "check", "--deploy", "--fail-level", "WARNING"]
    checked = subprocess.run(
        [*command, "--settings", "astroagent.settings"], env=environment, capture_output=True
    )
    assert checked.returncode == 0, checked.stderr
