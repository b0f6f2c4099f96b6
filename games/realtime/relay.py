"""Carries news between processes over Redis. No card or seed travels.

Most goes on one channel, which every process hears. News with a subject, such as the moves of one
duel, goes on that subject's channel, and only those who follow it hear it.
"""

import asyncio
import logging
import time
import uuid
from itertools import groupby
from typing import Any

import orjson
from redis import RedisError
from redis.asyncio import Redis
from redis.asyncio.client import PubSub
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from games.realtime.hub import hub
from games.realtime.topics import FOLLOWING, GAP, REJOINED, deliver, followed

logger = logging.getLogger(__name__)

_TIMEOUT = 3
_LOOK_SECONDS = 0.1


class Relay:
    """Tells `GAP` whenever news may have been lost, which is every second while Redis is down."""

    def __init__(self, url: str, channel: str) -> None:
        self._redis = Redis.from_url(
            url,
            socket_connect_timeout=_TIMEOUT,
            socket_timeout=_TIMEOUT,
            retry=Retry(NoBackoff(), 1),
        )
        self._channel = channel
        self._me = uuid.uuid4().hex[:12]
        self._waiting: list[tuple[str, str, Any]] = []
        self._busy = False
        self._lost_news = False
        self._down = False

    def tell(self, topic: str, data: Any, subject: str = "") -> None:
        self._waiting.append((subject, topic, data))
        if not self._busy:
            self._busy = True
            hub.spawn(self._publish())

    async def pulse(self) -> None:
        """We hear our own messages too, so a subscription that stays silent is dead."""
        self.tell("pulse", None)

    async def listen(self) -> None:
        """Deliver news until Redis fails. The hub calls this again and again."""
        try:
            async with self._redis.pubsub() as subscription:
                await subscription.subscribe(self._channel)
                await self._hear_until_silent(subscription)
        except (RedisError, OSError) as error:
            if not self._down:
                logger.warning("Redis does not answer, so news comes from the database: %s", error)
            self._down = True
        GAP.tell_here(None)

    async def _hear_until_silent(self, subscription: PubSub) -> None:
        subscribed: set[str] = set()
        heard_at = looked_at = time.monotonic()
        while time.monotonic() - heard_at < 2 * _TIMEOUT:
            if message := await subscription.get_message(timeout=_LOOK_SECONDS):
                self._hear(message)
                heard_at = time.monotonic()
            if time.monotonic() - looked_at >= _LOOK_SECONDS:
                looked_at, before, subscribed = time.monotonic(), subscribed, set(followed)
                if new := subscribed - before:
                    await subscription.subscribe(*map(self._channel_of, new))
                if old := before - subscribed:
                    await subscription.unsubscribe(*map(self._channel_of, old))

    def _channel_of(self, subject: str) -> str:
        return f"{self._channel}/{subject}" if subject else self._channel

    def _hear(self, message: dict[str, Any]) -> None:
        if message["type"] == "subscribe" and message["channel"] != self._channel.encode():
            FOLLOWING.tell_here(message["channel"].decode().rpartition("/")[2])
        elif message["type"] == "subscribe":
            if self._down:
                logger.warning("Redis answers again")
            self._down = False
            GAP.tell_here(None)
            REJOINED.tell_here(None)
        elif message["type"] == "message" and not message["data"].startswith(self._me.encode()):
            for topic, data in orjson.loads(message["data"][len(self._me) :]):
                deliver(topic, data)

    async def _publish(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting, []
                if self._lost_news:
                    batch.append(("", GAP.name, None))
                try:
                    await self._send(batch)
                    self._lost_news = False
                except (RedisError, OSError):
                    self._lost_news = True
                    await asyncio.sleep(0.1)
        finally:
            self._busy = False

    async def _send(self, batch: list[tuple[str, str, Any]]) -> None:
        async with self._redis.pipeline(transaction=False) as together:
            for subject, items in groupby(batch, key=lambda item: item[0]):
                news = orjson.dumps([item[1:] for item in items])
                together.publish(self._channel_of(subject), self._me.encode() + news)
            await together.execute()
