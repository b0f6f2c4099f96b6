"""What every consumer shares: who is at the socket, its limits, errors and pings."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import AsyncExitStack
from typing import Any, TypeVar, TypeVarTuple

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext_noop as _

from games.core.objects import Json, parse_object
from games.core.refusals import Refusal
from games.live import handshake
from games.live.access import Access
from games.models import Player
from games.players import presence
from games.players.identity import Credential
from games.runtime import in_thread, metrics, threads
from games.runtime.census import census
from games.runtime.outbox import encode, to_crowd
from games.runtime.pool import ThreadQueue
from games.runtime.relay import relay, subject_of

logger = logging.getLogger(__name__)

T = TypeVar("T")
Args = TypeVarTuple("Args")

MAX_MESSAGE_BYTES = 4096
MESSAGES_A_SECOND, MESSAGE_BURST = 30, 120
MAX_SOCKETS_A_PLAYER = 30
MAX_SOCKETS_AN_ADDRESS = 300
TRY_AGAIN_LATER = 4503


class Consumer(AsyncJsonWebsocketConsumer):  # type: ignore[misc]
    """Subclasses write `connect` and `receive_json`, and say no by raising a `Refusal`.

    What must be undone when the socket closes, however it does, goes on `cleanup`.
    """

    player: Player | None = None
    player_id: int | None = None
    outbox = to_crowd
    # Where it waits to be let in.
    queue = threads.PAGES
    _is_open = False
    _access: Access | None = None

    async def __call__(self, scope: Json, receive: Any, send: Any) -> None:
        self.language = settings.LANGUAGE_CODE
        self._allowance, self._allowance_at = float(MESSAGE_BURST), time.monotonic()
        async with AsyncExitStack() as self.cleanup:
            await super().__call__(scope, receive, send)

    async def dispatch(self, message: Json) -> None:
        # Channels would first hop to a thread, to close database connections that we never open.
        await getattr(self, get_handler_name(message))(message)

    async def websocket_connect(self, message: Json) -> None:
        try:
            await self._identify()
            await self.connect()
        except Refusal as refusal:
            if refusal.retry_after is None:
                await super().close()
                raise StopConsumer from None
            # Worth trying again: a browser can read why only from a socket that opened.
            await self.accept()
            return self.close_for(refusal)
        if self._access:
            self._access.watch()

    async def websocket_disconnect(self, message: Json) -> None:
        await self.disconnect(message["code"])
        raise StopConsumer

    async def accept(self) -> None:
        await super().accept()
        self._is_open = True

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        message: Json = {}
        try:
            is_allowed = self._spend()
            message = _parse(text_data)
            if not is_allowed:
                raise Refusal("rate_limited", retry_after=1)
            if self._access:
                await self._access.check()
            if self._is_open:
                await self.receive_json(message)
        except Refusal as refusal:
            self._refuse(refusal, _card_number(message))
            # A flood of bad messages must leave the loop to other games.
            await asyncio.sleep(0.001)
        except Exception:
            logger.exception("A socket message failed")
            self._refuse(Refusal("unavailable", retry_after=1), _card_number(message))

    async def receive_json(self, content: Json) -> None:
        if content.get("type") != "ping":
            raise Refusal("invalid", _("That message has no known type."))
        await self.send_json({"type": "pong"})

    async def send_json(self, content: Json) -> None:
        self.push(encode(content))

    def push(self, text: str) -> None:
        """Send a text in its turn, without waiting, as a room does to all of its sockets."""
        if self.outbox.is_full():
            # It cannot skip a message. When it comes back, it is told everything afresh.
            self._close(TRY_AGAIN_LATER)
        elif self._is_open:
            self.outbox.put(self.base_send, {"type": "websocket.send", "text": text})

    def close_for(self, refusal: Refusal) -> None:
        self._refuse(refusal)
        self._close(4000 + refusal.status)

    async def follow(self, kind: str, key: object) -> None:
        """Have this process hear the news of one duel, player or tournament while this is open."""
        await self.cleanup.enter_async_context(relay.following(subject_of(kind, key)))

    async def in_turn(
        self, work: Callable[[*Args], T], *args: *Args, queue: ThreadQueue | None = None
    ) -> T:
        """As `in_thread`, unless the server is too busy or the socket closes first."""
        client = handshake.client_of(self.scope)
        return await in_thread(work, *args, queue=queue or self.queue, client=client)

    async def _identify(self) -> None:
        credential, address, self.language = handshake.read(self.scope)
        access = Access(credential, self.close_for)
        if credential != Credential():
            self.player = await self.in_turn(credential.player)
        if self.player is None:
            return await self._count_under("address", address, MAX_SOCKETS_AN_ADDRESS)
        self.player_id, self._access = self.player.pk, access
        presence.seen(self.player)
        self.cleanup.enter_context(access.of(self.player.pk))
        await self._count_under("player", self.player.pk, MAX_SOCKETS_A_PLAYER)

    async def _count_under(self, kind: str, key: object, most: int) -> None:
        await self.follow(kind, key)
        subject = subject_of(kind, key)
        if settings.RATE_LIMITS and census.count(subject) >= most:
            raise Refusal("rate_limited", _("Too many pages are open at once."), retry_after=10)
        census.add(subject, 1)
        self.cleanup.callback(census.add, subject, -1)
        self.cleanup.enter_context(metrics.sockets.track_inprogress())

    def _refuse(self, refusal: Refusal, n: int | None = None) -> None:
        with translation.override(self.language):
            error: Json = {"type": "error", "code": refusal.code, "message": refusal.message}
        if refusal.retry_after:
            error["retry_after"] = refusal.retry_after
        self.push(encode(error | {"n": n}))

    def _close(self, code: int) -> None:
        if self._is_open:
            self._is_open = False
            self.outbox.put(self.base_send, {"type": "websocket.close", "code": code})

    def _spend(self) -> bool:
        if not settings.RATE_LIMITS:
            return True
        now = time.monotonic()
        earned = (now - self._allowance_at) * MESSAGES_A_SECOND
        allowance = min(MESSAGE_BURST, self._allowance + earned)
        self._allowance, self._allowance_at = allowance - (allowance >= 1), now
        return allowance >= 1


def _parse(text: str | None) -> Json:
    if text is None:
        raise Refusal("invalid", _("Send JSON in a text frame."))
    if len(text.encode()) > MAX_MESSAGE_BYTES:
        raise Refusal("invalid", _("A message is at most 4 KB."))
    return parse_object(text)


def _card_number(message: Json) -> int | None:
    n = message.get("n")
    return n if type(n) is int else None
