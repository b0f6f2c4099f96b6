"""News by topic. Each topic is declared once, with the type of what it carries."""

import logging
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from django.db import transaction

from games.realtime import mailbox
from games.realtime.hub import hub

logger = logging.getLogger(__name__)

T = TypeVar("T")

_by_name: dict[str, "Topic[Any]"] = {}
# The subjects whose news this process wants.
followed: set[str] = set()


class Topic(Generic[T]):
    """What goes to other processes travels as JSON, so it never holds a card or a seed."""

    def __init__(self, name: str) -> None:
        assert name not in _by_name, f"two topics are called {name}"
        self.name = name
        self._listeners: list[Callable[[T], object]] = []
        _by_name[name] = self

    def on(self, listener: Callable[[T], object]) -> None:
        """Call `listener` on the event loop with all news of this topic."""
        self._listeners.append(listener)

    def announce(self, news: T, *, here: bool = True, elsewhere: bool = True) -> None:
        """Tell every process, from any thread, once the current transaction has committed."""
        transaction.on_commit(lambda: self._post(news, here, elsewhere), robust=True)

    def tell_here(self, news: T) -> None:
        """From the event loop, to this process alone."""
        for listener in self._listeners:
            try:
                listener(news)
            except Exception:
                logger.exception("A listener to %r failed", self.name)

    def tell_others(self, news: T, subject: str = "") -> None:
        """From the event loop, to the other processes alone: all, or those following `subject`."""
        if hub.relay:
            hub.relay(self.name, news, subject)

    def _post(self, news: T, here: bool, elsewhere: bool) -> None:
        if hub.loop is None:
            # A command or a shell, which has no sockets of its own.
            if elsewhere:
                mailbox.send(self.name, news)
            return
        if here:
            hub.loop.call_soon_threadsafe(self.tell_here, news)
        if elsewhere and hub.relay:
            hub.loop.call_soon_threadsafe(self.tell_others, news)


def deliver(name: str, news: Any) -> None:
    """Take in news from another process, which may run a release with other topics."""
    if topic := _by_name.get(name):
        topic.tell_here(news)


# News may have been lost, so listeners read the database afresh.
GAP = Topic[None]("gap")
# Redis answers again. Readers that are too costly to run at every gap wait for this.
REJOINED = Topic[None]("rejoined")
# A subject whose news reaches this process from now on. What came just before may be missed.
FOLLOWING = Topic[str]("following")
