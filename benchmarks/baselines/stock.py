"""Our server with one hand-written part replaced by the stock way: `PART serve ...`."""

import sys

from solitaire_poker import cli
from solitaire_poker.server import garbage, protocols, worker


def frames():
    protocols.BoundedSocket.serverSend = protocols.WebSocketProtocol.serverSend
    del protocols.BoundedSocket.dataReceived


def templates():
    from solitaire_poker import template_loader

    template_loader._join_fixed = lambda nodes: None


def collector():
    garbage.collect_gently = lambda connections: None


def compiled():
    from games.core import compiled

    compiled.compiled = lambda build: lambda *arguments: list(build(*arguments))


def rows():
    serve = worker.serve
    # Only then has Django been set up.
    worker.serve = lambda *arguments, **options: (
        _read_with_the_orm() or serve(*arguments, **options)
    )


def _read_with_the_orm():
    from games.duels import snapshot, table
    from games.models import Duel, Run

    def whole_duels(source, ids):
        found = Run.objects.filter(duel_id__in=ids).order_by("seat")
        joined = found.select_related("player", "duel__invited", "duel__round")
        return [[r, r.player, r.duel, r.duel.invited, r.duel.round] for r in joined]

    def duels(source, ids, lock):
        found = Duel.objects.filter(pk__in=ids).select_related("round").order_by("pk")
        return [[duel, duel.round] for duel in found]

    def runs(source, ids, lock):
        found = Run.objects.filter(duel_id__in=ids).select_related("player").order_by("pk")
        return [[run, run.player] for run in found]

    snapshot._select, table._duels, table._runs = whole_duels, duels, runs


globals()[sys.argv.pop(1)]()
sys.exit(cli.main())
