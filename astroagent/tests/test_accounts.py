import io
import re
import sqlite3
import subprocess
import zipfile
from contextlib import closing
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.db import connection
from django.urls import reverse

from astroagent.accounts.erasing import wipe_if_owed
from charts.tests.page_helpers import client_of
from chat.models import Conversation
from chat.providers import allowance
from chat.providers.keys import seal
from chat.providers.models import DailyUse

pytestmark = pytest.mark.django_db
PASSWORD = "a quiet reading room"
NEW = {"username": "meera", "password1": PASSWORD, "password2": PASSWORD}


@pytest.fixture
def belongings(user, profile, outsider):
    profile.shared_with.add(outsider)
    conversation = Conversation.begun(user, profile.person, title="About work")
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


def owners_of_loose_rows():
    sessions = {int(each.get_decoded()["_auth_user_id"]) for each in Session.objects.all()}
    return sessions, set(DailyUse.objects.exclude(account=0).values_list("account", flat=True))


@pytest.mark.parametrize("by_the_first_release", [False, True])
def test_her_sessions_and_usage_go_with_her_account(user, outsider, by_the_first_release):
    her_id = user.pk
    for each in (user, user, outsider):
        client_of(each)
        allowance.take_turn(each.pk)
    if by_the_first_release:
        connection.cursor().execute("DELETE FROM accounts_user WHERE id = %s", [her_id])
        editor = SimpleNamespace(connection=connection, execute=connection.cursor().execute)
        migration = "astroagent.accounts.migrations.0002_clear_deleted_accounts"
        import_module(migration).clear(apps, editor)
    else:
        user.delete()
    assert not allowance.take_turn(her_id)
    assert owners_of_loose_rows() == ({outsider.pk}, {outsider.pk})


@pytest.fixture
def on_disk(transactional_db, user):
    """Whether her words are in the database's files. PostgreSQL's are the operator's to vacuum."""
    if connection.vendor != "sqlite":
        yield lambda: Conversation.objects.filter(title__contains="marigold").exists()
        return
    path = Path(connection.settings_dict["NAME"])
    # Another worker, which keeps the log alive and leaves freed pages as they are.
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("PRAGMA secure_delete = OFF")
        other.execute("CREATE TABLE old AS SELECT ? AS words", ["marigold " * 9000])
        other.execute("DROP TABLE old")
        # By another process: closing a file here would release SQLite's locks on it.
        files = [path, f"{path}-wal"]
        yield lambda: b"marigold" in subprocess.check_output(["cat", *files])


def test_her_words_leave_the_disk_with_her_account(user_client, user, on_disk):
    user.conversations.create(title="marigold").exchanges.create(question="marigold " * 400)
    assert on_disk()
    user_client.post(reverse("account_delete"), {"password": PASSWORD})
    assert not on_disk()


def test_a_wipe_that_a_crash_cut_off_is_done_at_the_next_start(user, on_disk, monkeypatch):
    user.conversations.create(title="marigold")
    monkeypatch.setattr("astroagent.accounts.erasing.wipe_if_owed", lambda: None)
    user.delete()
    assert on_disk() == (connection.vendor == "sqlite")
    wipe_if_owed()
    assert not on_disk()


@pytest.mark.parametrize("new", ["thief@example.com", ""])
def test_a_new_reset_address_needs_the_password_and_the_old_one_is_told(
    user_client, user, settings, mailoutbox, new
):
    def address_after(**data):
        user_client.post(reverse("account"), {"chart_style": "south", **data})
        user.refresh_from_db()
        return user.email

    settings.CAN_SEND_EMAIL = True
    old = address_after(email="asha@example.com", password=PASSWORD)
    assert address_after(email=new) == address_after(email=new, password="wrong") == old
    assert (address_after(email=old, country="IN"), user.country, mailoutbox) == (old, "IN", [])
    assert address_after(email=new, password=PASSWORD) == new
    assert [(mail.to, "asha was changed" in mail.body) for mail in mailoutbox] == [([old], True)]


def test_a_stale_settings_page_undoes_nothing(user_client, user):
    seen = user_client.get(reverse("account")).context["form"]["seen"].value()
    user_client.post(reverse("account"), {"chart_style": "north", "country": "IN"})
    user_client.post(reverse("account"), {"chart_style": "south", "seen": seen})
    user.refresh_from_db()
    assert (user.chart_style, user.country) == ("south", "IN")


def test_the_source_link_gives_the_running_code_or_the_operators_address(client, settings):
    names = zipfile.ZipFile(io.BytesIO(client.get(reverse("source")).content)).namelist()
    assert {"chat/turn/run.py", "templates/base.html"} <= set(names)
    settings.SOURCE_URL = "https://example.com/code"
    assert client.get(reverse("source")).url == settings.SOURCE_URL
