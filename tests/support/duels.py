"""Players and duels made inside the test process, for tests that use Django's client."""

from django.db.models import F

from games import duels, players, rules
from games.models import Duel, Run
from tests.support.bots import PASSWORD, TOP_ROW

# On this deal, filling the top row scores 170.
SEED = "0" * 64


def registered(name, **fields):
    player = players.sign_up(name, PASSWORD)
    type(player).objects.filter(pk=player.pk).update(**fields)
    player.refresh_from_db()
    return player


def table(opener, **terms):
    """The id of an open table that deals `SEED`."""
    duel_id = duels.open_table(opener, **terms).id
    Duel.objects.filter(pk=duel_id).update(seed=SEED)
    return duel_id


def seated(opener, taker, **terms):
    return duels.accept(table(opener, **terms), taker).id


def begin(duel_id, player, cells=TOP_ROW[:7]):
    """Start a run and store these moves. The move path itself needs the server's threads."""
    run = rules.Run(tuple(rules.deal(duels.start(duel_id, player).seed))).play(cells)
    Run.objects.filter(duel_id=duel_id, player=player).update(
        placed=run.placed, score=run.score, cells="".join(cells), times="0 " * run.placed
    )


def play(duel_id, player, cells=TOP_ROW):
    begin(duel_id, player, cells)
    return duels.finish(duel_id, player)


def finished(winner, loser, **terms):
    """The snapshot of a duel won 170 to 0."""
    duel_id = seated(winner, loser, **terms)
    play(duel_id, winner)
    return play(duel_id, loser, ())


def let_pass(time, duel_id):
    """Move all of a duel's moments into the past, as if this much time had gone by."""
    moments = ("opened_at", "expires_at", "seated_at", "start_by", "warn_at", "ended_at", "due_at")
    Duel.objects.filter(pk=duel_id).update(**{name: F(name) - time for name in moments})
    Run.objects.filter(duel_id=duel_id).update(
        **{name: F(name) - time for name in ("started_at", "ended_at", "decided_at")}
    )
