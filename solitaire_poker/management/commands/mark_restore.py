from typing import Any

from django.core.management.base import BaseCommand

from solitaire_poker.server import database


class Command(BaseCommand):
    help = "Say that the site was restored in a way that it cannot see, as from a disk's snapshot."

    def handle(self, **options: Any) -> None:
        self.stdout.write(database.prepare(restored=True))
