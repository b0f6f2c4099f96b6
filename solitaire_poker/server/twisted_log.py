"""Twisted's own errors, which Daphne throws away, in our log, and no time spent on the rest."""

import logging
import time
from collections.abc import Callable
from typing import Any

from autobahn.websocket import protocol
from twisted.internet import asyncioreactor
from twisted.logger import LogLevel, formatEvent, globalLogPublisher

logger = logging.getLogger("twisted")

# Twisted tells of these as mere information, and again for every connection that it turns away.
_CANNOT_ACCEPT = ("EMFILE encountered", "Could not accept new connection")
_QUIET_SECONDS = 10
_quiet_until = 0.0


def listen() -> None:
    globalLogPublisher.addObserver(_log)  # type: ignore[arg-type]
    # Autobahn pretty-prints its settings for every socket, for a debug line that is dropped.
    protocol.pformat = lambda facts: ""  # type: ignore[assignment, attr-defined, misc]
    # Twisted sets up a prefix for log lines around every read and write.
    asyncioreactor.callWithLogger = _call  # type: ignore[attr-defined]


def _call(logger: object, function: Callable[..., object], *arguments: object) -> None:
    function(*arguments)


def _log(event: dict[str, Any]) -> None:
    """Its warnings are about clients' mistakes, with which anyone could fill the log."""
    global _quiet_until
    if event.get("log_level") in (LogLevel.error, LogLevel.critical):
        failure = event.get("log_failure")
        trace = failure and (failure.type, failure.value, failure.getTracebackObject())
        logger.error("%s", formatEvent(event) or "Unhandled error", exc_info=trace)
    cannot_accept = str(event.get("log_format")).startswith(_CANNOT_ACCEPT)
    if cannot_accept and time.monotonic() >= _quiet_until:
        _quiet_until = time.monotonic() + _QUIET_SECONDS
        logger.error("Connections are refused for want of open files: %s", formatEvent(event))
