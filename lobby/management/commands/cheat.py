from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games import players
from games.core.refusals import Refusal
from lobby.fair_play import cases


class Command(BaseCommand):
    help = "Confirm that a player cheated: set them aside, and refund their opponents."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--lift", action="store_true", help="lift the mark; refunds stay")

    def handle(self, *args: Any, name: str, lift: bool, **options: Any) -> None:
        try:
            player = players.find(name)
            if lift:
                cases.clear(player, None)
            else:
                for opponent, points in cases.confirm(player, None).items():
                    self.stdout.write(f"{opponent.name} gets back {points}.")
        except Refusal as refusal:
            raise CommandError(f"{name}: {refusal.message}") from None
        self.stdout.write(f"{player.name} is {'not ' if lift else ''}set aside.")
