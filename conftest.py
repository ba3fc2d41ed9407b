import asyncio
import datetime as dt
import signal

import pytest
from asgiref.sync import sync_to_async
from django.core.cache import cache
from django.db import connections
from django.utils import translation
from hypothesis import settings

from charts.jyotish.birth import Birth

pytest_plugins = ["chat.tests.scripted_fixture"]
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

PASSWORD = "a quiet reading room"


@pytest.fixture(autouse=True)
def empty_cache():
    """Limits, allowances and breakers start afresh in every test."""
    cache.clear()


@pytest.fixture(autouse=True)
def usual_language():
    """A request in Hindi leaves that language active on its thread."""
    yield
    translation.deactivate()


@pytest.fixture
def mumbai_birth():
    """Virgo lagna, Moon in Pisces in Uttara Bhadrapada."""
    offset = dt.timedelta(hours=5, minutes=30)
    place = "Mumbai, Maharashtra, India"
    return Birth(
        dt.date(1995, 8, 14), dt.time(9, 30), 19.076, 72.8777, offset, place, "Asia/Kolkata"
    )


@pytest.fixture
def user(django_user_model):
    return django_user_model.objects.create_user("asha", password=PASSWORD)


@pytest.fixture
def outsider(django_user_model):
    return django_user_model.objects.create_user("outsider", password=PASSWORD)


@pytest.fixture
def user_client(client, user):
    client.force_login(user)
    return client


@pytest.fixture
def profile(user, mumbai_birth):
    return user.profiles.create(name="Asha", birth=mumbai_birth)


@pytest.fixture(scope="session", autouse=True)
def closed_connections(django_db_setup, django_db_blocker):
    """Async code uses the database from another thread, whose connection would block the drop."""
    yield
    with django_db_blocker.unblock():
        asyncio.run(sync_to_async(connections.close_all)())


@pytest.fixture(scope="session", autouse=True)
def heeded_ctrl_c():
    """A background job ignores Ctrl-C, and the servers that tests interrupt would inherit that."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that would be skipped")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"Skips are forbidden: {report.longrepr[2]}"
    return report
