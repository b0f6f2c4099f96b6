"""Knowing a restored or copied database, whose sealed deals the old site may have revealed."""

from pathlib import Path

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import F, QuerySet

from games import rules
from games.core.storage import writing
from games.models import Duel, DuelState, Home, Round, Uptime
from lobby.tournaments import clock

_NOTICE = """\
This site was restored or copied. It sends no push or mail, and the deals that were still sealed \
in it count for no rating or rank.
If it is now the site that players use, run: solitaire-poker confirm_restore
If the old site also stopped before the copy was made, add --moved, and those deals count again."""
# A dump gets new ids, but the same ones on every new server, and only the server's own differs.
_POSTGRESQL_PLACE = """
    SELECT concat_ws(' ', system_identifier, oid, 'games_home'::regclass::oid)
    FROM pg_control_system(), pg_database WHERE datname = current_database()
"""


def is_copy(*, new_folder: bool, using: str = DEFAULT_DB_ALIAS) -> bool:
    """`new_folder` says that the data folder has never been served."""
    home = Home.objects.using(using).first()
    if connections[using].vendor == "sqlite":
        # Earlier releases kept no home, and did not mark their backups.
        was_brought = home is None and new_folder and Uptime.objects.using(using).exists()
        # `backups.write` sets this number, since a backup may be put back over its own source.
        if was_brought or _ask("PRAGMA user_version", using) != "0":
            return True
    return home is not None and home.place != _place(using)


def settle(*, restored: bool, moved: bool = False) -> None:
    """Make this place the database's home. In a move, nothing was revealed anywhere else."""
    with writing():
        home = Home.objects.first() or Home(pk=1)
        home.place = _place(DEFAULT_DB_ALIAS)
        if restored:
            home.muted = True
            home.discounted = {"duels": [], "rounds": []} if moved else _discount_sealed_deals()
        home.save()
        if connection.vendor == "sqlite":
            connection.cursor().execute("PRAGMA user_version = 0")


def notice() -> str:
    return _NOTICE if Home.is_muted() else ""


def confirm(*, moved: bool) -> bool:
    """False if the site was never restored. What an earlier restore discounted stays so."""
    with writing():
        home = Home.objects.get()
        if home.discounted is None:
            return False
        if moved:
            sealed = Round.objects.filter(pk__in=home.discounted["rounds"], revealed_at=None)
            sealed.update(void=False)
            clock.recount(home.discounted["rounds"])
            for pk in home.discounted["duels"]:
                _undecided().filter(pk=pk).update(unrated_reason="", version=F("version") + 1)
        home.muted = False
        home.save()
    return True


def _discount_sealed_deals() -> dict[str, list[str]]:
    rated = _undecided().filter(rated=True, unrated_reason="")
    duels = list(rated.values_list("pk", flat=True))
    rated.update(unrated_reason="restore", version=F("version") + 1)
    sealed = Round.objects.filter(revealed_at=None, void=False)
    # Nobody has been dealt these, so new cards save them.
    for pk in list(sealed.filter(entries=None).values_list("pk", flat=True)):
        sealed.filter(pk=pk).update(seed=rules.new_seed())
    rounds = list(sealed.exclude(entries=None).values_list("pk", flat=True))
    sealed.filter(pk__in=rounds).update(void=True)
    clock.recount(rounds)
    return {"duels": duels, "rounds": rounds}


def _undecided() -> QuerySet[Duel]:
    return Duel.objects.exclude(state=DuelState.OVER)


def _place(using: str) -> str:
    if connections[using].vendor == "postgresql":
        return _ask(_POSTGRESQL_PLACE, using)
    # It outlasts a renamed folder and a new container. The device's number can change at any boot.
    return str(Path(connections[using].settings_dict["NAME"]).stat().st_ino)


def _ask(query: str, using: str) -> str:
    with connections[using].cursor() as cursor:
        cursor.execute(query)
        return str(cursor.fetchone()[0])
