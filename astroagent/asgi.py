import os
from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from channels.routing import ProtocolTypeRouter, URLRouter
from channels.security.websocket import AllowedHostsOriginValidator, WebsocketDenier
from channels.sessions import SessionMiddlewareStack
from django.core.asgi import get_asgi_application
from django.urls import path, re_path

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "astroagent.settings")
pages = get_asgi_application()

from astroagent.outage import Watched  # noqa: E402
from chat.delivery.sockets import ConversationConsumer  # noqa: E402

Application = Callable[..., Any]


def same_origin(inner: Application) -> Application:
    """Channels' own check ignores the port, which would admit any other site on this host."""

    async def checked(scope: dict[str, Any], receive: Any, send: Any) -> Any:
        headers = dict(scope["headers"])
        own = urlsplit(headers.get(b"origin", b"")).netloc == headers.get(b"host")
        return await (inner if own else WebsocketDenier.as_asgi())(scope, receive, send)

    return checked


sockets = URLRouter(
    [
        path("ws/chat/<uuid:pk>/", ConversationConsumer.as_asgi()),
        re_path("", WebsocketDenier.as_asgi()),
    ]
)
application = ProtocolTypeRouter(
    {
        "http": Watched(pages),
        "websocket": AllowedHostsOriginValidator(same_origin(SessionMiddlewareStack(sockets))),
    }
)
