"""An OpenAI-compatible server on loopback that says what it is told to, faults included.

with ScriptedProvider([tool_call("get_dashas"), "Your Moon is in Pisces."]) as provider:
    ...  # use provider.url as CUSTOM_BASE_URL, then look at provider.requests
"""

import asyncio
import json
import re
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self
from uuid import uuid4

from aiohttp import web

Json = dict[str, Any]
MODEL = "scripted"
DONE = "data: [DONE]\n\n"


@dataclass(frozen=True, slots=True)
class Pause:
    seconds: float


@dataclass(frozen=True, slots=True)
class Hangup:
    """Drops the connection without ending the body."""


# A dict is sent as one event, and a str as it stands.
Step = Json | str | Pause | Hangup


@dataclass(frozen=True, slots=True)
class Response:
    steps: tuple[Step, ...]
    status: int = 200
    content_type: str = "text/event-stream"
    headers: Mapping[str, str] = field(default_factory=dict)

    def after(self, *steps: Step) -> "Response":
        """This response, with some steps before it."""
        return replace(self, steps=(*steps, *self.steps))


@dataclass(slots=True)
class Request:
    path: str
    headers: Mapping[str, str]
    body: Json
    abandoned: bool = False  # the client left before the response was over
    ended_at: float = 0.0  # when the response was, by time.perf_counter

    @property
    def messages(self) -> list[Json]:
        return list(self.body.get("messages", ()))

    @property
    def prompt(self) -> str:
        """The text of every message."""
        return "\n".join(message.get("content") or "" for message in self.messages)

    @property
    def tools(self) -> list[str]:
        return [tool["function"]["name"] for tool in self.body.get("tools", ())]

    @property
    def key(self) -> str:
        return self.headers.get("Authorization", "").removeprefix("Bearer ")


def chunk(finish: str | None = None, **delta: object) -> Json:
    return {"choices": [{"index": 0, "delta": delta, "finish_reason": finish}]}


def tokens(content: str) -> list[Json]:
    """One chunk a word."""
    return [chunk(content=word) for word in re.findall(r"\s*\S+|\s+", content)]


def usage(prompt: int, completion: int, **extra: object) -> Json:
    counts = {"prompt_tokens": prompt, "completion_tokens": completion, **extra}
    return {"choices": [], "usage": counts}


def stream(*steps: Step) -> Response:
    return Response((*steps, DONE))


def text(content: str, *, finish: str = "stop", **extra_usage: object) -> Response:
    """A whole reply. Its usage is 100 prompt tokens, and one completion token a word."""
    words = tokens(content)
    return stream(*words, chunk(finish), usage(100, len(words), **extra_usage))


def tool_calls(*calls: tuple[str, Json | str], saying: str = "") -> Response:
    """Calls as (name, arguments), each sent in three fragments, after any words."""
    steps: list[Step] = [*tokens(saying)]
    for index, (name, arguments) in enumerate(calls):
        raw = arguments if isinstance(arguments, str) else json.dumps(arguments)
        opening = {"id": f"call_{uuid4().hex[:8]}", "type": "function", "function": {"name": name}}
        parts: list[Json] = [opening, *({"function": {"arguments": a}} for a in (raw[:5], raw[5:]))]
        steps += [chunk(tool_calls=[{"index": index, **part}]) for part in parts]
    return stream(*steps, chunk("tool_calls"), usage(100, 10))


def tool_call(name: str, /, *, saying: str = "", **arguments: object) -> Response:
    return tool_calls((name, arguments), saying=saying)


def body(content: object, status: int = 200) -> Response:
    """A JSON body in place of a stream."""
    return Response((json.dumps(content),), status, "application/json")


def error(status: int, message: str = "The provider's own words", **details: object) -> Response:
    """401 is a bad key, 402 no credit, 404 an unknown model and 429 a rate limit."""
    return body({"error": {"message": message, **details}}, status)


def refuses_tools() -> Response:
    return error(400, f"{MODEL} does not support tools")


def overflow() -> Response:
    return error(400, "The request is too large", type="exceed_context_size_error")


def html_page() -> Response:
    return Response(("<html><body>Sign in to the network</body></html>",), 200, "text/html")


def error_event(saying: str = "", code: int = 500) -> Response:
    """A failure under HTTP 200, as OpenRouter sends it."""
    failure = {"error": {"code": code, "message": "The provider's own words"}}
    return stream(*tokens(saying), chunk("error") | failure)


def ends_early(saying: str = "") -> Response:
    """Closes cleanly, with no finish reason."""
    return Response(tuple(tokens(saying)))


def hangs_up(saying: str = "") -> Response:
    return Response((*tokens(saying), Pause(0.05), Hangup()))


def garbled(saying: str = "") -> Response:
    return stream(*tokens(saying), 'data: {"choices": [\n\n')


def stalls(saying: str = "", seconds: float = 600) -> Response:
    return Response((*tokens(saying), Pause(seconds)))


def only_comments(seconds: float = 60) -> Response:
    """Keeps the connection alive and never says anything."""
    return Response((": OPENROUTER PROCESSING\n\n", Pause(0.05)) * round(seconds / 0.05))


Script = Callable[[Request], Response | str]


class ScriptedProvider:
    """Answers from its queue, then from `script` if there is one, then with a 500."""

    def __init__(
        self,
        responses: Iterable[Response | str] | Script = (),
        *,
        tokens_per_second: float | None = None,
    ) -> None:
        self.script = responses if callable(responses) else None
        self.queue: deque[Response | str] = deque(() if callable(responses) else responses)
        self.tokens_per_second = tokens_per_second
        self.requests: list[Request] = []  # for completions
        self.lookups: list[Request] = []  # every GET
        self.pages = {"/v1/models": body({"data": [{"id": MODEL}]})}
        self.url = ""

    def say(self, *responses: Response | str) -> None:
        self.queue.extend(responses)

    def __enter__(self) -> Self:
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        asyncio.run_coroutine_threadsafe(self._start(), self._loop).result()
        return self

    def __exit__(self, *exception: object) -> None:
        asyncio.run_coroutine_threadsafe(self._runner.cleanup(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _start(self) -> None:
        app = web.Application()
        app.router.add_post("/v1/chat/completions", self._complete)
        app.router.add_get("/{path:.*}", self._look_up)
        self._runner = web.AppRunner(
            app, handler_cancellation=True, access_log=None, shutdown_timeout=0.05
        )
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}/v1"

    async def _complete(self, http: web.Request) -> web.StreamResponse:
        request = Request(http.path, http.headers, await http.json())
        self.requests.append(request)
        if self.queue:
            response = self.queue.popleft()
        else:
            response = self.script(request) if self.script else error(500, "The script ran out")
        try:
            return await self._send(http, text(response) if isinstance(response, str) else response)
        except (asyncio.CancelledError, ConnectionError):
            request.abandoned = True
            raise asyncio.CancelledError from None
        finally:
            request.ended_at = time.perf_counter()

    async def _look_up(self, http: web.Request) -> web.StreamResponse:
        self.lookups.append(Request(http.path, http.headers, dict(http.query)))
        return await self._send(http, self.pages.get(http.path, error(404)))

    async def _send(self, http: web.Request, response: Response) -> web.StreamResponse:
        headers = {"Content-Type": response.content_type, **response.headers}
        out = web.StreamResponse(status=response.status, headers=headers)
        await out.prepare(http)
        for step in response.steps:
            match step:
                case Pause(seconds):
                    await asyncio.sleep(seconds)
                case Hangup() if http.transport:
                    http.transport.close()
                case str():
                    await out.write(step.encode())
                case dict():
                    await out.write(f"data: {json.dumps(step)}\n\n".encode())
                    if self.tokens_per_second:
                        await asyncio.sleep(1 / self.tokens_per_second)
        return out
