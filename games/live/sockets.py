"""What every socket shares: who it is, its limits, JSON frames, errors and pings."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

from channels.consumer import AsyncConsumer
from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext_noop as _

from games.core.objects import Json, parse_object
from games.core.pools import Pool
from games.core.refusals import Refusal
from games.live import handshake
from games.models import Player
from games.players import presence
from games.players.identity import Credential
from games.realtime import metrics
from games.realtime.census import census
from games.realtime.hub import hub
from games.realtime.lines import workers
from games.realtime.outbox import Send, encode, to_crowd, to_players
from games.realtime.threads import in_database, reconnecting
from games.realtime.workers import gone_of

logger = logging.getLogger(__name__)

T = TypeVar("T")

MAX_MESSAGE_BYTES = 4096
MESSAGES_A_SECOND, MESSAGE_BURST = 30, 120
MAX_SOCKETS_A_PLAYER = 30
MAX_SOCKETS_AN_ADDRESS = 300
TRY_AGAIN_LATER = 4503

by_player: dict[int, set["Socket"]] = {}
_access_news = 0


class Socket(AsyncConsumer):  # type: ignore[misc]
    """Subclasses fill in `join`, `welcome`, `leave` and `hear`, and send with `push`."""

    channel_layer_alias = None
    player: Player | None = None
    player_id: int | None = None
    outbox = to_crowd
    # The line in which it waits to be let in.
    pool = Pool.PAGES
    _open = False
    # Our server's way to send a text at once. Another ASGI server has none.
    _write: Callable[[str], None] | None = None

    async def join(self, route: dict[str, str]) -> None:
        """Get ready, or raise a refusal. Nothing can be sent yet."""

    def welcome(self) -> None:
        """The socket is open."""

    def leave(self) -> None:
        """The socket has closed, after a `join` that went well."""

    async def hear(self, message: Json) -> None:
        raise Refusal("invalid", _("That message has no known type."))

    def pong(self) -> Json:
        return {"type": "pong"}

    def push(self, text: str) -> None:
        if not self._open:
            return
        if self._write and self.outbox is to_players and to_players.is_idle():
            self._write(text)
        elif self.outbox.is_full():
            # It cannot skip a message. When it comes back, it is told everything afresh.
            self._close(TRY_AGAIN_LATER)
        else:
            self.outbox.put(self._send, {"type": "websocket.send", "text": text})

    def refuse(self, refusal: Refusal, n: int | None = None) -> None:
        with translation.override(self.language):
            error: Json = {"type": "error", "code": refusal.code, "message": refusal.message}
        if refusal.retry_after:
            error["retry_after"] = refusal.retry_after
        self.push(encode(error | {"n": n}))

    def close_for(self, refusal: Refusal) -> None:
        self.refuse(refusal)
        self._close(4000 + refusal.status)

    def _close(self, code: int) -> None:
        if self._open:
            self._open = False
            self.outbox.put(self._send, {"type": "websocket.close", "code": code})

    async def in_turn(self, pool: Pool, work: Callable[[], T]) -> T:
        """Do `work` on a thread, unless the server is too busy or the socket closes first."""
        return await workers[pool].run(pool, partial(reconnecting, work), self._gone)

    def doubt(self) -> None:
        """Check again who this is, before the next message is heard."""
        self._doubted = True
        hub.spawn(self._check_access())

    async def __call__(
        self, scope: Json, receive: Callable[[], Awaitable[Json]], send: Send
    ) -> None:
        # Channels' own loop makes a task and hops to the database thread for every message.
        self._send, self._doubted, self._gone = send, False, gone_of(scope)
        self._write = scope.get("write_text")
        self._allowance, self._allowance_at = float(MESSAGE_BURST), time.monotonic()
        self.language = settings.LANGUAGE_CODE
        await receive()
        news_before = _access_news
        try:
            place = await self._identify(scope)
        except Refusal as refusal:
            return await self._turn_away(refusal)
        self._register(place, 1)
        # A sign-out between reading who this is and registering the socket would go unheard.
        self._doubted = self.player is not None and _access_news != news_before
        try:
            await self._serve(scope["url_route"]["kwargs"], receive)
        finally:
            self._open, self._write = False, None
            self._register(place, -1)

    async def _identify(self, scope: Json) -> str:
        """Find who this is, and give the key that their sockets are counted under."""
        self._credential, address, self.language = handshake.read(scope)
        if self._credential != Credential():
            self.player = await self.in_turn(self.pool, self._credential.player)
        if self.player:
            self.player_id = self.player.pk
            presence.seen(self.player)
            place, most = f"player {self.player_id}", MAX_SOCKETS_A_PLAYER
        else:
            place, most = f"address {address}", MAX_SOCKETS_AN_ADDRESS
        if settings.RATE_LIMITS and census.count(place) >= most:
            raise Refusal("rate_limited", _("Too many pages are open at once."), retry_after=10)
        return place

    def _register(self, place: str, step: int) -> None:
        metrics.sockets.inc(step)
        census.add(place, step)
        if self.player_id is None:
            return
        mine = by_player.setdefault(self.player_id, set())
        mine ^= {self}
        if not mine:
            del by_player[self.player_id]

    async def _turn_away(self, refusal: Refusal) -> None:
        if refusal.retry_after is None:
            return await self._send({"type": "websocket.close"})
        # Worth trying again: a browser can read why only from a socket that opened.
        await self._accept()
        self.close_for(refusal)

    async def _accept(self) -> None:
        await self._send({"type": "websocket.accept"})
        self._open = True

    async def _serve(self, route: dict[str, str], receive: Callable[[], Awaitable[Json]]) -> None:
        try:
            await self.join(route)
        except Refusal as refusal:
            return await self._turn_away(refusal)
        try:
            await self._accept()
            self.welcome()
            if self._doubted:
                # Until now there was no socket to close.
                self.doubt()
            while (event := await receive())["type"] == "websocket.receive":
                await self._receive(event.get("text"))
        finally:
            self.leave()

    async def _receive(self, text: str | None) -> None:
        message: Json = {}
        try:
            allowed = self._spend()
            message = _parse(text)
            if not allowed:
                raise Refusal("rate_limited", retry_after=1)
            if self._doubted:
                await self._check_access()
            if not self._open:
                return
            if message.get("type") == "ping":
                self.push(encode(self.pong()))
            else:
                await self.hear(message)
        except Refusal as refusal:
            self.refuse(refusal, _answered(message))
            # A flood of bad messages must leave the loop to other games.
            await asyncio.sleep(0.001)
        except Exception:
            logger.exception("A socket message failed")
            self.refuse(Refusal("unavailable", retry_after=1), _answered(message))

    def _spend(self) -> bool:
        if not settings.RATE_LIMITS:
            return True
        now = time.monotonic()
        earned = (now - self._allowance_at) * MESSAGES_A_SECOND
        allowance = min(MESSAGE_BURST, self._allowance + earned)
        self._allowance, self._allowance_at = allowance - (allowance >= 1), now
        return allowance >= 1

    async def _check_access(self) -> None:
        try:
            player = await in_database(self._credential.player)
        except Refusal as refusal:
            if refusal.code == "unavailable":
                raise
            player = None
        if player is None:
            self.close_for(Refusal("unauthorized"))
        else:
            self._doubted = False


def _parse(text: str | None) -> Json:
    if text is None:
        raise Refusal("invalid", _("Send JSON in a text frame."))
    if len(text.encode()) > MAX_MESSAGE_BYTES:
        raise Refusal("invalid", _("A message is at most 4 KB."))
    return parse_object(text)


def _answered(message: Json) -> int | None:
    n = message.get("n")
    return n if type(n) is int else None


def on_access(player_id: int) -> None:
    global _access_news
    _access_news += 1
    for socket in by_player.get(player_id, ()):
        socket.doubt()


def on_gap() -> None:
    """News of a sign-out or a ban may be lost, so every socket is checked at its next message."""
    for sockets in by_player.values():
        for socket in sockets:
            socket._doubted = True
