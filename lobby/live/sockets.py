"""The sockets at /ws/inbox/, which every page of a player opens, and /ws/lobby/."""

from games.core.objects import Json
from games.live.sockets import Socket
from games.models.duels import DUEL_ID
from games.realtime.threads import in_background
from lobby.inbox import notices
from lobby.live.personal import personal
from lobby.live.shared import shared


class InboxSocket(Socket):
    in_lobby = False

    def welcome(self) -> None:
        personal.admit(self)

    def leave(self) -> None:
        personal.dismiss(self)

    async def hear(self, message: Json) -> None:
        match message:
            case {"type": "read", "duel": str(duel_id)} if DUEL_ID.fullmatch(duel_id):
                if self.player_id is not None:
                    await in_background(notices.mark_duel_read, self.player_id, duel_id)
            case {"type": "sync"}:
                personal.admit(self)
            case _:
                await super().hear(message)


class LobbySocket(InboxSocket):
    in_lobby = True

    def welcome(self) -> None:
        super().welcome()
        shared.admit(self)

    def leave(self) -> None:
        super().leave()
        shared.dismiss(self)
