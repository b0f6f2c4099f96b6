from django.apps import AppConfig


class PushConfig(AppConfig):
    name = "lobby.push"
