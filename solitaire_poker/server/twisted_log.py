"""Twisted's own errors, which Daphne throws away, in our log."""

import logging
from typing import Any

from twisted.logger import LogLevel, formatEvent, globalLogPublisher

from games.core.logs import now_and_then

logger = logging.getLogger("twisted")

# Twisted tells of these as mere information, and again for every connection that it turns away.
_CANNOT_ACCEPT = ("EMFILE encountered", "Could not accept new connection")


def listen() -> None:
    globalLogPublisher.addObserver(_log)  # type: ignore[arg-type]


def _log(event: dict[str, Any]) -> None:
    """Its warnings are about clients' mistakes, with which anyone could fill the log."""
    if event.get("log_level") in (LogLevel.error, LogLevel.critical):
        failure = event.get("log_failure")
        trace = failure and (failure.type, failure.value, failure.getTracebackObject())
        logger.error("%s", formatEvent(event) or "Unhandled error", exc_info=trace)
    cannot_accept = str(event.get("log_format")).startswith(_CANNOT_ACCEPT)
    if cannot_accept and now_and_then("open files", seconds=10):
        logger.error("Connections are refused for want of open files: %s", formatEvent(event))
