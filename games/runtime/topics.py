"""News by topic. Each topic is declared once, with the type of what it carries."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from typing import Any, Generic, TypeVar

from django.db import transaction

from games.runtime import loop, mailbox
from games.runtime.relay import EVERYONE, relay, subject_of

logger = logging.getLogger(__name__)

T = TypeVar("T")

_by_name: dict[str, "Topic[Any]"] = {}


class Topic(Generic[T]):
    """What goes to other processes travels as JSON, so it never holds a card or a seed.

    With `about`, such as "duel", the news is the id of one, or a tuple that begins with it. It
    then reaches only the processes that have a socket for that one. With `merged_for`, the
    others hear once of all that was announced in so many seconds.
    """

    def __init__(
        self,
        name: str,
        *,
        about: str = "",
        here: bool = True,
        elsewhere: bool = True,
        merged_for: float = 0,
    ) -> None:
        assert name not in _by_name, f"two topics are called {name}"
        self.name = name
        self._about, self._here, self._elsewhere = about, here, elsewhere
        self._merged_for, self._is_merging = merged_for, False
        self._listeners: list[Callable[[T], object]] = []
        _by_name[name] = self

    def announce(self, *news: T) -> None:
        """Tell each piece of news, from any thread, once the current transaction has committed."""
        if news:
            transaction.on_commit(partial(self._post, news), robust=True)

    def on(self, listener: Callable[[T], object]) -> None:
        """Call `listener` on the event loop with all news of this topic."""
        self._listeners.append(listener)

    def tell_here(self, news: T) -> None:
        """From the event loop, to this process alone."""
        for listener in self._listeners:
            try:
                listener(news)
            except Exception:
                logger.exception("A listener to %r failed", self.name)

    def tell_others(self, news: T) -> None:
        """From the event loop, to the other processes alone."""
        self._is_merging = False
        about = news[0] if isinstance(news, tuple) else news
        relay.tell(subject_of(self._about, about) if self._about else EVERYONE, self.name, news)

    def _post(self, all_news: tuple[T, ...]) -> None:
        if loop.running:
            loop.running.call_soon_threadsafe(self._tell, all_news)
        elif self._elsewhere:
            mailbox.leave(self.name, all_news)

    def _tell(self, all_news: tuple[T, ...]) -> None:
        for news in all_news:
            if self._here:
                self.tell_here(news)
            if self._elsewhere and not self._merged_for:
                self.tell_others(news)
            elif self._elsewhere and not self._is_merging:
                self._is_merging = True
                asyncio.get_running_loop().call_later(self._merged_for, self.tell_others, news)


def deliver(name: str, news: Any) -> None:
    """Take in news from another process, which may run a release with other topics."""
    if topic := _by_name.get(name):
        topic.tell_here(news)


# The relay tells these three. News may have been lost, so listeners read the database afresh.
GAP = Topic[None]("gap")
# Redis answers again. Readers that are too costly to run at every gap wait for this.
REJOINED = Topic[None]("rejoined")
# A subject whose news reaches this process from now on.
FOLLOWING = Topic[str]("following")
