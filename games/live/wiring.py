"""Who listens to which news, and which chores run beside the server."""

from django.conf import settings

from games.live import clock, presence, room_news, sockets
from games.live.census import ROLL_CALL_SECONDS, census
from games.live.house import House
from games.live.hub import hub
from games.live.relay import Relay

# Covers a process that died between a commit and its news.
RECONCILE_SECONDS = 10


def connect() -> None:
    house = House()
    hub.on("duel", room_news.on_duel)
    hub.on("move", room_news.on_move)
    hub.on("renamed", room_news.on_renamed)
    hub.on("access", sockets.on_access)
    hub.on("house", house.call)
    hub.every(clock.TICK_SECONDS, clock.Clock().tick)
    hub.every(0.1, house.work)
    hub.every(1, presence.save)
    hub.every(presence.REFRESH_SECONDS, _note_who_is_here)
    if settings.REDIS_URL:
        _connect_relay()


def _connect_relay() -> None:
    relay = Relay(settings.REDIS_URL, settings.REDIS_PREFIX)
    hub.relay = relay.tell
    hub.on("census", census.hear)
    hub.on("gap", _catch_up)
    hub.every(1, relay.listen)
    hub.every(1, relay.pulse)
    hub.every(ROLL_CALL_SECONDS, census.roll_call)
    hub.every(RECONCILE_SECONDS, room_news.reconcile)


def _catch_up(__: object) -> None:
    sockets.on_gap()
    hub.spawn(room_news.reconcile())
    hub.spawn(census.roll_call())
    hub.deliver("lobby")


async def _note_who_is_here() -> None:
    presence.still_here(list(sockets.by_player))
