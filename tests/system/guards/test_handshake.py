"""A token revoked while its socket is still opening. The socket is driven by hand, to time it."""

import asyncio

import pytest

from games import players
from games.live import access
from games.live.consumer import Consumer
from games.runtime import in_thread
from tests.support.duels import registered
from tests.support.loops import finish
from tests.support.waiting import PATIENCE


class Slow(Consumer):
    """Runs `meanwhile` at one `moment` of its opening."""

    def __init__(self, moment, meanwhile):
        super().__init__()
        self.moment, self.meanwhile = moment, meanwhile

    async def in_turn(self, read_the_token):
        player = await super().in_turn(read_the_token)
        if self.moment == "identified":
            await self.meanwhile()
        return player

    async def connect(self):
        if self.moment == "joining":
            await self.meanwhile()
        await super().connect()


@pytest.mark.parametrize("moment", ["identified", "joining"])
def test_the_socket_closes_without_having_to_speak(transactional_db, moment):
    alice = registered("alice")
    bearer = f"Bearer {players.new_token(alice)}"
    headers = [(b"host", b"localhost"), (b"authorization", bearer.encode())]

    async def revoke():
        await in_thread(alice.tokens.all().delete)
        access.on_changed(alice.pk)

    async def connect():
        heard, sent = asyncio.Queue(), asyncio.Queue()
        heard.put_nowait({"type": "websocket.connect"})
        scope = {"headers": headers, "url_route": {"kwargs": {}}}
        serving = asyncio.create_task(Slow(moment, revoke)(scope, heard.get, sent.put))
        async with asyncio.timeout(PATIENCE):
            events = [await sent.get() for _ in range(3)]
        heard.put_nowait({"type": "websocket.disconnect", "code": 1000})
        await serving
        return events

    __, error, close = finish(connect())
    assert '"unauthorized"' in error["text"]
    assert close == {"type": "websocket.close", "code": 4401}
