"""Channels' Redis layer against our relay, as the transport between processes.

Each has one subscriber, which follows 200 duels. Moves come in bursts of five, as a commit's do.
"""

import asyncio
import logging
import os
import time
from contextlib import AsyncExitStack
from statistics import median

import django
import redis
from channels_redis.pubsub import RedisPubSubChannelLayer

from benchmarks import report
from tests.support.services import Redis

DUELS, BURST, BURSTS, CUTS = 200, 5, 600, 10
MOVE = ("abcdefgh", 0, 17, "c3", 85_000)


class Layer:
    async def open(self, url, cleanup):
        logging.getLogger("channels_redis").disabled = True
        logging.getLogger("channels_redis.pubsub").disabled = True
        self.heard = self.gaps = 0
        gap = {"on_disconnect": "gap", "on_reconnect": "gap"}
        self._layer = RedisPubSubChannelLayer(hosts=[url], **gap)
        channel = await self._layer.new_channel()
        for duel in range(DUELS):
            await self._layer.group_add(f"duel-{duel}", channel)
        cleanup.push_async_callback(self._layer.flush)
        cleanup.callback(asyncio.create_task(self._listen(channel)).cancel)

    async def _listen(self, channel):
        while message := await self._layer.receive(channel):
            self.heard += message["type"] == "move"
            self.gaps += message["type"] == "gap"

    async def send(self, duels):
        for duel in duels:
            await self._layer.group_send(f"duel-{duel}", {"type": "move", "news": MOVE})


class Ours:
    async def open(self, url, cleanup):
        os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
        django.setup()
        from games.runtime import loop, relay

        self.heard = self.gaps = 0
        self._relay, loop._repeated = relay.Relay(), []
        self._relay.use(url, "benchmark", self._deliver)
        hear = self._relay._hear
        # It passes over its own messages, which here stand for another process's.
        self._relay._hear = lambda message: (self._count(message), hear(message))
        for seconds, step in loop._repeated:
            cleanup.callback(loop.spawn(loop._for_ever(seconds, step)).cancel)
        for duel in range(DUELS):
            await cleanup.enter_async_context(self._relay.following(f"duel/{duel}"))

    def _count(self, message):
        self.heard += message["type"] == "message" and b'"move"' in message["data"]

    def _deliver(self, topic, news):
        self.gaps += topic == "gap"

    async def send(self, duels):
        for duel in duels:
            self._relay.tell(f"duel/{duel}", "move", MOVE)


async def against_relay(plan):
    results = {Layer: [], Ours: []}
    with Redis() as server:
        for _ in range(plan.repeats):
            for kind, runs in results.items():
                async with AsyncExitStack() as cleanup:
                    await (transport := kind()).open(server.url, cleanup)
                    runs.append(await _measure(transport, server.url))
    for title, runs in zip(("Channels' Redis layer", "our relay"), results.values(), strict=True):
        cost, lost, told = map(median, zip(*runs, strict=True))
        note = f"{CUTS} cuts of its subscription lost {lost:.0f} moves, and it told of {told:.0f}"
        report.add(f"{title}: CPU to send and hear a move", f"{cost:.0f} µs", note)


async def _measure(transport, url):
    await asyncio.sleep(0.5)
    began = time.process_time()
    await _play(transport, BURSTS)
    cost = 1e6 * (time.process_time() - began) / (BURST * BURSTS)
    transport.heard = told = 0
    with redis.Redis.from_url(url) as admin:
        for _ in range(CUTS):
            gaps = transport.gaps
            admin.client_kill_filter(_type="pubsub")
            await _play(transport, 100)
            await asyncio.sleep(0.5)
            told += transport.gaps > gaps
    return cost, CUTS * 100 * BURST - transport.heard, told


async def _play(transport, bursts):
    for burst in range(bursts):
        await transport.send((burst * BURST + n) % DUELS for n in range(BURST))
        await asyncio.sleep(0.01)
