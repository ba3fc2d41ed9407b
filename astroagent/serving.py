"""Running the site on daphne, from warming up to a clean stop."""

import asyncio
import sys
from collections.abc import Callable
from typing import Any

from daphne import http_protocol
from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server
from django.conf import settings
from twisted.internet import defer, reactor

from astroagent.asgi import application
from astroagent.bodies import BoundedRequest
from astroagent.warming import warming
from chat.delivery import reply_task

# Loading the embedder competes for the interpreter, so the first page gets a head start.
_WARM_AFTER_SECONDS = 0.5
_STOP_WITHIN_SECONDS = 3
# A turn changes threads dozens of times, and beside a long job each change waits this long.
_SWITCH_SECONDS = 0.001
# For the frames that we send as well as those that we take.
MAX_FRAME_BYTES = 2**20


class _Server(Server):  # type: ignore[misc]
    failure = ""

    def listen_error(self, failure: Any) -> None:
        self.failure = failure.getErrorMessage()
        self.stop()


def serve(host: str, port: int, announce: Callable[[str], None]) -> None:
    """Returns once stopped by a signal. Raises OSError if the address cannot be used."""

    def ready() -> None:
        reactor.addSystemEventTrigger("before", "shutdown", lambda: _deferred(_stop()))
        reactor.callLater(_WARM_AFTER_SECONDS, warming)
        shown = f"[{host}]" if ":" in host else host
        announce(f"http://{shown}:{server.listening_addresses[0][1]}/")

    sys.setswitchinterval(_SWITCH_SECONDS)
    # Daphne has no option for the class of its requests.
    http_protocol.WebRequest = BoundedRequest
    proxied = settings.BEHIND_HTTPS_PROXY
    server = _Server(
        application,
        build_endpoint_description_strings(host=host, port=port),
        ready_callable=ready,
        proxy_forwarded_address_header="X-Forwarded-For" if proxied else None,
        websocket_max_message_size=MAX_FRAME_BYTES,
        websocket_max_frame_size=MAX_FRAME_BYTES,
        application_close_timeout=_STOP_WITHIN_SECONDS,
    )
    server.run()
    if server.failure:
        raise OSError(server.failure)


def _deferred(coroutine: Any) -> Any:
    return defer.Deferred.fromFuture(asyncio.ensure_future(coroutine))


async def _stop() -> None:
    async with asyncio.timeout(_STOP_WITHIN_SECONDS):
        await reply_task.interrupt_all()
