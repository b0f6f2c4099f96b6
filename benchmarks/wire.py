"""The least of HTTP and WebSocket that bots need.

The load generator shares the machine with the server, and a full client library would cost more
for each message than the server does.
"""

import asyncio
import struct
import time

import orjson

HOST = "127.0.0.1"


def _head(method, path, token, *more):
    authorization = [f"Authorization: Bearer {token}"] if token else []
    lines = [f"{method} {path} HTTP/1.1", f"Host: {HOST}", *authorization, *more, "", ""]
    return "\r\n".join(lines).encode()


class Http:
    """Keeps connections alive, and opens another when all are in use."""

    def __init__(self, port):
        self.port = port
        self._idle = []

    async def fetch(self, method, path, token=None, body=b"", more=()):
        while self._idle and self._idle[-1][0].at_eof():
            self._idle.pop()[1].close()
        connection = self._idle.pop() if self._idle else None
        reader, writer = connection or await asyncio.open_connection(HOST, self.port)
        more = ("Content-Type: application/json", f"Content-Length: {len(body)}", *more)
        writer.write(_head(method, path, token, *more) + body)
        head = (await reader.readuntil(b"\r\n\r\n")).lower()
        length = int(head.partition(b"content-length:")[2].partition(b"\r")[0])
        content = await reader.readexactly(length)
        self._idle.append((reader, writer))
        if (status := int(head[9:12])) >= 300:
            raise RuntimeError(f"{method} {path} answered {status}: {content[:200]}")
        return content

    async def get(self, path, token=None):
        return orjson.loads(await self.fetch("GET", f"/api/v1{path}", token))

    async def post(self, path, token=None, **body):
        return orjson.loads(await self.fetch("POST", f"/api/v1{path}", token, orjson.dumps(body)))

    def close(self):
        for _, writer in self._idle:
            writer.close()


class Socket(asyncio.Protocol):
    """`ask` waits for the next frame that holds some fields, in any order. `on_frame` hears all."""

    UPGRADE = (
        "Connection: Upgrade",
        "Upgrade: websocket",
        "Sec-WebSocket-Version: 13",
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==",
    )
    on_frame = transport = None
    was_accepted = False

    @classmethod
    async def open(cls, port, path, token=None, first=b'"type":"duel"'):
        """Connect, and wait for a frame that holds `first`, if that is given."""
        _, socket = await asyncio.get_running_loop().create_connection(cls, HOST, port)
        socket.transport.write(_head("GET", path, token, *cls.UPGRADE))
        await socket.expect(first)
        return socket

    def connection_made(self, transport):
        self.transport, self._buffer, self._upgraded, self._answer = transport, b"", False, None

    def connection_lost(self, error):
        self._fail("the server closed a socket")

    def expect(self, wanted):
        self._wanted, self._answer = wanted, asyncio.get_running_loop().create_future()
        return self._answer

    def ask(self, message, wanted):
        """A future of the answer and the time it arrived."""
        self.send(message)
        return self.expect(wanted)

    def send(self, message):
        self._write(0x1, orjson.dumps(message))

    def hang_up(self):
        if self.transport:
            if self.was_accepted:
                self.close()
            self.transport.close()

    def close(self):
        self._write(0x8, struct.pack("!H", 1000))

    def data_received(self, data):
        buffer, now = self._buffer + data, time.perf_counter()
        if not self._upgraded:
            head, found, rest = buffer.partition(b"\r\n\r\n")
            if not found:
                self._buffer = buffer
                return
            self.was_accepted = head[9:12] == b"101"
            if not self.was_accepted:
                self._fail(f"a socket was refused: {head[:40]}")
                return self.transport.close()
            self._upgraded, buffer = True, rest
            if self._wanted is None:
                self._settle(None, now)
        while len(buffer) >= 2:
            start = {126: 4, 127: 10}.get(buffer[1], 2)
            end = start + (buffer[1] if start == 2 else int.from_bytes(buffer[2:start]))
            if len(buffer) < end:
                break
            self._frame(buffer[0] & 0xF, buffer[start:end], now)
            buffer = buffer[end:]
        self._buffer = buffer

    def _frame(self, opcode, payload, now):
        if opcode == 0x9:
            self._write(0xA, payload)
        elif opcode == 0x8:
            self.hang_up()
        elif opcode == 0x1:
            if self.on_frame:
                self.on_frame(payload, now)
            if payload.startswith(b'{"type":"error"'):
                self._fail(f"a message was refused: {payload}")
            elif self._answer and all(part in payload for part in self._wanted.split(b",")):
                self._settle(payload, now)

    def _write(self, opcode, payload):
        assert len(payload) < 126
        if self.transport.is_closing():
            return
        # The mask is not zero, so that the server does the work that a browser gives it.
        masked = (int.from_bytes(payload) ^ int.from_bytes(b"*" * len(payload))).to_bytes(
            len(payload)
        )
        self.transport.write(bytes((0x80 | opcode, 0x80 | len(payload))) + b"****" + masked)

    def _settle(self, payload, now):
        answer, self._answer = self._answer, None
        if answer and not answer.done():
            answer.set_result((payload, now))

    def _fail(self, why):
        if self._answer and not self._answer.done():
            self._answer.set_exception(RuntimeError(why))
