"""Carries news between processes over one Redis channel. No card or seed travels."""

import asyncio
import logging
import uuid
from typing import Any

import orjson
from redis import RedisError
from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from games.realtime.hub import hub
from games.realtime.topics import GAP, REJOINED, deliver

logger = logging.getLogger(__name__)

_TIMEOUT = 3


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
        self._waiting: list[tuple[str, Any]] = []
        self._busy = False
        self._lost_news = False
        self._down = False

    def tell(self, topic: str, data: Any) -> None:
        self._waiting.append((topic, data))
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
                while message := await subscription.get_message(timeout=2 * _TIMEOUT):
                    self._hear(message)
        except (RedisError, OSError) as error:
            if not self._down:
                logger.warning("Redis does not answer, so news comes from the database: %s", error)
            self._down = True
        GAP.tell_here(None)

    def _hear(self, message: dict[str, Any]) -> None:
        if message["type"] == "subscribe":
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
                    batch.append((GAP.name, None))
                try:
                    await self._redis.publish(
                        self._channel, self._me.encode() + orjson.dumps(batch)
                    )
                    self._lost_news = False
                except (RedisError, OSError):
                    self._lost_news = True
                    await asyncio.sleep(0.1)
        finally:
            self._busy = False
