"""Daphne's connections, with the bounds that it lacks."""

from typing import Any

from solitaire_poker.server.reactor import reactor  # isort: skip
from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings

MAX_UNSENT_BYTES = 256 * 1024
MAX_UNREAD_MESSAGES = 64
# A body over the limit is read and thrown away, so that its sender can read the refusal.
MAX_DISCARDED_BYTES = 32 * 1024 * 1024


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    _paused = False

    def serverSend(self, content: str, binary: bool = False) -> None:
        transport = self.transport
        if len(transport.dataBuffer) - transport.offset + transport._tempDataLen > MAX_UNSENT_BYTES:
            # They have stopped reading. If they come back, a new socket gives them the duel.
            self.dropConnection(abort=True)
        elif self.state == self.STATE_OPEN:
            self.sendMessage(content.encode(), binary)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        super().onMessage(payload, isBinary)
        if not self._paused and self.application_queue.qsize() > MAX_UNREAD_MESSAGES:
            self._paused = True
            self.transport.pauseProducing()
            self._resume_when_read()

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
        super().requestReceived(command, path, version)


class BoundedRequests(HTTPFactory):  # type: ignore[misc]
    def buildProtocol(self, addr: Any) -> Any:
        protocol = super().buildProtocol(addr)
        protocol.requestFactory = BoundedRequest
        return protocol

    def log(self, request: Any) -> None:
        """There is no access log: a proxy keeps one, and query strings can hold seeds."""
