"""What an operator meets: settings, the installer, a full disk and the mail server."""

import datetime as dt
import os
import re
import socket
import sqlite3
import subprocess
from pathlib import Path
from smtplib import SMTPRecipientsRefused

import pytest
from django.contrib.sessions.models import Session
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from django.urls import reverse
from django.utils import timezone

from astroagent import environment
from astroagent.accounts.limits import address_of

ROOT = Path(__file__).parents[2]
PREPARE = "astroagent.management.commands.prepare"


@pytest.fixture
def env(monkeypatch, tmp_path):
    def having(**values):
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(os, "environ", values)
        return environment.read_environment()

    return having


def test_a_secret_may_begin_with_a_dollar(env, tmp_path):
    kept, older = environment.secret_keys(env(), tmp_path)
    assert (len(kept) > 50, older) == (True, [])
    given = env(SECRET_KEY="$HOME", SECRET_KEY_FALLBACKS="$one, two", HOME="/home", KEY="$$x")
    assert environment.secret_keys(given, tmp_path) == ("$HOME", ["$one", "two", kept])
    assert given.str("KEY", "") == "$$x"
    assert environment.secret_keys(env(SECRET_KEY="plain"), tmp_path) == ("plain", [])


@pytest.mark.parametrize("hosts", ["a.in,b.in", "a.in, b.in", " a.in  b.in ,"])
def test_hosts_may_have_spaces_between_them(env, hosts):
    assert environment.allowed_hosts(env(ALLOWED_HOSTS=hosts)) == ["a.in", "b.in"]


@pytest.mark.parametrize(
    ("url", "security"),
    [
        ("smtps://me:p%40ss@mail.example:465", "EMAIL_USE_SSL"),
        ("smtps://me:p%40ss@mail.example", "EMAIL_USE_SSL"),
        ("smtps://me:p%40ss@mail.example:587", "EMAIL_USE_TLS"),
        ("smtp+tls://me:p%40ss@mail.example:587", "EMAIL_USE_TLS"),
    ],
)
def test_mail_is_secured_as_its_address_says(env, url, security):
    found = environment.mail_settings(env(EMAIL_URL=url))
    assert [name for name in found if name.startswith("EMAIL_USE")] == [security]
    assert found["EMAIL_HOST_PASSWORD"] == "p@ss"


@pytest.mark.parametrize("url", ["mail.example", "smtps://me:hun/ter@mail.example"])
def test_a_wrong_mail_address_is_named_without_its_password(env, url):
    with pytest.raises(ImproperlyConfigured, match="EMAIL_URL") as refused:
        environment.mail_settings(env(EMAIL_URL=url))
    assert "hun" not in str(refused.value)


@pytest.mark.parametrize(
    ("template", "hosts"),
    [
        ("https://{s}.map.example/{z}.png", ["a.map.example", "b.map.example", "c.map.example"]),
        ("http://map.example:8080/{s}/{z}.png", ["map.example:8080"]),
        ("/tiles/{z}.png", []),
    ],
)
def test_the_policy_admits_each_tile_host(template, hosts):
    assert environment.tile_hosts(template) == hosts


@pytest.mark.parametrize(
    ("address", "visitor"),
    [
        ("192.0.2.7", "192.0.2.7"),
        ("::ffff:192.0.2.7", "192.0.2.7"),
        ("2001:db8:0:1::7", "2001:db8:0:1::/64"),
        ("2001:db8:0:1:aa:bb:cc:dd", "2001:db8:0:1::/64"),
        ("2001:db8:0:2::7", "2001:db8:0:2::/64"),
    ],
)
def test_a_visitor_is_an_address_or_an_ipv6_network(rf, address, visitor):
    assert address_of(rf.get("/", REMOTE_ADDR=address)) == visitor


def test_the_proxy_takes_as_large_a_body_as_the_server(settings):
    megabytes = re.search(r"max_size (\d+)MB", (ROOT / "Caddyfile").read_text())[1]
    assert int(megabytes) * 10**6 == settings.MAX_BODY_BYTES


@pytest.mark.parametrize(
    ("system", "machine", "version", "reason"),
    [
        ("Darwin", "x86_64", "echo 14.1", "Intel Macs"),
        ("Darwin", "arm64", "echo 12.7.1", "macOS 13"),
        ("Linux", "x86_64", "exit 1", "Alpine"),
        ("Linux", "aarch64", "echo glibc 2.17", "glibc 2.28"),
        ("Linux", "armv7l", "echo glibc 2.36", "armv7l"),
        ("MINGW64_NT-10.0", "x86_64", "", "WSL"),
        ("Darwin", "arm64", "echo 13.0", "needs Python"),
        ("Linux", "aarch64", "echo glibc 2.28", "needs Python"),
    ],
)
def test_the_installer_gives_the_true_reason(tmp_path, system, machine, version, reason):
    uname = f'[ "$1" = -s ] && echo {system} || echo {machine}'
    for name, body in {"uname": uname, "getconf": version, "sw_vers": version}.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / name).chmod(0o755)
    done = subprocess.run(
        ["sh", ROOT / "scripts/install.sh", "requirements.txt"],
        env={"PATH": f"{tmp_path}:{os.defpath}", "PYTHON": "false"},
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert reason in done.stderr


@pytest.mark.parametrize(
    ("step", "error"),
    [
        ("build_index", sqlite3.OperationalError("database or disk is full")),
        ("embedder.is_downloaded", RuntimeError("96014208 requested and 4032 written")),
        ("prepare_vectors", OSError(28, "No space left on device")),
    ],
)
def test_a_full_disk_is_one_line(db, monkeypatch, step, error):
    def fail(*args):
        raise error

    monkeypatch.setattr(f"{PREPARE}.Command._migrate", lambda self: None)
    monkeypatch.setattr(f"{PREPARE}.index_is_current", lambda path: step != "build_index")
    monkeypatch.setattr(f"{PREPARE}.{step}", fail)
    with pytest.raises(CommandError, match=r"^[^\n]+: the disk that holds .+ is full\. [^\n]+$"):
        call_command("prepare")


def test_a_login_clears_expired_sessions(client, user):
    for key, days in (("expired", -1), ("living", 1)):
        Session.objects.create(pk=key, expire_date=timezone.now() + dt.timedelta(days=days))
    client.force_login(user)
    assert {each.pk for each in Session.objects.all()} == {"living", client.session.session_key}


@pytest.fixture
def reset(client, user, settings):
    settings.CAN_SEND_EMAIL = True
    user.email = "asha@example.com"
    user.save()
    return lambda email: client.post(reverse("password_reset"), {"email": email}, follow=True).text


@pytest.mark.parametrize("email", ["asha@example.com", "nobody@example.com"])
def test_a_mail_outage_is_told_alike_for_any_address(reset, settings, email):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        settings.EMAIL_HOST, settings.EMAIL_PORT = not_listening.getsockname()
        page = reset(email)
    assert ("could not send" in page, "on its way" in page) == (True, False)


def test_a_refused_mail_is_not_called_sent(reset, monkeypatch):
    def refuse(self, messages):
        raise SMTPRecipientsRefused({})

    monkeypatch.setattr("django.core.mail.backends.locmem.EmailBackend.send_messages", refuse)
    page = reset("asha@example.com")
    assert ("could not send" in page, "on its way" in page) == (True, False)
