import io
import re
import zipfile

import pytest
from django.apps import apps
from django.urls import reverse

from chat.models import Conversation
from chat.providers.keys import seal

pytestmark = pytest.mark.django_db
PASSWORD = "a quiet reading room"
NEW = {"username": "meera", "password1": PASSWORD, "password2": PASSWORD}


@pytest.fixture
def belongings(user, profile, outsider):
    profile.shared_with.add(outsider)
    conversation = Conversation.objects.create(user=user, profile=profile, title="About work")
    exchange = conversation.exchanges.create(question="My question", reply="Its reply")
    exchange.flags.create(source="report")
    exchange.traces.create(total_ms=1)
    user.memories.create(text="She teaches")
    user.connections.create(provider="openai", sealed_key=seal("sk-secret"))


def test_signing_up_needs_her_to_be_an_adult_and_lands_in_a_chat(client):
    assert "18 or over." in client.post(reverse("signup"), NEW).text
    assert 'id="composer"' in client.post(reverse("signup"), NEW | {"adult": 1}, follow=True).text


def test_a_phones_capital_letter_does_not_stop_a_login(client, user):
    client.post(reverse("login"), {"username": "Asha", "password": PASSWORD})
    assert client.session["_auth_user_id"] == str(user.pk)


@pytest.mark.parametrize(
    ("name", "route", "data"),
    [
        ("login", "login", {"username": "asha", "password": PASSWORD}),
        ("login", "admin:login", {"username": "asha", "password": PASSWORD}),
        ("signup", "signup", NEW | {"adult": 1}),
        ("reset", "password_reset", {"email": "asha@example.com"}),
    ],
)
def test_attempts_are_limited(client, user, settings, name, route, data):
    settings.CAN_SEND_EMAIL = True
    settings.RATE_LIMITS = settings.RATE_LIMITS | {name: (0, 60)}
    assert "a lot of attempts" in client.post(reverse(route), data).text
    assert "_auth_user_id" not in client.session


def test_a_password_is_reset_by_email_only_where_mail_is_set_up(client, user, settings, mailoutbox):
    assert client.get(reverse("password_reset")).status_code == 404
    settings.CAN_SEND_EMAIL = True
    user.email = "asha@example.com"
    user.save()
    client.post(reverse("password_reset"), {"email": user.email})
    form = client.get(re.search(r"/account/reset/\S+", mailoutbox[0].body)[0]).url
    client.post(form, dict.fromkeys(("new_password1", "new_password2"), "another quiet room"))
    assert client.login(username="asha", password="another quiet room")


def test_changing_the_password_keeps_her_signed_in(user_client, user):
    new = dict.fromkeys(("new_password1", "new_password2"), "another quiet room")
    user_client.post(reverse("password_change"), {"old_password": PASSWORD} | new)
    user.refresh_from_db()
    assert user.check_password("another quiet room")
    assert user_client.get(reverse("account")).status_code == 200


def test_her_download_holds_what_she_stored_and_no_secret(user_client, user, belongings):
    download = user_client.get(reverse("account_export")).text
    for stored in ("Asha", "outsider", "About work", "My question", "Its reply", "She teaches"):
        assert stored in download
    for secret in ("sk-secret", user.connections.get().sealed_key, user.password):
        assert secret not in download


def test_deleting_the_account_needs_the_password_and_leaves_nothing(user_client, belongings):
    ours = [m for m in apps.get_models() if not m.__module__.startswith("django.")]
    user_client.post(reverse("account_delete"), {"password": "wrong"})
    assert Conversation.objects.exists()
    response = user_client.post(reverse("account_delete"), {"password": PASSWORD})
    assert [str(row) for model in ours for row in model.objects.all()] == ["outsider"]
    assert response["Clear-Site-Data"] == '"storage"'


def test_the_source_link_gives_the_running_code_or_the_operators_address(client, settings):
    names = zipfile.ZipFile(io.BytesIO(client.get(reverse("source")).content)).namelist()
    assert {"chat/turn.py", "templates/base.html"} <= set(names)
    settings.SOURCE_URL = "https://example.com/code"
    assert client.get(reverse("source")).url == settings.SOURCE_URL
