"""A limit on a request's body, held in the server: daphne takes in all of one before Django."""

import io
from typing import Any

from daphne.http_protocol import WebRequest
from django.conf import settings
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils import translation
from twisted.internet import reactor

# A browser that is cut off while it is still sending shows its own error in place of ours. So a
# little more is let in and thrown away.
_LINGER_SECONDS = 10
_LINGER_BYTES = 20_000_000


class BoundedRequest(WebRequest):  # type: ignore[misc]
    _refused = False
    _discarded = 0

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Twisted would parse a form for nobody, on the event loop, in ten times its size.
        self._parsePOSTFormSubmission = False

    def gotLength(self, length: int | None) -> None:
        # Twisted's own choice can be a temporary file, which fails when the disk is full.
        self.content = io.BytesIO()
        if length is not None and length > settings.MAX_BODY_BYTES:
            self.requestHeaders.removeHeader(b"Expect")
            self._refuse()

    def handleContentChunk(self, data: bytes) -> None:
        if self._refused:
            return
        if self.content.tell() + len(data) > settings.MAX_BODY_BYTES:
            self._refuse()
        else:
            self.content.write(data)

    def requestReceived(self, command: bytes, path: bytes, version: bytes) -> None:
        if not self._refused:
            super().requestReceived(command, path, version)

    def _refuse(self) -> None:
        self._refused, self.content = True, io.BytesIO()
        self.channel.dataReceived = self._discard
        page = self._page()
        self.transport.write(
            b"HTTP/1.1 413 Content Too Large\r\n"
            b"Content-Type: text/html; charset=utf-8\r\n"
            b"Connection: close\r\n"
            b"Content-Length: %d\r\n\r\n%b" % (len(page), page)
        )
        reactor.callLater(_LINGER_SECONDS, self.transport.abortConnection)

    def _discard(self, data: bytes) -> None:
        self._discarded += len(data)
        if self._discarded > _LINGER_BYTES:
            self.transport.loseConnection()

    def _page(self) -> bytes:
        request = HttpRequest()
        request.META["HTTP_ACCEPT_LANGUAGE"] = _text(self.getHeader(b"Accept-Language"))
        name = settings.LANGUAGE_COOKIE_NAME
        if chosen := self.getCookie(name.encode()):
            request.COOKIES[name] = _text(chosen)
        with translation.override(translation.get_language_from_request(request)):
            return render_to_string("413.html").encode()


def _text(header: bytes | None) -> str:
    return (header or b"").decode("latin-1")
