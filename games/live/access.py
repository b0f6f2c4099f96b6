"""Closing a socket once the session or the token that let it in has ended."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from games.core.refusals import Refusal
from games.players.identity import Credential
from games.runtime import in_thread, loop
from games.runtime.relay import relay, subject_of

by_player: dict[int, set["Access"]] = {}
_changes_heard = 0


class Access:
    """Made before the credential is first read, so that it notices a sign-out just after."""

    def __init__(self, credential: Credential, close: Callable[[Refusal], None]) -> None:
        self._credential, self._close = credential, close
        self._changes_before = _changes_heard
        self._is_watched = False
        self._player_id: int | None = None
        self.needs_check = False

    @contextmanager
    def of(self, player_id: int) -> Iterator[None]:
        self._player_id = player_id
        could_miss_news = relay.is_used and not relay.follows(subject_of("player", player_id))
        self.needs_check = could_miss_news or _changes_heard != self._changes_before
        by_player.setdefault(player_id, set()).add(self)
        try:
            yield
        finally:
            by_player[player_id].remove(self)
            if not by_player[player_id]:
                del by_player[player_id]

    def watch(self) -> None:
        """The socket is open, so from now on there is something to close."""
        self._is_watched = True
        if self.needs_check:
            loop.spawn(self.check())

    def changed(self) -> None:
        self.needs_check = True
        if self._is_watched:
            loop.spawn(self.check())

    async def check(self) -> None:
        if not self.needs_check:
            return
        try:
            player = await in_thread(self._credential.player)
        except Refusal as refusal:
            if refusal.code == "unavailable":
                raise
            player = None
        # A guest who has signed in is someone else, and connects again as such.
        if player is None or player.pk != self._player_id:
            self._close(Refusal("unauthorized"))
        else:
            self.needs_check = False


def on_changed(player_id: int) -> None:
    global _changes_heard
    _changes_heard += 1
    for access in by_player.get(player_id, ()):
        access.changed()


def on_gap() -> None:
    """News of a sign-out or a ban may be lost, so every socket is checked at its next message."""
    for accesses in by_player.values():
        for access in accesses:
            access.needs_check = True
