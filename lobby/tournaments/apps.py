from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "lobby.tournaments"

    def ready(self) -> None:
        from games.duels.saving import entries_ended
        from games.rounds.revealing import revealed
        from lobby.common.personal_data import banned, brings, deleted, exporters, reranked
        from lobby.moderation.subjects import finders
        from lobby.tournaments import bringing, changes, clock, personal_data

        revealed.connect(clock.on_revealed)
        entries_ended.connect(clock.on_entries_ended)
        banned.connect(personal_data.on_banned)
        reranked.connect(personal_data.on_reranked)
        deleted.connect(personal_data.on_deleted)
        brings(*bringing.LINKS)(bringing.bring)
        exporters["tournaments"] = personal_data.export
        finders["tournament"] = changes.look_up
