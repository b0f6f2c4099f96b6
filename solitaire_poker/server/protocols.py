"""Daphne's connections, with the bounds that it lacks."""

from functools import lru_cache
from typing import Any

from solitaire_poker.server.reactor import reactor  # isort: skip
from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings

MAX_UNSENT_BYTES = 256 * 1024
MAX_UNREAD_MESSAGES = 64
READ_BYTES = 2048
PINGS_A_SECOND = 10
# A body over the limit is read and thrown away, so that its sender can read the refusal.
MAX_DISCARDED_BYTES = 32 * 1024 * 1024


@lru_cache(maxsize=1)
def _text_frame(text: str) -> bytes:
    """As RFC 6455 has it. A crowd is sent one text after another, so the last frame is kept."""
    payload = text.encode()
    if (size := len(payload)) < 126:
        length = size.to_bytes(1)
    else:
        length = b"\x7e" + size.to_bytes(2) if size < 65536 else b"\x7f" + size.to_bytes(8)
    return b"\x81" + length + payload


def _short_text(data: bytes) -> bytes | None:
    """The payload, if this is one whole frame from a client, with a short ASCII text."""
    size = len(data) - 6
    if not 0 < size < 126 or data[0] != 0x81 or data[1] != 0x80 | size:
        return None
    mask = (data[2:6] * 32)[:size]
    payload = (int.from_bytes(data[6:]) ^ int.from_bytes(mask)).to_bytes(size)
    return payload if payload.isascii() else None


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    _paused = False
    _pings = 0
    # Daphne's own are the same, but in Python, and it looks a socket up for every message.
    __hash__, __eq__ = object.__hash__, object.__eq__

    def onOpen(self) -> None:
        super().onOpen()
        # A read full of tiny frames is parsed in one go, while every game waits.
        self.transport.bufferSize = READ_BYTES

    def dataReceived(self, data: bytes) -> None:
        """Nearly every read is one move or ping. All else is left to Autobahn."""
        if self._expects_a_message() and (payload := _short_text(data)):
            self.onMessage(payload, False)
        else:
            super().dataReceived(data)

    def _expects_a_message(self) -> bool:
        return self.state == self.STATE_OPEN and not (
            self.data or self.current_frame or self.inside_message or self.autoPingTimeoutCall
        )

    def serverSend(self, content: str, binary: bool = False) -> None:
        transport = self.transport
        if self.state != self.STATE_OPEN:
            return
        if (unsent := self._unsent()) > MAX_UNSENT_BYTES:
            # They have stopped reading. If they come back, a new socket gives them the duel.
            self.dropConnection(abort=True)
        else:
            frame = _text_frame(content)
            # Twisted would queue it and wait for the next turn of the loop.
            sent = 0 if unsent or not transport.connected else transport.writeSomeData(frame)
            if sent != len(frame):
                transport.write(frame[sent:] if isinstance(sent, int) else frame)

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

    def connectionLost(self, reason: Any) -> None:
        super().connectionLost(reason)
        self.is_closed = None  # It refers back to the socket: see `garbage`.

    def _resume_when_read(self) -> None:
        if self.state == self.STATE_OPEN and not self.application_queue.empty():
            reactor.callLater(0.02, self._resume_when_read)
        else:
            self._paused = False
            self.transport.resumeProducing()


class BoundedRequest(WebRequest):  # type: ignore[misc]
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
        if self.transport is None:
            # It has become a socket, and its channel would refer back to it: see `garbage`.
            self.channel.requests.clear()


class BoundedRequests(HTTPFactory):  # type: ignore[misc]
    def buildProtocol(self, addr: Any) -> Any:
        protocol = super().buildProtocol(addr)
        protocol.requestFactory = BoundedRequest
        return protocol

    def log(self, request: Any) -> None:
        """There is no access log: a proxy keeps one, and query strings can hold seeds."""
