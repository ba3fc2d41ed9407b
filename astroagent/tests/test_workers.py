"""Workers in processes of their own, sharing a database and a Redis, and what goes wrong there."""

import asyncio
import datetime as dt
import json
import secrets
import shutil
import subprocess
import time

import psutil
import pytest
import redis
from django.db.models import F
from playwright.async_api import expect

from astroagent.tests.browsing import ask, button, send
from charts.models import Profile
from chat.models import Conversation, Exchange, TurnTrace
from evaluation.scripted import ScriptedProvider, error, stalls
from evaluation.workers import Shown, Socket, Worker, answering_from, free_port, visitor

pytestmark = pytest.mark.django_db(transaction=True)
PATIENCE = 90
TRUE = "Your Moon is in Pisces."
BEGUN = stalls("One moment. And")


class Redis:
    def __init__(self):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"

    def start(self):
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        patient = redis.retry.Retry(redis.backoff.ConstantBackoff(0.1), 100)
        redis.Redis(port=self.port, host="127.0.0.1", retry=patient).ping()

    def stop(self):
        self.process.kill()
        self.process.wait()


@pytest.fixture(scope="module")
def shared_redis():
    if not shutil.which("redis-server"):
        pytest.skip("redis-server is not installed")
    server = Redis()
    server.start()
    yield server
    server.stop()


@pytest.fixture(scope="module")
def model():
    with ScriptedProvider() as provider:
        yield provider


@pytest.fixture(scope="module")
def environment(test_database, shared_redis, model):
    return test_database | answering_from(model.url) | {"REDIS_URL": shared_redis.url}


@pytest.fixture(scope="module")
def workers(environment):
    with Worker(environment) as one, Worker(environment) as other:
        yield one, other


@pytest.fixture
def conversation(user, profile, model, shared_redis):
    model.queue.clear()
    model.requests.clear()
    redis.Redis.from_url(shared_redis.url).flushdb()
    return Conversation.begun(user, profile.person)


@pytest.fixture
async def tabs(workers, session_key, conversation):
    """The same conversation, open on each worker."""
    async with visitor(workers[0], session_key) as one, visitor(workers[1], session_key) as other:
        yield await Tab(one, conversation).open(), await Tab(other, conversation).open()


class Tab:
    def __init__(self, http, conversation):
        self.http, self.path = http, conversation.get_absolute_url()

    async def open(self):
        self.socket = Socket(await self.http.ws_connect(f"/ws{self.path}"))
        return self

    async def ask(self):
        question = {"text": "Where is my Moon?", "token": secrets.token_hex(8)}
        await self.socket.send(json.dumps(question))

    async def sees(self, words):
        while words not in (html := await self.socket.receive()):
            pass
        return Shown.of(html)

    async def request(self, method, action, **data):
        headers = {"HX-Request": "true"}
        async with self.http.request(method, self.path + action, headers=headers, data=data) as r:
            return Shown.of(await r.text())


async def eventually(check):
    deadline = time.monotonic() + PATIENCE
    while not await check():
        assert time.monotonic() < deadline
        await asyncio.sleep(0.1)


async def test_a_reply_on_one_worker_is_seen_caught_up_with_and_stopped_on_another(tabs, model):
    one, other = tabs
    model.say(BEGUN)
    await one.ask()
    await other.sees("One moment.")
    assert "One moment." in (await other.request("GET", "updates/")).html
    await other.request("POST", "stop/")
    assert (await one.sees("You stopped")).status == "stopped"
    await eventually(lambda: asyncio.sleep(0, model.requests[0].abandoned))


async def test_a_breaker_opened_on_one_worker_holds_on_another(tabs, model):
    one, other = tabs
    model.say(*[error(401)] * 4)
    for tab in (one, one, one, other):
        await tab.ask()
        for each in tabs:
            assert "Pisces" in (await each.sees('data-status="done"')).html
    assert len(model.requests) == 3


async def test_a_rate_limit_is_counted_across_workers(tabs, settings):
    most, window = settings.RATE_LIMITS["share"]
    profile = await Profile.objects.values_list("pk", flat=True).aget()
    await asyncio.sleep(left if (left := -time.time() % window) < 20 else 0)
    refused = []
    for attempt in range(most + 1):
        http = tabs[attempt % 2].http
        async with http.post(f"/profiles/{profile}/share/", data={"username": "nobody"}) as page:
            refused.append("a lot of sharing" in await page.text())
    assert refused == [False] * most + [True]


async def test_logging_out_on_one_worker_closes_the_socket_on_another(tabs):
    one, other = tabs
    await one.http.post("/account/logout/")
    assert await other.socket.closed() == 4401


async def recorded(turns):
    """A worker that is still writing would deadlock with the flush after the test."""

    async def is_so():
        return await TurnTrace.objects.acount() == turns

    await eventually(is_so)


async def test_questions_are_answered_while_redis_is_away_and_after(tabs, model, shared_redis):
    one, other = tabs
    model.say(TRUE, "It is in the 7th house.")
    shared_redis.stop()
    try:
        await one.request("POST", "ask/", text="Where is my Moon?", token="while-away")
        await eventually(Exchange.objects.filter(status="done").aexists)
        assert "Pisces" in (await other.request("GET", "updates/")).html
    finally:
        shared_redis.start()
    with redis.Redis.from_url(shared_redis.url) as client:
        group = f"asgi__group__user.{(await Conversation.objects.aget()).user_id}"
        await eventually(lambda: asyncio.sleep(0, client.pubsub_numsub(group)[0][1] == 2))
    await one.ask()
    await other.sees("7th")
    await recorded(2)


@pytest.mark.skipif(not psutil.LINUX, reason="reads the libraries that a process has mapped")
async def test_a_worker_that_has_answered_holds_no_torch(tabs, workers, model):
    model.say(TRUE)
    await tabs[0].ask()
    await recorded(1)
    libraries = " ".join(each.path for each in psutil.Process(workers[0].process.pid).memory_maps())
    assert "onnxruntime" in libraries
    assert "libtorch" not in libraries


async def test_a_killed_workers_reply_can_be_retried_on_another(
    tabs, model, environment, session_key, conversation
):
    model.say(BEGUN, TRUE)
    with Worker(environment) as doomed:
        async with visitor(doomed, session_key) as http:
            # Asked at once, while the embedder is still loading.
            await (await Tab(http, conversation).open()).ask()
            shown = await tabs[0].sees("One moment.")
    await Exchange.objects.aupdate(heartbeat_at=F("heartbeat_at") - dt.timedelta(seconds=21))
    assert (await tabs[0].request("GET", "updates/")).status == "interrupted"
    await tabs[0].request("POST", f"{shown.id}/retry/")
    await tabs[0].sees('data-status="done"')
    exchange = await Exchange.objects.aget()
    assert exchange.reply == TRUE
    await eventually(exchange.traces.aexists)


async def test_she_can_stop_and_retry_in_a_browser(
    browse, workers, model, session_key, conversation
):
    model.say(BEGUN, TRUE)
    page = await browse(workers[0], session_key=session_key)
    await page.goto(conversation.get_absolute_url())
    await send(page, "Where is my Moon?")
    await expect(page.locator(".reading")).to_have_text("One moment.")
    await button(page, "Stop").click()
    await expect(page.locator(".exchange")).to_contain_text("You stopped this reply.")
    await button(page, "Try again").click()
    await expect(page.locator(".reading")).to_have_text(TRUE)
    await expect(page.locator(".actions")).to_contain_text("AI model: custom:scripted")


async def test_a_dropped_connection_shows_reconnects_and_loses_nothing(
    browse, workers, model, session_key, conversation
):
    model.say(TRUE, "It is in the 7th house.")
    page = await browse(workers[0], session_key=session_key)
    sockets, online = [], True

    async def route(socket):
        sockets.append(socket)
        if online:
            socket.connect_to_server()
        else:
            await socket.close(code=1012)

    await page.route_web_socket("**/ws/**", route)
    await page.goto(conversation.get_absolute_url())
    await ask(page, "Where is my Moon?")
    online = False
    await page.context.set_offline(True)
    await sockets[0].close(code=1012)
    await expect(page.locator("#connection")).to_contain_text("Reconnecting")
    await send(page, "Which house is that?")
    await expect(page.locator("#outgoing")).to_contain_text("Which house is that?")
    await page.context.set_offline(False)
    online = True
    await expect(page.locator(".reading").last).to_contain_text("7th house")
    await expect(page.locator("#connection")).to_be_hidden()
    assert await Exchange.objects.acount() == 2
    page.faults.clear()  # the browser logs each request that failed while it was offline


async def test_one_ctrl_c_stops_a_worker_and_marks_its_reply(tabs, workers, model):
    """Last, since it stops a worker that the others use."""
    model.say(BEGUN)
    await tabs[1].ask()
    await tabs[1].sees("One moment.")
    assert await asyncio.to_thread(workers[1].interrupt) == 0
    assert (await Exchange.objects.aget()).status == "interrupted"
