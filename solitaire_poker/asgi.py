"""The ASGI application: pages and the API on threads, sockets on the event loop."""

import os
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "solitaire_poker.settings")
django.setup(set_prefix=False)

from channels.routing import URLRouter  # noqa: E402
from django.urls import path, re_path, reverse  # noqa: E402

from games.live import wiring  # noqa: E402
from games.runtime import job_runner, loop  # noqa: E402
from lobby.live import wiring as lobby_wiring  # noqa: E402
from lobby.live.consumers import InboxConsumer, LobbyConsumer, TableAndInboxConsumer  # noqa: E402
from lobby.tournaments.live import wiring as tournaments  # noqa: E402
from solitaire_poker.server.pages import Pages  # noqa: E402
from solitaire_poker.server.proxy import see_through_proxy  # noqa: E402


async def _no_such_socket(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})


_pages = Pages()
_sockets = URLRouter(
    [
        path("ws/duels/<str:duel_id>/", TableAndInboxConsumer.as_asgi()),
        path("ws/lobby/", LobbyConsumer.as_asgi()),
        path("ws/inbox/", InboxConsumer.as_asgi()),
        *tournaments.socket_routes,
        re_path("", _no_such_socket),  # type: ignore[arg-type]
    ]
)
wiring.connect()
lobby_wiring.connect()
tournaments.connect()
# Loading every view declares every task, and spares someone's first move that delay.
reverse("lobby")
job_runner.connect()


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    # `serve` has started it already. Under `runserver` the clock starts with the first request.
    loop.start()
    see_through_proxy(scope)
    await (_pages if scope["type"] == "http" else _sockets)(scope, receive, send)
