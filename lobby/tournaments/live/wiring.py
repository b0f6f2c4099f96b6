"""The tournaments' sockets, the news that they listen to, and their clock."""

from typing import Any

from django.urls import path, re_path

from games.duels.news import CALL_HEARD
from games.players.news import RENAMED
from games.runtime import every
from lobby.tournaments import clock
from lobby.tournaments.changes import CHANGED
from lobby.tournaments.live import halls
from lobby.tournaments.live.consumer import TournamentConsumer

# A start is known at least a pause ahead, and is then met to the millisecond.
TICK_SECONDS = 1

socket_routes: list[Any] = [
    path("ws/tournaments/<str:tournament_id>/", TournamentConsumer.as_asgi()),
    re_path(
        r"^ws/tournaments/(?P<tournament_id>\w+)/(?P<view>page|screen|summons)/$",
        TournamentConsumer.as_asgi(),
    ),
]


def connect() -> None:
    CHANGED.on(halls.on_changed)
    CALL_HEARD.on(halls.on_call)
    RENAMED.on(halls.on_player_changed)
    every(TICK_SECONDS, clock.advance_due)
