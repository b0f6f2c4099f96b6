"""Who in the lobby listens to which news, and its chores."""

import asyncio

from games.live import presence
from games.live.hub import hub
from games.live.threads import in_background
from lobby import housekeeping
from lobby.live.personal import personal
from lobby.live.shared import LEAST_REST_SECONDS, shared

HOUSEKEEPING_SECONDS = 600


def connect() -> None:
    hub.on("lobby", shared.changed)
    hub.on("players", personal.changed)
    hub.on("rejoined", personal.all_changed)
    hub.every(LEAST_REST_SECONDS, shared.update)
    hub.every(0.05, personal.update)
    hub.every(presence.REFRESH_SECONDS, _look_who_has_left)
    hub.every(HOUSEKEEPING_SECONDS, _keep_house)


async def _look_who_has_left() -> None:
    shared.changed()


async def _keep_house() -> None:
    for chore in housekeeping.CHORES:
        while await in_background(chore) == housekeeping.BATCH:  # noqa: ASYNC110
            await asyncio.sleep(0.1)
