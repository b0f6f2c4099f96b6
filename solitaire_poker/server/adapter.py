"""Daphne, with the bounds that it lacks.

This file alone uses private names of Daphne, Autobahn and Twisted, so check it when they change.
"""

import socket
from collections.abc import Callable
from functools import partial
from typing import Any

from solitaire_poker.server.reactor import reactor  # isort: skip
from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.server import Server
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings

from games.runtime.threads import SOCKET_PATIENCE

# Above 4 KB a message is refused. Above this it is not even read, and the socket is closed.
MAX_FRAME_BYTES = 128 * 1024
MAX_UNSENT_BYTES = 256 * 1024
MAX_UNREAD_MESSAGES = 64
READ_BYTES = 2048
PINGS_A_SECOND = 10
# A body over the limit is read and thrown away, so that its sender can read the refusal.
MAX_DISCARDED_BYTES = 32 * 1024 * 1024


class BoundedServer(Server):  # type: ignore[misc]
    """It serves on a socket that is already listening, and calls `on_start` as it begins."""

    def __init__(
        self, application: Any, listener: socket.socket, on_start: Callable[[], None]
    ) -> None:
        super().__init__(
            application,
            endpoints=["adopted in `_begin`"],
            signal_handlers=False,
            ready_callable=partial(self._begin, listener, on_start),
            websocket_max_message_size=MAX_FRAME_BYTES,
            websocket_max_frame_size=MAX_FRAME_BYTES,
            websocket_timeout=-1,
            # Longer than a socket may wait in its queue, so that it is told why it is refused.
            websocket_handshake_timeout=SOCKET_PATIENCE + 2,
            # Longer than any request may take. Daphne logs the address of one that it cuts short.
            application_close_timeout=3600,
            server_name="",
        )
        self.endpoints: list[str] = []

    def _begin(self, listener: socket.socket, on_start: Callable[[], None]) -> None:
        self.ws_factory.protocol = _BoundedSocket
        # A bad frame gets a close code, where Autobahn would just drop the connection.
        self.ws_factory.setProtocolOptions(failByDrop=False)
        listener.setblocking(False)
        # Accepted connections inherit it. Without it an answer can wait 40 ms for a TCP ack.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._port = reactor.adoptStreamPort(listener.fileno(), listener.family, _Requests(self))
        listener.close()
        on_start()

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        scope["is_gone"] = partial(self.connections[protocol].__contains__, "disconnected")
        return super().create_application(protocol, scope)

    def stop_listening(self) -> None:
        self._port.stopListening()

    def has_requests(self) -> bool:
        return bool(self._connected(_BoundedRequest))

    def has_sockets(self) -> bool:
        return bool(self._connected(_BoundedSocket))

    def close_sockets(self, code: int) -> None:
        for protocol in self._connected(_BoundedSocket):
            if protocol.state == protocol.STATE_OPEN:
                protocol.sendCloseFrame(code=code)

    def _connected(self, kind: type) -> list[Any]:
        return [
            protocol
            for protocol, notes in self.connections.items()
            if isinstance(protocol, kind) and "disconnected" not in notes
        ]


class _BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    _paused = False
    _pings = 0

    def onOpen(self) -> None:
        super().onOpen()
        # A read full of tiny frames is parsed in one go, while every game waits.
        self.transport.bufferSize = READ_BYTES

    def serverSend(self, content: str, binary: bool = False) -> None:
        if self.state != self.STATE_OPEN:
            return
        if self._unsent() > MAX_UNSENT_BYTES:
            # They have stopped reading. If they come back, a new socket gives them the duel.
            self.dropConnection(abort=True)
        else:
            super().serverSend(content, binary)

    def onPing(self, payload: bytes) -> None:
        """The protocol's own pings are answered here, unseen by the application's limits."""
        self._pings += 1
        too_many = self._pings > PINGS_A_SECOND * (self.duration() + 10)
        if too_many or self._unsent() > MAX_UNSENT_BYTES:
            self.dropConnection(abort=True)
        else:
            super().onPing(payload)

    def _unsent(self) -> int:
        transport = self.transport
        return int(len(transport.dataBuffer) - transport.offset + transport._tempDataLen)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        super().onMessage(payload, isBinary)
        if not self._paused and self.application_queue.qsize() > MAX_UNREAD_MESSAGES:
            self._paused = True
            self.transport.pauseProducing()
            self._resume_when_read()

    def onClose(self, wasClean: bool, code: int | None, reason: str | None) -> None:
        # Daphne fails on a socket whose handshake was too wrong to reach it.
        if hasattr(self, "server"):
            super().onClose(wasClean, code, reason)

    def _resume_when_read(self) -> None:
        if self.state == self.STATE_OPEN and not self.application_queue.empty():
            reactor.callLater(0.02, self._resume_when_read)
        else:
            self._paused = False
            self.transport.resumeProducing()


class _BoundedRequest(WebRequest):  # type: ignore[misc]
    _received = 0

    def gotLength(self, length: int | None) -> None:
        super().gotLength(0)  # Always in memory, never a temporary file.

    def handleContentChunk(self, data: bytes) -> None:
        if self._received <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            super().handleContentChunk(data)
        self._received += len(data)
        if self._received > MAX_DISCARDED_BYTES:
            self.channel.forceAbortClient()

    def requestReceived(self, command: bytes, path: bytes, version: bytes) -> None:
        if self._received:
            # Django trusts this header, which a chunked request does not have.
            self.requestHeaders.setRawHeaders(b"content-length", [b"%d" % self._received])
        # We use neither, and Daphne fails on odd bytes in them. Links would follow the first.
        for header in (b"daphne-root-path", b"sec-websocket-protocol"):
            self.requestHeaders.removeHeader(header)
        # Django reads forms, on a thread. Twisted would too, on the loop, and can take seconds.
        self._parsePOSTFormSubmission = False
        super().requestReceived(command, path, version)


class _Requests(HTTPFactory):  # type: ignore[misc]
    def buildProtocol(self, addr: Any) -> Any:
        protocol = super().buildProtocol(addr)
        protocol.requestFactory = _BoundedRequest
        return protocol

    def log(self, request: Any) -> None:
        """There is no access log: a proxy keeps one, and query strings can hold seeds."""
