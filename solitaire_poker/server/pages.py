"""Django's request handling on a few lasting threads.

Its stock ASGI handler starts a thread and a database connection for each request, and hops
between threads twice for each middleware. All of that is time taken from the games.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable
from functools import partial
from typing import IO, Any

from django.conf import settings
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import FileResponse, HttpResponseBase, StreamingHttpResponse
from django.urls import Resolver404, ResolverMatch, resolve

from games.api.base import refuse
from games.core.pools import Pool, pool_of
from games.core.refusals import Refusal
from games.live.strain import strain
from games.realtime import metrics
from games.realtime.lines import workers
from games.realtime.workers import Busy, gone_of
from solitaire_poker import monitoring
from solitaire_poker.server.refusing import turn_away
from solitaire_poker.server.renderer import renderer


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
            response = await self._respond(scope, body)
            if response.streaming:
                await self._stream(response, receive, send)
            else:
                await self.send_response(response, send)

    async def _respond(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        if scope["path"] == "/healthz":
            return await monitoring.health()
        is_metrics = scope["path"] == "/metrics" and settings.METRICS_TOKEN
        if is_metrics or scope["path"].startswith("/static/"):
            # These come from memory, in less time than a hop to a thread takes.
            return self.answer(scope, body)
        pool = _pool_for(scope)
        if pool is Pool.NEW_GAMES and strain.is_full:
            metrics.dropped.labels(pool, "full").inc()
            return turn_away(scope, new_game=True)
        is_for_renderer = not workers[pool].has_room() and renderer.can_take(scope)
        if is_for_renderer and (response := await renderer.render(scope)):
            return response
        try:
            return await workers[pool].run(pool, partial(self.answer, scope, body), gone_of(scope))
        except Busy:
            return turn_away(scope, new_game=pool is Pool.NEW_GAMES)

    def answer(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        signals.request_started.send(sender=type(self), scope=scope)
        try:
            request, error = self.create_request(scope, body)
        except (ValueError, LookupError):  # A Content-Type that names no real encoding.
            return refuse(Refusal("invalid"))
        response = self.get_response(request) if request else error
        assert response is not None
        if isinstance(response, StreamingHttpResponse):
            if response.is_async:
                return response
            self._read_ahead(response)
        response.close()
        if request:
            vars(request).clear()  # It refers to itself: see `garbage`.
        return response

    def resolve_request(self, request: Any) -> ResolverMatch:
        """Its route was found already, to choose its pool."""
        match: ResolverMatch | None = request.scope.pop("route", None)
        if match is None or request.path_info != request.scope["path"]:
            return super().resolve_request(request)
        request.resolver_match = match
        return match

    def _read_ahead(self, response: StreamingHttpResponse) -> None:
        """Whole, as Django's own handler does, and here, since it may use the database."""
        if isinstance(response, FileResponse):
            response.block_size = self.chunk_size
        try:
            response.streaming_content = _in_turn(list(response))
        except BaseException:
            response.close()
            raise

    async def _stream(self, response: HttpResponseBase, receive: Any, send: Any) -> None:
        sending = asyncio.ensure_future(self.send_response(response, send))
        disconnected = asyncio.ensure_future(receive())
        try:
            await asyncio.wait([sending, disconnected], return_when=asyncio.FIRST_COMPLETED)
            if sending.done():
                sending.result()
        finally:
            sending.cancel()
            disconnected.cancel()
            if not response.closed:
                await asyncio.to_thread(response.close)


async def _in_turn(parts: Iterable[bytes]) -> AsyncIterator[bytes]:
    for part in parts:
        yield part


def _pool_for(scope: Any) -> Pool:
    try:
        scope["route"] = resolve(scope["path"])
    except Resolver404:
        return Pool.PAGES
    pool = pool_of(scope["route"], scope["method"])
    # With a query it is a part of a table that is already open, and no clock waits for it.
    return Pool.PARTS if pool is Pool.TABLES and scope["query_string"] else pool
