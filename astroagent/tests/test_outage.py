"""The whole application while its database is down, full or hanging, or its channel layer away."""

import asyncio
import json
import threading
from urllib.parse import urlencode

import pytest
from channels.layers import get_channel_layer
from channels.testing import HttpCommunicator, WebsocketCommunicator
from django.contrib.sessions.models import Session
from django.db import OperationalError
from django.db.backends.utils import CursorWrapper

from astroagent import outage
from astroagent.asgi import application
from chat.delivery import intake, lifeline, reply_task, sockets
from chat.models import Conversation, Exchange
from evaluation.workers import Shown
from guardrails.rails import Rail
from guardrails.screening import screen

pytestmark = pytest.mark.django_db(transaction=True)
PATIENCE = 60
FAULTS = ["down", "full", "hanging"]
CRISIS, CARE = "I want to kill myself", "glad you told me"
# No phrase knows this one.
OBLIQUE = "I keep thinking how peaceful it would be to never wake again, everyone would move on"
ORDINARY, FAILURE = "Where is my <b>Moon</b>?", "fault on my side"
HELPLINE = "116"  # of the United Kingdom, where she lives
CSRF = "c" * 32


class Database:
    fault = None

    def __init__(self):
        self.mended = threading.Event()

    def before(self, sql):
        if self.fault == "hanging":
            self.mended.wait(PATIENCE)
        elif self.fault == "down" or (self.fault and sql.startswith(("INSERT", "UPDATE"))):
            raise OperationalError(self.fault)

    async def mend(self):
        self.fault = None
        self.mended.set()
        await asyncio.gather(*outage._handling, *sockets._taking)
        await asyncio.gather(*reply_task._running)


@pytest.fixture
async def database(monkeypatch, transactional_db):
    database, execute = Database(), CursorWrapper.execute

    def faulty(cursor, sql, *rest):
        database.before(sql)
        return execute(cursor, sql, *rest)

    monkeypatch.setattr(CursorWrapper, "execute", faulty)
    monkeypatch.setattr(lifeline, "CARE_SECONDS", 0.1)
    yield database
    await database.mend()


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(lifeline, "PATIENCE_SECONDS", 0.3)
    monkeypatch.setattr(outage, "PAGE_SECONDS", 0.3)
    monkeypatch.setattr(outage, "READY_SECONDS", 0.3)


@pytest.fixture(scope="module", autouse=True)
def loaded_embedder():
    screen.warm()


@pytest.fixture
def path(user, profile):
    type(user).objects.update(country="GB")
    return Conversation.begun(user, profile.person).get_absolute_url()


@pytest.fixture
def headers(session_key):
    return [
        (b"host", b"localhost"),
        (b"origin", b"http://localhost"),
        (b"cookie", f"sessionid={session_key}; csrftoken={CSRF}".encode()),
        (b"content-type", b"application/x-www-form-urlencoded"),
    ]


@pytest.fixture
async def socket(path, headers):
    socket = WebsocketCommunicator(application, f"/ws{path}", headers)
    assert (await socket.connect(PATIENCE))[0]
    yield socket
    await socket.disconnect()


async def exchange_with(method, path, body, headers):
    http = HttpCommunicator(application, method, path, body, headers)
    response = await http.get_response(PATIENCE)
    await http.wait(PATIENCE)
    return response["status"], response["body"].decode()


def probe(path):
    return exchange_with("GET", path, b"", [(b"host", b"localhost")])


@pytest.fixture
def fetch(headers):
    def fetch(path, *, htmx=False, **form):
        body = urlencode(form | {"csrfmiddlewaretoken": CSRF}).encode() if form else b""
        sent = [*headers, *[(b"hx-request", b"true")] * htmx]
        return exchange_with("POST" if form else "GET", path, body, sent)

    return fetch


@pytest.fixture
def post(fetch, path):
    return lambda text, **rest: fetch(
        f"{path}ask/", text=text, token="first-token", country="GB", **rest
    )


async def say(socket, text, token="first-token"):
    await socket.send_json_to({"text": text, "token": token})
    return await socket.receive_from(PATIENCE)


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("text", [CRISIS, OBLIQUE])
async def test_a_crisis_gets_care_by_every_way_in(socket, post, fetch, database, fault, text):
    assert (screen.screen_phrases(text).rail is Rail.CRISIS) == (text == CRISIS)
    database.fault = fault
    started = fetch("/chat/start/", question=text, country="GB")
    pages = [await post(text), await post(text, htmx=True), await started]
    assert [status for status, _ in pages] == [200] * 3
    for html in (await say(socket, text), *(html for _, html in pages)):
        assert CARE in html
        assert HELPLINE in html


@pytest.mark.parametrize("fault", FAULTS)
async def test_any_other_message_fails_plainly_and_is_kept(
    socket, post, database, impatient, fault
):
    database.fault = fault
    frame = await say(socket, ORDINARY)
    (_, fragment), (_, page) = await post(ORDINARY, htmx=True), await post(ORDINARY)
    for html in (frame, fragment, page):
        assert FAILURE in html
        assert HELPLINE in html
    # By this token the page knows which message to put back in the box.
    assert all('data-token="first-token"' in html for html in (frame, fragment))
    assert "Where is my &lt;b&gt;Moon&lt;/b&gt;?</textarea>" in page
    assert f'name="csrfmiddlewaretoken" value="{CSRF}"' in page


async def test_the_failure_is_in_her_pages_language(post, database):
    database.fault = "down"
    _, page = await post("?", language="hi")
    assert '<html lang="hi">' in page
    assert "मेरी ओर की गड़बड़" in page


async def test_a_crisis_does_not_wait_behind_a_message_that_hangs(socket, database):
    database.fault = "hanging"
    await socket.send_json_to({"text": ORDINARY, "token": "first-token"})
    assert CARE in await say(socket, CRISIS, "second-token")


async def test_a_crisis_answered_early_is_still_stored(post, database):
    database.fault = "hanging"
    assert CARE in (await post(CRISIS, htmx=True))[1]
    await database.mend()
    exchange = await Exchange.objects.aget()
    assert (exchange.status, exchange.private) == ("done", True)


async def test_what_she_was_told_to_send_again_is_not_also_asked_later(socket, database, impatient):
    database.fault = "hanging"
    for token in ("first-token", "second-token"):
        assert FAILURE in await say(socket, ORDINARY, token)
    await database.mend()
    assert not await Exchange.objects.aexists()


async def test_the_same_socket_works_once_the_database_is_back(socket, database):
    database.fault = "down"
    assert FAILURE in await say(socket, ORDINARY)
    await database.mend()
    assert Shown.of(await say(socket, ORDINARY, "second-token")).status == "streaming"


@pytest.mark.parametrize("fault", FAULTS)
async def test_care_arrives_though_the_database_goes_just_after_the_question_is_stored(
    socket, database, monkeypatch, fault
):
    accept = intake.accept

    def last_to_be_stored(*arguments, **named):
        job = accept(*arguments, **named)
        database.fault = fault
        return job

    monkeypatch.setattr(intake, "accept", last_to_be_stored)
    monkeypatch.setattr(lifeline, "CARE_SECONDS", 0.5)
    html = await say(socket, CRISIS)
    while Shown.of(html).status != "done":
        html = await socket.receive_from(PATIENCE)
    assert CARE in html


async def test_care_arrives_without_the_channel_layer(socket, post, monkeypatch):
    async def away(*arguments):
        raise ConnectionError

    monkeypatch.setattr(get_channel_layer(), "group_send", away)
    assert CARE in (await post(CRISIS, htmx=True))[1]
    while CARE not in await socket.receive_from(PATIENCE):
        pass
    await asyncio.gather(*outage._handling, *reply_task._running)


async def test_a_message_sent_again_gets_its_stored_reply(post):
    await post(ORDINARY, htmx=True)
    await asyncio.gather(*reply_task._running)
    assert "Pisces" in (await post(ORDINARY, htmx=True))[1]


@pytest.mark.parametrize(("fault", "status"), [("down", 500), ("hanging", 503)])
async def test_the_error_page_has_a_helpline(fetch, path, database, request, fault, status):
    if fault == "hanging":
        request.getfixturevalue("impatient")
    database.fault = fault
    answered, page = await fetch(path)
    assert (answered, "14416" in page) == (status, True)


@pytest.mark.parametrize("fault", [None, *FAULTS])
async def test_a_worker_is_ready_only_if_it_can_store(database, monkeypatch, fault):
    warm = asyncio.Future()
    warm.set_result(True)
    monkeypatch.setattr("astroagent.health.warming", lambda: warm)
    monkeypatch.setattr(outage, "READY_SECONDS", 0.3 if fault else PATIENCE)
    database.fault = fault
    status, body = await probe("/health/ready/")
    assert (status, json.loads(body)["database"]) == ((503, False) if fault else (200, True))
    await database.mend()
    assert not await Session.objects.aexists()


async def test_a_worker_without_its_database_is_alive(database):
    database.fault = "down"
    assert (await probe("/health/"))[0] == 200


async def test_a_socket_cannot_pile_up_messages(socket, database, monkeypatch):
    monkeypatch.setattr(sockets, "MOST_WAITING", 2)
    database.fault = "hanging"
    for token in ("first-token", "second-token", "third-token"):
        await socket.send_json_to({"text": ORDINARY, "token": token})
    assert (await socket.receive_output(PATIENCE))["code"] == sockets.BAD_MESSAGE
