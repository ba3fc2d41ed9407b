"""What a real server refuses to take in, and what its page shows when it is out of reach."""

import asyncio
import io

import aiohttp
import pytest
from django.conf import settings
from playwright.async_api import expect

from astroagent.tests.browsing import send
from charts.files.source import PAGE_LIMITS
from chat.models import Conversation
from evaluation.workers import visitor

pytestmark = pytest.mark.django_db(transaction=True)
PATIENCE = 60


@pytest.fixture
def path(user):
    return Conversation.objects.create(user=user).get_absolute_url()


async def answer_to(site, headers, body=b""):
    """To a post whose body never ends."""
    reader, writer = await asyncio.open_connection("127.0.0.1", site.port)
    writer.write(f"POST /account/login/ HTTP/1.1\r\nHost: localhost\r\n{headers}\r\n\r\n".encode())
    writer.write(body)
    try:
        return (await asyncio.wait_for(reader.readuntil(b"</html>"), PATIENCE)).decode()
    finally:
        writer.close()


@pytest.mark.parametrize("signed_in", [False, True])
async def test_a_body_declared_too_large_is_refused_unread(site, session_key, signed_in):
    headers = f"Content-Length: {settings.MAX_BODY_BYTES + 1}\r\nExpect: 100-continue"
    answer = await answer_to(site, headers + f"\r\nCookie: sessionid={session_key}" * signed_in)
    assert answer.startswith("HTTP/1.1 413")
    assert "too large to send" in answer


async def test_a_body_of_no_declared_length_is_refused_at_the_limit(site):
    chunk = b"10000\r\n%b\r\n" % bytes(0x10000)
    body = chunk * (settings.MAX_BODY_BYTES // 0x10000 + 1)
    answer = await answer_to(site, "Transfer-Encoding: chunked\r\nAccept-Language: hi", body)
    assert answer.startswith("HTTP/1.1 413")
    assert "बहुत बड़ा" in answer


async def test_the_largest_import_gets_through(site, session_key):
    form, count = aiohttp.FormData(), settings.DATA_UPLOAD_MAX_NUMBER_FILES
    sheet = b"Name,Date,Time,Latitude,Longitude\nAsha Rao,1995-08-14,09:30,19.07,72.87\n"
    for number in range(count):
        content = sheet.ljust(PAGE_LIMITS.bytes // count)
        form.add_field("files", io.BytesIO(content), filename=f"{number:0200}.csv")
    async with visitor(site, session_key) as http:
        page = await http.post("/profiles/import/", data=form)
        assert "Asha Rao" in await page.text()


async def test_an_oversized_frame_closes_its_socket(site, session_key, path):
    async with visitor(site, session_key) as http, http.ws_connect(f"/ws{path}") as socket:
        await socket.send_json({"text": "a" * 2**19, "token": "first-token"})
        assert "longer than" in await socket.receive_str(timeout=PATIENCE)
        await socket.send_json({"text": "a" * 2**20, "token": "second-token"})
        assert (await socket.receive(PATIENCE)).type is not aiohttp.WSMsgType.TEXT


async def test_a_page_that_cannot_reach_the_server_shows_a_helpline(
    browse, site, session_key, path
):
    page = await browse(site, phone=True, session_key=session_key)
    await page.route_web_socket("**/ws/**", lambda socket: None)
    await page.route("**/ask/", lambda route: None)
    await page.goto(path)
    await send(page, "Is anyone there?")
    await expect(page.locator("#connection")).to_contain_text("longer than usual")
    await expect(page.locator("#connection a[href='tel:14416']")).to_be_visible()
    await expect(page.locator("#outgoing")).to_contain_text("Is anyone there?")
