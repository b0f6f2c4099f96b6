from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "lobby.clubs"

    def ready(self) -> None:
        from games.runtime import every
        from lobby.clubs import changes, personal_data, telling, upkeep
        from lobby.common.personal_data import banned, deleted, exporters
        from lobby.moderation.subjects import finders
        from lobby.tournaments import signals

        signals.created.connect(telling.on_tournament_created)
        banned.connect(personal_data.on_banned)
        deleted.connect(personal_data.on_deleted)
        exporters["clubs"] = personal_data.export
        finders["club"] = changes.look_up
        every(upkeep.EVERY_SECONDS, upkeep.keep_up)
