from django.apps import AppConfig
from django.db.models.signals import post_delete, post_save
from django.utils.translation import gettext_lazy as _


class LobbyConfig(AppConfig):
    name = "lobby"
    verbose_name = _("Lobby")

    def ready(self) -> None:
        from games.players.identity import token_exchanged
        from games.runtime import every
        from lobby.accounts import bringing, housekeeping, offer
        from lobby.common.personal_data import deleted, exporters
        from lobby.fair_play import wiring
        from lobby.moderation import announcements

        for signal in post_save, post_delete:
            signal.connect(announcements.changed, sender="lobby.Announcement")
        token_exchanged.connect(bringing.bring)
        deleted.connect(offer.forget)
        exporters["offered_sign_up_at"] = offer.export
        every(housekeeping.EVERY_SECONDS, housekeeping.keep_house)
        wiring.connect()
