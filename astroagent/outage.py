"""Answering when the database is away, full or silent.

Sessions, the middleware and the views all need it. So a failure is met in the handler for a 500,
and silence from outside Django altogether.
"""

import asyncio
import io
import logging
from collections.abc import Awaitable, Callable
from typing import Any

from asgiref.sync import async_to_sync
from csp.utils import build_policy
from django.core.exceptions import BadRequest, SuspiciousOperation
from django.core.handlers.asgi import ASGIHandler, ASGIRequest
from django.http import HttpRequest, HttpResponse, UnreadablePostError
from django.http.multipartparser import MultiPartParserError
from django.template.loader import render_to_string
from django.urls import Resolver404, resolve
from django.utils import translation
from django.utils.cache import add_never_cache_headers
from django.views import defaults

from astroagent import health
from chat.delivery import lifeline
from chat.delivery.refusals import page_language
from chat.delivery.rendering import markdown

logger = logging.getLogger(__name__)

Event = dict[str, Any]
Receive = Callable[[], Awaitable[Event]]
Send = Callable[[Event], Awaitable[None]]

PAGE_SECONDS = 12.0
READY_SECONDS = 3.0
_WATCHED = ("/chat/", "/health/ready/")
# The routes that take a message, and the field that holds it.
_MESSAGE_FIELDS = {"chat:ask": "text", "chat:start": "question"}
# The loop keeps only weak references to tasks.
_handling: set[asyncio.Task[None]] = set()


def server_error(request: HttpRequest) -> HttpResponse:
    if (message := _message_in(request)) is None:
        return defaults.server_error(request)
    # Django logs by the status, which here is 200.
    logger.exception("A message could not be taken in")
    return _unsaved(request, message, async_to_sync(lifeline.after_failure)(message))


class Watched:
    """Django's handler, with an answer in its place where a chat request or a probe hangs."""

    def __init__(self, pages: ASGIHandler) -> None:
        self._pages: Any = pages

    async def __call__(self, scope: Event, receive: Receive, send: Send) -> None:
        if not scope["path"].startswith(_WATCHED):
            await self._pages(scope, receive, send)
        elif (body := await _body(receive)) is not None:
            await self._watch(scope, body, receive, send)

    async def _watch(self, scope: Event, body: bytes, receive: Receive, send: Send) -> None:
        unread = [{"type": "http.request", "body": body}]
        answering = asyncio.get_running_loop().create_future()
        stand_in = None

        # Once we have answered, Django runs on unheard, so that it gives its connection back.
        async def its_receive() -> Event:
            event = unread.pop() if unread else await receive()
            return await asyncio.Future() if stand_in else event

        async def its_send(event: Event) -> None:
            if not stand_in:
                begin()
                await send(event)

        def begin(*_: object) -> None:
            if not answering.done():
                answering.set_result(None)

        handling = asyncio.create_task(self._pages(scope, its_receive, its_send))
        _handling.add(handling)
        handling.add_done_callback(_handling.discard)
        handling.add_done_callback(begin)
        stand_in = await _unless_in_time(answering, ASGIRequest(scope, io.BytesIO(body)))
        if stand_in is None:
            await handling
        else:
            logger.warning("A request was answered without waiting for the database")
            await self._pages.send_response(_secured(stand_in), send)


async def _body(receive: Receive) -> bytes | None:
    """None if the sender has gone."""
    chunks = []
    while (event := await receive())["type"] == "http.request":
        chunks.append(event.get("body", b""))
        if not event.get("more_body"):
            return b"".join(chunks)
    return None


async def _unless_in_time(
    answering: asyncio.Future[None], request: HttpRequest
) -> HttpResponse | None:
    if message := _message_in(request):
        words = await lifeline.unless_in_time(answering, message)
        return _unsaved(request, message, words) if words else None
    is_probe = _route(request) == "ready"
    await asyncio.wait([answering], timeout=READY_SECONDS if is_probe else PAGE_SECONDS)
    if answering.done():
        return None
    if is_probe:
        return health.readiness(database=False, cache=None)
    with translation.override(translation.get_language_from_request(request)):
        return HttpResponse(render_to_string("500.html"), status=503)


def _route(request: HttpRequest) -> str:
    try:
        return resolve(request.path_info).view_name
    except Resolver404:
        return ""


def _message_in(request: HttpRequest) -> lifeline.Message | None:
    """Her language and country come with the form, since her account may be out of reach."""
    if (field := _MESSAGE_FIELDS.get(_route(request))) is None:
        return None
    try:
        form = request.POST
    except (BadRequest, MultiPartParserError, SuspiciousOperation, UnreadablePostError):
        return None
    if not (text := form.get(field, "")).strip():
        return None
    language = form.get("language") or translation.get_language_from_request(request)
    return lifeline.Message(text, page_language(language), form.get("country", ""))


def _unsaved(request: HttpRequest, message: lifeline.Message, words: str) -> HttpResponse:
    """With status 200, since htmx drops the body of an error, and a proxy may replace it."""
    field = _MESSAGE_FIELDS[_route(request)]
    context = {
        "refusal": markdown(words),
        "token": request.POST.get("token", ""),
        "field": field,
        "typed": message.text,
        "others": [(name, value) for name, value in request.POST.items() if name != field],
    }
    template = "chat/_refusal.html" if "HX-Request" in request.headers else "chat/unsaved.html"
    with translation.override(message.lang):
        response = HttpResponse(render_to_string(template, context))
    add_never_cache_headers(response)
    return response


def _secured(response: HttpResponse) -> HttpResponse:
    """What the middleware would have added."""
    response["Content-Security-Policy"] = build_policy()
    response["X-Content-Type-Options"] = "nosniff"
    add_never_cache_headers(response)
    return response
