from django.apps import AppConfig


class LearnConfig(AppConfig):
    name = "lobby.learn"

    def ready(self) -> None:
        from lobby.common import personal_data
        from lobby.learn import progress

        personal_data.exporters["lessons"] = progress.export
        personal_data.deleted.connect(progress.forget)
