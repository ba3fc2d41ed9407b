"""The one module that touches `openai`. It is imported on first use, since that takes a second."""

import asyncio
import ipaddress
import logging
import os
from collections.abc import AsyncGenerator, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from django.conf import settings

from chat.providers.catalogue import Endpoint
from chat.providers.choice import server_choices
from chat.providers.faults import classify, unreachable

if TYPE_CHECKING:
    from openai import AsyncOpenAI, RequestOptions

logger = logging.getLogger(__name__)

CONNECT_SECONDS = 5
# With no key at all, the library would send OPENAI_API_KEY to whichever address it was given.
NO_KEY = "none"

# One pool of connections a loop serves every provider: the address and key go with each request.
_clients: dict[asyncio.AbstractEventLoop, "asyncio.Future[AsyncOpenAI]"] = {}
_unused: list["AsyncOpenAI"] = []


class ProviderForbidden(RuntimeError):
    """A test tried to reach a real provider."""


def warm() -> None:
    """Make a client ahead of the first turn. It belongs to the first loop that uses it."""
    if server_choices() and not _unused:
        _unused.append(_new_client())


async def close() -> None:
    """Close the running loop's connections."""
    if client := _clients.pop(asyncio.get_running_loop(), None):
        await (await client).close()


async def ready() -> "AsyncOpenAI":
    """The running loop's client, made off the loop if there is none yet."""
    loop = asyncio.get_running_loop()
    if loop not in _clients:
        for other in list(_clients):
            if other.is_closed():
                _clients.pop(other, None)
        _clients[loop] = loop.run_in_executor(None, _take_client)
    return await asyncio.shield(_clients[loop])


async def chunks(endpoint: Endpoint, request: Mapping[str, Any]) -> AsyncGenerator[object, None]:
    """A completion's chunks as plain JSON. Building typed ones is most of the cost of a token."""
    url = _url(endpoint, "/chat/completions")
    client = await ready()
    from openai import AsyncStream

    with _faults(endpoint):
        stream = await client.post(
            url,
            body=request,
            cast_to=object,
            options=_options(endpoint),
            stream=True,
            stream_cls=AsyncStream[object],
        )
        async with stream:
            while (chunk := await anext(stream, stream)) is not stream:
                yield chunk


async def fetch(endpoint: Endpoint, path: str) -> object:
    url = _url(endpoint, path)
    client = await ready()
    with _faults(endpoint):
        return await client.get(url, cast_to=object, options=_options(endpoint))


def _new_client() -> "AsyncOpenAI":
    import openai

    # No retries: the next voice in the line answers sooner than a second attempt would.
    return openai.AsyncOpenAI(
        api_key=NO_KEY, max_retries=0, http_client=openai.DefaultAioHttpClient()
    )


def _take_client() -> "AsyncOpenAI":
    try:
        return _unused.pop()
    except IndexError:
        return _new_client()


def _url(endpoint: Endpoint, path: str) -> str:
    base_url = endpoint.provider.base_url
    if not base_url:
        raise unreachable()
    if settings.LOOPBACK_PROVIDERS_ONLY and not _is_loopback(urlsplit(base_url).hostname or ""):
        raise ProviderForbidden(f"Only loopback providers may be called, not {base_url}.")
    return base_url.rstrip("/") + path


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _options(endpoint: Endpoint) -> "RequestOptions":
    from openai import Omit, Timeout

    headers: dict[str, str | Omit] = {}
    if endpoint.own_key or endpoint.provider.name != "openai":
        # The library fills these from the operator's environment.
        custom = os.environ.get("OPENAI_CUSTOM_HEADERS", "").splitlines()
        ambient = [line.partition(":")[0].strip() for line in custom if ":" in line]
        headers = dict.fromkeys(["OpenAI-Organization", "OpenAI-Project", *ambient], Omit())
    headers["Authorization"] = f"Bearer {endpoint.key or NO_KEY}"
    # Callers keep their own deadlines, because a provider's comment lines reset the library's.
    return {"headers": headers, "timeout": Timeout(None, connect=CONNECT_SECONDS)}


@contextmanager
def _faults(endpoint: Endpoint) -> Iterator[None]:
    """Each is raised `from None`, so that no traceback repeats the provider's words."""
    import aiohttp
    import openai

    try:
        yield
    except openai.APIStatusError as error:
        logger.warning("%s answered with HTTP %d", endpoint.label, error.status_code)
        raise classify(error.status_code, error.body) from None
    except (openai.APIConnectionError, aiohttp.ClientError, OSError, ValueError):
        raise unreachable() from None  # ValueError is an event that is not JSON
    except openai.APIError as error:
        raise classify(None, error.body) from None
