"""Carries news between processes over Redis, with one subscriber for each process.

Each subject, such as one duel, has a channel, and only the processes that follow it hear its news.
Channels' own layer would not say when news is lost: see docs/architecture.md.
"""

import asyncio
import logging
import time
import uuid
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any

import orjson
from redis import RedisError
from redis.asyncio import Redis
from redis.asyncio.client import PubSub
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from games.runtime import loop, metrics

logger = logging.getLogger(__name__)

EVERYONE = "everyone"
PROCESS = uuid.uuid4().hex[:12]
# A player's next page is often on the same process, so a subject is followed a little longer.
LINGER_SECONDS = 2
_TIMEOUT, _CONFIRM_SECONDS = 3, 0.25


def subject_of(kind: str, key: object) -> str:
    return f"{kind}/{key}"


class Relay:
    """Tells "gap" whenever news may have been lost, which is every second while Redis is down."""

    def __init__(self) -> None:
        self.is_used = False
        self._followers = Counter([EVERYONE, PROCESS])
        self._subscription: PubSub | None = None
        # Each is set once Redis has confirmed it.
        self._subscribed: dict[str, asyncio.Event] = {}
        self._changed: set[str] = set()
        self._waiting: list[tuple[str, str, Any]] = []
        self._called = asyncio.Event()
        self._lost_news = self._is_down = False

    def use(self, url: str, prefix: str, deliver: Callable[[str, Any], None]) -> None:
        self.is_used, self._prefix, self._deliver = True, prefix, deliver
        self._redis = Redis.from_url(
            url,
            socket_connect_timeout=_TIMEOUT,
            socket_timeout=_TIMEOUT,
            retry=Retry(NoBackoff(), 1),
        )
        loop.repeat(1, self._listen)
        loop.repeat(0, self._send)
        loop.repeat(_TIMEOUT / 2, self._pulse)

    def tell(self, subject: str, topic: str, news: Any) -> None:
        if self.is_used:
            self._waiting.append((subject, topic, news))
            self._called.set()

    def follows(self, subject: str) -> bool:
        return subject in self._followers

    @asynccontextmanager
    async def following(self, subject: str) -> AsyncIterator[None]:
        """Hear of a subject meanwhile. What is read after this begins misses no news."""
        if not self.is_used:
            yield
            return
        self._count(subject, 1)
        try:
            confirmed = self._subscribed.setdefault(subject, asyncio.Event())
            if self._subscription and not confirmed.is_set():
                with suppress(TimeoutError):
                    await asyncio.wait_for(confirmed.wait(), _CONFIRM_SECONDS)
            yield
        finally:
            asyncio.get_running_loop().call_later(LINGER_SECONDS, self._count, subject, -1)

    def _count(self, subject: str, step: int) -> None:
        was_followed = self.follows(subject)
        self._followers[subject] += step
        if not self._followers[subject]:
            del self._followers[subject], self._subscribed[subject]
        if self.follows(subject) != was_followed:
            self._changed.add(subject)
            self._called.set()

    async def _pulse(self) -> None:
        """We hear our own messages too, so a subscription that stays silent is dead."""
        self.tell(PROCESS, "pulse", None)

    async def _listen(self) -> None:
        """Deliver news until Redis fails."""
        try:
            async with self._redis.pubsub() as subscription:
                await subscription.subscribe(self._channel(EVERYONE))
                self._subscription, self._changed = subscription, set(self._followers) - {EVERYONE}
                self._called.set()
                heard_at = time.monotonic()
                while time.monotonic() - heard_at < 2 * _TIMEOUT:
                    if message := await subscription.get_message(timeout=_TIMEOUT):
                        self._hear(message)
                        heard_at = time.monotonic()
        except (RedisError, OSError) as error:
            if not self._is_down:
                logger.warning("Redis does not answer, so news comes from the database: %s", error)
            self._is_down = True
        finally:
            self._subscription = None
        self._deliver("gap", None)

    def _hear(self, message: dict[str, Any]) -> None:
        subject = message["channel"].decode().removeprefix(self._channel(""))
        if message["type"] == "message":
            metrics.redis_messages.labels(PROCESS).inc()
            sender, topic, news = orjson.loads(message["data"])
            if sender != PROCESS:
                self._deliver(topic, news)
        elif message["type"] == "subscribe" and subject in self._subscribed:
            self._subscribed[subject].set()
            self._deliver("following", subject)
        elif message["type"] == "subscribe" and subject == PROCESS:
            if self._is_down:
                logger.warning("Redis answers again")
            self._is_down = False
            self._deliver("gap", None)
            self._deliver("rejoined", None)

    async def _send(self) -> None:
        await self._called.wait()
        self._called.clear()
        batch, self._waiting = self._waiting, []
        if self._lost_news:
            batch.append((EVERYONE, "gap", None))
        try:
            await self._change_subscription()
            async with self._redis.pipeline(transaction=False) as together:
                for subject, topic, news in batch:
                    together.publish(self._channel(subject), orjson.dumps([PROCESS, topic, news]))
                await together.execute()
            self._lost_news = False
        except (RedisError, OSError):
            self._lost_news = True
            await asyncio.sleep(0.1)

    async def _change_subscription(self) -> None:
        if subscription := self._subscription:
            changed = set(self._changed)
            new = {subject for subject in changed if self.follows(subject)}
            self._changed -= changed
            try:
                if new:
                    await subscription.subscribe(*map(self._channel, new))
                if old := changed - new:
                    await subscription.unsubscribe(*map(self._channel, old))
            except BaseException:
                self._changed |= changed
                raise

    def _channel(self, subject: str) -> str:
        return f"{self._prefix}/{subject}"


relay = Relay()
