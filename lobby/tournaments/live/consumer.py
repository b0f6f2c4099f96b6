"""The socket at /ws/tournaments/<id>/, and those under it that serve our own pages."""

from games.core.objects import Json
from games.live.consumer import Consumer
from games.runtime import threads
from lobby.tournaments.changes import find
from lobby.tournaments.live import halls
from lobby.tournaments.live.messages import Told
from lobby.tournaments.parts import Viewer


class TournamentConsumer(Consumer):
    queue = threads.SOCKETS

    async def connect(self) -> None:
        route = self.scope["url_route"]["kwargs"]
        tournament_id = route["tournament_id"]
        viewer = await self.in_turn(lambda: Viewer.of(find(tournament_id), self.player))
        self.told = Told(route.get("view", "api"), viewer, self.language)
        await self.follow("tournament", tournament_id)
        await self.accept()
        self.cleanup.callback(halls.admit(tournament_id, self).dismiss, self)

    async def receive_json(self, content: Json) -> None:
        # A socket that is still open has missed nothing, so `sync` needs no answer.
        if content.get("type") != "sync":
            await super().receive_json(content)
