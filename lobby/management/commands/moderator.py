from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games import players
from games.core.refusals import Refusal
from games.models import Player
from lobby.accounts import changes


class Command(BaseCommand):
    help = "Make a registered player a moderator, who can then open /admin/."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--revoke", action="store_true", help="take the role away")

    def handle(self, *args: Any, name: str, revoke: bool, **options: Any) -> None:
        try:
            player = players.find(name)
            changes.require_registered(player)
        except Refusal as refusal:
            raise CommandError(f"{name}: {refusal.message}") from None
        Player.objects.filter(pk=player.pk).update(is_staff=not revoke)
        self.stdout.write(f"{player.name} is {'no longer' if revoke else 'now'} a moderator.")
