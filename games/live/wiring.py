"""Who listens to which news, and what runs beside the server."""

from django.conf import settings

from games.coach import judging
from games.duels.news import CALL_CHANGED, CHANGED, FINISHED, MOVED, REVEALED, STORED
from games.live import access, callers, clock, room_news
from games.live.strain import strain
from games.players import presence
from games.players.news import ACCESS, LOBBY, RENAMED
from games.runtime import every, in_thread, loop, mailbox, topics
from games.runtime.census import census
from games.runtime.relay import relay

# Covers a process that died between a commit and its news.
RECONCILE_SECONDS = 10


def connect() -> None:
    STORED.on(room_news.on_stored)
    STORED.on(callers.on_entry_changed)
    CALL_CHANGED.on(callers.wake)
    CHANGED.on(room_news.on_changed)
    MOVED.on(room_news.on_move)
    FINISHED.on(room_news.on_finished)
    REVEALED.on(room_news.on_revealed)
    RENAMED.on(room_news.on_renamed)
    ACCESS.on(access.on_changed)
    every(1, presence.save)
    every(judging.LOOK_SECONDS, judging.catch_up)
    loop.repeat(clock.TICK_SECONDS, clock.clock.tick)
    loop.repeat(callers.FIND_SECONDS, callers.find)
    loop.repeat(0, strain.look)
    loop.repeat(presence.REFRESH_SECONDS, _note_who_is_here)
    loop.repeat(mailbox.LOOK_SECONDS, _read_mailbox)
    if settings.REDIS_URL:
        relay.use(settings.REDIS_URL, settings.REDIS_PREFIX, topics.deliver)
        census.connect()
        topics.GAP.on(_catch_up)
        loop.repeat(RECONCILE_SECONDS, room_news.reconcile)


def _catch_up(__: None) -> None:
    access.on_gap()
    loop.spawn(room_news.reconcile())
    LOBBY.tell_here(None)


async def _note_who_is_here() -> None:
    presence.still_here(list(access.by_player))


async def _read_mailbox() -> None:
    for row in await in_thread(mailbox.collect):
        topics.deliver(row.topic, row.news)
