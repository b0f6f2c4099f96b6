"""Django's request handling on a few lasting threads.

Its stock ASGI handler starts a thread and a database connection for each request, and hops
between threads twice for each middleware. All of that is time taken from the games.
"""

import time
from collections.abc import AsyncIterator, Iterable
from typing import IO, Any

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponseBase, StreamingHttpResponse

from games.api.base import refuse
from games.core.refusals import Refusal
from games.live.handshake import client_of
from games.live.strain import strain
from games.runtime import in_thread, metrics
from solitaire_poker import monitoring
from solitaire_poker.server.priorities import priority_of
from solitaire_poker.server.refusing import turn_away


class Pages(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        scope["arrived"] = time.time()
        with body:
            await self.send_response(await self._respond(scope, body), send)

    async def _respond(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        if scope["path"] == "/healthz":
            return await monitoring.health()
        queue, is_new_game = priority_of(scope["method"], scope["path"])
        if is_new_game and strain.is_full:
            metrics.dropped.labels(queue.name, "full").inc()
            return turn_away(scope, new_game=True)
        try:
            return await in_thread(self._answer, scope, body, queue=queue, client=client_of(scope))
        except Refusal:
            return turn_away(scope, new_game=is_new_game)

    def _answer(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        signals.request_started.send(sender=type(self), scope=scope)
        try:
            request, error = self.create_request(scope, body)
        except (ValueError, LookupError):  # A Content-Type that names no real encoding.
            return refuse(Refusal("invalid"))
        response = self.get_response(request) if request else error
        assert response is not None
        try:
            if isinstance(response, StreamingHttpResponse):
                # Read whole, as Django's own handler does, and here, since it may use the database.
                response.streaming_content = _in_turn([b"".join(response)])
        finally:
            response.close()
        return response


async def _in_turn(parts: Iterable[bytes]) -> AsyncIterator[bytes]:
    for part in parts:
        yield part
