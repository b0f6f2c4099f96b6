from django.apps import AppConfig


class PushConfig(AppConfig):
    name = "lobby.push"

    def ready(self) -> None:
        from django.contrib.auth.signals import user_logged_in, user_logged_out

        from games.players.notices import notified
        from lobby.common.personal_data import banned, deleted, exporters
        from lobby.push import dispatch, personal_data
        from lobby.push.web import subscriptions

        notified.connect(dispatch.on_notified)
        user_logged_in.connect(subscriptions.on_sign_in)
        user_logged_out.connect(subscriptions.on_sign_out)
        banned.connect(personal_data.forget)
        deleted.connect(personal_data.forget)
        exporters["notifications"] = personal_data.export
