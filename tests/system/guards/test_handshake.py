"""A token revoked while its socket is still opening. The socket is driven by hand, to time it."""

import asyncio

import pytest

from games import players
from games.live import sockets
from games.realtime.threads import in_database
from tests.support.duels import registered
from tests.support.loops import finish
from tests.support.waiting import PATIENCE


class Slow(sockets.Socket):
    """Runs `meanwhile` at one `moment` of its opening."""

    def __init__(self, moment, meanwhile):
        self.moment, self.meanwhile, self.checked = moment, meanwhile, asyncio.Event()

    async def _identify(self, scope):
        place = await super()._identify(scope)
        if self.moment == "identified":
            await self.meanwhile()
        return place

    async def join(self, route):
        if self.moment == "joining":
            await self.meanwhile()
            await self.checked.wait()

    async def _check_access(self):
        await super()._check_access()
        self.checked.set()


@pytest.mark.parametrize("moment", ["identified", "joining"])
def test_the_socket_closes_without_having_to_speak(transactional_db, moment):
    alice = registered("alice")
    bearer = f"Bearer {players.new_token(alice)}"
    headers = [(b"host", b"localhost"), (b"authorization", bearer.encode())]

    async def revoke():
        await in_database(alice.tokens.all().delete)
        sockets.on_access(alice.pk)

    async def connect():
        heard, sent = asyncio.Queue(), asyncio.Queue()
        heard.put_nowait({"type": "websocket.connect"})
        scope = {"headers": headers, "url_route": {"kwargs": {}}}
        serving = asyncio.create_task(Slow(moment, revoke)(scope, heard.get, sent.put))
        async with asyncio.timeout(PATIENCE):
            events = [await sent.get() for _ in range(3)]
        heard.put_nowait({"type": "websocket.disconnect"})
        await serving
        return events

    __, error, close = finish(connect())
    assert '"unauthorized"' in error["text"]
    assert close == {"type": "websocket.close", "code": 4401}
