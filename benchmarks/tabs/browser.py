"""A browser's cookies and connections, with its static files already cached."""

import asyncio
import gzip
import re
from collections import Counter
from typing import NamedTuple

from benchmarks.wire import HOST, Socket

_DUEL = re.compile(r"(?<=/duels/)(?!quick/)\w+")


def kind(verb, path):
    """What a request or a frame is counted as."""
    return f"{verb} {_DUEL.sub('ID', path)}"


class Answer(NamedTuple):
    status: int
    headers: dict
    packed: bytes

    @property
    def body(self):
        return gzip.decompress(self.packed) if "content-encoding" in self.headers else self.packed

    @property
    def asked(self):
        return int(self.headers.get("retry-after", 0))


FAILED = Answer(599, {}, b"")


class Browser:
    def __init__(self, port):
        self.port = port
        self.cookies = {}
        self.sent = Counter()
        self._idle = []

    async def fetch(self, method, path, body=b"", more=(), patience=8):
        """Gives `FAILED` if no answer comes in time, having closed the connection."""
        self.sent[kind(method, path)] += 1
        writer = None
        try:
            async with asyncio.timeout(patience):
                reader, writer = await self._connection()
                writer.write(self._head(method, path, f"Content-Length: {len(body)}", *more) + body)
                answer = await self._read(reader)
            self._idle.append((reader, writer))
            writer = None
            return answer
        except (OSError, asyncio.IncompleteReadError):
            return FAILED
        finally:
            if writer:
                writer.close()

    async def open_socket(self, path, socket):
        self.sent[kind("open", path)] += 1
        await asyncio.get_running_loop().create_connection(lambda: socket, HOST, self.port)
        socket.transport.write(self._head("GET", path, *Socket.UPGRADE))

    def close(self):
        for _, writer in self._idle:
            writer.close()

    async def _connection(self):
        while self._idle:
            reader, writer = self._idle.pop()
            if not (reader.at_eof() or writer.is_closing()):
                return reader, writer
            writer.close()
        return await asyncio.open_connection(HOST, self.port)

    def _head(self, method, path, *more):
        lines = [
            f"{method} {path} HTTP/1.1",
            f"Host: {HOST}:{self.port}",
            f"Origin: http://{HOST}:{self.port}",
            "User-Agent: Mozilla/5.0 (X11; Linux x86_64) simulated tab",
            "Accept-Encoding: gzip, deflate, br",
            "Accept-Language: en-GB,en;q=0.9",
            "Cookie: " + "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
        ]
        return "\r\n".join([*lines, *more, "", ""]).encode()

    async def _read(self, reader):
        first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().split("\r\n")[:-2]
        headers = {}
        for line in lines:
            name, _, value = line.partition(": ")
            headers[name.lower()] = value
            if name.lower() == "set-cookie":
                name, _, value = value.partition(";")[0].partition("=")
                self.cookies[name] = value
        packed = await reader.readexactly(int(headers["content-length"]))
        return Answer(int(first.split()[1]), headers, packed)
