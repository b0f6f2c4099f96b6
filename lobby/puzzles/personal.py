"""A player's puzzles in their data download, and at the deletion of their account."""

from games.duels.visibility import timestamp
from games.models import Player
from lobby.puzzles.models import Attempt, Retry, SolverRating


def export(player: Player) -> object:
    solver = SolverRating.objects.filter(player=player).first()
    attempts = Attempt.objects.filter(player=player).order_by("pk")
    retries = Retry.objects.filter(run__player=player).select_related("run").order_by("pk")
    return {
        "rating": solver and solver.rating._asdict(),
        "attempts": [
            {"puzzle": a.puzzle, "cell": a.cell, "right": a.right, "at": timestamp(a.made_at)}
            for a in attempts
        ],
        "mistakes": [
            {"duel": r.run.duel_id, "n": r.n, "right": r.right, "at": timestamp(r.made_at)}
            for r in retries
        ],
    }


def forget(player: Player, **signal: object) -> None:
    SolverRating.objects.filter(player=player).delete()
    Attempt.objects.filter(player=player).delete()
    Retry.objects.filter(run__player=player).delete()
