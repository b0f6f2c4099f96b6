"""Django's request handling on a few lasting threads.

Its stock ASGI handler starts a thread and a database connection for each request, and hops
between threads twice for each middleware. All of that is time taken from the games.
"""

import asyncio
import os
import time
from concurrent.futures import ThreadPoolExecutor
from typing import IO, Any

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponseBase
from django.urls import Resolver404, resolve

from games.api.base import refuse
from games.core.pools import Pool, pool_of
from games.core.refusals import Refusal

THREADS, MOVE_THREADS = 8, 4
MAX_WAITING = 2000
MAX_WAITING_PASSWORDS = 200


class _Queue:
    def __init__(self, name: str, threads: int, most: int) -> None:
        self.threads = ThreadPoolExecutor(threads, thread_name_prefix=name)
        self.room = most


class Pages(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._usual = _Queue("pages", THREADS, MAX_WAITING)
        # A move must not wait behind pages while its clock runs out.
        self._moves = _Queue("posted moves", MOVE_THREADS, MAX_WAITING)
        half_the_cores = min(4, max(1, (os.cpu_count() or 1) // 2))
        self._slow = _Queue("passwords", half_the_cores, MAX_WAITING_PASSWORDS)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        scope["arrived"] = time.time()
        queue = self._queue_for(scope)
        with body:
            if not queue.room:
                return await self.send_response(refuse(Refusal("unavailable", retry_after=5)), send)
            queue.room -= 1
            try:
                response = await asyncio.wrap_future(
                    queue.threads.submit(self._answer, scope, body)
                )
            finally:
                queue.room += 1
        await self.send_response(response, send)

    def _queue_for(self, scope: Any) -> _Queue:
        try:
            pool = pool_of(resolve(scope["path"]), scope["method"])
        except Resolver404:
            pool = Pool.PAGES
        return {Pool.MOVES: self._moves, Pool.PASSWORDS: self._slow}.get(pool, self._usual)

    def _answer(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        signals.request_started.send(sender=type(self), scope=scope)
        try:
            request, error = self.create_request(scope, body)
        except (ValueError, LookupError):  # A Content-Type that names no real encoding.
            return refuse(Refusal("invalid"))
        response = self.get_response(request) if request else error
        assert response is not None
        response.close()
        if request:
            vars(request).clear()  # It refers to itself: see `garbage`.
        return response
