"""A bad network: a relay between the browser and the test's own server."""

import asyncio
import threading
from contextlib import suppress


class Network:
    """Stands in for a site in `new_page`. Its attributes may be changed at any time."""

    def __init__(self, site):
        self.site = site
        self.delay = 0  # seconds, each way
        self.down = False  # every connection fails
        self.held = False  # nothing arrives for now, and nothing is lost
        self.no_sockets = False  # the table's socket cannot be opened
        self.cut_at = None  # a table's socket is closed in place of delivering these bytes, once
        self.sockets = 0  # how many times the table's socket has been opened
        self._silent_up_to = 0
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever)
        self._relays = set()

    def __enter__(self):
        self._thread.start()
        self._server = self._call(asyncio.start_server(self._relay, "127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    def __exit__(self, *exception):
        self._call(self._close())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def silence_sockets(self):
        """The sockets open now carry nothing more, and neither end is told."""
        self._silent_up_to = self.sockets

    def _call(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    async def _close(self):
        self._server.close()
        for relay in self._relays:
            relay.cancel()
        await asyncio.gather(*self._relays, return_exceptions=True)

    async def _relay(self, from_browser, to_browser):
        self._relays.add(asyncio.current_task())
        writers, pipes, number = [to_browser], [], None
        with suppress(ConnectionError, asyncio.CancelledError):
            request = await from_browser.read(65536)
            await self._wait_while_held()
            is_socket = request.startswith(b"GET /ws/duels/")
            if not (self.down or (is_socket and self.no_sockets)):
                if is_socket:
                    number = self.sockets = self.sockets + 1
                from_server, to_server = await asyncio.open_connection("127.0.0.1", self.site.port)
                writers.append(to_server)
                to_server.write(request)
                ends = (from_browser, to_server), (from_server, to_browser)
                pipes = [asyncio.create_task(self._pipe(*end, number)) for end in ends]
                await asyncio.wait(pipes, return_when=asyncio.FIRST_COMPLETED)
        for pipe in pipes:
            pipe.cancel()
        for writer in writers:
            writer.close()

    async def _pipe(self, reader, writer, socket_number):
        with suppress(ConnectionError):
            while (data := await reader.read(65536)) and not self.down:
                if socket_number and self.cut_at and self.cut_at in data:
                    self.cut_at = None
                    return
                if socket_number and socket_number <= self._silent_up_to:
                    continue
                await self._wait_while_held()
                await asyncio.sleep(self.delay)
                writer.write(data)

    async def _wait_while_held(self):
        while self.held:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
