"""The tournaments' sockets, the news that they listen to, and their clock."""

import asyncio
from typing import Any

from django.urls import path, re_path
from django.utils import timezone

from games.players.news import ACCESS, RENAMED
from games.realtime.hub import hub
from games.realtime.threads import Lane
from lobby.tournaments import clock
from lobby.tournaments.changes import CHANGED
from lobby.tournaments.live import halls
from lobby.tournaments.live.sockets import TournamentSocket

TICK_SECONDS = 0.25

socket_routes: list[Any] = [
    path("ws/tournaments/<str:tournament_id>/", TournamentSocket.as_asgi()),
    re_path(
        r"^ws/tournaments/(?P<tournament_id>\w+)/(?P<view>page|screen|call)/$",
        TournamentSocket.as_asgi(),
    ),
]

_lane = Lane("tournaments")


def connect() -> None:
    CHANGED.on(halls.on_changed)
    RENAMED.on(halls.on_player_changed)
    ACCESS.on(halls.on_player_changed)
    hub.every(TICK_SECONDS, _tick)


async def _tick() -> None:
    """A start that falls before the next tick is waited for, so that a countdown ends on it."""
    due_at = await _lane.run(clock.advance_due)
    if due_at and (wait := (due_at - timezone.now()).total_seconds()) < 2 * TICK_SECONDS:
        await asyncio.sleep(wait)
        await _lane.run(clock.advance_due)
