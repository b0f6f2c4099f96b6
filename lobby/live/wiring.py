"""Who in the lobby listens to which news."""

from games.players import presence
from games.players.news import LOBBY, PLAYERS, SEATED
from games.runtime import loop
from games.runtime.topics import REJOINED
from lobby.live.personal import personal
from lobby.live.shared import LEAST_REST_SECONDS, shared
from lobby.tables.shared_rows import shared_rows


def connect() -> None:
    shared_rows.follow(LOBBY)
    LOBBY.on(shared.changed)
    PLAYERS.on(personal.changed)
    SEATED.on(personal.duels_changed)
    REJOINED.on(personal.all_changed)
    loop.repeat(LEAST_REST_SECONDS, shared.update)
    loop.repeat(0.05, personal.update)
    loop.repeat(presence.REFRESH_SECONDS, _look_who_has_left)


async def _look_who_has_left() -> None:
    """Leaving makes no news, so we look for it, but only while there is someone to leave."""
    if shared_rows.players_here:
        LOBBY.tell_here(None)
