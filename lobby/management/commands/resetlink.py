from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from games import players
from games.core.refusals import Refusal
from lobby.accounts import recovery


class Command(BaseCommand):
    help = "Print a link with which a player chooses a new password. It works once, for 24 hours."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--site", help="the site's address, such as https://poker.example.org")

    def handle(self, *args: Any, name: str, site: str | None, **options: Any) -> None:
        if site and not site.startswith(("http://", "https://")):
            raise CommandError("--site must start with http:// or https://")
        try:
            path = recovery.path_to_hand_over(players.find(name))
        except Refusal as refusal:
            raise CommandError(f"{name}: {refusal.message}") from None
        site = site or _known_address()
        if not site:
            self.stderr.write("Put the site's address before this path, or give it with --site.")
        self.stdout.write(site.rstrip("/") + path)


def _known_address() -> str:
    origins = list(settings.CSRF_TRUSTED_ORIGINS)
    if settings.SECURE_SSL_REDIRECT:
        origins += [f"https://{host}" for host in settings.ALLOWED_HOSTS if host[0] != "."]
    return next((origin for origin in origins if "*" not in origin), "")
