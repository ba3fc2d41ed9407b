"""Real workers on the test database, and Chromium to visit them."""

import os
import shutil
from contextlib import AsyncExitStack
from urllib.parse import urlsplit

import pytest
from django.db import connection
from playwright.async_api import async_playwright, expect

from evaluation.workers import Worker

# The first question may wait for the embedder to load on a busy machine.
PATIENCE_MS = 40_000
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}


@pytest.fixture(scope="session")
def test_database(django_db_setup):
    """The environment that puts a worker on the database which the tests see."""
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        return {"DATABASE_URL": f"sqlite:///{name}"}
    return {"DATABASE_URL": urlsplit(os.environ["DATABASE_URL"])._replace(path=name).geturl()}


@pytest.fixture(scope="session")
def chromium():
    found = shutil.which("chromium") or shutil.which("chromium-browser")
    return found or pytest.skip("Chromium is not installed")


@pytest.fixture(scope="session")
def site(chromium, test_database):
    """A fresh install: no key and no model."""
    with Worker(test_database) as worker:
        yield worker


@pytest.fixture
def session_key(user_client):
    return user_client.session.session_key


@pytest.fixture
async def browse(chromium, transactional_db):
    """Opens a page, which must neither log an error nor ask another host for anything."""
    faults = []

    async def open_page(worker, *, phone=False, session_key=None, **options):
        device = PHONE if phone else DESKTOP
        context = await browser.new_context(base_url=worker.url, **device, **options)
        if session_key:
            cookie = {"name": "sessionid", "value": session_key, "url": worker.url}
            await context.add_cookies([cookie])
        context.set_default_timeout(PATIENCE_MS)
        page = await context.new_page()
        page.faults = faults
        page.on("pageerror", faults.append)
        page.on("console", lambda line: line.type == "error" and faults.append(line.text))
        page.on("request", lambda sent: worker.url in sent.url or faults.append(sent.url))
        return page

    expect.set_options(timeout=PATIENCE_MS)
    async with AsyncExitStack() as stack:
        playwright = await stack.enter_async_context(async_playwright())
        browser = await playwright.chromium.launch(
            executable_path=chromium, args=["--disable-gpu", "--disable-background-networking"]
        )
        stack.push_async_callback(browser.close)
        yield open_page
    assert faults == []
