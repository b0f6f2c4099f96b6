from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "lobby.tournaments"

    def ready(self) -> None:
        from games.rounds.revealing import revealed
        from lobby.common.personal_data import banned, deleted, exporters
        from lobby.moderation.subjects import finders
        from lobby.tournaments import changes, clock, personal_data

        revealed.connect(clock.on_revealed)
        banned.connect(personal_data.on_banned)
        deleted.connect(personal_data.on_deleted)
        exporters["tournaments"] = personal_data.export
        finders["tournament"] = changes.look_up
