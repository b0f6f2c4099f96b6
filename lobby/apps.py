from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class LobbyConfig(AppConfig):
    name = "lobby"
    verbose_name = _("Lobby")

    def ready(self) -> None:
        from games.runtime import every
        from lobby.accounts import housekeeping

        every(housekeeping.EVERY_SECONDS, housekeeping.keep_house)
