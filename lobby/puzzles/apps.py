from django.apps import AppConfig


class PuzzlesConfig(AppConfig):
    name = "lobby.puzzles"

    def ready(self) -> None:
        from lobby.common import personal_data
        from lobby.puzzles import personal

        personal_data.exporters["puzzles"] = personal.export
        personal_data.deleted.connect(personal.forget)
