"""The `solitaire-poker` command. Words that it does not know go to Django."""

import io
import os
import sys
from importlib import import_module

from solitaire_poker.version import version

# Each is imported only when called: only `serve` needs Django and a data folder.
COMMANDS = {
    "serve": "solitaire_poker.server.command",
    "verify": "solitaire_poker.verify",
    "house": "games.house.command",
    "judge": "games.house.judge_command",
}
USAGE = """\
usage: solitaire-poker COMMAND [options]

  serve    migrate, then serve the site
  verify   check a duel's record offline
  house    let the house play a list of deals
  judge    weigh the luck and the skill in a list of runs

Any other command goes to Django: `solitaire-poker help` lists those."""


def main() -> int:
    words = sys.argv[1:]
    # The database, its backups and its exports hold seeds, session keys and the site's secret.
    os.umask(0o077)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # An accent in a name must not end a command that runs in an ASCII locale.
        sys.stdout.reconfigure(errors="backslashreplace")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "solitaire_poker.settings")
    if not words or words[0] in ("-h", "--help"):
        print(USAGE)
        return 0
    if words[0] == "--version":
        print(version())
        return 0
    try:
        if words[0] in COMMANDS:
            return int(import_module(COMMANDS[words[0]]).main(words[1:]))
        return _django(words)
    except KeyboardInterrupt:
        return 130


def _django(words: list[str]) -> int:
    from django.core.management import BaseCommand, ManagementUtility

    from solitaire_poker.environment import CannotStart

    class Utility(ManagementUtility):
        def fetch_command(self, subcommand: str) -> BaseCommand:
            command = super().fetch_command(subcommand)
            is_run = subcommand == words[0] and not {"-h", "--help"} & set(words)
            if is_run and command.__module__.startswith(("lobby.", "games.")):
                import_module("solitaire_poker.server.database").join()
            return command

    try:
        Utility([sys.argv[0], *words]).execute()
    except CannotStart as error:
        print(f"solitaire-poker: {error}", file=sys.stderr)
        return 1
    return 0
