import os
import shutil
import signal
import socket
import subprocess
import sys

import pytest

from charts.births.index import index_files
from evaluation.workers import ISOLATED


@pytest.fixture
def start(settings, tmp_path):
    """Runs a command on a new data folder, to which only the slow parts have been copied."""
    for slow in (*index_files(settings.PLACE_INDEX), *settings.DATA_DIR.glob("lore-*")):
        shutil.copy(slow, tmp_path)

    def command(*arguments, **environment):
        whole = os.environ | ISOLATED | {"ASTROAGENT_HOME": str(tmp_path)} | environment
        return subprocess.Popen(
            [sys.executable, "manage.py", *arguments], env=whole, stderr=subprocess.PIPE, text=True
        )

    return command


def outcome(process):
    said = process.communicate(timeout=120)[1]
    assert "Traceback" not in said
    return process.returncode, said


@pytest.mark.long
def test_an_interrupted_prepare_can_be_run_again(start, tmp_path):
    first = start("prepare")
    assert "Preparing the database" in first.stderr.readline()
    first.send_signal(signal.SIGINT)
    assert outcome(first)[0] == 130
    key = (tmp_path / "secret_key").read_text()
    assert outcome(start("prepare"))[0] == outcome(start("migrate", "--check"))[0] == 0
    assert (tmp_path / "secret_key").read_text() == key


def test_a_port_in_use_is_named(start):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, said = outcome(start("serve", "--port", str(taken.getsockname()[1])))
    assert (status, "--port" in said) == (1, True)


@pytest.mark.parametrize("name", ["TURN_TIMEOUT", "DEFAULT_PROVIDER", "DATABASE_URL", "REDIS_URL"])
def test_a_wrong_setting_is_named(start, name):
    status, said = outcome(start("check", **{name: "nonsense"}))
    assert (status, name in said) == (1, True)
