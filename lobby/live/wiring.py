"""Who in the lobby listens to which news, and its chores."""

import asyncio

from games.players import presence
from games.players.news import LOBBY, PLAYERS, SEATED
from games.realtime.hub import hub
from games.realtime.threads import in_background
from games.realtime.topics import REJOINED
from lobby.accounts import housekeeping
from lobby.live.personal import personal
from lobby.live.shared import LEAST_REST_SECONDS, shared
from lobby.tables.shared_rows import shared_rows

HOUSEKEEPING_SECONDS = 600


def connect() -> None:
    LOBBY.on(shared_rows.changed)
    LOBBY.on(shared.changed)
    PLAYERS.on(personal.changed)
    SEATED.on(personal.duels_changed)
    REJOINED.on(personal.all_changed)
    hub.every(LEAST_REST_SECONDS, shared.update)
    hub.every(0.05, personal.update)
    hub.every(presence.REFRESH_SECONDS, _look_who_has_left)
    hub.every(HOUSEKEEPING_SECONDS, _keep_house)


async def _look_who_has_left() -> None:
    """Leaving makes no news, so we look for it, but only while there is someone to leave."""
    if shared_rows.players_here:
        LOBBY.tell_here(None)


async def _keep_house() -> None:
    for chore in housekeeping.CHORES:
        while await in_background(chore) == housekeeping.BATCH:  # noqa: ASYNC110
            await asyncio.sleep(0.1)
