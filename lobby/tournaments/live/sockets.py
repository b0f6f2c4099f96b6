"""The socket at /ws/tournaments/<id>/, and those under it that serve our own pages."""

from typing import cast

from games.core.objects import Json
from games.core.pools import Pool
from games.live.sockets import Socket
from lobby.tournaments.changes import find
from lobby.tournaments.live import halls
from lobby.tournaments.live.messages import Told, View
from lobby.tournaments.parts import Viewer


class TournamentSocket(Socket):
    pool = Pool.SOCKETS
    _hall: halls.Hall | None = None

    async def join(self, route: dict[str, str]) -> None:
        self._id = route["tournament_id"]
        viewer = await self.in_turn(self.pool, lambda: Viewer.of(find(self._id), self.player))
        self.told = Told(cast(View, route.get("view", "api")), viewer, self.language)

    def welcome(self) -> None:
        self._hall = halls.admit(self._id, self)

    def leave(self) -> None:
        if self._hall:
            self._hall.dismiss(self)

    async def hear(self, message: Json) -> None:
        # A socket that is still open has missed nothing, so `sync` needs no answer.
        if message.get("type") != "sync":
            await super().hear(message)
