from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from solitaire_poker import restores
from solitaire_poker.server import database


class Command(BaseCommand):
    help = "Say that a restored site is the one that players use, so that it sends push and mail."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--moved",
            action="store_true",
            help="the old site stopped before the copy was made, so its sealed deals still count",
        )

    def handle(self, *, moved: bool, **options: Any) -> None:
        database.prepare(moved=moved)
        if not restores.confirm(moved=moved):
            raise CommandError("this site was not restored, so there is nothing to confirm")
        self.stdout.write("This site sends push and mail.")
        if moved:
            self.stdout.write("The deals that are still sealed count.")
