"""Who listens to which news, and which chores run beside the server."""

from django.conf import settings

from games.duels import snapshot
from games.duels.news import CHANGED, MOVED, REVEALED, STORED
from games.duels.snapshot import Snapshot
from games.live import clock, room_news, sockets
from games.live.rooms import rooms
from games.live.strain import strain
from games.players import presence
from games.players.news import ACCESS, LOBBY, RENAMED
from games.realtime import mailbox, topics
from games.realtime.census import COUNTS, ROLL_CALL_SECONDS, census
from games.realtime.hub import hub
from games.realtime.relay import Relay
from games.realtime.threads import in_background

# Covers a process that died between a commit and its news.
RECONCILE_SECONDS = 10

_mailbox = mailbox.Mailbox()


def connect() -> None:
    snapshot.held_by_room = _held_by_room
    STORED.on(room_news.on_stored)
    CHANGED.on(room_news.on_changed)
    MOVED.on(room_news.on_move)
    REVEALED.on(room_news.on_revealed)
    RENAMED.on(room_news.on_renamed)
    ACCESS.on(sockets.on_access)
    hub.every(clock.TICK_SECONDS, clock.clock.tick)
    hub.every(0, strain.look)
    hub.every(1, presence.save)
    hub.every(presence.REFRESH_SECONDS, _note_who_is_here)
    hub.every(mailbox.LOOK_SECONDS, _read_letters)
    if settings.REDIS_URL:
        _connect_relay()


def _connect_relay() -> None:
    relay = Relay(settings.REDIS_URL, settings.REDIS_PREFIX)
    hub.relay = relay.tell
    COUNTS.on(census.hear)
    topics.GAP.on(_catch_up)
    topics.FOLLOWING.on(room_news.on_changed)
    hub.every(1, relay.listen)
    hub.every(1, relay.pulse)
    hub.every(ROLL_CALL_SECONDS, census.roll_call)
    hub.every(RECONCILE_SECONDS, room_news.reconcile)


def _held_by_room(duel_id: str) -> Snapshot | None:
    room = rooms.get(duel_id)
    return room.duel if room and room.is_loaded else None


def _catch_up(__: None) -> None:
    sockets.on_gap()
    hub.spawn(room_news.reconcile())
    hub.spawn(census.roll_call())
    LOBBY.tell_here(None)


async def _note_who_is_here() -> None:
    presence.still_here(list(sockets.by_player))


async def _read_letters() -> None:
    for letter in await in_background(_mailbox.collect):
        topics.deliver(letter.topic, letter.news)
