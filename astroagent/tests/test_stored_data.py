"""What users stored opens whole: after an upgrade, and from a backup."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from django.db import connection

from chat.models import Conversation
from chat.providers.keys import seal
from evaluation.workers import ISOLATED

RELEASES = Path(__file__).parent / "releases"


def opened(**environment):
    script = (RELEASES / "opening.py").read_text()
    command = [sys.executable, "manage.py", "shell", "--no-imports", "--command", script]
    return json.loads(subprocess.check_output(command, env=os.environ | ISOLATED | environment))


def holds(now, then):
    """Later releases may add keys, but may not lose or change a value."""
    if isinstance(then, dict):
        return all(holds(now[key], then[key]) for key in then.keys() - {"last_login", "version"})
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("release", sorted(path.name for path in RELEASES.glob("[0-9]*")))
def test_a_released_data_folder_migrates_and_opens_whole(release, tmp_path):
    home = shutil.copytree(RELEASES / release, tmp_path / "home")
    found = opened(ASTROAGENT_HOME=str(home))
    assert holds(found["download"], json.loads((home / "download.json").read_text()))
    assert (found["pages"], found["key"], found["runs"]) == ([200] * 4, "not-a-real-key", 1)


@pytest.fixture
def restore(test_database, tmp_path):
    """Backs the database up and restores it, as docs/deploy.md says. Gives the copy's address."""
    live = test_database["DATABASE_URL"]
    copy = f"{connection.settings_dict['NAME']}_restored"

    def with_sqlite():
        with closing(sqlite3.connect(connection.settings_dict["NAME"])) as database:
            database.execute("VACUUM INTO ?", [str(tmp_path / "db.sqlite3")])
        return f"sqlite:///{tmp_path / 'db.sqlite3'}"

    def with_postgres():
        dump = tmp_path / "astroagent.dump"
        subprocess.run(["pg_dump", "--format=custom", f"--file={dump}", live], check=True)
        subprocess.run(["createdb", f"--maintenance-db={live}", copy], check=True)
        subprocess.run(["pg_restore", "--no-owner", f"--dbname={live}_restored", dump], check=True)
        return f"{live}_restored"

    if connection.vendor == "sqlite":
        yield with_sqlite
    else:
        yield with_postgres
        subprocess.run(["dropdb", f"--maintenance-db={live}", copy], check=True)


@pytest.mark.django_db(transaction=True)
def test_a_backup_restores_with_its_secret_key(restore, user, profile, settings, tmp_path):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.PBKDF2PasswordHasher"]
    user.set_password("a quiet reading room")
    user.save()
    user.connections.create(provider="openai", sealed_key=seal("not-a-real-key"))
    Conversation.begun(user, profile.person).exchanges.create(question="Kept?", status="done")
    shutil.copy(settings.DATA_DIR / "secret_key", tmp_path)

    found = opened(ASTROAGENT_HOME=str(tmp_path), DATABASE_URL=restore())
    assert (found["pages"], found["key"]) == ([200, 200], "not-a-real-key")
    assert found["download"]["exchanges"][0]["question"] == "Kept?"
